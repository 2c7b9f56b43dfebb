"""Moving bodies out of each other. Only positions change, so nothing is flung.

Every shift opens small gaps elsewhere in a heap, which then falls into them. So shifting begins only at a
`DEEP` overlap and goes on to the shallower `SLOP`, and the heap is left in peace between the two.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.aabb import elbow_room
from game.physics.solver.constraints import Scratch, is_soft, join
from game.physics.solver.impulses import solve
from game.physics.tolerances import DEEP, GRAZE, SLOP, TOUCH

_SWEEPS = 16
_NEIGHBOURLY = 1e-3  # m: free bodies further apart than this are not kept from being shifted into each other


@helper
def part_overlaps(bodies: Rows, contacts: Rows, scratch: Scratch) -> bool:
    """Shift the start of the bodies' paths, and correct the contacts' gaps. Says whether it had to."""
    notes, movers = scratch.notes, scratch.movers
    if not _mark_overlaps(bodies, contacts, notes):
        return False
    for index in range(len(bodies)):
        # All weigh the same here, or a light body between two heavy ones would take many steps to free.
        movers[index].x, movers[index].y, movers[index].inverse_mass = 0.0, 0.0, 1.0 * notes[index].free
    links = scratch.links[: _link_neighbours(bodies, contacts, scratch)]
    solve(movers, links, _SWEEPS + 256 // len(links), TOUCH)

    for index in range(len(bodies)):
        mover = movers[index]
        length = math.sqrt(mover.x * mover.x + mover.y * mover.y)
        if length > 0:
            _shorten(mover, min(elbow_room(bodies[index]) / length, 1.0))
    for link in links:  # whatever the solver left undone, no body is moved into anything fixed
        mover = movers[link.first]
        inwards = mover.x * link.normal_x + mover.y * link.normal_y
        if link.anchored and inwards > max(link.gap, 0.0) + 0.1 * TOUCH:
            _shorten(mover, max(link.gap, 0.0) / inwards)

    for index in range(len(bodies)):
        if movers[index].x or movers[index].y:
            bodies[index].path_x += movers[index].x
            bodies[index].path_y += movers[index].y
            notes[index].rerouted = True
    for contact in contacts:
        first, second = movers[contact.first], movers[contact.second]
        contact.gap += (second.x - first.x) * contact.normal_x + (second.y - first.y) * contact.normal_y
    return True


@helper
def _mark_overlaps(bodies: Rows, contacts: Rows, notes: Rows) -> bool:
    found = False
    for contact in contacts:
        allowed = DEEP if notes[contact.second].free else 0.1 * GRAZE
        if contact.gap < -allowed and not is_soft(bodies[contact.first], bodies[contact.second]):
            found = True
            if contact.gap < -DEEP:
                notes[contact.first].crushed = notes[contact.second].crushed = True
    return found


@helper
def _link_neighbours(bodies: Rows, contacts: Rows, scratch: Scratch) -> int:
    count = 0
    for anchored in (False, True):
        for contact in contacts:
            if scratch.notes[contact.second].free == anchored or (
                contact.gap > _NEIGHBOURLY and not anchored
            ):
                continue
            first, second = bodies[contact.first], bodies[contact.second]
            if not is_soft(first, second):
                link = scratch.links[count]
                gap = contact.gap, contact.normal_x, contact.normal_y, contact.feature
                join(link, bodies, contact.first, contact.second, gap)
                link.friction = 0.0
                room = elbow_room(first) + (0.0 if anchored else elbow_room(second))
                link.allowance = max(contact.gap + (0.0 if anchored else SLOP), -room)
                count += 1
    return count


@helper
def _shorten(mover: Row, share: float) -> None:
    mover.x *= share
    mover.y *= share
