"""How far a point, or another piece, is from a piece. All is in the frame of that piece's body."""

import math
from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.rotation import Pose, placed, turned, unturned
from game.physics.rigid.tolerances import ARC_DEPTH, BOUNDARY, ONE_WAY_DEPTH, SEAM
from game.physics.tolerances import NEVER

_FACING = 0.05  # a one-way line's end stops what meets it at least this much from its solid side


class Nearest(NamedTuple):
    distance: float  # negative inside
    normal_x: float  # unit, out of the piece
    normal_y: float
    vertex: int  # the corner, or else the one that begins the side
    is_corner: bool


@helper
def is_ball(piece: Row) -> bool:
    return bool(piece.count == 1 and not piece.is_arc)


@helper
def comes_first(piece: Row, other: Row) -> bool:
    """A pair is always taken in one order: arcs, then polygons and segments, then balls."""
    return bool(piece.is_arc or not (other.is_arc or (is_ball(piece) and not is_ball(other))))


@helper
def next_vertex(piece: Row, vertex: int) -> int:
    return vertex + 1 if vertex + 1 < piece.start + piece.count else int(piece.start)


@helper
def along_side(side: Row, vertex: Row, x: float, y: float) -> float:
    """How far a point lies past a vertex, in the direction in which a side runs."""
    return float((y - vertex.y) * side.normal_x - (x - vertex.x) * side.normal_y)


@helper
def nearest_to(piece: Row, vertices: Rows, x: float, y: float) -> Nearest:
    """On a convex piece, before it is grown by its radius."""
    corner = piece.start
    if piece.count > 1 and not piece.cap:
        widest = -NEVER
        for number in range(piece.start, piece.start + piece.count):
            side = vertices[number]
            gap = (x - side.x) * side.normal_x + (y - side.y) * side.normal_y
            if gap > widest:
                widest, corner = gap, number
        side, after = vertices[corner], next_vertex(piece, corner)
        if along_side(side, vertices[after], x, y) > BOUNDARY and widest >= 0:
            corner = after
        elif along_side(side, side, x, y) >= -BOUNDARY or widest < 0:
            return Nearest(widest, side.normal_x, side.normal_y, corner, False)
    right, up = x - vertices[corner].x, y - vertices[corner].y
    distance = math.sqrt(right * right + up * up)
    if not distance:
        return Nearest(0.0, 1.0, 0.0, corner, True)  # any direction parts them
    return Nearest(distance, right / distance, up / distance, corner, True)


@helper
def gap_from_side(side: Row, other: Row, vertices: Rows, pose: Pose) -> float:
    """Along the side's normal, to the nearest vertex of another piece, whose body has this pose."""
    x, y = unturned(pose, side.normal_x, side.normal_y)
    least = NEVER
    for number in range(other.start, other.start + other.count):
        least = min(least, x * vertices[number].x + y * vertices[number].y)
    return float(least + (pose.x - side.x) * side.normal_x + (pose.y - side.y) * side.normal_y)


@helper
def past_ends(arc: Row, vertices: Rows, x: float, y: float) -> tuple[float, float]:
    """For a point this far from its centre: its distances from the lines to both ends, positive inwards."""
    start, end = vertices[arc.start + 1], vertices[arc.start + 2]
    return start.x * y - start.y * x, x * end.y - y * end.x


@helper
def spans(arc: Row, vertices: Rows, x: float, y: float) -> bool:
    """Whether the arc lies in this direction from its centre."""
    one, other = past_ends(arc, vertices, x, y)
    return (max(one, other) if arc.wide else min(one, other)) >= -BOUNDARY


@helper
def _cuts_in(arc: Row, vertices: Rows, x: float, y: float, way_x: float, way_y: float) -> bool:
    """Whether a straight move from outside the circle ends inside it, and enters through the arc."""
    end_x, end_y, squared = x + way_x, y + way_y, arc.radius * arc.radius
    if not x * x + y * y >= squared > end_x * end_x + end_y * end_y:
        return False
    length, along = way_x * way_x + way_y * way_y, x * way_x + y * way_y
    share = -(along + math.sqrt(max(along * along - length * (x * x + y * y - squared), 0.0))) / length
    return spans(arc, vertices, x + share * way_x, y + share * way_y)


@helper
def is_within(arc: Row, polygon: Row, vertices: Rows, pose: Pose, vertex: Row) -> bool:
    """Whether a polygon's vertex belongs inside the arc. One that pokes out belongs with its middle."""
    x, y = placed(pose, vertex.x, vertex.y)
    x, y = x - arc.inside_x, y - arc.inside_y
    squared, deepest = x * x + y * y, arc.radius + ARC_DEPTH
    if squared < arc.radius * arc.radius:
        return True
    inwards_x, inwards_y = turned(pose, polygon.inside_x - vertex.x, polygon.inside_y - vertex.y)
    grazes = squared < deepest * deepest and x * inwards_x + y * inwards_y < 0
    return bool(grazes or _cuts_in(arc, vertices, x, y, inwards_x, inwards_y))


@helper
def is_outside(arc: Row, polygon: Row, vertices: Rows, pose: Pose, gap: float, x: float, y: float) -> bool:
    """Whether a polygon faces the arc's outside, given its gap from the whole circle and the way across."""
    if not spans(arc, vertices, arc.radius * x, arc.radius * y):
        return False
    if gap > -min(ARC_DEPTH, max(polygon.core, SEAM)):
        return True
    right, up = placed(pose, polygon.inside_x, polygon.inside_y)
    right, up, nearest = right - arc.inside_x, up - arc.inside_y, max(arc.radius + gap, 0.0)
    return _cuts_in(arc, vertices, right, up, nearest * x - right, nearest * y - up)


@helper
def stops(piece: Row, vertices: Rows, gap: float, x: float, y: float) -> bool:
    """Whether a segment is solid to what has this gap from it, along this normal out of it."""
    right = vertices[piece.start]
    facing = -piece.side * (x * right.normal_x + y * right.normal_y)
    return bool(not piece.side or (gap > -ONE_WAY_DEPTH and facing > _FACING))


@helper
def arc_stops(arc: Row, gap: float, within: bool) -> bool:
    return bool(not arc.side or (gap > -ONE_WAY_DEPTH and within == (arc.side < 0)))


@helper
def may_reach(piece: Row, x: float, y: float, reach: float) -> bool:
    """Whether its bounds come so near to a point."""
    return bool(
        abs(x - piece.x) <= piece.half_width + reach and abs(y - piece.y) <= piece.half_height + reach
    )
