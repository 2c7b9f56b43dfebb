"""Playing many plans of one level with the game's own simulation, on one core or several."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.jit.records import Rows
from game.level.model.level import Level
from game.search.pool import Pool
from game.simulation.batch import Batch

# Times here are the processor's, so that a busy machine does not shrink the chunks until they waste it.
_CHUNK_SECONDS = 0.1  # about the longest that a cancellation waits
_SLOWEST_CHUNK = 1.0  # s: only past this is a chunk cut to fewer plans than a batch steps together
_LARGEST_CHUNK = 2048  # plans
_WORTH_SHARING = 2.0  # s of work, done and in sight; a child takes about one to start


class Workers:
    """Its `run` is a `Runner`. It works in this process until there is enough to do for `jobs` children.

    `on_tick` is called at each tick that is played here, and often while children work. It may raise.
    """

    def __init__(self, level: Level, jobs: int = 1, on_tick: Callable[[], object] = lambda: None) -> None:
        level = replace(level, solution=None)
        self._batch = Batch(level, on_tick)
        self.pool = Pool(level, jobs, self._batch.run, lambda level: Batch(level).run, on_tick)
        self._chunk = self._batch.at_once
        self._seconds = 0.0
        self._played = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()
        self._batch.close()

    def run(self, rows: NDArray[np.float64]) -> Iterator[Rows]:
        for results, seconds in self.pool.map(self._chunks(rows)):
            self._seconds += seconds
            self._played += len(results)
            self._fit_chunk(len(results), seconds)
            yield results

    def _chunks(self, rows: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
        start = 0
        while left := len(rows) - start:
            if (
                self._seconds >= _CHUNK_SECONDS
                and self._seconds * (1 + left / self._played) >= _WORTH_SHARING
            ):
                self.pool.share()
            fair_share = -(-len(rows) // max(self.pool.size, 1))
            count = min(self._chunk, fair_share, left)
            yield rows[start : start + count]
            start += count

    def _fit_chunk(self, count: int, seconds: float) -> None:
        fitting = _CHUNK_SECONDS if self._chunk >= self._batch.at_once else _SLOWEST_CHUNK / 3
        slowest = 3 * _CHUNK_SECONDS if self._chunk > self._batch.at_once else _SLOWEST_CHUNK
        if seconds > slowest and count > self._chunk // 2:
            self._chunk = max(1, self._chunk // 2)
        elif seconds < fitting and count == self._chunk:
            self._chunk = min(_LARGEST_CHUNK, 2 * self._chunk)
