"""Sharing the plans of one level among child processes."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from game.desktop import MOST_CHILDREN
from game.level.model.level import Level
from game.processes import Child, with_news
from game.simulation.warmup import kernels_for, warm_up

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_PATIENCE = 0.1  # s between calls of `on_tick`, while children work


class Pool(Generic[Task, Answer]):
    """It does tasks with `here` until `share` is called and a child is ready, and again if they all die.

    Each child does them with `make_player(level)`. `on_tick` is called often while it waits, and may raise.
    """

    def __init__(
        self,
        level: Level,
        jobs: int,
        here: Callable[[Task], Answer],
        make_player: Callable[[Level], Callable[[Task], Answer]],
        on_tick: Callable[[], object],
    ) -> None:
        self._level, self._here, self._make_player, self._on_tick = level, here, make_player, on_tick
        self._unstarted = min(jobs, MOST_CHILDREN) if jobs > 1 else 0
        self._starting: list[Child] = []
        self._idle: list[Child] = []
        self._busy: dict[Child, tuple[int, Task] | None] = {}  # None: on a task that nobody wants any more

    @property
    def size(self) -> int:
        """How many children are ready for tasks."""
        return len(self._idle) + len(self._busy)

    def share(self) -> None:
        """Start the children, if that has not been done."""
        count, self._unstarted = self._unstarted, 0
        with contextlib.suppress(OSError):  # the system has no more processes to give: work with fewer
            self._starting.extend(Child(partial(_serve, self._make_player)) for _ in range(count))

    def close(self) -> None:
        for child in (*self._starting, *self._idle, *self._busy):
            child.close()

    def map(self, tasks: Iterable[Task]) -> Iterator[tuple[Answer, float]]:
        """Each answer in order, with its processor time in s. A task is drawn only when it can start."""
        self._busy = dict.fromkeys(self._busy)
        fresh, dropped = enumerate(tasks), deque[tuple[int, Task]]()
        finished: dict[int, tuple[Answer, float]] = {}

        def draw() -> tuple[int, Task] | None:
            return dropped.popleft() if dropped else next(fresh, None)

        for due in itertools.count():
            while due not in finished:
                while self._idle and (job := draw()):
                    self._busy[child := self._idle.pop()] = job
                    with contextlib.suppress(OSError):  # a dead child is found when its answer is due
                        child.connection.send(job[1])
                if not any(self._busy.values()):
                    if not (job := draw()):
                        return
                    finished[job[0]] = _timed(self._here, job[1])
                self._collect(finished, dropped)
                if due not in finished:
                    self._on_tick()
            yield finished.pop(due)

    def _collect(self, finished: dict[int, tuple[Answer, float]], dropped: deque[tuple[int, Task]]) -> None:
        """Takes in what the children have said. Waits a little for one, if an answer is wanted."""
        for child in with_news([*self._starting, *self._busy], _PATIENCE * any(self._busy.values())):
            job = self._busy.pop(child, None)
            if child in self._starting:
                self._starting.remove(child)
            try:
                if (answer := child.receive()) is None:  # it asks for the level
                    child.connection.send(self._level)
                    self._starting.append(child)
                    continue
            except (EOFError, OSError):  # it was killed: the others, or this process, take over
                child.close()
                dropped.extendleft([job] if job else [])
                continue
            self._idle.append(child)
            if job:
                finished[job[0]] = answer


def _timed(play: Callable[[Task], Answer], task: Task) -> tuple[Answer, float]:
    began = time.thread_time()
    return play(task), time.thread_time() - began


def _serve(make_player: Callable[[Level], Callable[[Task], Answer]], connection: Connection) -> None:
    connection.send(None)
    warm_up(kernels_for(level := connection.recv()))
    play = make_player(level)
    connection.send("ready")
    while True:
        connection.send(_timed(play, connection.recv()))
