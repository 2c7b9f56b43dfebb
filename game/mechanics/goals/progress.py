"""How far each goal has got with its objective, body by body."""

from game.components.frame import Progress, Reason
from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.mechanics.goals.goal import UNLIMITED
from game.mechanics.goals.hope import is_carried_off, lost_target
from game.mechanics.goals.leaving import is_gone
from game.mechanics.goals.objectives import LIMIT, has_lapsed, time_done
from game.mechanics.goals.step import Step
from game.mechanics.names import is_actor
from game.physics.tolerances import CLOCK_SLACK, INSTANT, NEVER

_BITS_A_WORD = 60


@helper
def fail(goal: Row, reason: int, culprit: int) -> None:
    if goal.progress != Progress.FAILED:
        goal.progress, goal.reason, goal.culprit = Progress.FAILED, reason, culprit


@helper
def opens_at(goals: Rows, goal: Row) -> float:
    """The time from which the goal counts: NEVER while the one that it comes after is not met."""
    if goal.after < 0:
        return 0.0
    return float(goals[goal.after].met_at) if goals[goal.after].progress == Progress.MET else NEVER


@helper
def counts_impacts(goal: Row) -> bool:
    return bool(goal.least_impacts > 0 or goal.most_impacts < UNLIMITED)


@helper
def has_done(step: Step, goal: Row, index: int) -> bool:
    return bool(step.standings[index].done[goal.number // _BITS_A_WORD] & 1 << goal.number % _BITS_A_WORD)


@helper
def impacts_before(step: Step, goal: Row, actor: int, time: float) -> int:
    """The count that the goal's limit looks at, just before a time within this step."""
    scene, bodies, impacts = step.scene, step.bodies, step.impacts
    if goal.counting:
        count = -goal.shared_impacts
        for body in bodies:
            if body.tags & goal.counting:
                count += body.impacts
    else:
        count = bodies[actor].impacts if goal.actors else scene.impact_count
    for impact in impacts:
        if impact.time >= time - INSTANT:
            if goal.counting:
                first = 0 if impact.twin else bodies[impact.first].tags
                count -= ((first | bodies[impact.second].tags) & goal.counting) != 0
            else:
                own = not goal.actors or actor == impact.first
                count -= (own and not impact.twin) or (goal.actors != 0 and actor == impact.second)
    return int(count)


@helper
def judge_objectives(step: Step) -> None:
    for goal in step.goals:
        if goal.counting:
            for impact in step.impacts:
                first, second = step.bodies[impact.first], step.bodies[impact.second]
                goal.shared_impacts += bool(
                    first.tags & goal.counting and second.tags & goal.counting and not impact.twin
                )
    again = True
    while again:  # a goal that is met may open an earlier row's, within the same step
        again = False
        for number in range(len(step.goals)):
            goal = step.goals[number]
            pending = goal.progress == Progress.PENDING
            if goal.objective != LIMIT and (pending or (goal.lapses and goal.progress == Progress.MET)):
                _judge_objective(step, number)
                again |= pending and goal.progress == Progress.MET


@helper
def _judge_objective(step: Step, number: int) -> None:
    """Mark the bodies that did what the goal asks in this step, and say where the goal then stands."""
    scene, bodies, goal = step.scene, step.bodies, step.goals[number]
    since = opens_at(step.goals, goal)
    word, bit = number // _BITS_A_WORD, 1 << number % _BITS_A_WORD
    done, hopeful, lost, reason = 0, 0, -1, Reason.BODY_GONE.value
    shared = counts_impacts(goal) and bool(goal.counting or not goal.actors)
    count = impacts_before(step, goal, 0, NEVER) if shared else 0
    most, fresh, nearest = count, 0, NEVER
    goal.share, goal.under_way = 0.0, False
    for index in range(len(bodies)):
        body, marks = bodies[index], step.standings[index].done
        step.standings[index].done_at = NEVER
        if not is_actor(body, goal.actors):
            continue
        if goal.lapses and has_lapsed(goal.objective, (step, index)):
            marks[word] &= ~bit
        if not marks[word] & bit and since < NEVER:
            time = _time_that_counts(step, goal, index, since)
            if time < NEVER:
                marks[word] |= bit
                step.standings[index].done_at, fresh = time, fresh + 1
        if marks[word] & bit:
            done += 1
            continue
        count = count if shared else body.impacts
        most = max(most, count)
        if count > goal.most_impacts:
            lost, reason = index, Reason.TOO_MANY_IMPACTS.value
        elif is_gone(step, index) or (
            scene.attraction and goal.target and not goal.seeks_bodies and is_carried_off(step, index)
        ):
            lost = index if reason == Reason.BODY_GONE else lost
        else:
            hopeful += 1
            nearest = min(nearest, _squared_distance(step, goal, body))
    if fresh and goal.progress != Progress.MET:  # else it is one more at rest than the goal needs
        goal.met_at = max(goal.met_at, _latest(step.standings, min(max(done - goal.needed, 0), fresh - 1)))
    if goal.share:
        nearest = min(nearest, (1 - goal.share) * (1 - goal.share))
    # A body that has done it came nearest of all, and would hide how near the others come.
    goal.nearest = nearest if done > goal.done else min(goal.nearest, nearest)
    goal.done = min(done, goal.needed)
    goal.progress = Progress.MET if done >= goal.needed else Progress.PENDING
    if done < goal.needed:
        goal.impacts = most
        if done + hopeful < goal.needed:
            fail(goal, reason, lost)
        elif scene.time > goal.within + CLOCK_SLACK:
            fail(goal, Reason.TOO_LATE.value, -1)
        elif goal.seeks_bodies:
            lost = lost_target(step, goal)
            if lost >= 0:
                fail(goal, Reason.TARGET_GONE.value, lost)


@helper
def _latest(standings: Rows, spare: int) -> float:
    """The last `done_at`, leaving out so many bodies that came after the goal had enough."""
    last = standings[0]
    for _ in range(spare + 1):
        time = -NEVER
        for standing in standings:
            if time < standing.done_at < NEVER:
                last, time = standing, standing.done_at
        last.done_at = NEVER
    return time


@helper
def _time_that_counts(step: Step, goal: Row, index: int, since: float) -> float:
    """When in this step the body did it within all the goal's terms, or NEVER."""
    time, speed = time_done(goal.objective, (step, goal, index, since))
    if time == NEVER or time < since - INSTANT or time > goal.within + CLOCK_SLACK:
        return NEVER
    if not goal.least_speed - 1e-9 <= speed <= goal.most_speed + 1e-9:
        return NEVER
    count = impacts_before(step, goal, index, time)
    goal.too_early |= count < goal.least_impacts
    if not goal.least_impacts <= count <= goal.most_impacts:
        return NEVER
    goal.impacts = count
    return float(time)


@helper
def _squared_distance(step: Step, goal: Row, body: Row) -> float:
    """To the middle of the nearest target, in m²."""
    least = NEVER
    if goal.seeks_bodies:
        for other in step.bodies[:32]:  # it is only a hint, and not worth a search
            if other.tags & goal.target:
                right, up = other.x - body.x, other.y - body.y
                least = min(least, right * right + up * up)
    else:
        for zone in step.zones:
            if zone.tags & goal.target:
                right, up = zone.x - body.x, zone.y - body.y
                # For a gradual goal, getting there is only a start, and counts for less than any share.
                least = min(least, right * right + up * up + goal.gradual)
    return least
