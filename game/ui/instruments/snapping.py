"""What a ruler's end is drawn to: centres, ends and corners, surfaces, and the angle of a mirror."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.ui.instruments.sketch import Mark, nearest_on
from game.ui.scene.scene import Scene

_TO_A_POINT, _TO_A_LINE = 11.0, 6.0  # canvas units
_MOST_PARTS = 300
_ON = 1e-6  # m
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])


class Snap(NamedTuple):
    point: complex  # m
    to: str = ""  # in words; empty if it is free
    radius: float = 0.0  # m, of a ball that would touch a surface from there


class Magnets:
    """Those of one frame. A ball's centre turns back one radius short of a surface, so that is one too."""

    def __init__(self, scene: Scene, marks: tuple[Mark, ...], origin: complex | None) -> None:
        """The ball is the one at `origin`, where the ruler starts, or else the one that the player aims."""
        self._pixel = 1 / scene.viewport.scale
        shapes, level = scene.shapes, scene.roles.level
        rows = np.flatnonzero(scene.shown)
        centres = shapes["x"] + 1j * shapes["y"]
        self.points = dict.fromkeys(centres[rows].tolist(), "centre")
        self.points |= {complex(*zone.at): "centre" for zone in level.single_zones}
        width, height = level.world.size
        corners = [0j, complex(width, 0), complex(width, height), complex(0, height)]
        walls = dict(zip(("bottom", "right", "top", "left"), pairwise([*corners, 0j]), strict=True))
        sides = [walls[wall][::-1] for wall in level.world.walls]  # each has the open air on its right
        ends = [end for side in sides for end in side]
        is_round = shapes["half_width"] + shapes["half_height"] == 0
        for row in rows[~is_round[rows]][:_MOST_PARTS].tolist():
            tips, edges = _edges_of(scene, row)
            ends += tips
            sides += edges
        ends += [end for mark in marks for end in (mark.points if mark.measures else _tips(mark))]
        self.points = self.points | {end: "end" for end in ends if end not in self.points}
        self._points = np.array(list(self.points), complex)

        balls = [row for row in scene.moving.tolist() if is_round[row]]
        ball = min(
            balls,
            key=lambda row: (centres[row] != origin, shapes["part"][row] not in scene.roles.aimed),
            default=None,
        )
        radius = 0.0 if ball is None else float(shapes["radius"][ball])
        surfaces = np.array([side for side in sides if side[0] != side[1]], complex).reshape(-1, 2)
        ways = np.diff(surfaces) / np.abs(np.diff(surfaces))
        self._sides = np.concatenate([surfaces - 1j * radius * ways, surfaces])
        self._radii = np.repeat([radius, 0.0], len(surfaces))

    def snap(self, point: complex, legs: tuple[complex, ...] = ()) -> Snap:
        """`legs` are the points of the mark so far."""
        if len(self._points):
            nearest = complex(self._points[np.abs(self._points - point).argmin()])
            if abs(nearest - point) < _TO_A_POINT * self._pixel:
                return Snap(nearest, self.points[nearest])
        snap = Snap(point)
        if way := self.rebound(legs):
            along = ((point - legs[-1]) * way.conjugate()).real
            if along > 0 and abs(legs[-1] + along * way - point) < _TO_A_LINE * self._pixel:
                snap = Snap(legs[-1] + along * way, "equal angles")
        if not len(self._sides):
            return snap
        feet = nearest_on(self._sides, snap.point)
        side = int(np.abs(feet - snap.point).argmin())
        if abs(feet[side] - snap.point) >= _TO_A_LINE * self._pixel:
            return snap
        radius = float(self._radii[side])
        if snap.to and way:  # on to where the mirrored leg crosses that surface
            across = complex(np.diff(self._sides[side])[0]).conjugate()
            if abs(slant := (way * across).imag) > 0.1 * abs(across):
                return Snap(
                    snap.point + way * ((feet[side] - snap.point) * across).imag / slant, snap.to, radius
                )
        return snap if snap.to else Snap(complex(feet[side]), "ball touches" if radius else "surface", radius)

    def rebound(self, legs: tuple[complex, ...]) -> complex | None:
        """The unit direction in which a mirror would send the last leg on, if that ends on a surface."""
        if len(legs) < 2 or not len(self._sides):
            return None
        gaps = np.abs(nearest_on(self._sides, legs[-1]) - legs[-1])
        if gaps.min() > _ON:
            return None
        surface, way = complex(np.diff(self._sides[gaps.argmin()])[0]), legs[-1] - legs[-2]
        return (surface / abs(surface)) ** 2 * way.conjugate() / abs(way)


def _tips(mark: Mark) -> tuple[complex, complex]:
    return mark.points[0], mark.points[-1]


def _edges_of(scene: Scene, row: int) -> tuple[list[complex], list[tuple[complex, complex]]]:
    """A part's ends or corners, and its sides anticlockwise: in metres."""
    shape = scene.shapes[row]
    centre, axis = complex(shape["x"], shape["y"]), complex(shape["axis_x"], shape["axis_y"])
    if not scene.outlined[row]:
        halves = _CORNERS.real * float(shape["half_width"]) + 1j * _CORNERS.imag * float(shape["half_height"])
        corners = (centre + halves * axis).tolist()
        return corners, list(pairwise([*corners, corners[0]]))
    spot, table = scene.spot(row), scene.viewport.table
    rim = spot.rim(-spot.girth if spot.is_thin else 0) - complex(table.left, table.bottom)
    sides = [(start, end) for start, end in (rim / scene.viewport.scale).tolist()]
    figure = scene.roles.parts[shape["part"]].figure if shape["part"] >= 0 else None
    tips = [*figure.corners, *(end for piece in figure.track for end in piece.ends)] if figure else []
    return [centre + complex(*tip) * axis for tip in tips], sides
