"""What happens between a body and things that it cannot move, other than a bounce."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import SWEEP_COST, Context, find_neighbours
from game.physics.collision.distance import CORNER, TIPS
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.dynamics.integrate import cut_path, stop_path, velocity_at
from game.physics.events import Events, log_touch
from game.physics.solver.constraints import (
    bears_load,
    constrain,
    drop_seams,
    has_collapsed,
    is_elastic,
    is_lively,
    load_body,
)
from game.physics.solver.exact_fit import find_fit, little_room, straighten
from game.physics.solver.impulses import DROPPED, solve
from game.physics.tolerances import GRAZE, INSTANT, NEAR

_MOST_SUPPORTS = 12
_MOST_PAIRS = 64
_SWEEPS, _TOLERANCE = 100, 1e-13


@helper
def kick_for(state: Row, fixed: Row) -> float:
    """What something immovable adds to a body's rebound, in m/s. A jammed body gets nothing."""
    return float(fixed.kick) if fixed.kick and not has_collapsed(state) else 0.0


@helper
def is_gentle(context: Context, index: int, other: int, now: float, x: float, y: float) -> bool:
    """Whether the body would bounce for less than four steps, and so comes to rest instead."""
    body, state, fixed, dt = context.bodies[index], context.states[index], context.bodies[other], context.dt
    closing, pressing = closing_at(body, fixed, now, x, y)
    closing += kick_for(state, fixed)
    unheld = state.acceleration_x * x + state.acceleration_y * y
    slow = closing < 2 * max(pressing, unheld) * dt and not is_lively(context.scene, body, fixed, closing)
    return bool(closing * dt <= GRAZE or slow)


@helper
def enter_fit(context: Context, index: int, now: float, room: Rows) -> None:
    """If the body is in a gap of its own width, set it on the clear line. Its state says the way across."""
    bodies, state, count = context.bodies, context.states[index], 0
    body = bodies[index]
    for other in context.grid.found[: find_neighbours(context, index)]:
        if not context.states[other].free and count < _MOST_PAIRS:
            gap = gap_at(body, bodies[other], now)
            if gap[0] < little_room(body):
                constrain(room[count], bodies, index, other, gap)
                count += 1
    state.fit_x, state.fit_y, shift = find_fit(bodies, room[:count]) if count > 1 else (0.0, 0.0, 0.0)
    elastic, throat = bool(state.fit_x or state.fit_y), False
    for pair in room[:count]:
        elastic &= is_elastic(body, bodies[pair.second])
        throat |= pair.feature == CORNER
    state.fit_elastic = elastic and throat
    if shift:
        cut_path(body, now)
        body.path_x += shift * state.fit_x
        body.path_y += shift * state.fit_y


@helper
def restore_speed(body: Row, squared: float) -> None:
    """A ball that rattles through an elastic throat comes out as fast as it went in."""
    left = body.path_velocity_x * body.path_velocity_x + body.path_velocity_y * body.path_velocity_y
    if 0 < left < squared:
        body.path_velocity_x *= math.sqrt(squared / left)
        body.path_velocity_y *= math.sqrt(squared / left)


@helper
def support(
    context: Context, events: Events, index: int, partner: int, now: float, motions: Rows, room: Rows
) -> int:
    """Rest a body on all the fixed things that it touches, until the step ends. Returns how many."""
    bodies, state, left = context.bodies, context.states[index], context.dt - now
    body, motion = bodies[index], motions[index]
    cut_path(body, now)
    body.path_acceleration_x, body.path_acceleration_y = state.acceleration_x, state.acceleration_y
    count = 0
    for other in context.grid.found[: find_neighbours(context, index)]:
        if not context.states[other].free and count < _MOST_PAIRS:
            gap = gap_at(body, bodies[other], now)
            closing = closing_at(body, bodies[other], now, gap[1], gap[2])[0]
            near = gap[0] < NEAR and gap[3] != TIPS and closing < context.scene.slow
            if near or other == partner:
                constrain(room[count], bodies, index, other, gap)
                in_fit = straighten(room[count], state.fit_x, state.fit_y)
                room[count].closing = closing
                room[count].allowance = 0.0 if in_fit else max(gap[0], 0.0) / context.dt
                x, y = velocity_at(bodies[other], now)
                load_body(motions[other], bodies[other], x, y)
                count += 1
    pairs = room[:count]
    drop_seams(bodies, pairs)

    load_body(motion, body, body.path_velocity_x, body.path_velocity_y)
    sweeps = solve(motions, pairs, _SWEEPS, _TOLERANCE)
    body.path_velocity_x, body.path_velocity_y = motion.x, motion.y
    for pair in pairs:
        pair.impulse = pair.tangent = 0.0
    if left > INSTANT:
        motion.x += state.acceleration_x * left
        motion.y += state.acceleration_y * left
        sweeps += solve(motions, pairs, _SWEEPS, _TOLERANCE)
    body.path_acceleration_x = (motion.x - body.path_velocity_x) / max(left, INSTANT)
    body.path_acceleration_y = (motion.y - body.path_velocity_y) / max(left, INSTANT)
    context.scene.work += SWEEP_COST * sweeps * count

    for pair in pairs:
        pair.stopped = pair.trigger != DROPPED and (pair.impulse > 0 or pair.second == partner)
    for number in range(count):
        if bears_load(pairs, number):
            log_touch(events, bodies, pairs[number], False, 0.0)
    state.supports += 1
    if state.supports > _MOST_SUPPORTS:  # it is jammed
        stop_path(body, now)
    return count
