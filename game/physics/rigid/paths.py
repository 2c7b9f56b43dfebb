"""The two halves of an island's interval: RATTLE, on parabolas that an event may cut short.

`plan_paths` gives half the free kick, and then impulses along the present normals that make every gap right
at the *end* of the interval. The path is the parabola with that mean velocity. Wherever it is cut,
`end_paths` trades half of its acceleration for the free one, and solves the velocities along the *new*
normals. The errors are of second order, and a flat contact has none.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.constraints import measure, opening_of, restart, sliding_of, warm_start
from game.physics.rigid.joints import MOST_SPLITS, limit_motor, longest_steady_interval
from game.physics.rigid.rotation import Pose, axis_at
from game.physics.rigid.scratch import (
    ANGLE,
    APART,
    CONTACT,
    FACE,
    MOTOR,
    STOP,
    TWO_WAY,
    WITHIN,
    Scratch,
)
from game.physics.rigid.solver import solve, tolerance_for
from game.physics.rigid.tolerances import OVERLAP

_MOST_TURN, _MOST_TURN_IN_A_HEAP = 0.05, 0.25  # rad, of a held arm in one interval
_MOST_CURVE = 0.1  # rad, round an arc or a corner
_MOST_AIMS, _MOST_HALVINGS = 16, 4
_PLAN_SWEEPS, _END_SWEEPS = 12, 6  # in a heap
_AIMED = 1e-4  # m/s over a whole step: if the aim still moves by more, the interval is too long


@helper
def end_paths(bodies: Rows, rigids: Rows, joints: Rows, scratch: Scratch) -> None:
    """Solve the members' true velocities, where their planned paths have brought them."""
    island, motions, longest = scratch.islands[0], scratch.motions, 0.0
    for index in scratch.members[: island.member_count]:
        body, motion = bodies[index], motions[index]
        half, longest = 0.5 * motion.elapsed, max(longest, motion.elapsed)
        motion.x += half * (motion.free_x - body.path_acceleration_x)
        motion.y += half * (motion.free_y - body.path_acceleration_y)
        motion.spin += half * (motion.free_spin - rigids[index].path_spin_rate)
    if longest:
        for row in scratch.constraints[island.begin : island.end]:
            half = 0.5 * max(motions[row.first].elapsed, motions[row.second].elapsed)
            restart(
                row, motions, row.role == TWO_WAY or (half > 0 and (row.loaded or row.role == MOTOR)), half
            )
            if row.role == MOTOR:
                limit_motor(row, joints, half)
        solve(scratch, tolerance_for(island), _END_SWEEPS)


@helper
def plan_paths(joints: Rows, scratch: Scratch, left: float, dt: float) -> float:
    """Solve the members' mean velocities over an interval, and return its length. Keeps the forces."""
    island, motions = scratch.islands[0], scratch.motions
    rows = scratch.constraints[island.begin : island.end]
    longest = _longest_turning_interval(island, rows, motions, left)
    if island.jointed:
        longest = min(longest, longest_steady_interval(joints, scratch, dt))
    longest = max(longest, dt / MOST_SPLITS)
    interval = max(left / max(math.ceil(left / longest - 1e-9), 1), dt / (2 * MOST_SPLITS))
    for halvings in range(_MOST_HALVINGS + 1):
        _kick(joints, scratch, interval, not island.heap)
        if _aim(scratch, interval, dt) < _AIMED * dt / interval or island.heap:
            break
        if halvings < _MOST_HALVINGS and interval > dt / MOST_SPLITS and not island.spent:
            interval *= 0.5
            continue
        _kick(joints, scratch, interval, False)  # it will not settle, so hold the velocities only
        for row in rows:
            if row.role == CONTACT or row.role == STOP:
                row.target = -max(row.gap, 0.0) / interval
        solve(scratch, tolerance_for(island), _END_SWEEPS)
        break

    for row in rows:
        row.loaded = row.on and row.impulse > 0 and (row.role == CONTACT or row.role == STOP)
        force = 2 * row.impulse / interval
        # A jolt in a short interval would be a huge first guess for a long one.
        if interval > 0.5 * dt or row.role != CONTACT or force < row.force:
            row.force, row.tangent_force = force, 2 * row.tangent / interval
    return float(interval)


@helper
def _longest_turning_interval(island: Row, rows: Rows, motions: Rows, left: float) -> float:
    fastest = 0.0  # in the most allowed for an interval, each second
    for row in rows:
        if row.held and not row.dormant and row.geometry != ANGLE:
            first, second = motions[row.first], motions[row.second]
            loose = island.heap and row.role == CONTACT
            first_turns = row.first_x != 0 or row.first_y != 0 or row.geometry == FACE
            second_turns = row.second_x != 0 or row.second_y != 0
            spin = max(abs(first.spin) * first_turns, abs(second.spin) * second_turns)
            fastest = max(fastest, spin / (_MOST_TURN_IN_A_HEAP if loose else _MOST_TURN))
            if not loose and (row.geometry == WITHIN or (row.geometry == APART and row.loaded)):
                radius = row.first_radius + (
                    row.second_radius if row.geometry == APART else -row.second_radius
                )
                across = (second.y - first.y) * row.normal_x - (second.x - first.x) * row.normal_y
                fastest = max(fastest, abs(across) / (_MOST_CURVE * radius) if radius > 0 else 0.0)
    return left if fastest * left <= 1 else 1 / fastest


@helper
def _kick(joints: Rows, scratch: Scratch, interval: float, warm: bool) -> None:
    island, motions, half = scratch.islands[0], scratch.motions, 0.5 * interval
    for index in scratch.members[: island.member_count]:
        motion = motions[index]
        motion.x = motion.velocity_x + half * motion.free_x
        motion.y = motion.velocity_y + half * motion.free_y
        motion.spin = motion.velocity_spin + half * motion.free_spin
    for row in scratch.constraints[island.begin : island.end]:
        restart(row, motions, row.held and not row.dormant, half * warm)
        if row.role == MOTOR:
            limit_motor(row, joints, half)


@helper
def _aim(scratch: Scratch, interval: float, dt: float) -> float:
    """Correct each target by the gap that it would leave, and solve, until that settles.

    Returns the last correction, in m/s. A heap's contacts are aimed once, and before their warm start: that
    can spin a light body wildly, which would raise its targets, and so its next warm start.
    """
    island, motions = scratch.islands[0], scratch.motions
    tolerance, solved, moved = tolerance_for(island) * dt / interval, False, 0.0
    for aims in range(1 + island.jointed if island.heap else _MOST_AIMS):
        for index in scratch.members[: island.member_count]:
            motion = motions[index]
            if motion.inverse_inertia:
                motion.end_angle = motion.angle + interval * motion.spin
                motion.end_cos, motion.end_sin = axis_at(motion.end_angle)
        before, moved = moved, 0.0
        for row in scratch.constraints[island.begin : island.end]:
            if row.on and row.role != MOTOR and not (aims and island.heap and row.role == CONTACT):
                first, second = motions[row.first], motions[row.second]
                end = measure(
                    row,
                    _end_of(first, interval),
                    _end_of(second, interval),
                    second.end_angle - first.end_angle,
                )
                # An overlap is left as it is, or undoing it would fling them. A joint's rounding is mended.
                gap = min(row.gap, 0.0)
                if row.role == TWO_WAY:
                    gap = row.gap * (1 - interval / dt) if abs(row.gap) < OVERLAP else row.gap
                opening = opening_of(row, first, second)
                target = opening - (end.gap - gap) / interval
                if row.impulse or opening < target:
                    moved = max(moved, abs(target - row.target))
                row.target = target
                if row.friction:  # they stick along the mean of the two tangents
                    row.tangent_target = (
                        0.5 * (sliding_of(row, first, second) - sliding_of(end, first, second)) - row.drive
                    )
        if island.heap and not aims:
            for row in scratch.constraints[island.begin : island.end]:
                warm_start(row, motions, 0.5 * interval)
        diverging = aims > 1 and moved > 2 * before + _AIMED * dt / interval
        if diverging or (aims and moved < 10 * tolerance and (solved or aims > 2)):
            break
        solved = solve(scratch, max(tolerance, 0.01 * moved * (aims > 0)), 2 if aims else _PLAN_SWEEPS)
    return moved


@helper
def _end_of(motion: Row, interval: float) -> Pose:
    x, y = motion.centre_x + interval * motion.x, motion.centre_y + interval * motion.y
    return Pose(x, y, motion.end_cos, motion.end_sin)
