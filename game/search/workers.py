"""Playing many plans of one level with the game's own simulation, on one core or several."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.jit.records import Rows
from game.level.model.layout import rigid_cause
from game.level.model.level import Level
from game.processes import Child
from game.simulation.batch import Batch
from game.simulation.warmup import kernels_for, warm_up

# Times here are the processor's, so that a busy machine does not shrink the chunks until they waste it.
_CHUNK_SECONDS = 0.1  # about the longest that a cancellation waits
_SLOWEST_CHUNK = 1.0  # s: only past this is a chunk cut to fewer plans than a batch steps together
_LARGEST_CHUNK = 2048  # plans
_WORTH_SHARING = 2.0  # s of work, done and in sight; a child takes about one to start

_Span = tuple[int, int]  # the start and the end of a chunk of rows


class Workers:
    """Its `run` is a `Runner`. It works in this process until there is enough to do for `jobs` children.

    `on_tick` is called at each tick that is played here, and often while children work. It may raise.
    """

    def __init__(self, level: Level, jobs: int = 1, on_tick: Callable[[], object] = lambda: None) -> None:
        self._level = replace(level, solution=None)
        self._batch, self._on_tick = Batch(self._level, on_tick), on_tick
        self._unstarted = jobs if jobs > 1 else 0
        self._chunk = self._batch.at_once
        self._seconds = 0.0  # spent playing here
        self._played = 0
        self._idle: list[Child] = []
        self._starting: list[Child] = []
        self._busy: dict[Child, _Span | None] = {}  # None: on a chunk that nobody wants any more

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in (*self._idle, *self._starting, *self._busy):
            child.close()
        self._batch.close()

    def run(self, rows: NDArray[np.float64]) -> Iterator[Rows]:
        self._busy = dict.fromkeys(self._busy)
        waiting: deque[_Span] = deque([(0, len(rows))])
        finished: dict[int, Rows] = {}
        given = 0
        while given < len(rows):
            self._start_children(len(rows) - given)
            self._hand_out(rows, waiting)
            if not self._busy:
                start, end = _cut(waiting, self._chunk)
                finished[start] = self._play_here(rows[start:end])
            self._collect(finished, waiting)
            if given not in finished:
                self._on_tick()
            while given in finished:
                results = finished.pop(given)
                given += len(results)
                yield results

    def _play_here(self, rows: NDArray[np.float64]) -> Rows:
        results, seconds = _timed(self._batch, rows)
        self._seconds += seconds
        self._played += len(rows)
        self._fit_chunk(len(rows), seconds)
        return results

    def _fit_chunk(self, count: int, seconds: float) -> None:
        fitting = _CHUNK_SECONDS if self._chunk >= self._batch.at_once else _SLOWEST_CHUNK / 3
        slowest = 3 * _CHUNK_SECONDS if self._chunk > self._batch.at_once else _SLOWEST_CHUNK
        if seconds > slowest and count > self._chunk // 2:
            self._chunk = max(1, self._chunk // 2)
        elif seconds < fitting and count == self._chunk:
            self._chunk = min(_LARGEST_CHUNK, 2 * self._chunk)

    def _start_children(self, plans_left: int) -> None:
        if self._seconds < _CHUNK_SECONDS or self._seconds * (1 + plans_left / self._played) < _WORTH_SHARING:
            return
        count, self._unstarted = self._unstarted, 0
        serve = partial(_serve, rigid=rigid_cause(self._level) is not None)
        with contextlib.suppress(OSError):  # the system has no more processes to give: work with fewer
            self._starting.extend(Child(serve) for _ in range(count))

    def _hand_out(self, rows: NDArray[np.float64], waiting: deque[_Span]) -> None:
        while self._idle and waiting:
            fair_share = -(-len(rows) // (len(self._idle) + len(self._busy)))
            child = self._idle.pop()
            start, end = self._busy[child] = _cut(waiting, min(self._chunk, fair_share))
            with contextlib.suppress(OSError):  # a dead child is found when its answer is due
                child.connection.send(rows[start:end])

    def _collect(self, finished: dict[int, Rows], waiting: deque[_Span]) -> None:
        """Takes in what the children have said. Waits a little for one, if any is busy."""
        children = {child.connection: child for child in (*self._starting, *self._busy)}
        ready = wait(list(children), _CHUNK_SECONDS if self._busy else 0) if children else []
        for child in (child for connection, child in children.items() if connection in ready):
            span = self._busy.pop(child, None)
            starting = child in self._starting
            if starting:
                self._starting.remove(child)
            try:
                answer = child.connection.recv()
                if starting:
                    child.connection.send(self._level)
            except (EOFError, OSError):  # it was killed: the others, or this process, take over
                child.close()
                waiting.extendleft([span] if span else [])
                continue
            self._idle.append(child)
            if span:
                finished[span[0]], seconds = answer
                self._fit_chunk(span[1] - span[0], seconds)


def _cut(waiting: deque[_Span], most: int) -> _Span:
    start, end = waiting.popleft()
    if start + most < end:
        waiting.appendleft((start + most, end))
    return start, min(start + most, end)


def _timed(batch: Batch, rows: NDArray[np.float64]) -> tuple[Rows, float]:
    began = time.thread_time()
    return batch.run(rows), time.thread_time() - began


def _serve(connection: Connection, *, rigid: bool) -> None:
    warm_up(kernels_for(rigid=rigid))
    connection.send("ready")
    with Batch(connection.recv()) as batch:
        while True:
            connection.send(_timed(batch, connection.recv()))
