"""Resting contact: holding up bodies that touch, close slowly and are pressed together.

A contact is pressed if, with the other contacts holding, it would close twice as fast by the end of the step;
between free bodies, which cannot be supported in mid-step, half again as fast. So balls that roll slowly
along one floor still bounce exactly, and with no forces nothing rests.

The velocities at both ends of the step are solved for, and the path is the parabola between them. That is
what makes a slide down a slope as exact as a flight.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import TIPS
from game.physics.collision.time_of_impact import closing_at
from game.physics.events import Events, log_touch
from game.physics.solver.constraints import (
    HEAP_SPEEDS,
    bears_load,
    constrain_contact,
    drop_seams,
    is_dull,
    is_lively,
    is_soft,
    load_body,
)
from game.physics.solver.impulses import DROPPED, ENGAGED, solve
from game.physics.solver.scratch import Scratch
from game.physics.solver.soft_contacts import constrain_soft_pairs, correct_springs
from game.physics.tolerances import SUNK

_LEAST_SWEEPS, _MOST_SWEEPS = 8, 400
_SWEEP_BUDGET = 12_000  # pairs times sweeps, beyond the least
_TOLERANCE = 1e-12  # m/s, times the square of the number of pairs: a heap cannot be exact, and need not be


@helper
def hold_resting_bodies(
    events: Events, bodies: Rows, states: Rows, contacts: Rows, cache: Rows, scratch: Scratch, dt: float
) -> None:
    """Change the paths of bodies that rest, and keep the impulses in `cache` for the next step."""
    scene, motions = events.scene, scratch.motions
    scene.slow = 2 * dt * _strongest_acceleration(states)
    for cached in cache[: scene.cached_count]:
        if not (cached.anchored or cached.soft):
            states[cached.first].stacked = states[cached.second].stacked = True
    soft = constrain_soft_pairs(bodies, contacts, scratch.pairs, dt) if scene.any_soft else 0
    count = soft + _constrain_candidates(scene, bodies, states, contacts, scratch.pairs[soft:], dt)
    pairs = scratch.pairs[:count]
    rigid = pairs[soft:]  # a spring acts through the step, so it has no say in how the step starts
    drop_seams(bodies, rigid)
    _recall_impulses(scene, pairs, cache[: scene.cached_count])
    scene.cached_count = 0
    if not len(pairs):
        return
    sweeps = min(_LEAST_SWEEPS + _SWEEP_BUDGET // len(pairs), _MOST_SWEEPS)
    tolerance = _TOLERANCE * len(pairs) * len(pairs)

    # Stop what closing is left from the last step. Kept apart from the load, it is not given again next time.
    for index in range(len(bodies)):
        load_body(motions[index], bodies[index], bodies[index].path_velocity_x, bodies[index].path_velocity_y)
    solve(motions, rigid, sweeps, tolerance)
    _swap_impulses(pairs)

    # Bear the load, starting from the last step's. This is where contacts turn out to be pressed.
    for index in range(len(bodies)):
        motion, state = motions[index], states[index]
        state.other_x, state.other_y = motion.x, motion.y
        motion.x += state.acceleration_x * dt
        motion.y += state.acceleration_y * dt
    solve(motions, pairs, sweeps, tolerance)
    _swap_impulses(pairs)

    # Stop those from closing at the start too.
    for index in range(len(bodies)):
        motion, state = motions[index], states[index]
        motion.x, state.other_x = state.other_x, motion.x
        motion.y, state.other_y = state.other_y, motion.y
    for pair in pairs:
        pair.stopped, pair.impulse, pair.tangent = pair.impulse > 0, 0.0, 0.0
    solve(motions, rigid, max(sweeps - 12, 1), tolerance)

    if soft:
        correct_springs(bodies, states, contacts, pairs, dt)
    for pair in pairs:
        pair.stopped |= pair.kept_impulse > 0 or pair.impulse > 0 or pair.soft
        if pair.stopped:
            cached = cache[scene.cached_count]
            cached.first, cached.second = pair.first, pair.second
            cached.anchored, cached.soft = pair.anchored, pair.soft
            cached.impulse, cached.tangent = pair.kept_impulse + pair.preload, pair.kept_tangent
            scene.cached_count += 1
    for number in range(len(rigid)):
        if bears_load(rigid, number):
            log_touch(events, bodies, rigid[number], True, 0.0)
            _hold(bodies, states, motions, rigid[number], dt)


@helper
def _swap_impulses(pairs: Rows) -> None:
    for pair in pairs:
        pair.impulse, pair.kept_impulse = pair.kept_impulse, pair.impulse
        pair.tangent, pair.kept_tangent = pair.kept_tangent, pair.tangent


@helper
def _strongest_acceleration(states: Rows) -> float:
    squared = 0.0
    for state in states:
        squared = max(
            squared, state.acceleration_x * state.acceleration_x + state.acceleration_y * state.acceleration_y
        )
    return math.sqrt(squared)


@helper
def _constrain_candidates(
    scene: Row, bodies: Rows, states: Rows, contacts: Rows, pairs: Rows, dt: float
) -> int:
    """Constrain the contacts that may turn out to rest, anchored ones last. Returns their number."""
    fastest = HEAP_SPEEDS * scene.slow
    count, reach = 0, fastest * dt if fastest else -SUNK
    for anchored in (False, True):
        for contact in contacts:
            if contact.gap > reach or states[contact.second].free == anchored:
                continue
            first, second = bodies[contact.first], bodies[contact.second]
            closing, pressing = closing_at(first, second, 0.0, contact.normal_x, contact.normal_y)
            sunk = contact.gap < -SUNK
            slow = (
                closing < fastest and contact.feature != TIPS and not (anchored and second.kick > scene.slow)
            )
            if scene.varying or scene.any_soft:
                landing = math.sqrt(closing * closing + 2 * max(pressing, 0.0) * max(contact.gap, 0.0))
                slow &= not is_lively(scene, first, second, landing)
            if is_soft(first, second) or not (sunk or slow):
                continue
            pair = pairs[count]
            constrain_contact(pair, bodies, contact)
            pair.closing, pair.kept_impulse, pair.kept_tangent = closing, 0.0, 0.0
            pair.allowance = max(contact.gap, 0.0) / dt  # so a small gap closes just as the step ends
            heaped = states[contact.first].stacked and states[contact.second].stacked
            if not (sunk or (heaped and is_dull(scene, closing, pair.bounce))):
                pair.trigger = max((2.0 if anchored else 1.5) * closing, pair.allowance) + _TOLERANCE
            count += 1
    return count


@helper
def _recall_impulses(scene: Row, pairs: Rows, cache: Rows) -> None:
    """Both are in the same order, so one walk along them finds the matches."""
    place = 0
    for pair in pairs:
        while place < len(cache) and _rank(cache[place]) < _rank(pair):
            place += 1
        struck = pair.anchored and pair.closing > scene.slow  # as by a paddle that has begun to move
        if (
            place < len(cache)
            and _rank(cache[place]) == _rank(pair)
            and pair.trigger != DROPPED
            and not struck
        ):
            pair.trigger = ENGAGED
            pair.kept_impulse = cache[place].impulse if scene.slow else 0.0  # with no force there is no load
            pair.kept_tangent = cache[place].tangent if pair.friction and pair.kept_impulse else 0.0
            pair.kept_impulse = min(max(pair.kept_impulse - pair.preload, pair.least), pair.most)


@helper
def _rank(pair: Row) -> int:
    kind = int(pair.anchored) + int(not pair.soft)
    return int((kind << 60) + (pair.first << 30) + pair.second)


@helper
def _hold(bodies: Rows, states: Rows, motions: Rows, pair: Row, dt: float) -> None:
    for index in (pair.first, pair.second):
        body, start, state = bodies[index], motions[index], states[index]
        if state.free:
            body.path_velocity_x, body.path_velocity_y = start.x, start.y
            body.path_acceleration_x = (state.other_x - start.x) / dt
            body.path_acceleration_y = (state.other_y - start.y) / dt
            state.rerouted = True
            state.stacked |= not pair.anchored
