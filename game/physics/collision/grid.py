"""Finding the bodies near a place, in a time that does not grow with the size of the scene.

Bodies are sorted into tiers by the size of their bounds, so that a huge one does not spoil the cells of the
small ones. A tier's cells are as wide as its largest member, which is filed under its bottom left corner.
The cells wrap round in a table of fixed length, so the scene may be as wide as it likes.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows, record
from game.physics.tolerances import NEVER

MAX_TIERS = 8
_FEW = 8  # bodies that are quicker to test than to file
_SPREAD = 2.5  # a tier takes bodies up to this many times the mean size of those that are left
UNFILED, NOWHERE = -1, -2

BOUNDS = record(
    left=float,
    bottom=float,
    right=float,
    top=float,
    free=bool,  # the body can be pushed
    tier=np.int16,  # or UNFILED; NOWHERE for a body that nothing can touch
    cell=np.int32,
    growth=float,  # m by which the bounds have grown since they were filed
)
TIER = record(
    reach=float,  # m: the width of a cell
    cells_a_metre=float,
    slack=float,  # the most that any member's bounds have grown
    start=int,  # where its members begin in `order`
    members=int,
    first_cell=int,  # where its cells begin in `cells`
    cell_count=int,  # a power of two, or 0 if it has too few members for cells
    stride=int,  # from a cell to the one above
)


class Grid(NamedTuple):
    bounds: Annotated[Rows, BOUNDS, 2]  # of each body's path through the step
    tiers: Annotated[Rows, TIER, 2]
    order: Annotated[Rows, np.dtype(np.int64), 2]  # body rows, by tier and then by cell
    cells: Annotated[Rows, np.dtype(np.int64), 2]  # for each cell, how many of the tier's members come before
    found: Annotated[Rows, np.dtype(np.int64), 1]  # the result of the last search


def make_grid(copies: int, bodies: int) -> Grid:
    return Grid(
        np.zeros((copies, bodies), BOUNDS),
        np.zeros((copies, MAX_TIERS), TIER),
        np.zeros((copies, bodies), np.int64),
        np.zeros((copies, 5 * bodies + 8 * MAX_TIERS), np.int64),
        np.zeros(bodies + 1, np.int64),
    )


@helper
def file_bodies(grid: Grid, copy: int) -> int:
    """Sort all unfiled bounds into tiers and cells. Returns the number of tiers."""
    bounds = grid.bounds[copy]
    start = first_cell = 0
    for number in range(MAX_TIERS):
        mean, left = _mean_size(bounds, NEVER)
        if not left:
            return number
        limit = NEVER
        if left > _FEW and number < MAX_TIERS - 1:
            limit = _SPREAD * _mean_size(bounds, _SPREAD * mean)[0]
        tier = grid.tiers[copy, number]
        tier.start, tier.first_cell, tier.members, tier.reach, tier.slack = start, first_cell, 0, 1e-6, 0.0
        for box in bounds:
            if box.tier == UNFILED and not _size(box) > limit:
                box.tier = number
                tier.members += 1
                tier.reach = max(tier.reach, _size(box))
        _file_tier(bounds, tier, number, grid.order[copy, start:], grid.cells[copy, first_cell:])
        start += tier.members
        first_cell += tier.cell_count + tier.stride + 3
        if tier.members == left:
            return number + 1
    return MAX_TIERS


@helper
def search(grid: Grid, copy: int, tier_count: int, box: Row) -> tuple[int, int]:
    """Put each body whose bounds meet the box into `found`, once. Returns how many, and how many it tried.

    It looks in so many of the tiers; with none, at every body.
    """
    bounds, found = grid.bounds[copy], grid.found
    count = tried = 0
    if not tier_count:
        for index in range(len(bounds)):
            found[count] = index
            count += meet(bounds[index], box)
        return count, len(bounds)

    for number in range(tier_count):
        tier = grid.tiers[copy, number]
        start, members = tier.start, tier.members
        cell, columns, rows = _cells_to_search(tier, box)
        for _ in range(max(rows, 1)):
            begin, end = 0, members
            if rows:  # a row of cells is one run of `order`, which may wrap round its end
                begin = grid.cells[copy, tier.first_cell + cell]
                end = grid.cells[copy, tier.first_cell + cell + columns]
                cell = (cell + tier.stride) & (tier.cell_count - 1)
            for place in range(begin, end):
                index = grid.order[copy, start + (place - members if place >= members else place)]
                found[count] = index
                count += meet(bounds[index], box)
            tried += end - begin
    return count, tried


@inlined
def grow(
    grid: Grid, copy: int, tier_count: int, index: int, sides: tuple[float, float, float, float]
) -> bool:
    """Widen a body's bounds to take in more, without filing it again. Says whether they had to change."""
    box = grid.bounds[copy, index]
    left, bottom, right, top = sides
    excess = max(max(box.left - left, box.bottom - bottom), max(right - box.right, top - box.top))
    if not excess > 0:
        return False
    box.left, box.bottom = min(box.left, left), min(box.bottom, bottom)
    box.right, box.top = max(box.right, right), max(box.top, top)
    box.growth += excess
    if tier_count and box.tier >= 0:
        tier = grid.tiers[copy, box.tier]
        tier.slack = max(tier.slack, box.growth)
    return True


@helper
def meet(one: Row, other: Row) -> bool:
    across = max(one.left - other.right, other.left - one.right)
    return bool(max(across, max(one.bottom - other.top, other.bottom - one.top)) <= 0)


@helper
def _size(box: Row) -> float:
    return float(max(box.right - box.left, box.top - box.bottom))


@helper
def _mean_size(bounds: Rows, limit: float) -> tuple[float, int]:
    """Of the unfiled bounds no larger than the limit; and their number."""
    total, count = 0.0, 0
    for box in bounds:
        if box.tier == UNFILED and not _size(box) > limit:
            total += _size(box)
            count += 1
    return total / max(count, 1), count


@helper
def _file_tier(bounds: Rows, tier: Row, number: int, order: Rows, cells: Rows) -> None:
    """A counting sort of the tier's members by cell."""
    tier.reach *= 1.000001  # so that rounding cannot put a neighbour one cell too far
    tier.cells_a_metre = 1 / tier.reach
    tier.cell_count = int(tier.members > _FEW)
    while 0 < tier.cell_count < 2 * tier.members:
        tier.cell_count *= 2
    tier.stride = int(math.sqrt(tier.cell_count)) | 1
    for cell in range(tier.cell_count + 1):
        cells[cell] = 0
    for box in bounds:
        if box.tier == number:
            column = math.floor(box.left * tier.cells_a_metre)
            row = math.floor(box.bottom * tier.cells_a_metre)
            box.cell = (column + row * tier.stride) & max(tier.cell_count - 1, 0)
            cells[box.cell] += 1
    total = 0
    for cell in range(tier.cell_count + 1):
        total += cells[cell]
        cells[cell] = total
    for index in range(len(bounds)):
        if bounds[index].tier == number:
            cells[bounds[index].cell] -= 1
            order[cells[bounds[index].cell]] = index
    # The table's start again, for runs that wrap.
    for cell in range(1, (tier.stride + 3) * (tier.cell_count > 0)):
        cells[tier.cell_count + cell] = total + cells[cell]


@helper
def _cells_to_search(tier: Row, box: Row) -> tuple[int, int, int]:
    """The bottom left cell, and the numbers of columns and rows; no rows means all the tier's members."""
    if not tier.cell_count:
        return 0, 0, 0
    behind = tier.reach + tier.slack
    column = math.floor((box.left - behind) * tier.cells_a_metre)
    row = math.floor((box.bottom - behind) * tier.cells_a_metre)
    columns = math.floor((box.right + tier.slack) * tier.cells_a_metre) - column + 1
    rows = math.floor((box.top + tier.slack) * tier.cells_a_metre) - row + 1
    if 0 < columns <= tier.stride and 0 < rows < tier.stride and rows * tier.stride < tier.cell_count:
        return (column + row * tier.stride) & (tier.cell_count - 1), columns, rows
    return 0, 0, 0  # the box would meet some cell twice
