"""How deeply pieces overlap by their true forms, for whole arrays of pairs at once.

Points are arrays whose last axis is x and y.
"""

import numpy as np

from game.level.geometry.pieces import Kind, Pieces
from game.level.geometry.shapes import TOLERANCE, Floats, Shapes, depth

_BOX_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TINY = 1e-30  # in place of a zero divisor


def true_depth(first: Pieces, second: Pieces) -> Floats:
    """As `depth`, for two arrays that broadcast. Pairs whose boxes do not overlap keep the boxes' depth."""
    depths = depth(first.boxes, second.boxes)
    doubtful = np.nonzero((depths > TOLERANCE) & ((first.kind != Kind.BOX) | (second.kind != Kind.BOX)))
    if len(doubtful[0]):
        depths[doubtful] = _depth(*(_spread(each, depths.shape).pick(doubtful) for each in (first, second)))
    return depths


def _spread(pieces: Pieces, size: tuple[int, ...]) -> Pieces:
    boxes = Shapes(*(np.broadcast_to(column, size) for column in pieces.boxes))
    kind, owner = np.broadcast_to(pieces.kind, size), np.broadcast_to(pieces.owner, size)
    return Pieces(boxes, kind, np.broadcast_to(pieces.detail, (*size, 4, 2)), owner)


def _depth(first: Pieces, second: Pieces) -> Floats:
    one, other = _points(first), _points(second)
    bent, other_bent = first.kind == Kind.BEND, second.kind == Kind.BEND
    gaps = np.empty(len(one))
    for which, gap, pair in (
        (~bent & ~other_bent, _convex_gap, (one, other)),
        (bent & ~other_bent, _bend_gap, (one, other)),
        (~bent & other_bent, _bend_gap, (other, one)),
        (bent & other_bent, _crossing_gap, (one, other)),
    ):
        if which.any():
            gaps[which] = gap(pair[0][which], pair[1][which])
    depths: Floats = first.boxes.radius + second.boxes.radius - gaps
    return depths


def _points(pieces: Pieces) -> Floats:
    """`[piece, 4, 2]` on the table: its detail, or the corners of its box."""
    box = pieces.boxes.pick(np.s_[:, None])
    corners = _BOX_CORNERS * np.stack([box.half_width, box.half_height], axis=-1)
    own = np.where((pieces.kind == Kind.BOX)[:, None, None], corners, pieces.detail)
    x, y = own[..., 0], own[..., 1]
    return np.stack(
        [box.x + x * box.axis_x - y * box.axis_y, box.y + x * box.axis_y + y * box.axis_x], axis=-1
    )


def _convex_gap(one: Floats, other: Floats) -> Floats:
    gap = np.maximum(_face_gap(one, other), _face_gap(other, one))
    # Convex pieces that are apart are nearest at a corner of one of them.
    return np.where(gap > 0, np.minimum(_corner_distance(one, other), _corner_distance(other, one)), gap)


def _face_gap(corners: Floats, points: Floats) -> Floats:
    """The furthest that all the points lie beyond one side."""
    sides = _sides(corners)
    beyond = _cross(points[:, None] - corners[:, :, None], _unit(sides)[:, :, None]).min(axis=2)
    gap: Floats = np.where(_length(sides) > 0, beyond, -np.inf).max(axis=1)
    return gap


def _corner_distance(corners: Floats, points: Floats) -> Floats:
    least: Floats = _from_origin(corners[:, :, None] - points[:, None], _sides(corners)[:, :, None])
    return np.asarray(least.min(axis=(1, 2)))


def _bend_gap(bend: Floats, corners: Floats) -> Floats:
    """Only what lies in the wedge between a bend's ends can cross it, by reaching both inside and outside."""
    start, end, corners = bend[:, 1] - bend[:, 0], bend[:, 2] - bend[:, 0], corners - bend[:, :1]
    radius, sides = _length(start), _sides(corners)
    # How far each corner is into the wedge from each of its edges; and each side's span within it, of 0 to 1.
    insides = _cross(_unit(start)[:, None], corners), _cross(corners, _unit(end)[:, None])
    enter, leave = np.zeros(sides.shape[:2]), np.ones(sides.shape[:2])
    for here in insides:
        there = np.roll(here, -1, axis=1)
        crossing = here / np.where(here == there, _TINY, here - there)
        enter = np.maximum(enter, np.where(here >= 0, 0, np.where(there >= 0, crossing, 2)))
        leave = np.minimum(leave, np.where((there < 0) & (here >= 0), crossing, 1))
    first, last = corners + sides * enter[..., None], corners + sides * leave[..., None]
    nearest = np.where(enter <= leave, _from_origin(first, last - first), np.inf).min(axis=1)
    furthest = np.where(enter <= leave, np.maximum(_length(first), _length(last)), -np.inf).max(axis=1)
    holds_centre = (_cross(corners, sides) >= 0).all(axis=1) & (_cross(sides[:, 0], sides[:, 1]) > 0)
    nearest[holds_centre] = 0
    inside = np.minimum(*(each.max(axis=1) for each in insides))
    gap = np.maximum(np.maximum(nearest - radius, radius - furthest), -inside)
    to_ends = np.minimum(*(_from_origin(corners - tip[:, None], sides).min(axis=1) for tip in (start, end)))
    return np.asarray(np.minimum(gap, to_ends))


def _crossing_gap(one: Floats, other: Floats) -> Floats:
    """Below 0 if two bends cross, by the distance from there to the nearest of their ends."""
    between = other[:, 0] - one[:, 0]
    apart, way = np.maximum(_length(between), _TINY), _unit(between)
    radius, other_radius = (_length(bend[:, 1] - bend[:, 0]) for bend in (one, other))
    ahead = np.clip((apart + (radius**2 - other_radius**2) / apart) / 2, -radius, radius)
    aside = np.sqrt(radius**2 - ahead**2)
    overlap = np.minimum(radius + other_radius - apart, apart - np.abs(radius - other_radius))
    gap = np.full(len(one), np.inf)
    for sign in (1, -1):
        point = one[:, 0] + way * ahead[:, None] + way[:, ::-1] * (sign, -sign) * aside[:, None]
        margins = [
            sense * _cross(_unit(bend[:, end] - bend[:, 0]), point - bend[:, 0])
            for bend in (one, other)
            for end, sense in ((1, 1), (2, -1))
        ]
        gap = np.minimum(gap, -np.min([overlap, *margins], axis=0))
    return gap


def _from_origin(start: Floats, side: Floats) -> Floats:
    """The distance to a segment."""
    share = -(start * side).sum(axis=-1) / np.maximum((side * side).sum(axis=-1), _TINY)
    return _length(start + side * np.clip(share, 0, 1)[..., None])


def _sides(corners: Floats) -> Floats:
    return np.roll(corners, -1, axis=1) - corners


def _cross(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _length(vectors: Floats) -> Floats:
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


def _unit(vectors: Floats) -> Floats:
    lengths: Floats = np.maximum(_length(vectors), _TINY)
    return vectors / lengths[..., None]
