"""Angles and frames, with only `+ - * /`, so that every processor gives the same bits."""

import math
from typing import NamedTuple

from game.jit.decorators import helper

# A quarter turn in two parts. The first is short, so that a whole number of them is exact.
_QUARTER, _QUARTER_REST = 1.57079632673412561417, 6.07710050650619224932e-11


class Pose(NamedTuple):
    """Where a body's centre is, and the unit vector along its own x axis."""

    x: float
    y: float
    cos: float
    sin: float


@helper
def axis_at(angle: float) -> tuple[float, float]:
    """Cosine and sine, to 2e-16: Taylor's series, within an eighth of a turn of the nearest axis."""
    quarters = math.floor(abs(angle) * (2 / math.pi) + 0.5)
    rest = abs(angle) - quarters * _QUARTER - quarters * _QUARTER_REST
    q = rest * rest
    high = 1 / 362880 + q * (-1 / 39916800 + q * (1 / 6227020800 - q * (1 / 1307674368000)))
    sin = rest + rest * q * (-1 / 6 + q * (1 / 120 + q * (-1 / 5040 + q * high)))
    high = -1 / 3628800 + q * (1 / 479001600 + q * (-1 / 87178291200 + q * (1 / 20922789888000)))
    cos = 1 + q * (-0.5 + q * (1 / 24 + q * (-1 / 720 + q * (1 / 40320 + q * high))))
    if quarters & 1:
        cos, sin = -sin, cos
    if quarters & 2:
        cos, sin = -cos, -sin
    return cos, -sin if angle < 0 else sin


@helper
def turned(pose: Pose, x: float, y: float) -> tuple[float, float]:
    """A direction in the body's frame, on the table."""
    return pose.cos * x - pose.sin * y, pose.sin * x + pose.cos * y


@helper
def unturned(pose: Pose, x: float, y: float) -> tuple[float, float]:
    """A direction on the table, in the body's frame."""
    return pose.cos * x + pose.sin * y, pose.cos * y - pose.sin * x


@helper
def seen_from(pose: Pose, other: Pose) -> Pose:
    """The other pose, in the frame of the first."""
    x, y = unturned(pose, other.x - pose.x, other.y - pose.y)
    cos, sin = unturned(pose, other.cos, other.sin)
    return Pose(x, y, cos, sin)


@helper
def placed(pose: Pose, x: float, y: float) -> tuple[float, float]:
    """A point in the body's frame, in the frame of its pose."""
    return pose.x + pose.cos * x - pose.sin * y, pose.y + pose.sin * x + pose.cos * y


@helper
def gyration_of(radius: float, half_width: float, half_height: float) -> float:
    """The moment of inertia of a disc or a rectangle, over its mass."""
    return 0.5 * radius * radius + (half_width * half_width + half_height * half_height) / 3
