"""The broad phase: every pair of bodies that could meet during the step."""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.collision.aabb import bound_paths
from game.physics.collision.grid import Grid, file_bodies, meet, search
from game.physics.tables import Bodies, Contacts, Indices, Scenes

_FEW_MOVERS = 24  # so few can look at every body in less time than a grid takes to build
_MOST_PAIRS, _MORE_PAIRS_A_BODY = 16_384, 32  # past this, `Resolve` searches for itself, on its budget
_ROW_BITS = 32  # two rows make one number while they wait to be sorted


@kernel
def find_pairs(
    scenes: Scenes, bodies: Bodies, contacts: Contacts, grid: Grid, unsorted: Indices, dt: float
) -> int:
    """List the pairs in `contacts`, in rising order. Returns the room that takes, which may be too much."""
    room, most = 0, _MOST_PAIRS + _MORE_PAIRS_A_BODY * bodies.shape[1]
    for copy in range(len(scenes)):
        scene, bounds = scenes[copy], grid.bounds[copy]
        if scene.paused:
            continue
        if bound_paths(bodies[copy], bounds, dt) > _FEW_MOVERS:
            scene.tier_count = file_bodies(grid, copy)
            count = _pair_by_grid(bodies[copy], grid, copy, scene.tier_count, unsorted, most)
            if count <= min(most, contacts.shape[1]):
                _sort_into(contacts[copy], unsorted[:count], bounds, grid.found)
        else:
            scene.tier_count = 0
            count = _pair_directly(bodies[copy], bounds, contacts[copy])
        scene.unpaired = count > most
        scene.contact_count = 0 if scene.unpaired else count
        room = max(room, scene.contact_count)
    return room


@helper
def _pair_directly(bodies: Rows, bounds: Rows, contacts: Rows) -> int:
    count, first_fixed = 0, len(bounds)
    for first in range(len(bounds)):
        box = bounds[first]
        if not box.free:
            first_fixed = min(first_fixed, first)
            continue
        for second in range(min(first + 1, first_fixed), len(bounds)):
            other = bounds[second]
            if meet(box, other) and (second > first if other.free else _near_slab(bodies[second], box)):
                if count < len(contacts):
                    contacts[count].first, contacts[count].second = first, second
                count += 1
    return count


@helper
def _pair_by_grid(bodies: Rows, grid: Grid, copy: int, tier_count: int, unsorted: Rows, most: int) -> int:
    """Within each tier, and then each member with the smaller bodies of the tiers before."""
    bounds, count = grid.bounds[copy], 0
    for number in range(tier_count):
        tier = grid.tiers[copy, number]
        members = grid.order[copy, tier.start : tier.start + tier.members]
        count = _pair_within(
            bounds, tier, members, grid.cells[copy, tier.first_cell :], unsorted, count, most
        )
        for large in members[: len(members) * (number > 0)]:
            box = bounds[large]
            for small in grid.found[: search(grid, copy, number, box)[0]]:
                if box.free or (bounds[small].free and _near_slab(bodies[large], bounds[small])):
                    unsorted[min(count, len(unsorted) - 1)] = (large << _ROW_BITS) + small
                    count += 1
            if count > most:
                return count
    return count


@helper
def _pair_within(
    bounds: Rows, tier: Row, members: Rows, cells: Rows, unsorted: Rows, count: int, most: int
) -> int:
    """Each member looks at the rest of its cell, the cell to its right and the three above.

    One loop covers all five, with no branch inside, because mispredicted branches are most of the cost.
    """
    last = len(unsorted) - 1
    for place in range(len(members)):
        one = members[place]
        box = bounds[one]
        beside, above, above_end = len(members) - place - 1, 0, 0
        if tier.cell_count:
            beside = cells[box.cell + 2] - place - 1
            above, above_end = cells[box.cell + tier.stride - 1], cells[box.cell + tier.stride + 2]
        for step in range(beside + above_end - above):
            there = place + 1 + step if step < beside else above + step - beside
            other = members[there - len(members) if there >= len(members) else there]
            unsorted[min(count, last)] = (one << _ROW_BITS) + other
            count += meet(box, bounds[other]) & (box.free | bounds[other].free)
        if count > most:
            break
    return count


@helper
def _sort_into(contacts: Rows, pairs: Rows, bounds: Rows, starts: Rows) -> None:
    """A counting sort by the first body, then an insertion sort by the second."""
    low_bits = (1 << _ROW_BITS) - 1
    for index in range(len(bounds)):
        starts[index] = 0
    for place in range(len(pairs)):
        one, other = pairs[place] >> _ROW_BITS, pairs[place] & low_bits
        first = other if bounds[other].free & ((other < one) | (not bounds[one].free)) else one
        pairs[place] = (first << _ROW_BITS) + one + other - first
        starts[first] += 1
    total = 0
    for index in range(len(bounds)):
        starts[index], total = total, total + starts[index]
    for pair in pairs:
        contact = contacts[starts[pair >> _ROW_BITS]]
        contact.first, contact.second = pair >> _ROW_BITS, pair & low_bits
        starts[contact.first] += 1
    for number in range(1, len(pairs)):
        first, second, place = contacts[number].first, contacts[number].second, number
        while place and (contacts[place - 1].first == first) & (contacts[place - 1].second > second):
            contacts[place].second = contacts[place - 1].second
            place -= 1
        contacts[place].second = second


@helper
def _near_slab(fixed: Row, box: Row) -> bool:
    """A long slanted line has large bounds, but few of the boxes in them are near the line itself."""
    if not fixed.axis_y or fixed.path_velocity_x or fixed.path_velocity_y:
        return True
    right, up = 0.5 * (box.left + box.right) - fixed.path_x, 0.5 * (box.bottom + box.top) - fixed.path_y
    reach = 0.5 * ((box.right - box.left) * abs(fixed.axis_y) + (box.top - box.bottom) * abs(fixed.axis_x))
    return bool(abs(up * fixed.axis_x - right * fixed.axis_y) <= reach + fixed.half_height + fixed.radius)
