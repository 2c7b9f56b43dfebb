"""The paths that bodies took: the ghost of an attempt, and the aiming guide."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.components.frame import Frame

Path = NDArray[np.float64]  # [points, 2], in metres

MOST_BODIES = 24
MOST_POINTS = 1200  # for each body; a longer run keeps every second one, and so on
_CORNERS_A_TICK = 16


class Tracks:
    """Follows some bodies frame by frame. An impact adds its own point, so a bounce keeps its sharp corner."""

    def __init__(self, first: Frame, bodies: Sequence[int] | None = None) -> None:
        shapes = first.shapes
        if bodies is None:
            bodies = np.flatnonzero((shapes["mass"] > 0) & (shapes["part"] >= 0))[:MOST_BODIES].tolist()
        self._points: dict[int, list[tuple[float, float]]] = {body: [] for body in bodies}
        self._following = list(bodies)
        self._stride = 1
        self.add(first)

    @property
    def following(self) -> bool:
        return bool(self._following)

    def add(self, frame: Frame, stop_at_impact: bool = False) -> None:
        for impact in frame.impacts[:_CORNERS_A_TICK]:
            for side in ("first", "second"):
                body = int(impact[side])
                if body in self._following:
                    self._add_point(body, *impact[f"{side}_centre"].tolist())
                    if stop_at_impact:
                        self._following.remove(body)
        if frame.tick % self._stride == 0:
            rows = frame.shapes[self._following][["x", "y", "present"]].tolist()
            for body, (x, y, present) in zip(self._following, rows, strict=True):
                if present:
                    self._add_point(body, x, y)
        if frame.tick == self._stride * MOST_POINTS // 2:
            self._stride *= 2

    def paths(self) -> dict[int, Path]:
        """By index in the frame's shapes, for each body that moved."""
        return {body: np.array(points) for body, points in self._points.items() if len(points) > 1}

    def _add_point(self, body: int, x: float, y: float) -> None:
        points = self._points[body]
        if not points or math.dist(points[-1], (x, y)) > 1e-4:
            points.append((x, y))
            if len(points) > MOST_POINTS:
                del points[1:-1:2]
