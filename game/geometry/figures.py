"""A shape that is neither a disc nor a box, in its own frame."""

from dataclasses import dataclass
from functools import cached_property

from game.geometry import decomposition
from game.geometry.tracks import CircularArc, Segment, Track
from game.geometry.vectors import Points, Vector, bounds


@dataclass(frozen=True)
class Figure:
    """A solid outline or a thin track."""

    corners: Points = ()  # of a solid, in its author's winding
    track: Track = ()

    @cached_property
    def convex(self) -> tuple[Points, ...]:
        """The solid as a few convex pieces, each anticlockwise."""
        return decomposition.convex_pieces(self.corners)

    @cached_property
    def triangles(self) -> tuple[Points, ...]:
        return decomposition.triangles(self.corners)

    @property
    def segments(self) -> list[Segment]:
        return [each for each in self.track if isinstance(each, Segment)]

    @property
    def arcs(self) -> list[CircularArc]:
        return [each for each in self.track if isinstance(each, CircularArc)]

    @cached_property
    def bounds(self) -> tuple[Vector, Vector]:
        """The bottom left and the top right."""
        points = [*self.corners, *(point for each in self.track for point in each.extremes)]
        return bounds(points or [(0.0, 0.0)])

    @cached_property
    def half_size(self) -> Vector:
        """Of the least box about the origin that holds it."""
        (left, bottom), (right, top) = self.bounds
        return max(-left, right), max(-bottom, top)
