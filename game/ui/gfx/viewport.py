"""The two mappings: the window to the canvas, and the canvas to a table's metres."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from arcade import LBWH, LRBT, Rect

from game.ui.gfx.batch import Array
from game.ui.gfx.pen import Point
from game.ui.theme import HEIGHT, WIDTH

RAIL = 13.0  # canvas units kept free round a table, for its walls
_RIM = 3  # canvas units of the line round what overhangs
_LEAST_GRID_PITCH = 26  # canvas units
_LEAST_ZOOM, _MOST_ZOOM = 0.25, 200.0


def letterbox(
    size: tuple[float, float], space: tuple[float, float] = (WIDTH, HEIGHT)
) -> tuple[float, int, int]:
    """The scale, and the left and bottom margins, that centre `space` in a window of this size."""
    width, height = max(size[0], 1), max(size[1], 1)
    scale = min(width / space[0], height / space[1])
    return scale, round((width - space[0] * scale) / 2), round((height - space[1] * scale) / 2)


@dataclass(frozen=True)
class Viewport:
    """A table of `size` metres, fitted into a rectangle of the canvas with its walls."""

    size: tuple[float, float]
    rect: Rect
    zoom: float = 1.0
    pan: Point = (0.0, 0.0)  # metres from the table's centre to what lies at the rectangle's centre
    walled: bool = True  # if not, the table may also have the room that is kept for walls
    widest_rail: float = RAIL
    overhang: float = 0.0  # metres beyond the table's edge that must be in sight too

    @cached_property
    def rail(self) -> float:
        """How thick the walls are drawn, in canvas units."""
        return max(self.widest_rail * min(1, self.rect.width / (60 * RAIL)), 1.0)

    @cached_property
    def scale(self) -> float:
        """Canvas units to a metre."""
        width, height = (
            max(side - 2 * self.rail * self.walled, 1) for side in (self.rect.width, self.rect.height)
        )
        rims = zip((self.rect.width, self.rect.height), self.size, strict=True)
        whole = (
            max(side - 2 * _RIM, 1) / (length + 2 * self.overhang) for side, length in rims if self.overhang
        )
        return min(width / self.size[0], height / self.size[1], *whole) * self.zoom

    @cached_property
    def table(self) -> Rect:
        """Where the cloth lies on the canvas."""
        left = self.rect.x - (self.size[0] / 2 + self.pan[0]) * self.scale
        bottom = self.rect.y - (self.size[1] / 2 + self.pan[1]) * self.scale
        return LBWH(left, bottom, self.size[0] * self.scale, self.size[1] * self.scale)

    @property
    def grid_pitch(self) -> float:
        """Metres between the lines of the grid: one if that is legible, or else some other round number."""
        if _LEAST_GRID_PITCH * 0.7 <= self.scale < 160:
            return 1.0
        decade = 10.0 ** math.floor(math.log10(_LEAST_GRID_PITCH / self.scale))
        return 5 * decade if 5 * decade * self.scale >= _LEAST_GRID_PITCH else 10 * decade

    @property
    def has_room_for_text(self) -> bool:
        return self.rect.width >= 480

    def to_canvas(self, x: float, y: float) -> Point:
        return self.table.left + x * self.scale, self.table.bottom + y * self.scale

    def to_metres(self, x: float, y: float) -> Point:
        return (x - self.table.left) / self.scale, (y - self.table.bottom) / self.scale

    def points(self, metres: Array) -> Array:
        """`to_canvas` for an array [..., 2]."""
        return np.add(metres * self.scale, (self.table.left, self.table.bottom))

    def area(self, low: Point, high: Point) -> Rect:
        """The rectangle between a bottom-left and a top-right corner given in metres."""
        (left, bottom), (right, top) = self.to_canvas(*low), self.to_canvas(*high)
        return LRBT(left, right, bottom, top)

    def keep_on_table(self, x: float, y: float, across: float, up: float) -> Point:
        """The nearest centre on the canvas at which something that reaches this far stays on the table."""
        table = self.table
        return (
            max(min(x, table.right - across), table.left + across),
            max(min(y, table.top - up), table.bottom + up),
        )

    def panned(self, right: float, up: float) -> "Viewport":
        """With the table dragged this far, in canvas units."""
        return replace(self, pan=(self.pan[0] - right / self.scale, self.pan[1] - up / self.scale))

    def zoomed(self, factor: float, x: float, y: float) -> "Viewport":
        """Magnified about a point of the canvas, which stays over the same place on the table."""
        closer = replace(self, zoom=min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM))
        moved_x, moved_y = closer.to_canvas(*self.to_metres(x, y))
        return closer.panned(x - moved_x, y - moved_y)
