"""Soft bodies: an overlap pushes back in proportion to its depth."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.events import log_impact
from game.physics.solver.constraints import Scratch, is_soft, join, note_touch, set_mover
from game.physics.solver.impulses import push
from game.physics.tolerances import NEAR, SKIN

_STIFFEST = 0.1  # k·dt²/m: so that a contact lasts ten steps, and where they fall hardly matters


@helper
def press_soft_bodies(
    scene: Row, bodies: Rows, contacts: Rows, log: Rows, scratch: Scratch, dt: float
) -> None:
    """Add the springs to the bodies' paths. Taken at the middle of the step, they neither gain nor lose."""
    notes, pressed = scratch.notes, False
    for contact in contacts:
        notes[contact.first].deflected |= (
            contact.time <= dt and contact.gap > NEAR and not notes[contact.second].free
        )
    for contact in contacts:
        first, second = bodies[contact.first], bodies[contact.second]
        if not is_soft(first, second):
            continue
        mass = first.mass * second.mass / (first.mass + second.mass)
        if contact.gap > SKIN and contact.time <= dt:  # if nearer, the last step saw them touch
            _log_bump(scene, bodies, log, scratch, contact, mass)
        gap, x, y, _ = gap_at(first, second, 0.5 * dt)
        if notes[contact.first].deflected or notes[contact.second].deflected:
            gap = max(gap, contact.gap)  # it may never get that far
        if gap >= 0:
            continue
        force = -gap * min(_stiffness(first, second), _STIFFEST * mass / (dt * dt))
        if closing_at(first, second, 0.0, x, y)[0] < 0:
            bounce = first.bounce * second.bounce
            force *= max(bounce * bounce, 0.01)  # they give back this share of the energy, and always part
        for index, share in ((contact.first, -force / first.mass), (contact.second, force / second.mass)):
            notes[index].acceleration_x += share * x
            notes[index].acceleration_y += share * y
            notes[index].rerouted = pressed = True
        note_touch(first, second, x, y)
    if pressed:
        for index in range(len(bodies)):
            body, note = bodies[index], notes[index]
            body.path_acceleration_x, body.path_acceleration_y = note.acceleration_x, note.acceleration_y


@helper
def _stiffness(first: Row, second: Row) -> float:
    """Two springs in series; a rigid body adds no give."""
    if first.stiffness and second.stiffness:
        return float(first.stiffness * second.stiffness / (first.stiffness + second.stiffness))
    return float(first.stiffness + second.stiffness)


@helper
def _log_bump(scene: Row, bodies: Rows, log: Rows, scratch: Scratch, contact: Row, mass: float) -> None:
    """First touch counts as an impact, logged with the velocities that the springs will lead to."""
    first, second, link = bodies[contact.first], bodies[contact.second], scratch.links[0]
    gap = contact.gap, contact.normal_x, contact.normal_y, contact.feature
    join(link, bodies, contact.first, contact.second, gap)
    link.closing = max(closing_at(first, second, contact.time, link.normal_x, link.normal_y)[0], 0.0)
    link.impulse = (1 + link.bounce) * mass * link.closing
    set_mover(scratch.movers[link.first], first, first.path_velocity_x, first.path_velocity_y)
    set_mover(scratch.movers[link.second], second, second.path_velocity_x, second.path_velocity_y)
    push(scratch.movers, link, link.impulse, 0.0)
    log_impact(scene, bodies, log, link, scratch.movers)
    note_touch(first, second, link.normal_x, link.normal_y)
