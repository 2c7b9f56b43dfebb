"""Every body's shape as convex pieces and arcs, in tables that all copies of a world share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np

from game.geometry.polygons import sides
from game.geometry.tracks import CircularArc
from game.geometry.vectors import along, bounds, cross, dot
from game.jit.records import Rows, record

Point = tuple[float, float]

_CAP = 1e-5  # m: the length of the segment that stands for the end of an arc
_SAME_PLACE = 1e-9  # m

VERTEX = record(x=float, y=float, normal_x=float, normal_y=float)  # the normal is of the side that it begins

# A ball has one vertex, a segment two, and an arc three: its centre, then the unit vectors to its ends.
PIECE = record(
    start=int,  # its first vertex
    count=int,
    radius=float,  # of a ball or an arc
    x=float,  # the middle of its bounds, in its body's frame
    y=float,
    half_width=float,
    half_height=float,
    bound=float,  # m from that middle to its furthest point
    inside_x=float,  # a point well inside it
    inside_y=float,
    core=float,  # m from that to its nearest side
    is_arc=bool,
    wide=bool,  # an arc of more than half a turn
    cap=bool,  # a segment that ends an arc at its first vertex
    side=int,  # 0 if it is solid all round; else 1 if from its left or outside, and -1 from its inside
)

FIGURE = record(
    first_piece=int,
    piece_count=int,
    outlined=bool,  # else it has one piece, which follows its `Collider`
    arm=float,  # m from its centre to its furthest corner
    core=float,  # that of its thinnest piece
    first_link=int,
    link_count=int,
)


class Shapes(NamedTuple):
    figures: Annotated[Rows, FIGURE, 1]  # one for each body
    pieces: Annotated[Rows, PIECE, 1]
    vertices: Annotated[Rows, VERTEX, 1]
    links: Annotated[Rows, np.dtype(np.int64), 1]  # the rows of each body's joints


class Arc(NamedTuple):
    """`start` and `end` are unit vectors from its centre. If they are equal it is a full circle."""

    centre: Point
    radius: float
    start: Point
    end: Point
    anticlockwise: bool = True

    def point(self, towards: Point) -> Point:
        return along(self.centre, towards, self.radius)

    @property
    def ends(self) -> tuple[Point, Point]:
        """In anticlockwise order."""
        return (self.start, self.end) if self.anticlockwise else (self.end, self.start)

    @property
    def is_wide(self) -> bool:
        turn, (start, end) = cross(*self.ends), self.ends
        return turn < 0 or (turn == 0 and dot(start, end) > 0)

    def extremes(self) -> list[Point]:
        """Points with the same upright bounds."""
        return list(CircularArc(*self).extremes)


@dataclass(frozen=True)
class Pieces:
    """A shape in its body's frame."""

    convex: tuple[tuple[Point, ...], ...]  # each wound anticlockwise
    segments: tuple[tuple[Point, Point], ...]
    arcs: tuple[Arc, ...]
    one_way: bool

    @cached_property
    def points(self) -> list[Point]:
        """Enough to bound it."""
        groups = (*self.convex, *self.segments, *(arc.extremes() for arc in self.arcs))
        return [point for group in groups for point in group]

    @cached_property
    def gyration(self) -> float:
        """The moment of inertia of its area about the origin, over its mass, in m²."""
        area = moment = 0.0
        for (x, y), (u, v) in (side for corners in self.convex for side in sides(corners)):
            area += x * v - y * u
            moment += (x * v - y * u) * (x * x + y * y + x * u + y * v + u * u + v * v)
        return moment / (6 * area) if area else 0.0

    @cached_property
    def tables(self) -> tuple[Rows, Rows]:
        """Its pieces, and their vertices."""
        made = [_convex_piece(corners, 0, False) for corners in self.convex]
        made += [_convex_piece(ends, self.one_way, False) for ends in self.segments]
        made += [_arc_piece(arc, self.one_way) for arc in self.arcs]
        made += self._caps()
        pieces = np.array([piece for piece, _ in made], PIECE)
        pieces["start"] = np.cumsum([0, *(len(vertices) for _, vertices in made[:-1])])
        return pieces, np.array([vertex for _, vertices in made for vertex in vertices], VERTEX)

    def _caps(self) -> Iterator["_Piece"]:
        """One for each end of an arc that nothing else covers. It has a direction, so a seam is no bump."""
        covered = [end for ends in self.segments for end in ends]
        for arc in (arc for arc in self.arcs if arc.start != arc.end):
            for (x, y), inwards in zip(arc.ends, (1, -1), strict=True):
                end = arc.point((x, y))
                if all(max(abs(end[0] - u), abs(end[1] - v)) > _SAME_PLACE for u, v in covered):
                    covered.append(end)
                    inner = end[0] - inwards * _CAP * y, end[1] + inwards * _CAP * x
                    side = self.one_way * (inwards if arc.anticlockwise else -inwards)
                    yield _convex_piece((end, inner), side, True)


def make_shapes(body_count: int, outlines: Mapping[int, Pieces], joints: Rows) -> Shapes:
    """The first pieces are one for each body, with room for a `Collider`. `outlines` are by row."""
    figures, own = np.zeros(body_count, FIGURE), np.zeros(body_count, PIECE)
    figures["first_piece"], figures["piece_count"] = np.arange(body_count), 1
    own["start"] = 4 * np.arange(body_count)
    pieces, vertices = [own], [np.zeros(4 * body_count, VERTEX)]
    piece_count, vertex_count = body_count, 4 * body_count
    for row, outline in outlines.items():
        more, corners = outline.tables[0].copy(), outline.tables[1]
        more["start"] += vertex_count
        arm = math.sqrt(max(x * x + y * y for x, y in outline.points))
        figures[row] = piece_count, len(more), True, arm, more["core"].min(), 0, 0
        pieces.append(more)
        vertices.append(corners)
        piece_count, vertex_count = piece_count + len(more), vertex_count + len(corners)

    ends = np.stack([joints["first"], joints["second"]], axis=1).ravel()
    order = np.argsort(ends, kind="stable")[np.count_nonzero(ends < 0) :]
    figures["link_count"] = np.bincount(ends[order], minlength=body_count)
    figures["first_link"] = np.cumsum(figures["link_count"]) - figures["link_count"]
    return Shapes(
        figures, np.concatenate(pieces, dtype=PIECE), np.concatenate(vertices, dtype=VERTEX), order // 2
    )


_Piece = tuple[tuple[float, ...], list[tuple[float, ...]]]  # a row of PIECE, and its rows of VERTEX


def _convex_piece(corners: Sequence[Point], side: int, cap: bool) -> _Piece:
    x, y = (math.fsum(each) / len(corners) for each in zip(*corners, strict=True))
    vertices: list[tuple[float, ...]] = []
    core = math.inf
    for (from_x, from_y), (to_x, to_y) in sides(corners):
        right, up = to_x - from_x, to_y - from_y
        length = math.sqrt(right * right + up * up)
        vertices.append((from_x, from_y, up / length, -right / length))
        core = min(core, abs((from_x - x) * up - (from_y - y) * right) / length)
    return (0, len(corners), 0.0, *_bounds(corners), x, y, core, False, False, cap, side), vertices


def _arc_piece(arc: Arc, one_way: bool) -> _Piece:
    side = one_way * (-1 if arc.anticlockwise else 1)
    piece = 0, 1, arc.radius, *_bounds(arc.extremes()), *arc.centre, 0.0, True, arc.is_wide, False, side
    return piece, [(*point, 0.0, 0.0) for point in (arc.centre, *arc.ends)]


def _bounds(points: Sequence[Point]) -> tuple[float, ...]:
    (left, bottom), (right, top) = bounds(points)
    wide, tall = (right - left) / 2, (top - bottom) / 2
    return (left + right) / 2, (bottom + top) / 2, wide, tall, math.sqrt(wide * wide + tall * tall)
