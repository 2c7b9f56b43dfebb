"""The points at which two pieces touch, or nearly do, as constraints."""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.advancement import CIRCLE
from game.physics.rigid.constraints import new_constraint
from game.physics.rigid.distance import (
    along_side,
    arc_stops,
    gap_from_side,
    is_ball,
    is_outside,
    is_within,
    nearest_to,
    next_vertex,
    spans,
    stops,
)
from game.physics.rigid.motion import Relative, velocity_of
from game.physics.rigid.rotation import placed, turned, unturned
from game.physics.rigid.scratch import APART, CONTACT, FACE, WITHIN
from game.physics.rigid.tolerances import CREEP, SEAM, TOUCHING
from game.physics.tolerances import NEVER

_BIAS = 1e-9  # m by which one side must beat an earlier one, so that rounding does not choose


class Pair(NamedTuple):
    """Two pieces, each of which is seen from the other's body."""

    first: int  # rows of bodies
    second: int
    first_piece: int
    second_piece: int
    there: Relative  # the second, in the first's frame
    back: Relative


@helper
def reverse(pair: Pair) -> Pair:
    return Pair(pair.second, pair.first, pair.second_piece, pair.first_piece, pair.back, pair.there)


@helper
def add_manifold(
    island: Row, rows: Rows, pieces: Rows, vertices: Rows, pair: Pair, margin: float, dt: float
) -> None:
    """If they are within the margin. The pair is in the order of `comes_first`."""
    one, other = pieces[pair.first_piece], pieces[pair.second_piece]
    if not one.is_arc:
        if is_ball(other):
            _add_ball(island, rows, vertices, pair, one, other, margin)
        else:
            _add_polygons(island, rows, pieces, vertices, pair, margin, dt)
    elif is_ball(other):
        right, up = pair.there.pose.x - one.inside_x, pair.there.pose.y - one.inside_y
        within = math.sqrt(right * right + up * up) < one.radius
        if not within or other.radius < one.radius:
            _add_point_on_arc(island, rows, vertices, pair, one, other, 0, within, margin)
    elif not other.is_arc:
        _add_polygon_on_arc(island, rows, vertices, pair, one, other, margin)


@helper
def _add(island: Row, rows: Rows, pair: Pair, geometry: int, vertex: Row, x: float, y: float) -> Row:
    """Between a vertex of the first, or the side that it begins, and a point of the second."""
    row = new_constraint(island, rows, CONTACT, geometry, pair.first, pair.second)
    row.first_piece, row.second_piece = pair.first_piece, pair.second_piece
    row.first_x, row.first_y, row.axis_x, row.axis_y = vertex.x, vertex.y, vertex.normal_x, vertex.normal_y
    row.second_x, row.second_y = x, y
    return row


@helper
def _add_ball(
    island: Row, rows: Rows, vertices: Rows, pair: Pair, piece: Row, ball: Row, margin: float
) -> None:
    """The ball may be an arc's whole circle."""
    x, y = placed(pair.there.pose, ball.inside_x, ball.inside_y)
    distance, normal_x, normal_y, vertex, is_corner = nearest_to(piece, vertices, x, y)
    gap = distance - piece.radius - ball.radius
    if gap < margin and stops(piece, vertices, gap, normal_x, normal_y):
        row = _add(
            island, rows, pair, APART if is_corner else FACE, vertices[vertex], ball.inside_x, ball.inside_y
        )
        row.first_radius, row.second_radius = piece.radius, ball.radius
        row.feature = CIRCLE if ball.is_arc else vertex - piece.start


@helper
def _add_point_on_arc(
    island: Row,
    rows: Rows,
    vertices: Rows,
    pair: Pair,
    arc: Row,
    other: Row,
    number: int,
    within: bool,
    margin: float,
) -> None:
    vertex = vertices[other.start + number]
    x, y = placed(pair.there.pose, vertex.x, vertex.y)
    right, up = x - arc.inside_x, y - arc.inside_y
    beyond = math.sqrt(right * right + up * up) - arc.radius
    gap = (-beyond if within else beyond) - other.radius
    if gap < margin and spans(arc, vertices, right, up) and arc_stops(arc, gap, within):
        row = _add(island, rows, pair, WITHIN if within else APART, vertices[arc.start], vertex.x, vertex.y)
        row.first_radius, row.second_radius, row.feature = arc.radius, other.radius, number


@helper
def _add_polygon_on_arc(
    island: Row, rows: Rows, vertices: Rows, pair: Pair, arc: Row, polygon: Row, margin: float
) -> None:
    """From outside it meets the arc as it would a ball. From inside, only its vertices can."""
    x, y = placed(pair.back.pose, arc.inside_x, arc.inside_y)
    distance, x, y, _, _ = nearest_to(polygon, vertices, x, y)
    x, y = turned(pair.there.pose, -x, -y)
    if is_outside(arc, polygon, vertices, pair.there.pose, distance - arc.radius, x, y):
        if arc_stops(arc, distance - arc.radius, False):
            _add_ball(island, rows, vertices, reverse(pair), polygon, arc, margin)
        return
    for number in range(polygon.count):
        within = is_within(arc, polygon, vertices, pair.there.pose, vertices[polygon.start + number])
        _add_point_on_arc(island, rows, vertices, pair, arc, polygon, number, within, margin)


@helper
def _best_side(
    piece: Row, corners: Row, vertices: Rows, other: Relative, margin: float, dt: float
) -> tuple[float, int, float]:
    """Its rank, its vertex and its gap. The gap is NEVER if any side's is wider than the margin.

    Of the sides that part the two, the best is the one that will part them longest. Else it is the widest.
    """
    best, side_number, best_gap = -NEVER, piece.start, 0.0
    for number in range(piece.start, piece.start + piece.count):
        side = vertices[number]
        rank = gap = gap_from_side(side, corners, vertices, other.pose)
        if gap > margin:
            return NEVER, number, NEVER
        if gap > -SEAM:
            later = NEVER
            for place in range(corners.start, corners.start + corners.count):
                x, y = placed(other.pose, vertices[place].x, vertices[place].y)
                speed_x, speed_y = velocity_of(other, x, y)
                x, y = x + speed_x * dt - side.x, y + speed_y * dt - side.y
                later = min(later, x * side.normal_x + y * side.normal_y - min(gap, 0.0))
            rank = 1e3 + max(later, -1e3)
        if rank > best + _BIAS:
            best, side_number, best_gap = rank, number, gap
    return best, side_number, best_gap


@helper
def _add_polygons(
    island: Row, rows: Rows, pieces: Rows, vertices: Rows, pair: Pair, margin: float, dt: float
) -> None:
    """The separating axis test finds a side, and the other's facing side is clipped to it: two points."""
    one, other = pieces[pair.first_piece], pieces[pair.second_piece]
    rank, number, gap = _best_side(one, other, vertices, pair.there, margin, dt)
    if gap == NEVER:
        return
    other_rank, other_number, other_gap = _best_side(other, one, vertices, pair.back, margin, dt)
    if other_rank > rank + _BIAS:
        pair, one, other, number, gap = reverse(pair), other, one, other_number, other_gap
    side, pose = vertices[number], pair.there.pose
    x, y = unturned(pose, side.normal_x, side.normal_y)
    if gap == NEVER or not (
        stops(one, vertices, gap, side.normal_x, side.normal_y) and stops(other, vertices, gap, -x, -y)
    ):
        return
    facing, least = other.start, NEVER
    for place in range(other.start, other.start + other.count):
        cosine = x * vertices[place].normal_x + y * vertices[place].normal_y
        if cosine < least:
            facing, least = place, cosine

    # The facing side runs the other way: from `high` down to `low`, along the first.
    high, low = vertices[facing], vertices[next_vertex(other, facing)]
    end = vertices[next_vertex(one, number)]
    high_x, high_y = placed(pose, high.x, high.y)
    low_x, low_y = placed(pose, low.x, low.y)
    top, bottom = along_side(side, side, high_x, high_y), along_side(side, side, low_x, low_y)
    length = along_side(side, side, end.x, end.y)
    if top < -SEAM or bottom > length + SEAM:
        return
    if top < SEAM or bottom > length - SEAM:  # tip to tip, which is only a seam unless they close
        vertex, x, y = (high, high_x, high_y) if top < SEAM else (low, low_x, low_y)
        speed_x, speed_y = velocity_of(pair.there, x, y)
        row = _add(island, rows, pair, FACE, side, vertex.x, vertex.y)
        row.dormant = speed_x * side.normal_x + speed_y * side.normal_y > -0.5 * CREEP
        return
    span = top - bottom
    shares = (max(-bottom, 0.0) / span, 1 - max(top - length, 0.0) / span) if span > TOUCHING else (0.0, 1.0)
    for share in shares:
        _add(
            island, rows, pair, FACE, side, low.x + share * (high.x - low.x), low.y + share * (high.y - low.y)
        )
