"""Resting contact: holding up bodies that touch, close slowly and are pressed together.

A contact is pressed if, with the other contacts holding, it would close twice as fast by the end of the step;
between free bodies, which cannot be propped up in mid-step, half again as fast. So balls that roll slowly
along one floor still bounce exactly, and with no forces nothing rests.

The velocities at both ends of the step are solved for, and the path is the parabola between them. That is
what makes a slide down a slope as exact as a flight.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import TIPS
from game.physics.collision.time_of_impact import closing_at
from game.physics.solver.constraints import (
    HEAP_SPEEDS,
    Scratch,
    drop_seams,
    is_dull,
    is_soft,
    join,
    note_touch,
    set_mover,
)
from game.physics.solver.impulses import DROPPED, ENGAGED, solve
from game.physics.tolerances import SUNK

_LEAST_SWEEPS, _MOST_SWEEPS = 8, 400
_SWEEP_BUDGET = 12_000  # links times sweeps, beyond the least
_TOLERANCE = 1e-12  # m/s, times the square of the number of links: a heap cannot be exact, and need not be


@helper
def hold_resting_bodies(
    scene: Row, bodies: Rows, contacts: Rows, holds: Rows, scratch: Scratch, dt: float
) -> None:
    """Change the paths of bodies that rest, and keep the impulses in `holds` for the next step."""
    notes, movers = scratch.notes, scratch.movers
    scene.slow = 2 * dt * _strongest_acceleration(notes)
    for hold in holds[: scene.hold_count]:
        if not hold.anchored:
            notes[hold.first].stacked = notes[hold.second].stacked = True
    links = scratch.links[: _link_candidates(scene, bodies, contacts, scratch, dt)]
    drop_seams(bodies, links)
    _recall_impulses(scene, links, holds[: scene.hold_count])
    scene.hold_count = 0
    if not len(links):
        return
    sweeps = min(_LEAST_SWEEPS + _SWEEP_BUDGET // len(links), _MOST_SWEEPS)
    tolerance = _TOLERANCE * len(links) * len(links)

    # Stop what closing is left from the last step. Kept apart from the load, it is not given again next time.
    for index in range(len(bodies)):
        set_mover(movers[index], bodies[index], bodies[index].path_velocity_x, bodies[index].path_velocity_y)
    solve(movers, links, sweeps, tolerance)
    _swap_impulses(links)

    # Bear the load, starting from the last step's. This is where contacts turn out to be pressed.
    for index in range(len(bodies)):
        mover, note = movers[index], notes[index]
        note.other_x, note.other_y = mover.x, mover.y
        mover.x += note.acceleration_x * dt
        mover.y += note.acceleration_y * dt
    solve(movers, links, sweeps, tolerance)
    _swap_impulses(links)

    # Stop those from closing at the start too.
    for index in range(len(bodies)):
        mover, note = movers[index], notes[index]
        mover.x, note.other_x = note.other_x, mover.x
        mover.y, note.other_y = note.other_y, mover.y
    for link in links:
        link.stopped, link.impulse, link.grip = link.impulse > 0, 0.0, 0.0
    solve(movers, links, max(sweeps - 12, 1), tolerance)

    for link in links:
        if link.kept_impulse > 0 or link.impulse > 0 or link.stopped:
            _hold(bodies, scratch, link, dt)
            hold = holds[scene.hold_count]
            hold.first, hold.second, hold.anchored = link.first, link.second, link.anchored
            hold.impulse, hold.grip = link.kept_impulse, link.kept_grip
            scene.hold_count += 1


@helper
def _swap_impulses(links: Rows) -> None:
    for link in links:
        link.impulse, link.kept_impulse = link.kept_impulse, link.impulse
        link.grip, link.kept_grip = link.kept_grip, link.grip


@helper
def _strongest_acceleration(notes: Rows) -> float:
    squared = 0.0
    for note in notes:
        squared = max(
            squared, note.acceleration_x * note.acceleration_x + note.acceleration_y * note.acceleration_y
        )
    return math.sqrt(squared)


@helper
def _link_candidates(scene: Row, bodies: Rows, contacts: Rows, scratch: Scratch, dt: float) -> int:
    """Link the contacts that may turn out to rest, anchored ones last. Returns their number."""
    fastest = HEAP_SPEEDS * scene.slow
    count, reach = 0, fastest * dt if fastest else -SUNK
    for anchored in (False, True):
        for contact in contacts:
            if contact.gap > reach or scratch.notes[contact.second].free == anchored:
                continue
            first, second = bodies[contact.first], bodies[contact.second]
            closing = closing_at(first, second, 0.0, contact.normal_x, contact.normal_y)[0]
            sunk = contact.gap < -SUNK
            if is_soft(first, second) or not (sunk or (closing < fastest and contact.feature != TIPS)):
                continue
            link = scratch.links[count]
            gap = contact.gap, contact.normal_x, contact.normal_y, contact.feature
            join(link, bodies, contact.first, contact.second, gap)
            link.closing, link.kept_impulse, link.kept_grip = closing, 0.0, 0.0
            link.allowance = max(contact.gap, 0.0) / dt  # so a small gap closes just as the step ends
            heaped = scratch.notes[contact.first].stacked and scratch.notes[contact.second].stacked
            if not (sunk or (heaped and is_dull(scene, closing, link.bounce))):
                link.trigger = max((2.0 if anchored else 1.5) * closing, link.allowance) + _TOLERANCE
            count += 1
    return count


@helper
def _recall_impulses(scene: Row, links: Rows, holds: Rows) -> None:
    """Both are in the same order, so one walk along them finds the matches."""
    place = 0
    for link in links:
        while place < len(holds) and _rank(holds[place]) < _rank(link):
            place += 1
        struck = link.anchored and link.closing > scene.slow  # as by a paddle that has begun to move
        if (
            place < len(holds)
            and _rank(holds[place]) == _rank(link)
            and link.trigger != DROPPED
            and not struck
        ):
            link.trigger = ENGAGED
            link.kept_impulse = holds[place].impulse if scene.slow else 0.0  # with no force there is no load
            link.kept_grip = holds[place].grip if link.friction and link.kept_impulse else 0.0


@helper
def _rank(pair: Row) -> int:
    return int((int(pair.anchored) << 60) + (pair.first << 30) + pair.second)


@helper
def _hold(bodies: Rows, scratch: Scratch, link: Row, dt: float) -> None:
    note_touch(bodies[link.first], bodies[link.second], link.normal_x, link.normal_y)
    for index in (link.first, link.second):
        body, start, note = bodies[index], scratch.movers[index], scratch.notes[index]
        if note.free:
            body.path_velocity_x, body.path_velocity_y = start.x, start.y
            body.path_acceleration_x = (note.other_x - start.x) / dt
            body.path_acceleration_y = (note.other_y - start.y) / dt
            note.rerouted = True
            note.stacked |= not link.anchored
