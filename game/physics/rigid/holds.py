"""Remembering which contacts bear on a body, from one interval to the next.

Contacts are found afresh each time, and a ball's may have moved on to another piece. So each hold is matched
with the nearest new contact that faces the same way.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.events import Events, log_touch
from game.physics.rigid.scratch import CONTACT, SPRING, Scratch
from game.physics.rigid.tables import ARM_X, ARM_Y, FORCE, FRICTION, MOST_HOLDS, NORMAL_X, NORMAL_Y
from game.physics.tables import ANYTHING
from game.physics.tolerances import NEVER

_SAME_WAY = 0.7  # the cosine between their normals
_HEAP = 24  # loaded contacts between free bodies


@helper
def _seen_by(row: Row, index: int) -> tuple[int, float, float, float, float]:
    """The other body, the point from this one's centre, and the normal out of this one."""
    other, across, along, way = row.second, row.first_arm, row.first_tangent_arm, 1.0
    if index != row.first:
        other, across, along, way = row.first, row.second_arm, row.second_tangent_arm, -1.0
    x, y = along * row.normal_x + across * row.normal_y, along * row.normal_y - across * row.normal_x
    return other, x, y, way * row.normal_x, way * row.normal_y


@helper
def recall_holds(states: Rows, rigids: Rows, scratch: Scratch) -> None:
    """Mark the contacts that were loaded, give them their forces, and say whether the island is a heap."""
    island, stacked = scratch.islands[0], 0
    for index in scratch.members[: island.member_count]:
        rigid, motion = rigids[index], scratch.motions[index]
        rows = scratch.constraints[motion.contacts_begin : motion.contacts_end]
        for slot in range(rigid.hold_count):
            holds, held_by, nearest, best = rigid.holds, rigid.held_by[slot], NEVER, 0
            fixed = held_by >= 0 and not states[held_by].free
            for number in range(len(rows)):
                row = rows[number]
                other, x, y, normal_x, normal_y = _seen_by(row, index)
                if (other == held_by or (fixed and row.anchored)) and not row.held:
                    apart = abs(x - holds[slot, ARM_X]) + abs(y - holds[slot, ARM_Y]) + abs(row.gap)
                    if (
                        normal_x * holds[slot, NORMAL_X] + normal_y * holds[slot, NORMAL_Y] > _SAME_WAY
                        and apart < nearest
                    ):
                        nearest, best = apart, number
            if nearest < NEVER:
                row = rows[best]
                stacked += not (row.anchored or row.loaded)
                row.loaded, row.dormant = True, False
                row.force += holds[slot, FORCE]
                row.tangent_force += holds[slot, FRICTION]
    island.stacked, island.heap = stacked, stacked > _HEAP


@helper
def store_holds(events: Events, bodies: Rows, rigids: Rows, joints: Rows, scratch: Scratch) -> None:
    """Of the constraints that are `loaded`, with their forces. Each contact counts as a touch."""
    island = scratch.islands[0]
    for index in scratch.members[: island.member_count]:
        rigids[index].hold_count, rigids[index].noticed = 0, False
    for row in scratch.constraints[island.begin : island.end]:
        if row.role != CONTACT and row.role != SPRING:
            joints[row.first_piece].forces[row.feature] = row.force
        elif row.loaded:
            log_touch(events, bodies, row, True, 0.0)
            for index in (row.first, row.second):
                rigid = rigids[index]
                rigid.noticed |= _is_noticed(bodies[row.first]) or _is_noticed(bodies[row.second])
                if scratch.motions[index].inverse_mass and rigid.hold_count < MOST_HOLDS:
                    holds, slot = rigid.holds, rigid.hold_count
                    rigid.held_by[slot], x, y, normal_x, normal_y = _seen_by(row, index)
                    holds[slot, ARM_X], holds[slot, ARM_Y] = x, y
                    holds[slot, NORMAL_X], holds[slot, NORMAL_Y] = normal_x, normal_y
                    holds[slot, FORCE], holds[slot, FRICTION] = row.force, row.tangent_force
                    rigid.hold_count += 1


@helper
def _is_noticed(body: Row) -> bool:
    return bool(body.tags or body.watched or body.reports_touches)


@helper
def log_holds(events: Events, bodies: Rows, rigid: Row, index: int, spare: Row) -> None:
    """A sleeper still leans on what holds it."""
    bodies[index].touched |= ANYTHING * (rigid.hold_count > 0)
    for slot in range(rigid.hold_count * rigid.noticed):
        spare.first, spare.second, spare.twin = index, rigid.held_by[slot], False
        spare.normal_x, spare.normal_y = rigid.holds[slot, NORMAL_X], rigid.holds[slot, NORMAL_Y]
        log_touch(events, bodies, spare, True, 0.0)
