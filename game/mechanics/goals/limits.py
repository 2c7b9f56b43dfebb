"""What a run must not do: break a goal's limits, or meet a hazard."""

from game.components.frame import Progress, Reason
from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.arrivals import entry, touch
from game.mechanics.goals.objectives import LIMIT
from game.mechanics.goals.progress import counts_impacts, fail, impacts_before, opens_at
from game.mechanics.goals.step import Step
from game.mechanics.names import HAZARD, is_actor
from game.mechanics.zone import is_inside
from game.physics.tolerances import CLOCK_SLACK, INSTANT, NEVER


@helper
def lacks_impacts(step: Step, until: float) -> bool:
    """Whether a limit that asks for so many impacts has not had them, so that the run must go on."""
    lacking = False
    for goal in step.goals:
        if goal.objective == LIMIT and goal.least_impacts and not goal.star:
            lacking |= not _count_impacts(step, goal, until)
    return lacking


@helper
def judge_limits(step: Step, goal: Row, won_at: float) -> None:
    scene, bodies, goals = step.scene, step.bodies, step.goals
    if goal.progress == Progress.FAILED:
        return
    since, now = opens_at(goals, goal), min(won_at, scene.time)
    if goal.objective == LIMIT:
        enough = _count_impacts(step, goal, won_at)
        met = enough and since + goal.hold <= now + CLOCK_SLACK
        if met and goal.progress != Progress.MET:
            goal.met_at = now if goal.least_impacts else since + goal.hold
        goal.progress, goal.done = Progress.MET if met else Progress.PENDING, goal.needed * met
        if goal.impacts > goal.most_impacts:
            fail(goal, Reason.TOO_MANY_IMPACTS.value, -1)
        if now > goal.within + CLOCK_SLACK:
            fail(goal, Reason.TOO_LATE.value, -1)
    if goal.after >= 0 and goal.progress == Progress.PENDING and _is_a_lost_star(goals[goal.after]):
        fail(goal, Reason.BLOCKED.value, -1)
    if step.run.parts_placed > goal.most_parts:
        fail(goal, Reason.TOO_MANY_PARTS.value, -1)
    if goal.together >= 0 and _drifted_apart(goal, goals[goal.together], now):
        fail(goal, Reason.NOT_TOGETHER.value, -1)
    if goal.avoid and (since < NEVER or goal.objective != LIMIT):
        since = since + INSTANT if goal.objective == LIMIT and goal.after >= 0 else 0.0
        for index in range(len(bodies)):
            bound = is_actor(bodies[index], goal.actors)
            if bound and since <= _meeting(step, index, goal.avoid) <= now + INSTANT:
                fail(goal, Reason.TOUCHED_AVOIDED.value, index)


@helper
def _is_a_lost_star(goal: Row) -> bool:
    """Any other goal that fails loses the run itself."""
    return bool(goal.star and goal.progress == Progress.FAILED)


@helper
def _count_impacts(step: Step, goal: Row, until: float) -> bool:
    """Set a limit's count to that of its busiest body, and say whether all have had enough."""
    if not counts_impacts(goal):
        return True
    goal.impacts, enough = 0, True
    for index in range(len(step.bodies)):
        if is_actor(step.bodies[index], goal.actors):
            count = impacts_before(step, goal, index, until)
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
def find_hazard_victim(step: Step, won_at: float) -> int:
    """The row of a body that met a hazard before the run was won, or -1."""
    hazardous_zone = False
    for zone in step.zones:
        hazardous_zone |= (zone.tags & HAZARD) != 0
    until = min(won_at, step.scene.time) + INSTANT
    for index in range(len(step.bodies)):
        body = step.bodies[index]
        exposed = body.touched & HAZARD or (hazardous_zone and not body.waiting)
        if body.mass > 0 and exposed and _meeting(step, index, HAZARD) <= until:
            return index
    return -1


@helper
def _meeting(step: Step, index: int, names: int) -> float:
    """When the body touched, entered or was inside anything of those names, or NEVER.

    A body that broke or was swallowed in this step is already off the table, but what it met first counts.
    """
    scene, bodies, zones, impacts = step.scene, step.bodies, step.zones, step.impacts
    body = bodies[index]
    if not (body.present or body.touched or body.x != body.start_x or body.y != body.start_y):
        return NEVER
    if is_inside(zones, names, body.start_x, body.start_y):
        return float(scene.step_began)
    touched_at = touch(scene, bodies, index, names, impacts, scene.step_began)[0]
    return min(touched_at, entry(scene, body, index, zones, names, impacts)[0])
