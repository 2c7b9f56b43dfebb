"""The marks that the player has made on a table. Points are complex numbers, in metres."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.ui.gfx.batch import Array

_MOST_UNDONE = 200


class Mark(NamedTuple):
    """A pencil's stroke, or a ruler's legs end to end."""

    points: tuple[complex, ...]
    measures: bool = False

    def distance(self, point: complex) -> float:
        return float(np.abs(nearest_on(np.array(list(pairwise(self.points))), point) - point).min())


class Sketch:
    def __init__(self) -> None:
        self._history: list[tuple[Mark, ...]] = [()]
        self._now = 0

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self._history[self._now]

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    def add(self, mark: Mark, instead_of: Mark | None = None) -> None:
        self._change([*(each for each in self.marks if each is not instead_of), mark])

    def remove(self, mark: Mark) -> None:
        self._change([each for each in self.marks if each is not mark])

    def wipe(self, *, measures: bool) -> None:
        """All the ruler's marks, or all the pencil's."""
        self._change([each for each in self.marks if each.measures != measures])

    def undo(self) -> None:
        self._now -= self.can_undo

    def redo(self) -> None:
        self._now += self._now < len(self._history) - 1

    def _change(self, marks: list[Mark]) -> None:
        if tuple(marks) != self.marks:
            self._history = [*self._history[: self._now + 1][-_MOST_UNDONE:], tuple(marks)]
            self._now = len(self._history) - 1


def nearest_on(sides: Array, point: complex) -> Array:
    """The nearest point of each side. `sides` is [n, 2]."""
    starts, spans = sides[:, 0], sides[:, 1] - sides[:, 0]
    shares = ((point - starts) * spans.conj()).real / np.maximum(np.abs(spans) ** 2, 1e-18)
    points: Array = starts + spans * np.clip(shares, 0, 1)
    return points


def bearing(way: complex) -> float:
    """In degrees anticlockwise from +x, from 0 up to 360, as an aim's angle is."""
    return round(math.degrees(cmath.phase(way)), 1) % 360


def angle_between(before: complex, corner: complex, after: complex) -> float:
    """In degrees from the leg to `before` round to the leg to `after`, the short way; anticlockwise is +."""
    return math.degrees(cmath.phase((after - corner) * (before - corner).conjugate()))
