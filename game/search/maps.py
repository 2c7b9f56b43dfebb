"""The solution map: how plans fare over two dials, with the others held still."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.level.model.level import Plan
from game.level.model.moves import Dial
from game.search.space import UNTOUCHED, Point, Space, changed, undone
from game.search.trials import Trials
from game.text.plans import dial_name

ILLEGAL = -1

_FIRST_CELLS, _MOST_CELLS = 200, 20_000
_MOST_ALONG = 1000  # cells on one axis: about as many as there are pixels for


@dataclass(frozen=True)
class SolutionMap:
    dials: tuple[Dial, ...]  # across, then up; only one for a level with one free value
    values: tuple[NDArray[np.float64], ...]  # for each of those, the notches that were tried, rising
    held: Plan  # the rest of the plan
    stars: NDArray[np.int8]  # [up, across]: 0 for a loss, or ILLEGAL
    progress: NDArray[np.float32]  # [up, across]: how near each came to winning, from 0 to 1

    def plan_at(self, across: int, up: int = 0) -> Plan:
        cell = zip(self.dials, self.values, (across, up), strict=False)
        return {**self.held, **{dial.key: float(values[index]) for dial, values, index in cell}}


def axes_named(space: Space, names: Sequence[str]) -> tuple[int, ...]:
    """Finds dials by names such as "cue.angle", or just "angle" if only one body has that dial."""
    axes: list[int] = []
    for name in names:
        found = [index for index, dial in enumerate(space.dials) if name in (dial_name(dial), dial.name)]
        if len(found) != 1:
            offered = ", ".join(map(dial_name, space.dials)) or "none"
            fault = "could be more than one dial" if found else "is not a dial of this level"
            raise ValueError(f'"{name}" {fault}; it has {offered}')
        axes += found
    if not 1 <= len(set(axes)) == len(axes) <= 2:
        raise ValueError("a map needs one dial, or two different ones")
    return tuple(axes)


def telling_axes(space: Space, held: Point) -> tuple[int, ...]:
    """The first two free dials of the richest move that the plan makes, filled up from the next richest."""

    def richness(move: tuple[int, ...]) -> tuple[bool, int]:
        return held[move[0]] != UNTOUCHED, math.prod(space.counts[dial] for dial in move)

    dials = [dial for move in sorted(space.moves, key=richness, reverse=True) for dial in move]
    return tuple([dial for dial in dials if space.counts[dial] > 1][:2] or dials[:1])


def ever_finer_maps(trials: Trials, held: Point, axes: tuple[int, ...]) -> Iterator[SolutionMap]:
    """A coarse map, then others with twice the cells each, until it is fine or the trials are halted."""
    space = trials.space
    needed = [dial for group in space.groups if set(group) & set(axes) for dial in group]
    held = changed(held, {dial: space.counts[dial] // 2 for dial in needed if held[dial] == UNTOUCHED})
    for strides in _strides([space.counts[axis] for axis in axes]):
        # Every lattice passes through the held plan, and so holds all the coarser ones.
        notches = [
            range(held[a] % step, space.counts[a], step) for a, step in zip(axes, strides, strict=True)
        ]
        across, up = notches[0], notches[1] if len(axes) > 1 else [0]
        points = [changed(held, dict(zip(axes, (x, y), strict=False))) for y in up for x in across]
        if not trials.run(points):
            return
        results = [trials[point] for point in points]
        stars = np.array([result.stars if result.legal else ILLEGAL for result in results], np.int8)
        progress = np.array([result.progress for result in results], np.float32)
        dials = tuple(space.dials[axis] for axis in axes)
        values = tuple(dial.notches[list(tried)] for dial, tried in zip(dials, notches, strict=True))
        rest = space.plan(undone(held, axes))
        yield SolutionMap(dials, values, rest, stars.reshape(len(up), -1), progress.reshape(len(up), -1))


def _strides(counts: list[int]) -> list[tuple[int, ...]]:
    """How many notches a cell spans on each axis, for each map from the coarsest to the finest."""
    strides, passes = [1] * len(counts), []
    while True:
        cells = [math.ceil(count / stride) for count, stride in zip(counts, strides, strict=True)]
        if math.prod(cells) <= _MOST_CELLS and max(cells) <= _MOST_ALONG:
            passes.append(tuple(strides))
        if math.prod(cells) <= _FIRST_CELLS:
            return passes[::-1]
        strides[cells.index(max(cells))] *= 2
