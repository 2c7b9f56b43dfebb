"""What a body is touching. A frame reports impacts only, so this measures the gaps between its shapes.

Points and vectors are complex numbers.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components.frame import Frame
from game.physics.rigid.shapes import Pieces

Points = NDArray[np.complex128]

_MOST_NEIGHBOURS = 6


class Contact(NamedTuple):
    other: int  # an index in the frame's shapes
    point: complex
    normal: complex  # unit, towards the body


class Surfaces:
    """Everything in a frame that a body could roll or slide along: all but the loose balls."""

    def __init__(self, frame: Frame, tolerance: float) -> None:
        """A gap of less than `tolerance`, in m, is a touch."""
        self._frame, self._tolerance, shapes = frame, tolerance, frame.shapes
        self._rows = np.flatnonzero(shapes["present"] & ((shapes["half_width"] > 0) | (shapes["mass"] == 0)))

        def column(name: str) -> NDArray[np.float64]:
            return shapes[name][self._rows].astype(float)

        self._centres, self._axes = column("x") + 1j * column("y"), column("axis_x") + 1j * column("axis_y")
        self._axes[self._axes == 0] = 1
        self._halves, self._radii = column("half_width") + 1j * column("half_height"), column("radius")

    def touched_by(self, row: int) -> Contact | None:
        """Where its rim, or one of its corners, lies on a surface. Of several, the nearest."""
        shape = self._frame.shapes[row]
        centre, radius = complex(shape["x"], shape["y"]), float(shape["radius"])
        half, axis = (
            complex(shape["half_width"], shape["half_height"]),
            shape["axis_x"] + 1j * shape["axis_y"],
        )
        outline = self._frame.outlines.get(row)
        corners = _edges(outline)[0] if outline and outline.convex else _corners(half)
        local = (centre - self._centres) / self._axes
        gaps = np.abs(local - _clamped(local, self._halves)) - self._radii  # to each one's bounding box
        near = np.flatnonzero((gaps < radius + abs(half) + self._tolerance) & (self._rows != row))
        probes = centre + np.append(corners * complex(axis or 1), 0)  # the centre is last
        for index in near[np.argsort(gaps[near])[:_MOST_NEIGHBOURS]].tolist():
            other, origin, turn = int(self._rows[index]), self._centres[index], self._axes[index]
            points, pieces = (probes - origin) / turn, self._frame.outlines.get(other)
            nearest = _nearest(points, pieces) if pieces else _on_box(points, self._halves[index])
            misses = np.abs(np.abs(points - nearest)[:-1] - radius - (0 if pieces else self._radii[index]))
            if misses.min() < self._tolerance:
                away = complex((points[-1] - nearest[-1]) * turn)  # a corner itself gives no direction
                normal = away / (abs(away) or 1)
                return Contact(other, complex(probes[misses.argmin()]) - normal * radius, normal)
        return None


def _corners(half: complex) -> Points:
    return np.array([half, -half.conjugate(), -half, half.conjugate()] if half else [0j])


def _clamped(points: Points, half: Points) -> Points:
    return np.clip(points.real, -half.real, half.real) + 1j * np.clip(points.imag, -half.imag, half.imag)


def _on_box(points: Points, half: complex) -> Points:
    """The nearest point of its rim, from inside too."""
    corners = _corners(half)
    return _closest(points, _on_segments(points, corners, np.roll(corners, 1)))


def _on_segments(points: Points, starts: Points, ends: Points) -> Points:
    """[point, segment]: the point of the one that is nearest to the other."""
    spans = ends - starts
    shares = ((points[:, None] - starts) * spans.conj()).real / np.maximum(np.abs(spans) ** 2, 1e-18)
    nearest: Points = starts + spans * np.clip(shares, 0, 1)
    return nearest


def _closest(points: Points, choices: Points) -> Points:
    closest: Points = choices[np.arange(len(points)), np.abs(choices - points[:, None]).argmin(axis=1)]
    return closest


def _nearest(points: Points, pieces: Pieces) -> Points:
    starts, ends, (centres, radii, firsts, lasts) = _edges(pieces)
    choices = _on_segments(points, starts, ends)
    if len(centres):
        sweeps = 2 * np.pi - np.angle(firsts / lasts) % (2 * np.pi) * (firsts != lasts)
        turns = np.angle((points[:, None] - centres) / firsts) % (2 * np.pi)
        bearings = np.where(turns <= sweeps, firsts * np.exp(1j * turns), firsts)
        choices = np.hstack([choices, centres + radii * bearings])
    return _closest(points, choices)


@functools.lru_cache(maxsize=256)
def _edges(pieces: Pieces) -> tuple[Points, Points, Points]:
    """The starts and the ends of its straight sides, and its arcs' centres, radii and anticlockwise ends."""
    sides = [side for ring in pieces.convex for side in zip(ring, ring[1:] + ring[:1], strict=True)]
    ends = np.array([*sides, *pieces.segments], float).reshape(-1, 2, 2).view(complex)[..., 0]
    arcs = [(complex(*arc.centre), arc.radius, *(complex(*end) for end in arc.ends)) for arc in pieces.arcs]
    return ends[:, 0], ends[:, 1], np.array(arcs, complex).reshape(-1, 4).T
