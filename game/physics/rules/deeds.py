"""Goals that ask for something to happen: entering a zone, resting in one, or touching something."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rules.arrivals import entry, is_actor, is_inside, touch
from game.physics.rules.stillness import REST_TIME, is_gone
from game.physics.rules.tables import UNLIMITED, Deed, Progress, Reason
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
def impacts_before(scene: Row, bodies: Rows, goal: Row, actor: int, impacts: Rows, time: float) -> int:
    """The count that the goal's limit looks at, just before a time within this step."""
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
                count -= ((bodies[impact.first].tags | bodies[impact.second].tags) & goal.counting) != 0
            else:
                count -= not goal.actors or actor == impact.first or actor == impact.second
    return int(count)


@helper
def judge_deed(scene: Row, bodies: Rows, zones: Rows, goals: Rows, number: int, impacts: Rows) -> None:
    """Mark the bodies that did the goal's deed in this step, and say where the goal then stands.

    A deed stays done, except rest: a body that moves off again has to come back.
    """
    goal, since = goals[number], opens_at(goals, goals[number])
    word, bit = number // _BITS_A_WORD, 1 << number % _BITS_A_WORD
    done, hopeful, lost, reason = 0, 0, -1, Reason.BODY_GONE.value
    shared = counts_impacts(goal) and bool(goal.counting or not goal.actors)
    count = impacts_before(scene, bodies, goal, 0, impacts, NEVER) if shared else 0
    most = count
    for index in range(len(bodies)):
        body = bodies[index]
        if not is_actor(body, goal.actors):
            continue
        if goal.deed == Deed.REST and body.still_for < REST_TIME:
            body.deeds[word] &= ~bit
        if not body.deeds[word] & bit and since < NEVER:
            time = _time_done(scene, bodies, index, zones, goal, impacts, since)
            if time < NEVER:
                body.deeds[word] |= bit
                if goal.progress != Progress.MET:  # else it is one more at rest than the goal needs
                    goal.met_at = max(goal.met_at, time)
        if body.deeds[word] & bit:
            done += 1
            continue
        count = count if shared else body.impacts
        most = max(most, count)
        if count > goal.most_impacts:
            lost, reason = index, Reason.TOO_MANY_IMPACTS.value
        elif is_gone(scene, body):
            lost = index if reason == Reason.BODY_GONE else lost
        else:
            hopeful += 1
            _note_nearness(bodies, zones, goal, body)
    goal.done = min(done, goal.needed)
    goal.progress = Progress.MET if done >= goal.needed else Progress.PENDING
    if done < goal.needed:
        goal.impacts = most
        if done + hopeful < goal.needed:
            fail(goal, reason, lost)
        elif scene.time > goal.within + CLOCK_SLACK:
            fail(goal, Reason.TOO_LATE.value, -1)


@helper
def _time_done(
    scene: Row, bodies: Rows, index: int, zones: Rows, goal: Row, impacts: Rows, since: float
) -> float:
    """When in this step the body did the deed in a way that counts, or NEVER."""
    body = bodies[index]
    if goal.deed == Deed.ENTER:
        time, speed = entry(scene, body, index, zones, goal.target, impacts)
    elif goal.deed == Deed.TOUCH:
        time, speed = touch(scene, bodies, index, goal.target, impacts, since)
    else:
        rests = body.still_for >= REST_TIME and is_inside(zones, goal.target, body.x, body.y)
        time, speed = scene.time if rests else NEVER, goal.least_speed
    if time == NEVER or time < since - INSTANT or time > goal.within + CLOCK_SLACK:
        return NEVER
    if not goal.least_speed - 1e-9 <= speed <= goal.most_speed + 1e-9:
        return NEVER
    count = impacts_before(scene, bodies, goal, index, impacts, time)
    goal.too_early |= count < goal.least_impacts
    if not goal.least_impacts <= count <= goal.most_impacts:
        return NEVER
    goal.impacts = count
    return time


@helper
def _note_nearness(bodies: Rows, zones: Rows, goal: Row, body: Row) -> None:
    if goal.deed == Deed.TOUCH:
        for other in bodies[:32]:  # it is only a hint, and not worth a search
            if other.tags & goal.target:
                right, up = other.x - body.x, other.y - body.y
                goal.nearest = min(goal.nearest, right * right + up * up)
    else:
        for zone in zones:
            if zone.tags & goal.target:
                right, up = zone.x - body.x, zone.y - body.y
                goal.nearest = min(goal.nearest, right * right + up * up)
