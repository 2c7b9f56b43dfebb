"""Moving and turning points, with no float noise to reach a file. In metres and degrees."""

from collections.abc import Callable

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
    (cos, sin), right, up = unit_vector(degrees), point[0] - about[0], point[1] - about[1]
    return tidy(about[0] + right * cos - up * sin), tidy(about[1] + right * sin + up * cos)
