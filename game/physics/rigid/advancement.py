"""For how long two pieces are sure not to meet: one step of conservative advancement.

Along any normal, each vertex's gap stays above a quadratic in time that allows for the turning to come.
"""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.time_of_impact import time_to_close
from game.physics.rigid.distance import (
    arc_stops,
    gap_from_side,
    is_outside,
    is_within,
    nearest_to,
    past_ends,
    spans,
    stops,
)
from game.physics.rigid.motion import Bend, Relative, turning_bound, velocity_of
from game.physics.rigid.rotation import placed, turned
from game.physics.rigid.tolerances import CREEP, SEAM
from game.physics.tolerances import GRAZE, NEVER, TOUCH

CIRCLE = 62  # the feature of an arc that meets a polygon with its outside; the others are vertices


class Advance(NamedTuple):
    seconds: float  # 0 if they touch and close
    gap: float
    normal_x: float  # out of the piece in whose frame it was found
    normal_y: float


@helper
def time_clear(gap: float, opening: float, easing: float) -> float:
    """A touch or an overlap that is not closing is clear until it would cut a little deeper."""
    if gap > TOUCH:
        return time_to_close(gap, opening, easing)
    return 0.0 if opening < -CREEP else time_to_close(GRAZE, opening, easing)


@helper
def point_clear(other: Relative, bend: Bend, x: float, y: float, gap: float, nx: float, ny: float) -> float:
    """For the other's point at this place, and a gap along this normal."""
    speed_x, speed_y = velocity_of(other, x, y)
    easing = bend.pull_x * nx + bend.pull_y * ny - turning_bound(bend, other, x, y)
    return time_clear(gap, speed_x * nx + speed_y * ny, easing)


@helper
def advance_ball(
    piece: Row, vertices: Rows, other: Relative, bend: Bend, x: float, y: float, radius: float
) -> Advance:
    """Against a convex piece, for a ball at this place."""
    distance, normal_x, normal_y, _, _ = nearest_to(piece, vertices, x, y)
    gap = distance - piece.radius - radius
    seconds = point_clear(other, bend, x, y, gap, normal_x, normal_y)
    if gap <= TOUCH and not stops(piece, vertices, gap, normal_x, normal_y):
        return Advance(NEVER, NEVER, normal_x, normal_y)
    return Advance(seconds, gap, normal_x, normal_y)


@helper
def advance_sides(
    piece: Row, corners: Row, vertices: Rows, other: Relative, bend: Bend, floor: float
) -> float:
    """The longest for which one of a piece's sides keeps another's corners out, if its gap is above a floor.

    Any such side will do. So a block slides over a seam, though its front runs into the next line's end.
    """
    longest = 0.0
    for number in range(piece.start, piece.start + piece.count):
        side = vertices[number]
        gap = gap_from_side(side, corners, vertices, other.pose)
        if gap > floor:
            seconds = NEVER
            for place in range(corners.start, corners.start + corners.count):
                x, y = placed(other.pose, vertices[place].x, vertices[place].y)
                own = (x - side.x) * side.normal_x + (y - side.y) * side.normal_y - min(gap, 0.0)
                seconds = min(seconds, point_clear(other, bend, x, y, own, side.normal_x, side.normal_y))
            longest = max(longest, seconds)
    return longest


@helper
def widest_side(piece: Row, corners: Row, vertices: Rows, other: Relative) -> Advance:
    """With no time in it."""
    widest, best = -NEVER, piece.start
    for number in range(piece.start, piece.start + piece.count):
        gap = gap_from_side(vertices[number], corners, vertices, other.pose)
        if gap > widest:
            widest, best = gap, number
    return Advance(0.0, widest, vertices[best].normal_x, vertices[best].normal_y)


@helper
def advance_polygons(
    first: Row, second: Row, vertices: Rows, there: Relative, back: Relative, bends: tuple[Bend, Bend]
) -> Advance:
    """`there` is the second in the first's frame, and `back` the first in the second's."""
    _, gap, x, y = widest_side(first, second, vertices, there)
    _, other_gap, other_x, other_y = widest_side(second, first, vertices, back)
    if other_gap > gap:
        gap, (x, y) = other_gap, turned(there.pose, -other_x, -other_y)
    else:
        other_x, other_y = turned(back.pose, -x, -y)
    if gap <= TOUCH and not (
        stops(first, vertices, gap, x, y) and stops(second, vertices, gap, other_x, other_y)
    ):
        return Advance(NEVER, NEVER, x, y)
    floor = min(gap, 0.0) - SEAM
    seconds = advance_sides(first, second, vertices, there, bends[0], floor)
    return Advance(max(seconds, advance_sides(second, first, vertices, back, bends[1], floor)), gap, x, y)


@helper
def time_within(
    reach: float, right: float, up: float, speed_x: float, speed_y: float, speed: float, pull: float
) -> float:
    """For how long a point stays within reach of a centre. `speed` and `pull` are the most that it will have.

    It follows the square of their distance, which for a straight move is a quadratic.
    """
    gap = 0.5 * (reach - (right * right + up * up) / reach)
    return time_clear(gap, -(right * speed_x + up * speed_y) / reach, -pull - speed * speed / reach)


@helper
def advance_point_on_arc(
    arc: Row, vertices: Rows, other: Relative, bend: Bend, x: float, y: float, radius: float, within: bool
) -> Advance:
    """The arc's ends are pieces of their own."""
    right, up = x - vertices[arc.start].x, y - vertices[arc.start].y
    distance, turning = max(math.sqrt(right * right + up * up), TOUCH), turning_bound(bend, other, x, y)
    speed_x, speed_y = velocity_of(other, x, y)
    gap, normal_x, normal_y = distance - arc.radius - radius, right / distance, up / distance
    if not within:
        seconds = point_clear(other, bend, x, y, gap, normal_x, normal_y)
    else:
        gap, normal_x, normal_y = arc.radius - radius - distance, -normal_x, -normal_y
        speed = bend.speed + bend.spin * (abs(x - other.pose.x) + abs(y - other.pose.y))
        pull = abs(bend.pull_x) + abs(bend.pull_y) + turning
        seconds = time_within(max(arc.radius - radius, TOUCH), right, up, speed_x, speed_y, speed, pull)
    if spans(arc, vertices, right, up):
        if gap <= TOUCH and not arc_stops(arc, gap, within):
            return Advance(NEVER, NEVER, normal_x, normal_y)
        return Advance(seconds, gap, normal_x, normal_y)

    gaps, openings = past_ends(arc, vertices, right, up), past_ends(arc, vertices, speed_x, speed_y)
    easings = past_ends(arc, vertices, bend.pull_x, bend.pull_y)
    one = time_to_close(-gaps[0], -openings[0], -easings[0] - turning) if gaps[0] < 0 else 0.0
    another = time_to_close(-gaps[1], -openings[1], -easings[1] - turning) if gaps[1] < 0 else 0.0
    entry = min(one, another) if arc.wide else max(one, another)
    return Advance(max(entry, seconds if gap > TOUCH else 0.0), NEVER, normal_x, normal_y)


@helper
def advance_polygon_on_arc(
    arc: Row,
    polygon: Row,
    vertices: Rows,
    there: Relative,
    back: Relative,
    bends: tuple[Bend, Bend],
    held: int,
) -> Advance:
    """`held` has a bit for each feature that is known not to sink in."""
    centre = vertices[arc.start]
    x, y = placed(back.pose, centre.x, centre.y)
    _, gap, normal_x, normal_y = circle = advance_ball(polygon, vertices, back, bends[1], x, y, arc.radius)
    normal_x, normal_y = turned(there.pose, -normal_x, -normal_y)
    if is_outside(arc, polygon, vertices, there.pose, gap, normal_x, normal_y):
        if held >> CIRCLE or (gap <= TOUCH and not arc_stops(arc, gap, False)):
            return Advance(NEVER, NEVER, normal_x, normal_y)
        return Advance(circle.seconds, gap, normal_x, normal_y)
    if gap > TOUCH:
        return Advance(circle.seconds, NEVER, normal_x, normal_y)

    seconds, gap = NEVER, NEVER
    for number in range(polygon.count):
        vertex = vertices[polygon.start + number]
        if not (held >> min(number, CIRCLE)) & 1:
            x, y = placed(there.pose, vertex.x, vertex.y)
            within = is_within(arc, polygon, vertices, there.pose, vertex)
            step = advance_point_on_arc(arc, vertices, there, bends[0], x, y, 0.0, within)
            seconds = min(seconds, step.seconds)
            if step.gap < gap:
                _, gap, normal_x, normal_y = step
    return Advance(seconds, gap, normal_x, normal_y)
