"""All the plans of a level, as points on a grid of notches."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from game.level.model.layout import answers_to, lay_out, rigid_cause
from game.level.model.level import Level, Plan
from game.level.model.moves import Dial
from game.level.plans.dials import dials_of, row_to_plan

Point = tuple[int, ...]
"""A plan as the index of each dial's notch."""

UNTOUCHED = -1

_MOST_TO_SHUFFLE = 2_000_000  # in a larger space plans are drawn independently, and hardly ever repeat
_DRAWN_AT_ONCE = 512


class Space:
    def __init__(self, level: Level) -> None:
        self.dials = dials_of(level)
        self.most_stars = 1 + len(level.stars)
        self.is_costly = rigid_cause(level) is not None  # to play
        self.counts = tuple(len(dial.notches) for dial in self.dials)
        self.untouched: Point = (UNTOUCHED,) * len(self.dials)
        # The rest name dials by their index.
        self.moves = [
            tuple(index for index, dial in enumerate(self.dials) if dial.move is move) for move in level.moves
        ]
        # The dials on which a slip of the hand lands on a neighbouring notch.
        self.stepped = [i for i, dial in enumerate(self.dials) if dial.step and self.counts[i] > 1]
        # A group's dials are set all together or not at all.
        self.groups: list[tuple[int, ...]] = []
        for move, dials in zip(level.moves, self.moves, strict=True):
            self.groups += [(dial,) for dial in dials] if move.independent else [dials]
        # The groups that do something, when left untouched, that none of their notches does.
        self.optional = [
            group for group in self.groups if not _starts_on_a_notch(level, self.dials[group[0]])
        ]

    def size(self, *, partial: bool = False) -> int:
        """How many plans set every move; with `partial`, also those that leave some untouched."""
        return math.prod(self._choices(group, partial) for group in self.groups)

    def shuffled(self, seed: int, *, partial: bool = False) -> Iterator[Point]:
        """Uniformly random plans. If it ends, it has given each of `size()` plans once."""
        chance = np.random.RandomState(seed)  # unlike a Generator, it gives the same numbers in every numpy
        choices = [self._choices(group, partial) for group in self.groups]
        if not choices:
            yield ()
        elif (size := self.size(partial=partial)) <= _MOST_TO_SHUFFLE:
            order = chance.permutation(size)
            for start in range(0, size, _DRAWN_AT_ONCE):
                yield from self._points(np.unravel_index(order[start : start + _DRAWN_AT_ONCE], choices))
        else:
            while True:
                yield from self._points([chance.randint(0, n, _DRAWN_AT_ONCE, np.int64) for n in choices])

    def shifted(self, point: Point, dial: int, notches: int) -> Point | None:
        """The plan with one dial turned on by some notches, or None if that is past its end."""
        notch = point[dial] + notches
        if self.dials[dial].wraps:
            notch %= self.counts[dial]
        return changed(point, {dial: notch}) if 0 <= notch < self.counts[dial] else None

    def neighbours(self, point: Point) -> dict[int, list[Point]]:
        """For each stepped dial that the plan sets, the plans one notch to either side."""
        return {
            dial: [beside for side in (-1, 1) if (beside := self.shifted(point, dial, side))]
            for dial in self.stepped
            if point[dial] != UNTOUCHED
        }

    def undoings(self, point: Point) -> dict[tuple[int, ...], Point]:
        """For each move that the plan makes, the plan without it."""
        return {move: without for move in self.moves if (without := undone(point, move)) != point}

    def apart(self, start: NDArray[np.int64], end: NDArray[np.int64]) -> NDArray[np.int64]:
        """Signed notches from points to points, the short way round a circle."""
        counts, wraps = np.array(self.counts), [dial.wraps for dial in self.dials]
        return np.where(wraps, (end - start + counts // 2) % counts - counts // 2, end - start)

    def rows(self, points: Sequence[Point]) -> NDArray[np.float64]:
        """The values of each plan, as a `Batch` takes them."""
        notches = np.array(points, dtype=np.int64).reshape(len(points), len(self.dials))
        rows = np.empty(notches.shape)
        for index, dial in enumerate(self.dials):
            rows[:, index] = dial.notches[notches[:, index]]
        rows[notches == UNTOUCHED] = np.nan
        return rows

    def plan(self, point: Point) -> Plan:
        return row_to_plan(self.dials, self.rows([point])[0])

    def point(self, plan: Plan) -> Point:
        return tuple(dial.nearest(plan[dial.key]) if dial.key in plan else UNTOUCHED for dial in self.dials)

    def _choices(self, group: tuple[int, ...], partial: bool) -> int:
        return math.prod(self.counts[dial] for dial in group) + (partial and group in self.optional)

    def _points(self, choices: Sequence[NDArray[np.int64]]) -> Iterator[Point]:
        """Unpacks a column of choices for each group. The choice after the last notches is "untouched"."""
        columns: list[list[int]] = []
        for group, chosen in zip(self.groups, choices, strict=True):
            shape = [self.counts[dial] for dial in group]
            left_out = chosen == math.prod(shape)
            notches = np.unravel_index(np.where(left_out, 0, chosen), shape)
            columns += [np.where(left_out, UNTOUCHED, column).tolist() for column in notches]
        return zip(*columns, strict=True)


def changed(point: Point, notches: Mapping[int, int]) -> Point:
    result = list(point)
    for dial, notch in notches.items():
        result[dial] = notch
    return tuple(result)


def undone(point: Point, dials: Sequence[int]) -> Point:
    return changed(point, dict.fromkeys(dials, UNTOUCHED))


def take(points: Iterator[Point], count: int) -> list[Point]:
    return list(itertools.islice(points, count))


def _starts_on_a_notch(level: Level, dial: Dial) -> bool:
    return dial.move.starts_on_a_notch(dial, (p for p in lay_out(level) if answers_to(p, dial.move.body)))
