"""A shape as it lies on the canvas, which can be filled, outlined, hatched or dashed."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np
from arcade import XYWH, Rect
from numpy.typing import ArrayLike

from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.mesh import Mesh
from game.ui.gfx.pen import Point
from game.ui.theme import Colour

LINE_RADIUS = 2.5  # canvas units: a line has no thickness, but it must be seen
_QUARTERS = np.exp(0.5j * math.pi * (np.arange(4)[:, None] + np.linspace(0, 1, 17)))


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

    @property
    def bounds(self) -> Rect:
        across, up = self.reach
        return XYWH(self.x, self.y, 2 * across, 2 * up)

    @property
    def face(self) -> "Spot":
        """Where on it a numeral or a badge belongs."""
        return self

    @property
    def extent(self) -> "Spot":
        """What a word or a badge that stands beside it must clear."""
        return self

    @property
    def is_thin(self) -> bool:
        return bool(self.half_width and not self.half_height)

    def moved_to(self, x: float, y: float, turn: float = 0) -> "Spot":
        """The same shape elsewhere, turned further by so many radians."""
        axis = complex(self.axis_x, self.axis_y) * cmath.rect(1, turn)
        return Spot(x, y, self.half_width, self.half_height, self.radius, axis.real, axis.imag)

    def rim(self, grow: float = 0) -> Array:
        """Its edge, anticlockwise, as the two ends of each of many short sides: complex, [n, 2]."""
        corners = self.half_width * np.array([1, -1, -1, 1]) + self.half_height * np.array([1j, 1j, -1j, -1j])
        radius = self.radius + grow
        corners += min(radius, 0) * np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
        points = (corners[:, None] + max(radius, 0) * _QUARTERS).ravel()
        points = complex(self.x, self.y) + points * complex(self.axis_x, self.axis_y)
        return np.column_stack([points, np.roll(points, -1)])

    def distance(self, x: float, y: float) -> float:
        """From a point to it; 0 inside."""
        starts, ends = (self.rim() - complex(x, y)).T
        if abs(np.angle(ends * starts.conj()).sum()) > math.pi:  # its edge winds round the point
            return 0.0
        spans = ends - starts
        shares = np.clip(-(starts * spans.conj()).real / np.maximum(np.abs(spans) ** 2, 1e-12), 0, 1)
        return float(np.abs(starts + spans * shares).min())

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


class MeshSpot(Spot):
    """A polygon or a track, which its half sizes only bound."""

    mesh: Mesh

    @staticmethod
    def of(bounds: Spot, mesh: Mesh) -> "MeshSpot":
        spot = MeshSpot(*bounds)
        spot.mesh = mesh
        return spot

    @property
    def girth(self) -> float:
        return LINE_RADIUS if self.is_thin else self.mesh.heart[1]

    @property
    def reach(self) -> Point:
        points = self.mesh.points * complex(self.axis_x, self.axis_y)
        return float(np.abs(points.real).max()), float(np.abs(points.imag).max())

    @property
    def face(self) -> Spot:
        """The widest part of a polygon, or the middle of a track."""
        heart, radius, way = self.mesh.heart
        x, y = self.point(heart.real, heart.imag)
        if not self.is_thin:
            return Spot(x, y, 0.3 * radius, 0.3 * radius, 0.7 * radius)
        way *= complex(self.axis_x, self.axis_y)
        return Spot(x, y, 16, 0, LINE_RADIUS, way.real, way.imag)

    @property
    def extent(self) -> Spot:
        """The upright box round a polygon, or the middle of a track."""
        if self.is_thin:
            return self.face
        corners = self.rim().view(float).reshape(-1, 2)
        low, high = corners.min(axis=0), corners.max(axis=0)
        return Spot(*np.concatenate([(low + high) / 2, (high - low) / 2, [0]]).tolist())

    @property
    def is_thin(self) -> bool:
        return not len(self.mesh.fans)

    def moved_to(self, x: float, y: float, turn: float = 0) -> Spot:
        return MeshSpot.of(super().moved_to(x, y, turn), self.mesh)

    def rim(self, grow: float = 0) -> Array:
        mesh = self.mesh
        points = mesh.points + mesh.mitres * np.maximum(mesh.radii + grow, -mesh.depths)
        sides: Array = (complex(self.x, self.y) + points * complex(self.axis_x, self.axis_y))[mesh.edges]
        return sides

    def draw(self, canvas: Canvas, colour: Colour, grow: float = 0, **style: Any) -> None:
        canvas.mesh(self.mesh, (self.x, self.y, self.axis_x, self.axis_y), colour, grow=grow, **style)

    def draw_dashes(
        self, canvas: Canvas, colour: Colour, width: float, share: float, pitch: float, grow: float = 0
    ) -> None:
        dashes = {"dash": pitch * share, "gap": pitch * (1 - share)}
        if self.is_thin and not grow:
            self.draw(canvas, colour, width / 2 - min(float(self.mesh.radii.max()), LINE_RADIUS), **dashes)
        else:
            self.draw(canvas, colour, grow, stroke=width, **dashes)


def depths_in(box: Spot, points: ArrayLike) -> Array:
    """How far inside a rounded box each of some points [..., 2] lies; negative outside it."""
    axes = (box.axis_x, -box.axis_y), (box.axis_y, box.axis_x)
    beyond = np.abs(np.subtract(points, box.centre) @ axes) - (box.half_width, box.half_height)
    outside = np.linalg.norm(np.maximum(beyond, 0), axis=-1)
    depths: Array = box.radius - outside - np.minimum(beyond.max(axis=-1), 0)
    return depths


def stations(sides: Array, pitch: float, shift: float = 0, most: int = 2000) -> tuple[Array, Array]:
    """Evenly spaced points along a run of sides, as `rim` gives them, and the direction at each.

    The pitch is stretched to fit the whole run. `shift` moves them along it, round and round.
    """
    spans = sides[:, 1] - sides[:, 0]
    lengths = np.maximum(np.abs(spans), 1e-9)
    ends = lengths.cumsum()
    count = min(max(round(ends[-1] / pitch), 1), most)
    along = ((np.arange(count) + 0.5) * ends[-1] / count + shift) % ends[-1]
    side = np.minimum(np.searchsorted(ends, along), len(ends) - 1)
    ways = spans[side] / lengths[side]
    return sides[side, 1] - ways * (ends[side] - along), ways
