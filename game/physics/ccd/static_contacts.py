"""What happens between a body and things that it cannot move, other than a bounce."""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import SWEEP_COST, Course, find_neighbours
from game.physics.collision.distance import TIPS
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.dynamics.integrate import cut_path, stop_path, velocity_at
from game.physics.solver.constraints import drop_seams, join, note_touch, set_mover
from game.physics.solver.impulses import DROPPED, solve
from game.physics.tolerances import GRAZE, INSTANT, NEAR

STALL = 0.1  # s: a driven body stalls if it hits a body twice in this time, and stays stalled as long
_MOST_PROPS = 12
_MOST_LINKS = 64
_SWEEPS, _TOLERANCE = 100, 1e-13


@helper
def is_gentle(body: Row, note: Row, fixed: Row, now: float, x: float, y: float, dt: float) -> bool:
    """Whether the body would bounce for less than four steps, and so comes to rest instead."""
    closing, pressing = closing_at(body, fixed, now, x, y)
    unheld = note.acceleration_x * x + note.acceleration_y * y
    return bool(closing * dt <= GRAZE or closing < 2 * max(pressing, unheld) * dt)


@helper
def prop_up(course: Course, index: int, partner: int, now: float, movers: Rows, room: Rows) -> int:
    """Rest a body on all the fixed things that it touches, until the step ends. Returns how many."""
    bodies, note, left = course.bodies, course.notes[index], course.dt - now
    body, mover = bodies[index], movers[index]
    cut_path(body, now)
    body.path_acceleration_x, body.path_acceleration_y = note.acceleration_x, note.acceleration_y
    count = 0
    for other in course.grid.found[: find_neighbours(course, index)]:
        if not course.notes[other].free and count < _MOST_LINKS:
            gap = gap_at(body, bodies[other], now)
            closing = closing_at(body, bodies[other], now, gap[1], gap[2])[0]
            near = gap[0] < NEAR and gap[3] != TIPS and closing < course.scene.slow
            if near or other == partner:
                join(room[count], bodies, index, other, gap)
                room[count].allowance = max(gap[0], 0.0) / course.dt
                x, y = velocity_at(bodies[other], now)
                set_mover(movers[other], bodies[other], x, y)
                count += 1
    links = room[:count]
    drop_seams(bodies, links)

    set_mover(mover, body, body.path_velocity_x, body.path_velocity_y)
    sweeps = solve(movers, links, _SWEEPS, _TOLERANCE)
    body.path_velocity_x, body.path_velocity_y = mover.x, mover.y
    for link in links:
        link.impulse = link.grip = 0.0
    if left > INSTANT:
        mover.x += note.acceleration_x * left
        mover.y += note.acceleration_y * left
        sweeps += solve(movers, links, _SWEEPS, _TOLERANCE)
    body.path_acceleration_x = (mover.x - body.path_velocity_x) / max(left, INSTANT)
    body.path_acceleration_y = (mover.y - body.path_velocity_y) / max(left, INSTANT)
    course.scene.work += SWEEP_COST * sweeps * count

    for link in links:
        if link.trigger != DROPPED and (link.impulse > 0 or link.second == partner):
            note_touch(body, bodies[link.second], link.normal_x, link.normal_y)
    note.props += 1
    if note.props > _MOST_PROPS:  # it is jammed
        stop_path(body, now)
    return count


@helper
def stall_crushers(scene: Row, bodies: Rows, contacts: Rows, notes: Rows) -> None:
    """A slow driven body makes no impacts. It stalls when what it leans on is sinking into something else."""
    for contact in contacts:
        driven = bodies[contact.second]
        if notes[contact.second].free or not (notes[contact.first].crushed and contact.gap < NEAR):
            continue
        if driven.path_velocity_x * contact.normal_x + driven.path_velocity_y * contact.normal_y < -GRAZE:
            driven.stalled_until = scene.step_began + STALL
            stop_path(driven, 0.0)
            notes[contact.second].rerouted = True


@inlined
def stalls(scene: Row, bodies: Rows, link: Row, now: float, cornered: bool) -> bool:
    """Stop a driven body, such as a paddle, that is squeezing the link's first. Says whether it did.

    Between a paddle and a wall, a ball would otherwise gain speed without end. It is squeezed if it is
    `cornered` now, or has met something else since the paddle last hit it, a moment ago.
    """
    body, driven, time = bodies[link.first], bodies[link.second], scene.step_began + now
    advancing = driven.path_velocity_x * link.normal_x + driven.path_velocity_y * link.normal_y < -GRAZE
    if not link.anchored or not (advancing or driven.stalled_until > time):
        return False
    again = time - body.shoved_at < STALL and (cornered or body.impacts > body.impacts_when_shoved)
    body.shoved_at, body.impacts_when_shoved = time, body.impacts + 1  # this one is about to be counted
    if again:
        driven.stalled_until = time + STALL
        stop_path(driven, now)
    return bool(again and advancing)
