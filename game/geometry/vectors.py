"""Points and directions as pairs of numbers, in metres."""

import math
from collections.abc import Iterable

Vector = tuple[float, float]
Points = tuple[Vector, ...]

NEGLIGIBLE = 1e-6  # m: points this close are one, and a point this close to a side is on it


def minus(first: Vector, second: Vector) -> Vector:
    return first[0] - second[0], first[1] - second[1]


def along(start: Vector, direction: Vector, distance: float) -> Vector:
    return start[0] + direction[0] * distance, start[1] + direction[1] * distance


def dot(first: Vector, second: Vector) -> float:
    return first[0] * second[0] + first[1] * second[1]


def cross(first: Vector, second: Vector) -> float:
    """Positive if the second points to the left of the first."""
    return first[0] * second[1] - first[1] * second[0]


def turn(first: Vector, second: Vector, third: Vector) -> float:
    """Twice the area of a triangle: positive if its corners run anticlockwise."""
    return (second[0] - first[0]) * (third[1] - first[1]) - (second[1] - first[1]) * (third[0] - first[0])


def distance(first: Vector, second: Vector) -> float:
    across, up = second[0] - first[0], second[1] - first[1]
    return math.sqrt(across * across + up * up)


def direction(start: Vector, end: Vector) -> Vector:
    """A unit vector; +x if the two are one point."""
    length = distance(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)


def turned_to(axis: Vector, point: Vector) -> Vector:
    """Turned about the origin as +x is turned to a unit vector."""
    return point[0] * axis[0] - point[1] * axis[1], point[0] * axis[1] + point[1] * axis[0]


def without_repeats(points: Iterable[Vector]) -> Points:
    """Without each point that is the same as the one before."""
    kept: list[Vector] = []
    for point in points:
        if not kept or distance(kept[-1], point) > NEGLIGIBLE:
            kept.append(point)
    return tuple(kept)


def bounds(points: Iterable[Vector]) -> tuple[Vector, Vector]:
    """The bottom left and the top right."""
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))
