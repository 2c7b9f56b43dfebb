"""How deeply shapes overlap, for whole arrays of them at once.

Every shape is a box with rounded corners: a ball has no half sizes, and a line no half height.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.level.geometry.angles import unit_vector
from game.level.geometry.transforms import Vector

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Shape = tuple[float, ...]  # one row of `Shapes`

TOLERANCE = 1e-4 + 1e-9  # m: shapes that overlap by 0.1 mm only touch, however the sum rounds
_FEW = 48  # shapes that are compared with their neighbours directly


class Shapes(NamedTuple):
    """Columns that broadcast against each other."""

    x: Floats
    y: Floats
    axis_x: Floats  # the unit vector along the width
    axis_y: Floats
    half_width: Floats
    half_height: Floats
    radius: Floats

    def pick(self, which: Any) -> "Shapes":
        return Shapes(*(column[which] for column in self))

    def reach(self, x: Any, y: Any) -> Floats:
        """How far the box, without its rounding, extends from its centre along a unit vector."""
        along, across = self.axis_x * x + self.axis_y * y, self.axis_x * y - self.axis_y * x
        reach: Floats = self.half_width * np.abs(along) + self.half_height * np.abs(across)
        return reach


class Shaped(Protocol):
    def shape(self) -> Shape: ...


def disc(at: Vector, radius: float) -> Shape:
    return *at, 1.0, 0.0, 0.0, 0.0, radius


def box(at: Vector, size: Vector, degrees: float = 0.0) -> Shape:
    return *at, *(unit_vector(degrees) if degrees else (1.0, 0.0)), size[0] / 2, size[1] / 2, 0.0


def shapes_of(things: Iterable[Shaped]) -> Shapes:
    rows = np.array([thing.shape() for thing in things], dtype=np.float64)
    return Shapes(*rows.reshape(-1, len(Shapes._fields)).T)


def depth(first: Shapes, second: Shapes) -> Floats:
    """How far one shape must move to clear the other; negative when they are apart."""
    gap = np.maximum(_face_gap(first, second), _face_gap(second, first))
    # Boxes that are apart are nearest at a corner of one of them.
    distance = np.minimum(_corner_distance(first, second), _corner_distance(second, first))
    overlap: Floats = first.radius + second.radius - np.where(gap > 0, distance, gap)
    return overlap


def distances(shapes: Shapes, x: float, y: float) -> Floats:
    """From each shape to a point; not above 0 if it holds the point."""
    along, across = _outside(shapes, x, y)
    apart: Floats = np.hypot(np.maximum(along, 0), np.maximum(across, 0)) - shapes.radius
    return apart


def wall_depths(shapes: Shapes, size: Vector, walls: Iterable[str]) -> dict[str, tuple[Floats, Floats]]:
    """For each wall, how far behind it each shape's centre is, and how far the shape extends that way."""
    wide, tall = shapes.reach(1, 0) + shapes.radius, shapes.reach(0, 1) + shapes.radius
    sides = {
        "left": (-shapes.x, wide),
        "right": (shapes.x - size[0], wide),
        "bottom": (-shapes.y, tall),
        "top": (shapes.y - size[1], tall),
    }
    return {wall: sides[wall] for wall in walls}


def near(shapes: Shapes, group: Shapes) -> NDArray[np.bool_]:
    """Which shapes could overlap a member of the group, judging by the group's bounding box."""
    wide, tall = group.reach(1, 0) + group.radius, group.reach(0, 1) + group.radius
    left, right = (group.x - wide).min(), (group.x + wide).max()
    bottom, top = (group.y - tall).min(), (group.y + tall).max()
    box = (left + right) / 2, (bottom + top) / 2, 1, 0, (right - left) / 2, (top - bottom) / 2, 0
    return _may_overlap(shapes, Shapes(*np.array(box)))


def overlapping_pairs(
    shapes: Shapes,
    group: Indices,
    others: Indices,
    measure: Callable[[Indices, Indices], Floats] | None = None,
) -> Iterator[tuple[int, int, float]]:
    """`(member, other, depth)` for each overlap. Halving the group again and again keeps this near linear.

    Where the shapes only bound what is to be compared, `measure` gives the true depths of pairs.
    """
    if not len(group) or not len(others):
        return
    if max(len(group), len(others)) > _FEW:
        others = others[near(shapes.pick(others), shapes.pick(group))]
    if len(group) > _FEW:
        members = shapes.pick(group)
        order = np.argsort(members.x if np.ptp(members.x) > np.ptp(members.y) else members.y, kind="stable")
        for half in np.array_split(group[order], 2):
            yield from overlapping_pairs(shapes, half, others, measure)
        return
    close = _may_overlap(shapes.pick(group[:, None]), shapes.pick(others)) & (group[:, None] != others)
    rows, columns = np.nonzero(close)
    if len(rows):
        firsts, seconds = group[rows], others[columns]
        depths = measure(firsts, seconds) if measure else depth(shapes.pick(firsts), shapes.pick(seconds))
        for pair in np.flatnonzero(depths > TOLERANCE):
            yield int(firsts[pair]), int(seconds[pair]), float(depths[pair])


def _may_overlap(first: Shapes, second: Shapes) -> NDArray[np.bool_]:
    gap = np.maximum(_face_gap(first, second), _face_gap(second, first))
    overlap: Floats = first.radius + second.radius - gap
    return overlap > TOLERANCE / 2


def _outside(box: Shapes, x: Floats | float, y: Floats | float) -> tuple[Floats, Floats]:
    """How far a point lies beyond the box's ends, and beyond its sides."""
    right, up = x - box.x, y - box.y
    return (
        np.abs(right * box.axis_x + up * box.axis_y) - box.half_width,
        np.abs(up * box.axis_x - right * box.axis_y) - box.half_height,
    )


def _face_gap(box: Shapes, other: Shapes) -> Floats:
    """The widest gap along the box's own two axes."""
    along, across = _outside(box, other.x, other.y)
    gap: Floats = np.maximum(
        along - other.reach(box.axis_x, box.axis_y), across - other.reach(-box.axis_y, box.axis_x)
    )
    return gap


def _corner_distance(box: Shapes, other: Shapes) -> Floats:
    """From the box to the nearest corner of the other."""
    least: Any = np.inf
    for width in (other.half_width, -other.half_width):
        for height in (other.half_height, -other.half_height):
            x = other.x + width * other.axis_x - height * other.axis_y
            y = other.y + width * other.axis_y + height * other.axis_x
            along, across = (np.maximum(beyond, 0) for beyond in _outside(box, x, y))
            least = np.minimum(least, along * along + across * across)
    distance: Floats = np.sqrt(least)
    return distance
