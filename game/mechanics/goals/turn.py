"""A body's angle must reach a given one, from the side on which it started."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.step import Objective, Step
from game.physics.tolerances import NEVER

_SLACK = 1e-7  # rad: a body that a hinge's limit or a floor stops at the very angle has reached it


@helper
def time_done(step: Step, goal: Row, index: int, since: float) -> tuple[float, float]:
    if index >= len(step.rigids) or not (step.bodies[index].present or step.bodies[index].gone_at < NEVER):
        return NEVER, 0.0
    scene, rigid, standing = step.scene, step.rigids[index], step.standings[index]
    began, ended = scene.step_began, min(scene.time, step.bodies[index].gone_at)
    # Within the step it is taken to keep its first spin until some moment, and its last from then on.
    # That is exact for one blow, so an angle that it reaches and bounces back from is not missed.
    change, turned = standing.opening_spin - rigid.spin, rigid.angle - rigid.start_angle
    knee = (turned - rigid.spin * (ended - began)) / change if change else 0.0
    knee = knee if 0 < knee < ended - began else 0.0
    start = rigid.start_angle - standing.first_angle
    middle, end = start + standing.opening_spin * knee, rigid.angle - standing.first_angle
    wanted, done = goal.angle - standing.first_angle, NEVER
    for way in (1.0, -1.0):
        if goal.either_way or way * wanted >= 0:
            first = _reaches(abs(wanted), way * start, way * middle, began, began + knee, since)
            second = _reaches(abs(wanted), way * middle, way * end, began + knee, ended, since)
            done = min(done, first, second)
            if way * end < abs(wanted) and wanted:
                goal.share = max(goal.share, way * end / abs(wanted))
    return done, goal.least_speed


@helper
def _reaches(wanted: float, start: float, end: float, began: float, ended: float, since: float) -> float:
    """The first time from `since` at which an angle that changes evenly is at least `wanted`, or NEVER."""
    if since > ended:
        return NEVER
    if since > began:
        start, began = start + (end - start) * (since - began) / (ended - began), since
    if start >= wanted - _SLACK:
        return began
    if end >= wanted - _SLACK:
        return began + min((wanted - start) / (end - start), 1.0) * (ended - began)
    return NEVER


OBJECTIVE = Objective("turn", time_done, gradual=True)
