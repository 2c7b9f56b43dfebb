"""Snapping to what is on the table already: its ends, its centres and its surfaces. All is in metres."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.editor.transforms import snapped_point
from game.geometry.polygons import sides
from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import pieces_of
from game.level.geometry.shapes import TOLERANCE
from game.level.geometry.transforms import Vector
from game.level.model.level import World
from game.level.model.parts import Block, Part

_MOST_PARTS = 400
_SAMPLES = 24  # in each of the two passes that look for where a body rests
_CLEARANCE = 0.001  # so that rounding to the millimetre leaves it clear

_Bend = tuple[complex, float, float, float]  # a centre, a radius, and the start and the sweep in radians


class Magnets:
    """`reach` is how near the mouse must come. Ends come before surfaces, and surfaces before the grid."""

    def __init__(self, world: World, parts: Sequence[Part]) -> None:
        self._world, self._parts = world, [part for part in parts if not part.open][:_MOST_PARTS]
        self._ends = [end for part in self._parts for end in _ends(part)]
        self._centres = [complex(*part.centre) for part in self._parts if part.movable]
        self._bends = [bend for part in self._parts for bend in _bends(part)]
        self._sides = [side for part in self._parts for side in _sides(part)]

    def end_near(self, point: Vector, reach: float, *, joining: bool = False) -> Vector | None:
        """A joint is drawn to the centres of bodies most of all."""
        centre = _nearest(self._centres, point, 1.5 * reach) if joining else None
        return centre or _nearest(self._ends, point, reach)

    def point_near(self, point: Vector, reach: float, step: float, *, joining: bool = False) -> Vector | None:
        """On a surface, it is as near to the grid as it can be."""
        if found := self.end_near(point, reach, joining=joining):
            return found
        here, grid = complex(*point), complex(*snapped_point(point, step))
        feet = [(_on_side(side, here), _on_side(side, grid)) for side in self._sides]
        feet += [(_on_bend(bend, here), _on_bend(bend, grid)) for bend in self._bends]
        foot, landing = min(feet, key=lambda pair: abs(pair[0] - here), default=(complex(math.inf), 0j))
        return (landing.real, landing.imag) if abs(foot - here) <= 0.6 * reach else None

    def lift(self, body: Part, by: Vector, reach: float) -> Vector:
        """`by`, changed along the line of gravity so that the body rests on what is within reach below it."""
        if not (strength := math.hypot(*self._world.gravity)):
            return by
        up = -complex(*self._world.gravity) / strength
        width, height = self._world.size
        floor = [Block(at=(width / 2, -height / 2), size=(width, height))] * ("bottom" in self._world.walls)
        own, others = pieces_of([body]), pieces_of([*floor, *self._parts])
        low, high = -reach, 2 * reach
        for _ in range(2 if len(others.kind) else 0):
            heights = np.linspace(low, high, _SAMPLES)
            shifts = (complex(*by) + up * heights)[:, None, None]
            column = own.column()
            boxes = column.boxes._replace(x=column.boxes.x + shifts.real, y=column.boxes.y + shifts.imag)
            sunk = true_depth(column._replace(boxes=boxes), others).max(axis=(1, 2)) > TOLERANCE
            if not len(surfaces := np.flatnonzero(sunk[:-1] & ~sunk[1:])):
                return by
            low, high = heights[surfaces[0] : surfaces[0] + 2]
        shift = complex(*by) + up * (high + _CLEARANCE) if len(others.kind) else complex(*by)
        return shift.real, shift.imag


def _nearest(places: Sequence[complex], point: Vector, reach: float) -> Vector | None:
    here = complex(*point)
    place = min(places, key=lambda each: abs(each - here), default=None)
    return (place.real, place.imag) if place is not None and abs(place - here) <= reach else None


def _placed(part: Part, points: Sequence[Vector]) -> list[complex]:
    x, y, axis_x, axis_y, *_ = part.shape()
    return [complex(x, y) + complex(*point) * complex(axis_x, axis_y) for point in points]


def _sides(part: Part) -> Iterator[tuple[complex, complex]]:
    across, up = part.shape()[4:6]
    if figure := part.figure:
        edges = [*figure.segments, *(sides(figure.corners) if figure.corners else ())]
    else:
        corners = [(-across, up), (across, up), (across, -up), (-across, -up), (-across, up)]
        edges = list(pairwise(corners[: 5 if up else 2 if across else 0]))
    for edge in edges:
        start, end = _placed(part, edge)
        yield start, end


def _bends(part: Part) -> Iterator[_Bend]:
    for arc in part.figure.arcs if part.figure else ():
        centre, *ends = _placed(part, [arc.centre, *arc.ends])
        start, end = (cmath.phase(each - centre) for each in ends[:: 1 if arc.anticlockwise else -1])
        yield centre, arc.radius, start, (end - start) % math.tau or math.tau
    if (radius := part.shape()[6]) and not part.movable:
        yield complex(*part.centre), radius, 0.0, math.tau


def _ends(part: Part) -> list[complex]:
    """Corners too."""
    arcs = [end for arc in part.figure.arcs for end in arc.ends] if part.figure else []
    return [*(end for side in _sides(part) for end in side), *_placed(part, arcs)]


def _on_side(side: tuple[complex, complex], point: complex) -> complex:
    start, end = side
    return start + (end - start) * min(max(((point - start) / (end - start or 1)).real, 0), 1)


def _on_bend(bend: _Bend, point: complex) -> complex:
    centre, radius, start, sweep = bend
    middle = start + sweep / 2
    angle = (cmath.phase(point - centre) - middle + math.pi) % math.tau - math.pi
    return centre + cmath.rect(radius, middle + min(max(angle, -sweep / 2), sweep / 2))
