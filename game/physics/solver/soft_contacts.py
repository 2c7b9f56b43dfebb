"""Soft bodies: an overlap pushes back in proportion to its depth.

It pushes with all of `k·depth` while the bodies sink in, and with `bounce²` of that while they part, which is
the share of the energy that they get back. In between it holds them still with whatever that takes, as dry
friction does. The force is first set by the way they move, and the resting solver then corrects it.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import FACE
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.events import Events, log_impact, log_touch
from game.physics.solver.constraints import constrain, constrain_contact, is_elastic, is_soft, load_body
from game.physics.solver.impulses import apply_impulse
from game.physics.solver.scratch import Scratch
from game.physics.tolerances import NEAR, SKIN

_STIFFEST = 0.1  # k·dt²/m: so that a contact lasts ten steps, and where they fall hardly matters


@helper
def press_soft_bodies(
    events: Events, bodies: Rows, states: Rows, contacts: Rows, scratch: Scratch, dt: float
) -> None:
    """Add the springs, as they are at the middle of the step, to the bodies' paths."""
    for contact in contacts:
        contact.spring = contact.force_x = contact.force_y = 0.0
        states[contact.first].deflected |= (
            contact.time <= dt and contact.gap > NEAR and not states[contact.second].free
        )
    pair = scratch.pairs[0]
    for contact in contacts:
        first, second = bodies[contact.first], bodies[contact.second]
        if not is_soft(first, second):
            continue
        if contact.gap > SKIN and contact.time <= dt:  # if nearer, the last step saw them touch
            _log_bump(events, bodies, scratch, contact)
        gap, x, y, _ = gap_at(first, second, 0.5 * dt)
        if states[contact.first].deflected or states[contact.second].deflected:
            gap = max(gap, contact.gap)  # it may never get that far
        if gap < 0:
            constrain(pair, bodies, contact.first, contact.second, (gap, x, y, FACE))
            force = contact.spring = -gap * stiffness_between(first, second, dt)
            if closing_at(first, second, 0.0, x, y)[0] < 0:
                force *= _share_returned(pair.bounce)
            add_soft_force(bodies, states, contact, force * x, force * y)
            log_touch(events, bodies, pair, True, 0.0)
    _follow_springs(bodies, states)


@helper
def add_soft_force(bodies: Rows, states: Rows, contact: Row, x: float, y: float) -> None:
    """In N on the second body, and the opposite on the first."""
    contact.force_x += x
    contact.force_y += y
    for index, sign in ((contact.first, -1.0), (contact.second, 1.0)):
        states[index].acceleration_x += sign * x / bodies[index].mass
        states[index].acceleration_y += sign * y / bodies[index].mass
        states[index].rerouted = True


@helper
def stiffness_between(first: Row, second: Row, dt: float) -> float:
    """Two springs in series; a rigid body adds no give."""
    stiffness = first.stiffness + second.stiffness
    if first.stiffness and second.stiffness:
        stiffness = first.stiffness * second.stiffness / stiffness
    return float(min(stiffness, _STIFFEST * reduced_mass(first, second) / (dt * dt)))


@helper
def reduced_mass(first: Row, second: Row) -> float:
    return float(first.mass * second.mass / (first.mass + second.mass))


@helper
def constrain_soft_pairs(bodies: Rows, contacts: Rows, pairs: Rows, dt: float) -> int:
    """A constraint for each spring that may need correcting, or may rub. Returns their number."""
    count = 0
    for contact in contacts:
        if _needs_solving(bodies, contact):
            pair = pairs[count]
            force = math.sqrt(contact.force_x * contact.force_x + contact.force_y * contact.force_y)
            gap = contact.gap, contact.force_x / force, contact.force_y / force, FACE
            constrain(pair, bodies, contact.first, contact.second, gap)
            pair.soft, pair.preload = True, force * dt
            pair.least = min(contact.spring * _share_returned(pair.bounce) - force, 0.0) * dt
            pair.most = max(contact.spring - force, 0.0) * dt
            pair.closing = pair.kept_impulse = pair.kept_tangent = 0.0
            count += 1
    return count


@helper
def correct_springs(bodies: Rows, states: Rows, contacts: Rows, pairs: Rows, dt: float) -> None:
    """Add what the solver found for the pairs of `constrain_soft_pairs`."""
    count = 0
    for contact in contacts:
        if _needs_solving(bodies, contact):
            pair = pairs[count]
            x = pair.kept_impulse * pair.normal_x - pair.kept_tangent * pair.normal_y
            y = pair.kept_impulse * pair.normal_y + pair.kept_tangent * pair.normal_x
            add_soft_force(bodies, states, contact, x / dt, y / dt)
            count += 1
    _follow_springs(bodies, states)


@helper
def _needs_solving(bodies: Rows, contact: Row) -> bool:
    return bool(contact.spring > 1e-100 and not is_elastic(bodies[contact.first], bodies[contact.second]))


@helper
def _follow_springs(bodies: Rows, states: Rows) -> None:
    for index in range(len(bodies)):
        if states[index].free:
            bodies[index].path_acceleration_x = states[index].acceleration_x
            bodies[index].path_acceleration_y = states[index].acceleration_y


@helper
def _share_returned(bounce: float) -> float:
    return max(bounce * bounce, 0.01)  # so that they always part in the end


@helper
def _log_bump(events: Events, bodies: Rows, scratch: Scratch, contact: Row) -> None:
    """First touch counts as an impact, logged with the velocities that the springs will lead to."""
    first, second, pair = bodies[contact.first], bodies[contact.second], scratch.pairs[0]
    constrain_contact(pair, bodies, contact)
    pair.closing = max(closing_at(first, second, contact.time, pair.normal_x, pair.normal_y)[0], 0.0)
    pair.impulse = (1 + pair.bounce) * reduced_mass(first, second) * pair.closing
    load_body(scratch.motions[pair.first], first, first.path_velocity_x, first.path_velocity_y)
    load_body(scratch.motions[pair.second], second, second.path_velocity_x, second.path_velocity_y)
    apply_impulse(scratch.motions, pair, pair.impulse, 0.0)
    log_impact(events, bodies, pair, scratch.motions)
    log_touch(events, bodies, pair, True, pair.closing)
