"""The gap between two shapes, and the direction across it."""

import math

from game.jit.decorators import helper
from game.jit.records import Row
from game.physics.tolerances import GRAZE, NEVER, SKIN

# What is nearest on the two shapes.
FACE = 0  # a flat side
CORNER = 1  # a ball and another ball, a corner or a line's end
TIPS = 2  # a corner of each of two boxes, where the normal could be either side's

Gap = tuple[float, float, float, int]  # its width in m, the unit normal from first to second, the feature


@helper
def is_round(body: Row) -> bool:
    return bool((body.half_width == 0) & (body.half_height == 0))


@helper
def inradius(body: Row) -> float:
    """That of the largest disc inside it."""
    return float(body.radius + min(body.half_width, body.half_height))


@helper
def measure_gap(first: Row, second: Row, right: float, up: float) -> Gap:
    """With the second's centre that far from the first's.

    All shapes are convex, so wherever they move to, the gap measured along this normal is no wider than the
    true one. Between two boxes that do not touch, it may be narrower from the start.
    """
    if is_round(first):
        if is_round(second):
            return _between_points(right, up, max(first.radius + second.radius, SKIN))
        gap, x, y, feature = _from_box(second, -right, -up, first.radius)
        return gap, -x, -y, feature
    if is_round(second):
        return _from_box(first, right, up, second.radius)
    return _between_boxes(first, second, right, up)


@helper
def _between_points(right: float, up: float, reach: float) -> Gap:
    distance = math.sqrt(right * right + up * up)
    if distance == 0:
        return -reach, 1.0, 0.0, CORNER  # any direction parts them
    return distance - reach, right / distance, up / distance, CORNER


@helper
def _from_box(box: Row, right: float, up: float, radius: float) -> Gap:
    along, across = right * box.axis_x + up * box.axis_y, up * box.axis_x - right * box.axis_y
    past_end, past_side = abs(along) - box.half_width, abs(across) - box.half_height
    reach = radius + box.radius if box.half_height else max(radius + box.radius, SKIN)
    if past_end > 0 and past_side > 0:
        gap, x, y, feature = _between_points(past_end, past_side, reach)
    elif past_end > past_side:
        gap, x, y, feature = past_end - reach, 1.0, 0.0, FACE
    else:
        gap, x, y, feature = past_side - reach, 0.0, 1.0, FACE
    x, y = -x if along < 0 else x, -y if across < 0 else y
    return gap, x * box.axis_x - y * box.axis_y, x * box.axis_y + y * box.axis_x, feature


@helper
def _between_boxes(first: Row, second: Row, right: float, up: float) -> Gap:
    """The widest of the gaps along the four sides' normals: the separating axis test."""
    widest, normal_x, normal_y, runner_up = -NEVER, 1.0, 0.0, -NEVER
    for x, y in (
        (-second.axis_y, second.axis_x),
        (second.axis_x, second.axis_y),
        (-first.axis_y, first.axis_x),
        (first.axis_x, first.axis_y),
    ):
        if widest > -NEVER and abs(x * normal_y - y * normal_x) < 1e-12:
            continue  # the same direction again
        apart = right * x + up * y
        gap = abs(apart) - half_extent(first, x, y) - half_extent(second, x, y)
        runner_up = max(runner_up, min(gap, widest))
        if gap > widest:
            widest, normal_x, normal_y = (gap, -x, -y) if apart < 0 else (gap, x, y)
    return widest, normal_x, normal_y, TIPS if runner_up > min(widest, 0.0) - GRAZE else FACE


@helper
def half_extent(body: Row, x: float, y: float) -> float:
    """How far the shape reaches from its centre along a unit direction."""
    along, across = x * body.axis_x + y * body.axis_y, y * body.axis_x - x * body.axis_y
    return float(body.half_width * abs(along) + body.half_height * abs(across) + body.radius)


@helper
def touching_point(first: Row, second: Row, x: float, y: float) -> tuple[float, float]:
    """Where two shapes touch at the start of their paths, given the normal from first to second."""
    smaller = first.half_width + first.half_height <= second.half_width + second.half_height
    body, x, y = (first, x, y) if smaller else (second, -x, -y)
    along, across = x * body.axis_x + y * body.axis_y, y * body.axis_x - x * body.axis_y
    along = math.copysign(body.half_width, along) if abs(along) > 1e-9 else 0.0
    across = math.copysign(body.half_height, across) if abs(across) > 1e-9 else 0.0
    return (
        body.path_x + along * body.axis_x - across * body.axis_y + x * body.radius,
        body.path_y + along * body.axis_y + across * body.axis_x + y * body.radius,
    )
