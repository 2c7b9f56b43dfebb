"""One moment of a level as it lies on the canvas: what each stage of the painter is given."""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from arcade import LRBT, Rect

from game.components.frame import TICK, WALL, Frame
from game.jit.records import Rows
from game.level.model.parts import Zone
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.scene.roles import Roles, Who
from game.ui.scene.tracks import MOTION, centres_between
from game.ui.theme import Colour

LINE_RADIUS = 2.5  # canvas units: a line has no thickness, but it must be seen
_POINT_RADIUS = 4.0
_LEAST_RADIUS = 1.2
_CORNER = 3.5
_WALL_AXES = {"bottom": (1, 0), "right": (0, 1), "top": (-1, 0), "left": (0, -1)}
_LARGEST_SAMPLE_SCALE = 60.0  # canvas units to a metre, so that a small part looks small


class Spot(NamedTuple):
    """A shape on the canvas: a box grown by a radius."""

    x: float
    y: float
    half_width: float
    half_height: float
    radius: float
    axis_x: float = 1.0
    axis_y: float = 0.0

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def girth(self) -> float:
        """The radius of the largest disc that fits inside."""
        return min(self.half_width, self.half_height) + self.radius

    @property
    def reach(self) -> Point:
        """How far it extends from its centre, across and up."""
        across, up = abs(self.axis_x), abs(self.axis_y)
        return (
            self.half_width * across + self.half_height * up + self.radius,
            self.half_width * up + self.half_height * across + self.radius,
        )

    def point(self, along: float, across: float = 0) -> Point:
        """A point given along its own axes."""
        return (
            self.x + along * self.axis_x - across * self.axis_y,
            self.y + along * self.axis_y + across * self.axis_x,
        )

    def draw(self, canvas: Canvas, colour: Colour, grow: float = 0, **style: Any) -> None:
        x, y, half_width, half_height, radius, axis_x, axis_y = self
        inset = min(radius + grow, 0)
        size = half_width + inset, half_height + inset, radius + grow - inset
        canvas.shape(x, y, *size, colour, axis=(axis_x, axis_y), **style)

    def draw_dashes(
        self, canvas: Canvas, colour: Colour, width: float, share: float, pitch: float, grow: float = 0
    ) -> None:
        """Its outline, of which dashes fill a share. A line is dashed along its middle."""
        dashes = {"dash": pitch * share, "gap": pitch * (1 - share)}
        if not self.half_width and not self.half_height:
            count = max(round(math.tau * (self.radius + grow) / pitch), 5)
            canvas.dashed_ring(self.x, self.y, self.radius + grow, colour, width, dashes=count, share=share)
        elif not self.half_height and self.radius <= LINE_RADIUS and not grow:
            canvas.line(self.point(-self.half_width), self.point(self.half_width), colour, width, **dashes)
        else:
            out = self.radius + grow - width / 2
            along, across = self.half_width + out, self.half_height + out
            corner = min(max(out, 0) * 0.6, along, across)
            for side in (-1, 1):
                ends = (self.point(end * (along - corner), side * across) for end in (-1, 1))
                canvas.line(next(ends), next(ends), colour, width, **dashes)
                ends = (self.point(side * along, end * (across - corner)) for end in (-1, 1))
                canvas.line(next(ends), next(ends), colour, width, **dashes)


def outlines_of(shapes: Rows, centres: Array, scale: float) -> Array:
    """A row of `Spot` values for each shape: blocks slightly rounded, and lines and points made visible."""
    columns = shapes.view(MOTION)
    spots = np.empty((len(shapes), len(Spot._fields)))
    spots[:, :2], spots[:, 5:] = centres, columns["axis"]
    spots[:, 2:5] = _drawn_sizes(columns["sizes"].tobytes(), scale)
    return spots


@functools.lru_cache(maxsize=32)
def _drawn_sizes(sizes: bytes, scale: float) -> Array:
    """Kept, because a run changes no size."""
    radius, half_width, half_height = np.frombuffer(sizes, np.float32).reshape(-1, 3).T * scale
    corner = np.minimum(np.minimum(half_width, half_height) / 2, _CORNER)
    least = np.where(
        half_height + radius > 0, _LEAST_RADIUS, np.where(half_width > 0, LINE_RADIUS, _POINT_RADIUS)
    )
    return np.column_stack([half_width - corner, half_height - corner, np.maximum(radius + corner, least)])


def spot_of(frame: Frame, row: int, viewport: Viewport) -> Spot:
    """Where one of a frame's shapes is drawn."""
    shape = frame.shapes[row : row + 1]
    centre = np.array([viewport.to_canvas(shape["x"][0], shape["y"][0])])
    return Spot(*outlines_of(shape, centre, viewport.scale)[0].tolist())


class Scene:
    def __init__(
        self,
        canvas: Canvas,
        viewport: Viewport,
        roles: Roles,
        frames: Sequence[Frame],
        fraction: float = 1.0,
        clock: float = 0.0,
    ) -> None:
        self.canvas, self.viewport, self.roles, self.frames, self.clock = (
            canvas,
            viewport,
            roles,
            frames,
            clock,
        )
        self.palette = roles.palette
        self.frame = frames[-1]
        self.fraction = min(max(fraction, 0.0), 1.0) if len(frames) > 1 else 1.0
        self.time = self.frame.time - (1 - self.fraction) * TICK
        self.has_text = viewport.has_room_for_text
        self.is_sample = False  # one part alone, without the marks that reach beyond it

        self.shapes = shapes = self.frame.shapes
        self.indices = shapes["part"]  # indexes the roles' arrays
        centres = viewport.points(centres_between(frames[-2:], self.fraction))
        self.spots = outlines_of(shapes, centres, viewport.scale)
        self.shown = shapes["present"] & (self.indices != WALL)
        self.moving = (self.shown & roles.movable[self.indices]).nonzero()[0]

    @property
    def court(self) -> Rect:
        """The cloth, and all that is in view beyond its open sides."""
        table, view, walls = self.viewport.table, self.viewport.rect, self.roles.level.world.walls
        sides = ("left", "right", "bottom", "top")
        return LRBT(*(getattr(table if side in walls else view, side) for side in sides))

    def row_of(self, index: int) -> int | None:
        """A part's row in the frame. It is its index, unless a system has deleted entities."""
        if index < len(self.indices) and self.indices[index] == index:
            return index
        return next(iter(np.flatnonzero(self.indices == index).tolist()), None)

    def spot(self, row: int) -> Spot:
        return Spot(*self.spots[row].tolist())

    def find(self, who: Who, *, even_if_absent: bool = False) -> Spot | None:
        """Where a part, a zone or a wall lies."""
        if isinstance(who, Zone):
            return self.zone_spot(who)
        if isinstance(who, str):
            return self.wall_spot(who)
        row = self.row_of(who)
        if row is not None and (self.shown[row] or (even_if_absent and who not in self.roles.placed)):
            return self.spot(row)
        return None

    def zone_spot(self, zone: Zone) -> Spot:
        scale = self.viewport.scale
        if zone.size is None:
            return Spot(*self.viewport.to_canvas(*zone.at), 0, 0, max((zone.radius or 0) * scale, 2))
        across, up = zone.size[0] * scale / 2, zone.size[1] * scale / 2
        corner = min(across, up, 6)
        return Spot(*self.viewport.to_canvas(*zone.at), across - corner, up - corner, corner)

    def wall_spot(self, wall: str) -> Spot:
        """Its rail, whose `point(0, across)` goes into the table as `across` grows."""
        table, half = self.viewport.table, self.viewport.rail / 2
        right, up = _WALL_AXES[wall]
        length, depth = (table.width, table.height) if right else (table.height, table.width)
        out = depth / 2 + half
        return Spot(table.x + up * out, table.y - right * out, length / 2, half, 0, right, up)

    def centre_alone(self, row: int, rect: Rect) -> None:
        """Move one shape to the middle of a rectangle, at a size that fits it."""
        shape, middle = self.shapes[row : row + 1], np.array([[rect.x, rect.y]])
        across, up = Spot(*outlines_of(shape, middle, 1000)[0]).reach
        scale = min(rect.width / across * 450, rect.height / up * 450, _LARGEST_SAMPLE_SCALE)
        self.spots[row] = outlines_of(shape, middle, scale)[0]
        self.has_text = self.is_sample = True
