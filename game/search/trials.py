"""The record of every plan tried, so that none is run twice."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.records import Rows
from game.search.halting import Haltable, HaltedError
from game.search.space import Point, Space

Runner = Callable[[NDArray[np.float64]], Iterator[Rows]]
"""Plays rows of dial values, and gives what `Batch.run` would, in order and a small chunk at a time."""


class Result(NamedTuple):
    legal: bool = False
    stars: int = 0  # 0 unless it won
    progress: float = 0.0
    ticks: int = 0

    @property
    def merit(self) -> tuple[int, float]:
        return self.stars, self.progress


_UNTRIED = Result()


class Trials(Haltable):
    """Runs plans until the deadline, or until `keep_going`, which is asked between chunks, says no.

    After that nothing more is run, and a plan that was never tried reads as one that did not win. So whatever
    is built on this winds up at once, with the best that is known.
    """

    def __init__(self, space: Space, runner: Runner, keep_going: Callable[[], bool] = lambda: True) -> None:
        super().__init__(keep_going)
        self.space = space
        self.results: dict[Point, Result] = {}
        self.attempts = 0  # the legal plans among them
        self.best_stars = 0
        self._runner = runner

    def __getitem__(self, point: Point) -> Result:
        return self.results.get(point, _UNTRIED)

    def run(self, points: Iterable[Point]) -> bool:
        """Tries those that are new. Says whether it got through them all."""
        new = [point for point in dict.fromkeys(points) if point not in self.results]
        done = 0
        with contextlib.suppress(HaltedError):
            for chunk in self._runner(self.space.rows(new)) if new and not self.halted else ():
                stars = np.where(chunk["won"], chunk["stars"], 0)
                columns = (chunk["legal"], stars, chunk["progress"], chunk["ticks"])
                results = map(Result, *(column.tolist() for column in columns))
                self.results.update(zip(new[done : done + len(chunk)], results, strict=True))
                self.attempts += int(chunk["legal"].sum())
                self.best_stars = max(self.best_stars, int(stars.max()))
                done += len(chunk)
                if self.halted:
                    break
        return done == len(new)
