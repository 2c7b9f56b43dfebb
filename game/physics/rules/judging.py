"""Judging a run after each step: its goals, its limits, its hazards and its end.

What happens in a step is judged at its own instant, so an impact just after the winning moment does no harm.
"""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.records import Impacts
from game.physics.rules.arrivals import is_actor, meeting
from game.physics.rules.deeds import counts_impacts, fail, impacts_before, judge_deed, opens_at
from game.physics.rules.stillness import watch_for_rest
from game.physics.rules.tables import Deed, Goals, Outcome, Progress, Reason, Switches, Zones
from game.physics.tables import HAZARD, Bodies, Scenes
from game.physics.tolerances import CLOCK_SLACK, INSTANT, NEVER


@kernel
def judge(
    scenes: Scenes, bodies: Bodies, zones: Zones, switches: Switches, goals: Goals, log: Impacts
) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if not scene.paused and scene.outcome == Outcome.OPEN:
            impacts = log[copy, scene.logged_before_step : scene.logged]
            quiet = watch_for_rest(scene, bodies[copy], switches[copy])
            _judge_deeds(scene, bodies[copy], zones[copy], goals[copy], impacts)
            won_at = _winning_time(scene, goals[copy])
            if won_at < NEVER and _lacks_impacts(scene, bodies[copy], goals[copy], impacts, won_at):
                won_at = NEVER
            for goal in goals[copy]:
                _judge_limits(scene, bodies[copy], zones[copy], goals[copy], goal, impacts, won_at)
            _look_for_hazards(scene, bodies[copy], zones[copy], impacts, won_at)
            if scene.outcome == Outcome.OPEN:
                _decide(scene, goals[copy], won_at, quiet)


@helper
def _judge_deeds(scene: Row, bodies: Rows, zones: Rows, goals: Rows, impacts: Rows) -> None:
    for goal in goals:
        if goal.counting:
            for impact in impacts:
                counted = (
                    bodies[impact.first].tags & goal.counting and bodies[impact.second].tags & goal.counting
                )
                goal.shared_impacts += bool(counted)
    again = True
    while again:  # a goal that is met may open an earlier row's, within the same step
        again = False
        for number in range(len(goals)):
            goal = goals[number]
            pending = goal.progress == Progress.PENDING
            if goal.deed != Deed.NONE and (
                pending or (goal.deed == Deed.REST and goal.progress == Progress.MET)
            ):
                judge_deed(scene, bodies, zones, goals, number, impacts)
                again |= pending and goal.progress == Progress.MET


@helper
def _held_at(goals: Rows, goal: Row) -> float:
    """When the goal's `hold` is over, which may be yet to come; NEVER if it has not begun."""
    if goal.deed == Deed.NONE:
        return float(opens_at(goals, goal) + goal.hold)
    return float(goal.met_at + goal.hold) if goal.progress == Progress.MET else NEVER


@helper
def _winning_time(scene: Row, goals: Rows) -> float:
    """When the last deed was done and held, if that is by now; else NEVER, as for a level of limits alone."""
    latest = -NEVER
    for goal in goals:
        if not goal.star and (goal.deed != Deed.NONE or goal.hold):
            latest = max(latest, _held_at(goals, goal))
    return max(latest, scene.step_began) if -NEVER < latest <= scene.time + CLOCK_SLACK else NEVER


@helper
def _lacks_impacts(scene: Row, bodies: Rows, goals: Rows, impacts: Rows, until: float) -> bool:
    """Whether a limit that asks for so many impacts has not had them, so that the run must go on."""
    lacking = False
    for goal in goals:
        if goal.deed == Deed.NONE and goal.least_impacts and not goal.star:
            lacking |= not _count_impacts(scene, bodies, goal, impacts, until)
    return lacking


@helper
def _judge_limits(
    scene: Row, bodies: Rows, zones: Rows, goals: Rows, goal: Row, impacts: Rows, won_at: float
) -> None:
    if goal.progress == Progress.FAILED:
        return
    since, now = opens_at(goals, goal), min(won_at, scene.time)
    if goal.deed == Deed.NONE:
        enough = _count_impacts(scene, bodies, goal, impacts, won_at)
        met = enough and since + goal.hold <= now + CLOCK_SLACK
        if met and goal.progress != Progress.MET:
            goal.met_at = now if goal.least_impacts else since + goal.hold
        goal.progress, goal.done = Progress.MET if met else Progress.PENDING, goal.needed * met
        if goal.impacts > goal.most_impacts:
            fail(goal, Reason.TOO_MANY_IMPACTS.value, -1)
        if now > goal.within + CLOCK_SLACK:
            fail(goal, Reason.TOO_LATE.value, -1)
    if scene.parts_placed > goal.most_parts:
        fail(goal, Reason.TOO_MANY_PARTS.value, -1)
    if goal.together >= 0 and _drifted_apart(goal, goals[goal.together], now):
        fail(goal, Reason.NOT_TOGETHER.value, -1)
    if goal.avoid and (since < NEVER or goal.deed != Deed.NONE):
        since = since + INSTANT if goal.deed == Deed.NONE and goal.after >= 0 else 0.0
        for index in range(len(bodies)):
            bound = is_actor(bodies[index], goal.actors)
            if bound and since <= meeting(scene, bodies, index, zones, goal.avoid, impacts) <= now + INSTANT:
                fail(goal, Reason.TOUCHED_AVOIDED.value, index)


@helper
def _count_impacts(scene: Row, bodies: Rows, goal: Row, impacts: Rows, until: float) -> bool:
    """Set a limit's count to that of its busiest body, and say whether all have had enough."""
    if not counts_impacts(goal):
        return True
    goal.impacts, enough = 0, True
    for index in range(len(bodies)):
        if is_actor(bodies[index], goal.actors):
            count = impacts_before(scene, bodies, goal, index, impacts, until)
            goal.impacts, enough = max(goal.impacts, count), enough and count >= goal.least_impacts
            if goal.counting or not goal.actors:
                break
    return enough


@helper
def _drifted_apart(goal: Row, other: Row, now: float) -> bool:
    if goal.progress != Progress.MET and other.progress != Progress.MET:
        return False
    one = goal.met_at if goal.progress == Progress.MET else now
    another = other.met_at if other.progress == Progress.MET else now
    return bool(abs(one - another) > goal.tolerance + CLOCK_SLACK)


@helper
def _look_for_hazards(scene: Row, bodies: Rows, zones: Rows, impacts: Rows, won_at: float) -> None:
    hazardous_zone = False
    for zone in zones:
        hazardous_zone |= (zone.tags & HAZARD) != 0
    until = min(won_at, scene.time) + INSTANT
    for index in range(len(bodies)):
        body = bodies[index]
        exposed = body.touched & HAZARD or (hazardous_zone and not body.waiting)
        if body.mass > 0 and exposed and meeting(scene, bodies, index, zones, HAZARD, impacts) <= until:
            _lose(scene, Reason.HAZARD.value, index)
            return


@helper
def _decide(scene: Row, goals: Rows, won_at: float, quiet: bool) -> None:
    all_met, only_limits, holding, too_few = True, True, False, False
    for goal in goals:
        if goal.star:
            continue
        if goal.progress == Progress.FAILED:
            _lose(scene, goal.reason, goal.culprit)
            return
        all_met &= goal.progress == Progress.MET
        only_limits &= goal.deed == Deed.NONE and not goal.hold
        holding |= goal.hold > 0 and scene.step_began < _held_at(goals, goal) < NEVER
    out_of_time = scene.time >= scene.time_limit - CLOCK_SLACK
    ended = out_of_time or (quiet and not holding)
    if all_met and (won_at < NEVER or (only_limits and ended)):
        scene.outcome, scene.stars = Outcome.WON, 1 + _settle_stars(goals, min(won_at, scene.time))
    elif ended:
        for goal in goals:
            short = goal.too_early or (goal.deed == Deed.NONE and goal.impacts < goal.least_impacts)
            if short and not goal.star and goal.progress == Progress.PENDING:
                fail(goal, Reason.TOO_FEW_IMPACTS.value, -1)
                too_few = True
        cause = Reason.OUT_OF_TIME if out_of_time else Reason.ALL_STILL
        _lose(scene, (Reason.TOO_FEW_IMPACTS if too_few else cause).value, -1)


@helper
def _settle_stars(goals: Rows, won_at: float) -> int:
    """Take back each star that the win has cut short of its hold or its partner, and count the rest."""
    earned = 0
    for star in goals:
        if star.star and star.progress == Progress.MET:
            alone = star.together >= 0 and goals[star.together].progress != Progress.MET
            if alone or (star.hold and _held_at(goals, star) > won_at + CLOCK_SLACK):
                star.progress = Progress.PENDING
            else:
                earned += 1
    return earned


@helper
def _lose(scene: Row, reason: int, culprit: int) -> None:
    scene.outcome, scene.reason, scene.culprit = Outcome.LOST, reason, culprit
