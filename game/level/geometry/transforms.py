"""Moving, turning and mirroring points, with no float noise to reach a file. In metres and degrees."""

from collections.abc import Callable
from typing import NamedTuple

from game.level.geometry.angles import unit_vector

Vector = tuple[float, float]
PointMap = Callable[[Vector], Vector]


def tidy(value: float) -> float:
    """To a tenth of a millimetre, and never -0.0."""
    return round(value, 4) + 0.0


def plus(value: float, more: float) -> float:
    """An author's own digits are kept, so that bodies that were set exactly touching stay so."""
    return round(value + more, 10) + 0.0 if more else value


def rotated(point: Vector, degrees: float, about: Vector = (0, 0)) -> Vector:
    x, y = rotated_exactly(point, degrees, about)
    return tidy(x), tidy(y)


def rotated_exactly(point: Vector, degrees: float, about: Vector = (0, 0)) -> Vector:
    (cos, sin), right, up = unit_vector(degrees), point[0] - about[0], point[1] - about[1]
    return about[0] + right * cos - up * sin, about[1] + right * sin + up * cos


class Mirror(NamedTuple):
    """Swaps left for right about an x, or else top for bottom about a y."""

    sideways: bool
    middle: float = 0.0

    def number(self, value: float) -> float:
        return plus(-value, 2 * self.middle) + 0.0

    def point(self, point: Vector) -> Vector:
        return (self.number(point[0]), point[1]) if self.sideways else (point[0], self.number(point[1]))

    def vector(self, vector: Vector) -> Vector:
        return Mirror(self.sideways).point(vector)

    def angle(self, degrees: float) -> float:
        """From 0 to 360."""
        return tidy((180 * self.sideways - degrees) % 360)

    def angles(self, span: Vector) -> Vector:
        """A range of directions, which still runs anticlockwise."""
        least = self.angle(span[1])
        return least, tidy(least + span[1] - span[0])
