"""One impact: all the bodies that meet at one instant, and their velocities afterwards."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import (
    SWEEP_COST,
    UNMEASURED,
    Context,
    find_neighbours,
    is_repeat,
    next_impact,
)
from game.physics.ccd.static_contacts import is_gentle, kick_for
from game.physics.collision.time_of_impact import gap_at
from game.physics.dynamics.integrate import cut_path
from game.physics.events import Events, log_impact, log_touch
from game.physics.solver.constraints import are_twins, constrain, drop_seams, is_soft, load_body
from game.physics.solver.impulses import DROPPED, ENGAGED, apply_friction, apply_impulse, closing_of, solve
from game.physics.solver.initial_guess import guess_impulses
from game.physics.solver.scratch import PAIRS_A_BODY, SPARE_PAIRS
from game.physics.tolerances import INSTANT, NEAR, SKIN

_MOST_IN_A_COLLAPSE = 64
_SWEEPS = 400
FASTEST_KICK = 50.0  # m/s: without a limit, two bumpers would speed a ball up for ever


@helper
def gather(context: Context, seed: int, now: float, collapsed: bool, members: Rows, pairs: Rows) -> int:
    """Pair the seed with all that it meets at this instant, and those with all that they meet, and so on.

    In a collapse, pair all that touch, with no bounce. Returns the number of pairs.
    """
    scene, bodies, states, dt = context.scene, context.bodies, context.states, context.dt
    most = _MOST_IN_A_COLLAPSE if collapsed else PAIRS_A_BODY * len(bodies) + SPARE_PAIRS
    members[0], member_count, count, place = seed, 1, 0, 0
    states[seed].gathered = True
    while place < member_count and count < most:
        index = members[place]
        body = bodies[index]
        for other in context.grid.found[: find_neighbours(context, index)]:
            state = states[other]
            if count == most or (
                state.free and (state.pending or _is_among(members[: place + 1], other, state))
            ):
                continue
            gap = gap_at(body, bodies[other], now)
            if gap[0] > NEAR or is_soft(body, bodies[other]):
                continue
            if not collapsed:
                if next_impact(scene, bodies, states, index, other, now, dt, UNMEASURED) > now + INSTANT:
                    continue
                if not state.free and is_gentle(context, index, other, now, gap[1], gap[2]):
                    continue
            constrain(pairs[count], bodies, index, other, gap)
            pairs[count].bounce *= not collapsed
            count += 1
            if state.free and not state.gathered:
                state.gathered, members[member_count] = True, other
                member_count += 1
        place += 1
    for index in members[:member_count]:
        states[index].gathered = False
    drop_seams(bodies, pairs[:count])
    return count


@helper
def _is_among(members: Rows, index: int, state: Row) -> bool:
    if state.gathered:
        for member in members:
            if member == index:
                return True
    return False


@helper
def bounce(events: Events, bodies: Rows, states: Rows, motions: Rows, pairs: Rows, now: float) -> None:
    """Give the bodies that meet their new paths."""
    scene, fastest = events.scene, 0.0
    for pair in pairs:
        cut_path(bodies[pair.first], now)
        cut_path(bodies[pair.second], now)
    _load_velocities(bodies, motions, pairs)
    for pair in pairs:
        _meet_points_head_on(bodies[pair.first], bodies[pair.second], pair)
        pair.closing = closing_of(motions, pair)
        fastest = max(fastest, pair.closing)
        pair.kept_tangent, pair.friction = pair.friction, 0.0  # friction comes once the impulses are known
    if len(pairs) == 1:
        pair = pairs[0]
        pair.mass = 1 / (motions[pair.first].inverse_mass + motions[pair.second].inverse_mass)
        _set_impulse(motions, pair, (1 + pair.bounce) * pair.mass * fastest)
    else:
        if len(pairs) > 2:
            guess_impulses(motions, pairs)
            _load_velocities(bodies, motions, pairs)
        scene.work += SWEEP_COST * len(pairs) * solve(motions, pairs, _SWEEPS, 1e-15 * fastest)
        _share_among_twins(pairs)
        _rebound(motions, pairs)
        if _gains_energy(bodies, states, motions, pairs):
            _load_velocities(bodies, motions, pairs)
            for pair in pairs:  # one at a time is lopsided, but always safe
                pair.impulse = 0.0
                _set_impulse(
                    motions, pair, (1 + pair.bounce) * pair.mass * max(closing_of(motions, pair), 0.0)
                )

    for pair in pairs:
        kick = kick_for(states[pair.first], bodies[pair.second]) if pair.anchored else 0.0
        pair.kicked = kick > 0 and pair.trigger != DROPPED
        if pair.kicked:
            kick = max(min(kick, FASTEST_KICK + closing_of(motions, pair)), 0.0)
            _set_impulse(motions, pair, pair.impulse + pair.mass * kick)
    for pair in pairs:
        pair.friction = pair.kept_tangent
        if pair.friction:
            apply_friction(motions, pair)
    for pair in pairs:
        scene.repeats += is_repeat(states[pair.first], states[pair.second])
        # Which of several fixed things bear the impulse may be only chance, so all that were met count.
        borne = pair.impulse > 1e-9 * fastest * pair.mass
        met = pair.anchored and pair.trigger != DROPPED and pair.gap < SKIN and pair.closing > 1e-9 * fastest
        struck = pair.kicked or met or (borne and pair.closing > 0)
        if pair.trigger != DROPPED or pair.gap < NEAR:
            log_touch(events, bodies, pair, False, max(pair.closing, SKIN) if struck else 0.0)
        if struck:
            log_impact(events, bodies, pair, motions)
    for pair in pairs:
        for index in (pair.first, pair.second):
            body, state = bodies[index], states[index]
            if state.free:
                body.path_velocity_x, body.path_velocity_y = motions[index].x, motions[index].y
                # Whatever held it up may no longer; if it does, the body is supported again at once.
                body.path_acceleration_x = state.acceleration_x
                body.path_acceleration_y = state.acceleration_y
                state.loss += 1 - pair.bounce
                state.supports = 0


@helper
def _load_velocities(bodies: Rows, motions: Rows, pairs: Rows) -> None:
    for pair in pairs:
        for index in (pair.first, pair.second):
            body = bodies[index]
            load_body(motions[index], body, body.path_velocity_x, body.path_velocity_y)


@helper
def _meet_points_head_on(first: Row, second: Row, pair: Row) -> None:
    """Between two points, the direction from centre to centre is only rounding."""
    if not (first.radius or second.radius or first.half_width or second.half_width):
        x, y = first.path_velocity_x - second.path_velocity_x, first.path_velocity_y - second.path_velocity_y
        speed = math.sqrt(x * x + y * y)
        if x * pair.normal_x + y * pair.normal_y > 0:
            pair.normal_x, pair.normal_y = x / speed, y / speed


@helper
def _share_among_twins(pairs: Rows) -> None:
    """Fixed things that are met as one surface bear equal shares, whichever the solver came to first."""
    for number in range(len(pairs)):
        pair, total, count, end = pairs[number], 0.0, 0, number
        while pair.anchored and not pair.twin and end < len(pairs) and pairs[end].first == pair.first:
            if are_twins(pair, pairs[end]):
                total, count = total + pairs[end].impulse, count + 1
            end += 1
        for place in range(number, end if count > 1 and total > 0 else number):
            if are_twins(pair, pairs[place]):
                each = pairs[place]
                each.impulse, each.trigger, each.twin = total / count, ENGAGED, place > number


@helper
def _rebound(motions: Rows, pairs: Rows) -> None:
    """From impulses that just stop the closing, to those of the whole impact: 1 + bounce times as large.

    Scaled so that they take out the most energy, they give it all back when doubled, however far the solver
    got. With mixed bounces they could give back more, and then all pairs take the least bounce.
    """
    work = taken = 0.0
    least = 1.0
    for pair in pairs:
        work += pair.impulse * pair.closing
        taken += pair.impulse * (pair.closing - closing_of(motions, pair))
        if pair.impulse > 0:
            least = min(least, pair.bounce)
    scale = max(work, 0.0) / taken if taken > 0 else 0.0
    for pair in pairs:
        pair.kept_impulse = scale * pair.impulse
        _set_impulse(motions, pair, (1 + pair.bounce) * pair.kept_impulse)
    gain = 0.0
    for pair in pairs:
        gain -= pair.impulse * (pair.closing + closing_of(motions, pair))
    if gain > 0:
        for pair in pairs:
            _set_impulse(motions, pair, (1 + least) * pair.kept_impulse)


@helper
def _gains_energy(bodies: Rows, states: Rows, motions: Rows, pairs: Rows) -> bool:
    """In a jam, huge impulses can all but cancel, and leave their rounding as speed."""
    before = after = mass = drive = 0.0
    for pair in pairs:
        for index in (pair.first, pair.second):
            body, motion, state = bodies[index], motions[index], states[index]
            squared = (
                body.path_velocity_x * body.path_velocity_x + body.path_velocity_y * body.path_velocity_y
            )
            if not state.free:
                drive = max(drive, squared)
            elif not state.gathered:
                state.gathered = True
                mass += body.mass
                before += body.mass * squared
                after += body.mass * (motion.x * motion.x + motion.y * motion.y)
    for pair in pairs:
        states[pair.first].gathered = states[pair.second].gathered = False
    return not math.sqrt(after) <= (1 + 1e-13) * math.sqrt(before) + 4 * math.sqrt(mass * drive)


@helper
def _set_impulse(motions: Rows, pair: Row, impulse: float) -> None:
    apply_impulse(motions, pair, impulse - pair.impulse, 0.0)
    pair.impulse = impulse
