"""How near a body comes to what its goal asks of it."""

from game.components.evidence import NO_PART, Approach
from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.arrivals import centre_at, involves, speed_of
from game.mechanics.goals.gaps import Box, box_of, box_of_zone, moved_to, nearest_share, span_between
from game.mechanics.goals.progress import impacts_before, opens_at
from game.mechanics.goals.step import Step
from game.mechanics.goals.stillness import REST_SPEED, REST_TIME
from game.physics.tolerances import NEVER

_MOST_BODIES = 2000  # among more, no search is made for the nearest
_NEARER = 1e-6  # m in a step, which rounding cannot give


@helper
def is_about(body: Row) -> bool:
    """Whether it was on the table for any of this step."""
    return bool(body.present or body.gone_at < NEVER or body.touched)


@helper
def note_approach(step: Step, goal: Row, attempt: Row, index: int) -> None:
    """Only coming nearer counts, so that a body which must come home is not nearest as it sets off."""
    body = step.bodies[index]
    speed = _speed(body)
    if not attempt.moved and (speed >= REST_SPEED or body.impacts):
        attempt.moved = True
        if attempt.approach == Approach.AWAITED:
            attempt.approach, attempt.gap = Approach.NONE, NEVER
    count = impacts_before(step, goal, index, step.scene.step_began)
    if count > goal.most_impacts or opens_at(step.goals, goal) == NEVER:
        return
    awaits = not attempt.moved and body.mass > 0 and not _target_moves(step, goal)
    solid = awaits or goal.seeks_bodies
    target, gap = _nearest(step, goal, index, awaits) if solid else _nearest_zone(step, goal, attempt, body)
    before, attempt.last_gap = attempt.last_gap, gap
    if target < 0:
        return
    if not awaits:
        attempt.least_gap = min(attempt.least_gap, gap)
    if goal.lapses and not solid and not gap:
        attempt.slowest = min(attempt.slowest, speed)
    rests = goal.lapses and not awaits and step.standings[index].still_for >= REST_TIME
    counted = count >= goal.least_impacts
    if counted and not attempt.counted:  # how near it came before then is nothing to the purpose
        attempt.counted, attempt.approach, attempt.gap, attempt.least_gap = True, Approach.NONE, NEVER, gap
    beat = NEVER if rests else min(attempt.gap, before - _NEARER if before < NEVER else 0.0)
    if _note_if_nearer(step, attempt, index, target, solid, beat):
        attempt.approach = Approach.AWAITED if awaits else Approach.RESTED if rests else Approach.PASSED


@helper
def _speed(body: Row) -> float:
    return 0.0 if body.waiting else speed_of(body.velocity_x, body.velocity_y)


@helper
def _target_moves(step: Step, goal: Row) -> bool:
    """Whether it may come to the body, which then need not be set moving."""
    moves = False
    for other in step.bodies[: _MOST_BODIES * goal.seeks_bodies]:
        moves |= (other.tags & goal.target) != 0 and (other.mass > 0 or _speed(other) > 0)
    return moves


@helper
def _nearest(step: Step, goal: Row, index: int, awaits: bool) -> tuple[int, float]:
    """The row of the nearest of its targets, or of the moving bodies, or -1; and the gap."""
    row, least, own = -1, NEVER, box_of(step.bodies[index], True)
    for number in range(len(step.bodies) if len(step.bodies) <= _MOST_BODIES else 0):
        other = step.bodies[number]
        wanted = _speed(other) >= REST_SPEED if awaits else (other.tags & goal.target) != 0
        if wanted and number != index and is_about(other):
            gap = span_between(own, box_of(other, True))[0]
            if gap < least:
                row, least = number, gap
    return row, least


@helper
def _nearest_zone(step: Step, goal: Row, attempt: Row, body: Row) -> tuple[int, float]:
    row, least = -1, NEVER
    for number in range(len(step.zones)):
        if step.zones[number].tags & goal.target and (attempt.wanted < 0 or attempt.wanted == number):
            gap = span_between(box_of(body, False), box_of_zone(step.zones[number]))[0]
            if gap < least:
                row, least = number, gap
    return row, least


@helper
def _note_if_nearer(step: Step, attempt: Row, index: int, target: int, solid: bool, beat: float) -> bool:
    """It follows the faster of the two from impact to impact, and takes the other to move evenly."""
    scene, bodies, found = step.scene, step.bodies, False
    if solid and _speed(bodies[target]) > _speed(bodies[index]):
        index, target = target, index
    mover = bodies[index]
    own = box_of(mover, solid)
    other = box_of(bodies[target], True) if solid else box_of_zone(step.zones[target])
    drift_x = other.x - bodies[target].start_x if solid else 0.0
    drift_y = other.y - bodies[target].start_y if solid else 0.0
    x, y, time, dt = mover.start_x, mover.start_y, scene.step_began, scene.time - scene.step_began
    corners = len(step.impacts) * (mover.touched != 0)
    for number in range(corners + 1):
        to_x, to_y, until = mover.x, mover.y, scene.time
        if number < corners:
            impact = step.impacts[number]
            if not involves(impact, index):
                continue
            (to_x, to_y), until = centre_at(impact, index), impact.time
        left, lasts = (scene.time - time) / dt, (until - time) / dt  # as shares of the step
        start = moved_to(other, other.x - drift_x * left, other.y - drift_y * left)
        share = nearest_share(
            moved_to(own, x, y), start, to_x - x - drift_x * lasts, to_y - y - drift_y * lasts
        )
        here = moved_to(own, x + (to_x - x) * share, y + (to_y - y) * share)
        there = moved_to(other, start.x + drift_x * lasts * share, start.y + drift_y * lasts * share)
        span = span_between(here, there)
        if span[0] < beat:
            beat, found = span[0], True
            attempt.gap, attempt.near_at = beat, time + (until - time) * share
            attempt.mover, attempt.other = mover.part, bodies[target].part if solid else NO_PART
            attempt.zone = -1 if solid else target
            _note_pose(attempt.mover_pose, here)
            _note_pose(attempt.other_pose, there)
            attempt.span[0], attempt.span[1], attempt.span[2], attempt.span[3] = span[1:]
        x, y, time = to_x, to_y, until
    return found


@helper
def _note_pose(pose: Row, box: Box) -> None:
    pose[0], pose[1], pose[2], pose[3] = box.x, box.y, box.axis_x, box.axis_y
