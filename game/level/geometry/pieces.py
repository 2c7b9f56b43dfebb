"""Things of any form as arrays of simple pieces, each inside a box that `shapes` can search quickly.

A disc or a box is one piece, and so is each segment of a track. A solid figure is cut into convex
quadrilaterals, and an arc into bends of at most a right angle.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

import numpy as np

from game.geometry.figures import Figure
from game.geometry.polygons import sides
from game.geometry.tracks import CircularArc
from game.geometry.vectors import Points, Vector, along, bounds, cross, direction, distance, dot, turned_to
from game.level.geometry.shapes import Floats, Indices, Shape, Shapes, shapes_of

_NO_DETAIL = (0.0,) * 8


class Kind(IntEnum):
    BOX = 0  # it is its box, with the box's rounding
    QUAD = 1  # its detail is four anticlockwise corners; a triangle repeats one
    BEND = 2  # its detail is its centre, its two ends anticlockwise, and its middle


class Pieces(NamedTuple):
    boxes: Shapes
    kind: Indices
    detail: Floats  # [..., 4, 2]: points in the frame of the box
    owner: Indices  # which thing it is a piece of; rising

    def pick(self, which: Any) -> "Pieces":
        return Pieces(self.boxes.pick(which), self.kind[which], self.detail[which], self.owner[which])

    def column(self) -> "Pieces":
        """So that it broadcasts against others, into `[own, other]`."""
        return self.pick(np.s_[:, None])


class Figured(Protocol):
    @property
    def figure(self) -> Figure | None: ...

    def shape(self) -> Shape: ...


def pieces_of(things: Sequence[Figured], shapes: Shapes | None = None) -> Pieces:
    """As they stand on the table; or with each in the place of its row of `shapes`."""
    shapes = shapes_of(things) if shapes is None else shapes
    figures = [thing.figure for thing in things]
    rows = {id(each): each for each in figures if each}  # the members of a row share one
    tables = {key: np.array(list(_rows(figure))).reshape(-1, 16) for key, figure in rows.items()}
    owner = np.repeat(np.arange(len(things)), [len(tables[id(each)]) if each else 1 for each in figures])
    table = np.zeros((len(owner), 16))
    table[:, :7] = np.array(shapes.pick(owner)).T
    if tables:
        cut = np.array([bool(each) for each in figures])[owner]
        table[cut] = np.concatenate([tables[id(each)] for each in figures if each])
        table[cut, :7] = np.array(placed(Shapes(*table[cut, :7].T), shapes.pick(owner[cut]))).T
    return Pieces(Shapes(*table[:, :7].T), table[:, 7].astype(np.intp), table[:, 8:].reshape(-1, 4, 2), owner)


def placed(own: Shapes, frame: Shapes) -> Shapes:
    """Shapes that are given about the centre and along the axis of another, as they stand on the table."""
    return Shapes(
        *np.broadcast_arrays(
            frame.x + own.x * frame.axis_x - own.y * frame.axis_y,
            frame.y + own.x * frame.axis_y + own.y * frame.axis_x,
            own.axis_x * frame.axis_x - own.axis_y * frame.axis_y,
            own.axis_x * frame.axis_y + own.axis_y * frame.axis_x,
            own.half_width,
            own.half_height,
            own.radius,
        )
    )


def tight_shapes(things: Sequence[Figured], shapes: Shapes) -> Shapes:
    """Their shapes, but with the least box round each figure, which may be off its centre."""
    shapes = Shapes(*np.array(shapes))
    for row, thing in enumerate(things):
        if thing.figure:
            (left, bottom), (right, top) = thing.figure.bounds
            axis = shapes.axis_x[row], shapes.axis_y[row]
            x, y = turned_to(axis, ((left + right) / 2, (bottom + top) / 2))
            shapes.x[row] += x
            shapes.y[row] += y
            shapes.half_width[row], shapes.half_height[row] = (right - left) / 2, (top - bottom) / 2
    return shapes


def _rows(figure: Figure) -> Iterator[tuple[float, ...]]:
    """For each piece: its box, its kind and its detail."""
    for piece in figure.convex:
        for at in range(1, len(piece) - 1, 2):
            quad = piece[0], piece[at], piece[at + 1], piece[min(at + 2, len(piece) - 1)]
            yield _boxed(
                Kind.QUAD, quad, quad, direction(*max(sides(quad), key=lambda side: distance(*side)))
            )
    for start, end in figure.segments:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        yield *middle, *direction(start, end), distance(start, end) / 2, 0.0, 0.0, Kind.BOX, *_NO_DETAIL
    for arc in figure.arcs:
        for bend in _bends(
            arc if arc.anticlockwise else CircularArc(arc.centre, arc.radius, arc.end, arc.start)
        ):
            points = *bend.ends, along(bend.centre, _halfway(bend), bend.radius)
            yield _boxed(Kind.BEND, (bend.centre, *points), points, direction(*bend.ends))


def _boxed(kind: Kind, detail: Points, held: Points, axis: Vector) -> tuple[float, ...]:
    back = axis[0], -axis[1]
    (left, bottom), (right, top) = bounds(turned_to(back, point) for point in held)
    x, y = (left + right) / 2, (bottom + top) / 2
    own = [
        value for across, up in (turned_to(back, point) for point in detail) for value in (across - x, up - y)
    ]
    return *turned_to(axis, (x, y)), *axis, (right - left) / 2, (top - bottom) / 2, 0.0, kind, *own


def _bends(arc: CircularArc) -> list[CircularArc]:
    if cross(arc.start, arc.end) > 0 and dot(arc.start, arc.end) >= -1e-9:
        return [arc]
    middle = _halfway(arc)
    return [*_bends(arc._replace(end=middle)), *_bends(arc._replace(start=middle))]


def _halfway(arc: CircularArc) -> Vector:
    """The bearing of the middle of an anticlockwise arc."""
    if arc.start == arc.end:
        return -arc.start[0], -arc.start[1]
    x, y = direction(arc.start, arc.end)
    return y, -x
