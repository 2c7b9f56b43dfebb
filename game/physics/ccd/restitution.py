"""One impact: all the bodies that meet at one instant, and their velocities afterwards."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import SWEEP_COST, Course, find_neighbours, is_repeat, next_impact
from game.physics.ccd.static_contacts import is_gentle
from game.physics.collision.time_of_impact import gap_at
from game.physics.dynamics.integrate import cut_path
from game.physics.events import log_impact
from game.physics.solver.constraints import (
    LINKS_A_BODY,
    SPARE_LINKS,
    drop_seams,
    is_soft,
    join,
    note_touch,
    set_mover,
)
from game.physics.solver.impulses import DROPPED, closing_of, push, rub, solve
from game.physics.solver.initial_guess import guess_impulses
from game.physics.tolerances import INSTANT, NEAR

# Dull bodies can meet endlessly in a finite time, and end up moving as one. These cut that short.
_MOST_LOSS = 8.0
MOST_TURNS = 4096
_MOST_COLLAPSED_LINKS = 64
_SWEEPS = 400


@helper
def has_collapsed(note: Row) -> bool:
    return bool(note.free and (note.loss > _MOST_LOSS or note.turns > MOST_TURNS))


@helper
def gather(course: Course, seed: int, now: float, collapsed: bool, members: Rows, links: Rows) -> int:
    """Link the seed to all that it meets at this instant, and those to all that they meet, and so on.

    In a collapse, link all that touch, with no bounce. Returns the number of links.
    """
    scene, bodies, notes, dt = course.scene, course.bodies, course.notes, course.dt
    most = _MOST_COLLAPSED_LINKS if collapsed else LINKS_A_BODY * len(bodies) + SPARE_LINKS
    members[0], member_count, count, place = seed, 1, 0, 0
    notes[seed].gathered = True
    while place < member_count and count < most:
        index = members[place]
        body = bodies[index]
        for other in course.grid.found[: find_neighbours(course, index)]:
            note = notes[other]
            if count == most or (
                note.free and (note.pending or _is_among(members[: place + 1], other, note))
            ):
                continue
            gap = gap_at(body, bodies[other], now)
            if gap[0] > NEAR or is_soft(body, bodies[other]):
                continue
            if not collapsed:
                if next_impact(scene, bodies, notes, index, other, now, dt) > now + INSTANT:
                    continue
                if not note.free and is_gentle(body, notes[index], bodies[other], now, gap[1], gap[2], dt):
                    continue
            join(links[count], bodies, index, other, gap)
            links[count].bounce *= not collapsed
            count += 1
            if note.free and not note.gathered:
                note.gathered, members[member_count] = True, other
                member_count += 1
        place += 1
    for index in members[:member_count]:
        notes[index].gathered = False
    drop_seams(bodies, links[:count])
    return count


@helper
def _is_among(members: Rows, index: int, note: Row) -> bool:
    if note.gathered:
        for member in members:
            if member == index:
                return True
    return False


@helper
def bounce(scene: Row, bodies: Rows, notes: Rows, movers: Rows, links: Rows, log: Rows, now: float) -> None:
    """Give the linked bodies their new paths."""
    fastest = 0.0
    for link in links:
        cut_path(bodies[link.first], now)
        cut_path(bodies[link.second], now)
    _load_velocities(bodies, movers, links)
    for link in links:
        _meet_points_head_on(bodies[link.first], bodies[link.second], link)
        link.closing = closing_of(movers, link)
        fastest = max(fastest, link.closing)
        link.kept_grip, link.friction = link.friction, 0.0  # friction comes once the impulses are known
    if len(links) == 1:
        link = links[0]
        link.mass = 1 / (movers[link.first].inverse_mass + movers[link.second].inverse_mass)
        _set_impulse(movers, link, (1 + link.bounce) * link.mass * fastest)
    else:
        if len(links) > 2:
            guess_impulses(movers, links)
            _load_velocities(bodies, movers, links)
        scene.work += SWEEP_COST * len(links) * solve(movers, links, _SWEEPS, 1e-15 * fastest)
        _rebound(movers, links)
        if _gains_energy(bodies, notes, movers, links):
            _load_velocities(bodies, movers, links)
            for link in links:  # one at a time is lopsided, but always safe
                link.impulse = 0.0
                _set_impulse(movers, link, (1 + link.bounce) * link.mass * max(closing_of(movers, link), 0.0))

    for link in links:
        link.friction = link.kept_grip
        if link.friction:
            rub(movers, link)
    for link in links:
        if link.trigger != DROPPED or link.gap < NEAR:
            note_touch(bodies[link.first], bodies[link.second], link.normal_x, link.normal_y)
        scene.repeats += is_repeat(notes[link.first], notes[link.second])
        if link.impulse > 1e-9 * fastest * link.mass and link.closing > 0:  # not the twin of another link
            log_impact(scene, bodies, log, link, movers)
    for link in links:
        for index in (link.first, link.second):
            body, note = bodies[index], notes[index]
            if note.free:
                body.path_velocity_x, body.path_velocity_y = movers[index].x, movers[index].y
                # Whatever held it up may no longer; if it does, the body is propped up again at once.
                body.path_acceleration_x, body.path_acceleration_y = note.acceleration_x, note.acceleration_y
                note.loss += 1 - link.bounce
                note.props = 0


@helper
def _load_velocities(bodies: Rows, movers: Rows, links: Rows) -> None:
    for link in links:
        for index in (link.first, link.second):
            body = bodies[index]
            set_mover(movers[index], body, body.path_velocity_x, body.path_velocity_y)


@helper
def _meet_points_head_on(first: Row, second: Row, link: Row) -> None:
    """Between two points, the direction from centre to centre is only rounding."""
    if not (first.radius or second.radius or first.half_width or second.half_width):
        x, y = first.path_velocity_x - second.path_velocity_x, first.path_velocity_y - second.path_velocity_y
        speed = math.sqrt(x * x + y * y)
        if x * link.normal_x + y * link.normal_y > 0:
            link.normal_x, link.normal_y = x / speed, y / speed


@helper
def _rebound(movers: Rows, links: Rows) -> None:
    """From impulses that just stop the closing, to those of the whole impact: 1 + bounce times as large.

    Scaled so that they take out the most energy, they give it all back when doubled, however far the solver
    got. With mixed bounces they could give back more, and then all links take the least bounce.
    """
    work = taken = 0.0
    least = 1.0
    for link in links:
        work += link.impulse * link.closing
        taken += link.impulse * (link.closing - closing_of(movers, link))
        if link.impulse > 0:
            least = min(least, link.bounce)
    scale = max(work, 0.0) / taken if taken > 0 else 0.0
    for link in links:
        link.kept_impulse = scale * link.impulse
        _set_impulse(movers, link, (1 + link.bounce) * link.kept_impulse)
    gain = 0.0
    for link in links:
        gain -= link.impulse * (link.closing + closing_of(movers, link))
    if gain > 0:
        for link in links:
            _set_impulse(movers, link, (1 + least) * link.kept_impulse)


@helper
def _gains_energy(bodies: Rows, notes: Rows, movers: Rows, links: Rows) -> bool:
    """In a jam, huge impulses can all but cancel, and leave their rounding as speed."""
    before = after = mass = drive = 0.0
    for link in links:
        for index in (link.first, link.second):
            body, mover, note = bodies[index], movers[index], notes[index]
            squared = (
                body.path_velocity_x * body.path_velocity_x + body.path_velocity_y * body.path_velocity_y
            )
            if not note.free:
                drive = max(drive, squared)
            elif not note.gathered:
                note.gathered = True
                mass += body.mass
                before += body.mass * squared
                after += body.mass * (mover.x * mover.x + mover.y * mover.y)
    for link in links:
        notes[link.first].gathered = notes[link.second].gathered = False
    return not math.sqrt(after) <= (1 + 1e-13) * math.sqrt(before) + 4 * math.sqrt(mass * drive)


@helper
def _set_impulse(movers: Rows, link: Row, impulse: float) -> None:
    push(movers, link, impulse - link.impulse, 0.0)
    link.impulse = impulse
