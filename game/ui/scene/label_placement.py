"""Finding a free place on the table for a few words."""

from collections.abc import Sequence

import numpy as np
from arcade import Rect

from game.ui.gfx.batch import Array
from game.ui.gfx.pen import Point
from game.ui.scene.spot import Spot

_CLEARANCE = 3.0  # canvas units
_NOTHING = np.zeros((0, len(Spot._fields)))
_PROBES = np.array([(across, up) for across in np.linspace(-1, 1, 9) for up in (-0.8, 0, 0.8)])


class FreeSpace:
    """What is in the way: rows of `Spot` values, each with how bad it is to cover."""

    def __init__(self, table: Rect) -> None:
        self._table = table
        self._blocks: tuple[tuple[Array, float], ...] = ()  # a copy of the room has its own

    def block(self, spots: Array | Sequence[Spot], cost: float = 1) -> None:
        if len(spots):
            self._blocks += ((np.array(spots), cost),)

    def take(self, places: Sequence[Point], half: Point) -> int:
        """Which of these centres leaves a box of this half size the clearest: of equals, the first."""
        probes = np.array(places)[:, None] + _PROBES * half
        taken = np.concatenate([_NOTHING, *(spots for spots, _ in self._blocks)])
        weights = np.repeat([cost for _, cost in self._blocks], [len(spots) for spots, _ in self._blocks])
        x, y, half_width, half_height, radius, axis_x, axis_y = taken.T
        right, up = probes[..., 0, None] - x, probes[..., 1, None] - y
        along = np.maximum(np.abs(right * axis_x + up * axis_y) - half_width, 0)
        across = np.maximum(np.abs(up * axis_x - right * axis_y) - half_height, 0)
        # Squared, which is quicker than `geometry.distances`: a drag in the editor asks in every frame.
        covered = along * along + across * across < (radius + _CLEARANCE) ** 2
        outside = (probes < self._table.bottom_left) | (probes > self._table.top_right)
        costs = covered.sum(axis=1) @ weights + 2 * outside.sum(axis=(1, 2))
        best = int(costs.round(6).argmin())
        self.block([Spot(*places[best], *half, 0)], 3)
        return best


def places_round(spot: Spot, half: Point, gap: float = 7) -> list[Point]:
    """Centres for a box that clears a shape: below it first, then above, beside, and at its corners."""
    spot = spot.extent
    if spot.half_width > 3 * spot.girth and spot.axis_y:  # long and slanted
        ends = (0, -0.55 * spot.half_width, 0.55 * spot.half_width)
        return [off_line(spot, half, side, along) for along in ends for side in (-1, 1)]
    across, up = spot.reach[0] + half[0] + gap, spot.reach[1] + half[1] + gap
    steps = (0, -1), (0, 1), (1, 0), (-1, 0), (0.85, -0.85), (-0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)
    return [(spot.x + right * across, spot.y + rise * up) for right, rise in steps]


def off_line(spot: Spot, half: Point, side: int, along: float = 0) -> Point:
    """The centre of a box of this half size that just clears a shape's long side, above (1) or below (-1)."""
    reach = half[0] * abs(spot.axis_y) + half[1] * abs(spot.axis_x)
    return spot.point(
        along, (reach + spot.half_height + spot.radius + 4) * (side if spot.axis_x >= 0 else -side)
    )
