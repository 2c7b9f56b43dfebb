"""The true distance between two rounded boxes, and its least over a straight move."""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row
from game.physics.tolerances import NEVER

_CUTS = 28  # of a move by a third, which leaves a hundred-thousandth of it

Span = tuple[float, float, float, float, float]  # a gap in m, and its end on each of two boxes


class Box(NamedTuple):
    """Grown by `radius`. With no sizes it is a point."""

    x: float
    y: float
    axis_x: float
    axis_y: float
    half_width: float
    half_height: float
    radius: float


@helper
def box_of(body: Row, solid: bool) -> Box:
    """Its shape, or else only its centre."""
    sizes = body.half_width * solid, body.half_height * solid, body.radius * solid
    return Box(body.x, body.y, body.axis_x, body.axis_y, sizes[0], sizes[1], sizes[2])


@helper
def box_of_zone(zone: Row) -> Box:
    return Box(zone.x, zone.y, 1.0, 0.0, zone.half_width, zone.half_height, zone.radius)


@helper
def moved_to(box: Box, x: float, y: float) -> Box:
    return Box(x, y, box.axis_x, box.axis_y, box.half_width, box.half_height, box.radius)


@helper
def span_between(first: Box, second: Box) -> Span:
    """Of two boxes that are apart, the nearest points include a corner. The gap is 0 for one inside."""
    least, x, y, to_x, to_y = NEVER, 0.0, 0.0, 0.0, 0.0
    for swapped in (False, True):
        one, other = (second, first) if swapped else (first, second)
        for corner in range(4 if one.half_width or one.half_height else 1):
            along, across = one.half_width * (corner % 2 * 2 - 1), one.half_height * (corner // 2 * 2 - 1)
            tip_x = one.x + along * one.axis_x - across * one.axis_y
            tip_y = one.y + along * one.axis_y + across * one.axis_x
            foot_x, foot_y = _nearest_point(other, tip_x, tip_y)
            squared = (tip_x - foot_x) * (tip_x - foot_x) + (tip_y - foot_y) * (tip_y - foot_y)
            if squared < least:
                least = squared
                x, y, to_x, to_y = (
                    (foot_x, foot_y, tip_x, tip_y) if swapped else (tip_x, tip_y, foot_x, foot_y)
                )
    distance = math.sqrt(least)
    gap = distance - first.radius - second.radius
    if gap <= 1e-9:
        return 0.0, x, y, x, y
    right, up = (to_x - x) / distance, (to_y - y) / distance
    x, y = x + right * first.radius, y + up * first.radius
    return gap, x, y, x + right * gap, y + up * gap


@helper
def nearest_share(first: Box, second: Box, right: float, up: float) -> float:
    """The share of the first's move at which they are nearest. Both are convex, so the gap has one dip."""
    low, high = 0.0, 1.0
    for _ in range(_CUTS):
        early, late = (2 * low + high) / 3, (low + 2 * high) / 3
        before = span_between(moved_to(first, first.x + right * early, first.y + up * early), second)[0]
        after = span_between(moved_to(first, first.x + right * late, first.y + up * late), second)[0]
        low, high = (low, late) if before <= after else (early, high)
    return high


@helper
def _nearest_point(box: Box, x: float, y: float) -> tuple[float, float]:
    """In the box before it is grown."""
    right, up = x - box.x, y - box.y
    along = min(max(right * box.axis_x + up * box.axis_y, -box.half_width), box.half_width)
    across = min(max(up * box.axis_x - right * box.axis_y, -box.half_height), box.half_height)
    return box.x + along * box.axis_x - across * box.axis_y, box.y + along * box.axis_y + across * box.axis_x
