"""Tracks: runs of straight segments and circular arcs, and rounding the corners of a polyline into one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.geometry.vectors import (
    NEGLIGIBLE,
    Points,
    Vector,
    along,
    cross,
    direction,
    distance,
    dot,
    without_repeats,
)

_STRAIGHT = 1e-6  # rad: a slighter corner would need an arc too large to place exactly
_LEAST_RADIUS = 1e-4  # m: a corner that needs less is a hairpin
_AXES = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


class Segment(NamedTuple):
    start: Vector
    end: Vector

    @property
    def ends(self) -> tuple[Vector, Vector]:
        return self.start, self.end

    @property
    def extremes(self) -> Points:
        return self.ends


class CircularArc(NamedTuple):
    centre: Vector
    radius: float
    start: Vector  # a unit vector from the centre
    end: Vector  # the same as `start` in a full circle
    anticlockwise: bool = True

    @property
    def ends(self) -> tuple[Vector, Vector]:
        return along(self.centre, self.start, self.radius), along(self.centre, self.end, self.radius)

    @property
    def extremes(self) -> Points:
        """Points of it that have the same bounding box."""
        return *self.ends, *(along(self.centre, axis, self.radius) for axis in _AXES if self.spans(axis))

    def spans(self, bearing: Vector) -> bool:
        """Whether it lies that way from its centre."""
        start, end = (self.start, self.end) if self.anticlockwise else (self.end, self.start)
        after, before = cross(start, bearing) >= 0, cross(bearing, end) >= 0
        return after and before if cross(start, end) > 0 else after or before or start == end


Track = tuple[Segment | CircularArc, ...]  # in the order in which it runs


def is_closed(points: Sequence[Vector]) -> bool:
    return len(points) > 3 and distance(points[0], points[-1]) <= NEGLIGIBLE


def polyline(points: Sequence[Vector]) -> Track:
    return tuple(Segment(*ends) for ends in pairwise(without_repeats(points)))


def rounded(points: Sequence[Vector]) -> Track:
    """With each corner cut by an arc that joins both of its sides at a tangent.

    An arc takes half of the shorter side and as much of the longer, so the track never leaves the corner's
    triangle, and a regular polygon becomes its inscribed circle. If the last point is the first, that corner
    is rounded too. A hairpin stays sharp.
    """
    points = without_repeats(points)
    bends = [(corner[1], _fillet(*corner)) for corner in _corners(points) if not _is_straight(*corner)]
    if not bends:
        return polyline(points[:1] + points[-1:])
    if is_closed(points):
        corner, arc = bends[-1]
        here = finish = arc.ends[1] if arc else corner
    else:
        here, finish = points[0], points[-1]
    track: list[Segment | CircularArc] = []
    for corner, arc in bends:
        entry, leaving = arc.ends if arc else (corner, corner)
        track += [*polyline((here, entry)), *([arc] if arc else [])]
        here = leaving
    return *track, *polyline((here, finish))


def hairpin(points: Sequence[Vector]) -> Vector | None:
    """The first corner at which the line doubles back, too tightly to be rounded."""
    corners = _corners(without_repeats(points))
    return next((each[1] for each in corners if not _is_straight(*each) and not _fillet(*each)), None)


def _corners(points: Points) -> list[tuple[Vector, Vector, Vector]]:
    """Each with the points before and after it."""
    run = (*points, points[1]) if is_closed(points) else points
    return list(zip(run, run[1:], run[2:], strict=False))


def _is_straight(before: Vector, corner: Vector, after: Vector) -> bool:
    into, out = direction(before, corner), direction(corner, after)
    return abs(cross(into, out)) < _STRAIGHT and dot(into, out) > 0


def _fillet(before: Vector, corner: Vector, after: Vector) -> CircularArc | None:
    into, out = direction(before, corner), direction(corner, after)
    sine, cosine = cross(into, out), dot(into, out)
    reach = min(distance(before, corner), distance(corner, after)) / 2
    # The reach over the tangent of half the turn, by whichever formula does not cancel.
    radius = reach * (1 + cosine) / abs(sine) if cosine > 0 else reach * abs(sine) / (1 - cosine)
    if radius < _LEAST_RADIUS:
        return None
    way = 1.0 if sine > 0 else -1.0
    start, end = (way * into[1], -way * into[0]), (way * out[1], -way * out[0])
    return CircularArc(along(along(corner, into, -reach), start, -radius), radius, start, end, sine > 0)
