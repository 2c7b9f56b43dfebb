"""Soft bodies: an overlap pushes back in proportion to its depth."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.events import Events, log_impact, log_touch
from game.physics.solver.constraints import constrain, is_soft, load_body
from game.physics.solver.impulses import apply_impulse
from game.physics.solver.scratch import Scratch
from game.physics.tolerances import NEAR, SKIN

_STIFFEST = 0.1  # k·dt²/m: so that a contact lasts ten steps, and where they fall hardly matters


@helper
def press_soft_bodies(events: Events, bodies: Rows, contacts: Rows, scratch: Scratch, dt: float) -> None:
    """Add the springs to the bodies' paths. Taken at the middle of the step, they neither gain nor lose."""
    states, pressed = scratch.states, False
    for contact in contacts:
        states[contact.first].deflected |= (
            contact.time <= dt and contact.gap > NEAR and not states[contact.second].free
        )
    for contact in contacts:
        first, second = bodies[contact.first], bodies[contact.second]
        if not is_soft(first, second):
            continue
        mass = first.mass * second.mass / (first.mass + second.mass)
        if contact.gap > SKIN and contact.time <= dt:  # if nearer, the last step saw them touch
            _log_bump(events, bodies, scratch, contact, mass)
        gap, x, y, _ = gap_at(first, second, 0.5 * dt)
        if states[contact.first].deflected or states[contact.second].deflected:
            gap = max(gap, contact.gap)  # it may never get that far
        if gap >= 0:
            continue
        force = -gap * min(_stiffness(first, second), _STIFFEST * mass / (dt * dt))
        if closing_at(first, second, 0.0, x, y)[0] < 0:
            bounce = first.bounce * second.bounce
            force *= max(bounce * bounce, 0.01)  # they give back this share of the energy, and always part
        for index, share in ((contact.first, -force / first.mass), (contact.second, force / second.mass)):
            states[index].acceleration_x += share * x
            states[index].acceleration_y += share * y
            states[index].rerouted = pressed = True
        log_touch(events, bodies, contact.first, contact.second, x, y)
    if pressed:
        for index in range(len(bodies)):
            body, state = bodies[index], states[index]
            body.path_acceleration_x, body.path_acceleration_y = state.acceleration_x, state.acceleration_y


@helper
def _stiffness(first: Row, second: Row) -> float:
    """Two springs in series; a rigid body adds no give."""
    if first.stiffness and second.stiffness:
        return float(first.stiffness * second.stiffness / (first.stiffness + second.stiffness))
    return float(first.stiffness + second.stiffness)


@helper
def _log_bump(events: Events, bodies: Rows, scratch: Scratch, contact: Row, mass: float) -> None:
    """First touch counts as an impact, logged with the velocities that the springs will lead to."""
    first, second, pair = bodies[contact.first], bodies[contact.second], scratch.pairs[0]
    gap = contact.gap, contact.normal_x, contact.normal_y, contact.feature
    constrain(pair, bodies, contact.first, contact.second, gap)
    pair.closing = max(closing_at(first, second, contact.time, pair.normal_x, pair.normal_y)[0], 0.0)
    pair.impulse = (1 + pair.bounce) * mass * pair.closing
    load_body(scratch.motions[pair.first], first, first.path_velocity_x, first.path_velocity_y)
    load_body(scratch.motions[pair.second], second, second.path_velocity_x, second.path_velocity_y)
    apply_impulse(scratch.motions, pair, pair.impulse, 0.0)
    log_impact(events, bodies, pair, scratch.motions)
    log_touch(events, bodies, contact.first, contact.second, pair.normal_x, pair.normal_y)
