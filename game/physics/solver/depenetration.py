"""Moving bodies out of each other. Only positions change, so nothing is flung.

Every shift opens small gaps elsewhere in a heap, which then falls into them. So shifting begins only at a
`DEEP` overlap and goes on to the shallower `SLOP`, and the heap is left in peace between the two.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.aabb import shift_limit
from game.physics.solver.constraints import constrain_contact, is_soft
from game.physics.solver.impulses import solve
from game.physics.solver.scratch import Scratch
from game.physics.tolerances import DEEP, GRAZE, SLOP, TOUCH

_SWEEPS = 16
_NEIGHBOURLY = 1e-3  # m: free bodies further apart than this are not kept from being shifted into each other


@helper
def part_overlaps(bodies: Rows, states: Rows, contacts: Rows, scratch: Scratch) -> bool:
    """Shift the start of the bodies' paths, and correct the contacts' gaps. Says whether it had to."""
    motions = scratch.motions
    if not _mark_overlaps(bodies, contacts, states):
        return False
    for index in range(len(bodies)):
        # All weigh the same here, or a light body between two heavy ones would take many steps to free.
        motions[index].x, motions[index].y, motions[index].inverse_mass = 0.0, 0.0, 1.0 * states[index].free
    pairs = scratch.pairs[: _constrain_neighbours(bodies, states, contacts, scratch)]
    solve(motions, pairs, _SWEEPS + 256 // len(pairs), TOUCH)

    for index in range(len(bodies)):
        motion = motions[index]
        length = math.sqrt(motion.x * motion.x + motion.y * motion.y)
        if length > 0:
            _shorten(motion, min(shift_limit(bodies[index]) / length, 1.0))
    for pair in pairs:  # whatever the solver left undone, no body is moved into anything fixed
        motion = motions[pair.first]
        inwards = motion.x * pair.normal_x + motion.y * pair.normal_y
        if pair.anchored and inwards > max(pair.gap, 0.0) + 0.1 * TOUCH:
            _shorten(motion, max(pair.gap, 0.0) / inwards)

    for index in range(len(bodies)):
        if motions[index].x or motions[index].y:
            bodies[index].path_x += motions[index].x
            bodies[index].path_y += motions[index].y
            states[index].rerouted = True
    for contact in contacts:
        first, second = motions[contact.first], motions[contact.second]
        contact.gap += (second.x - first.x) * contact.normal_x + (second.y - first.y) * contact.normal_y
    return True


@helper
def _mark_overlaps(bodies: Rows, contacts: Rows, states: Rows) -> bool:
    found = False
    for contact in contacts:
        allowed = DEEP if states[contact.second].free else 0.1 * GRAZE
        if contact.gap < -allowed and not is_soft(bodies[contact.first], bodies[contact.second]):
            found = True
            if contact.gap < -DEEP:
                states[contact.first].crushed = states[contact.second].crushed = True
    return found


@helper
def _constrain_neighbours(bodies: Rows, states: Rows, contacts: Rows, scratch: Scratch) -> int:
    count = 0
    for anchored in (False, True):
        for contact in contacts:
            if states[contact.second].free == anchored or (contact.gap > _NEIGHBOURLY and not anchored):
                continue
            first, second = bodies[contact.first], bodies[contact.second]
            if not is_soft(first, second):
                pair = scratch.pairs[count]
                constrain_contact(pair, bodies, contact)
                pair.friction = 0.0
                room = shift_limit(first) + (0.0 if anchored else shift_limit(second))
                pair.allowance = max(contact.gap + (0.0 if anchored else SLOP), -room)
                count += 1
    return count


@helper
def _shorten(motion: Row, share: float) -> None:
    motion.x *= share
    motion.y *= share
