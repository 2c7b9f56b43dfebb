"""Playing machines on several cores."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Self

from game.level.model.level import Level, Plan
from game.processes import Child
from game.simulation.attempts import Attempt, attempt
from game.simulation.warmup import kernels_for, warm_up

_WORTH_SHARING = 1.0  # s of work done here, which is about what a child takes to start
_PATIENCE = 0.1  # s


class Crew:
    """Its `run` is a hasty `Runner`. It works in this process until `jobs` children are worth having.

    `on_tick` is called often while it works or waits, and may raise.
    """

    def __init__(self, level: Level, jobs: int, on_tick: Callable[[], object] = lambda: None) -> None:
        self._level, self._on_tick = level, on_tick
        self._unstarted = jobs if jobs > 1 else 0
        self._seconds = 0.0
        self._idle: list[Child] = []
        self._starting: list[Child] = []
        self._busy: dict[Child, int | None] = {}  # the index of its plan; None if nobody wants it any more

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in (*self._idle, *self._starting, *self._busy):
            child.close()

    def run(self, plans: Sequence[Plan]) -> Iterator[Attempt]:
        self._busy = dict.fromkeys(self._busy)
        waiting, finished = deque(range(len(plans))), dict[int, Attempt]()
        for due in range(len(plans)):
            while due not in finished:
                while self._idle and waiting:
                    child = self._idle.pop()
                    index = self._busy[child] = waiting.popleft()
                    with contextlib.suppress(OSError):  # a dead child is found when its answer is due
                        child.connection.send(plans[index])
                if not self._busy:
                    index = waiting.popleft()
                    finished[index] = self._play_here(plans[index])
                self._collect(finished, waiting)
                if due not in finished:
                    self._on_tick()
            yield finished.pop(due)

    def _play_here(self, plan: Plan) -> Attempt:
        began, result = time.thread_time(), attempt(self._level, plan, self._on_tick, hasty=True)
        self._seconds += time.thread_time() - began
        if self._seconds > _WORTH_SHARING:
            count, self._unstarted = self._unstarted, 0
            with contextlib.suppress(OSError):  # the system has no more processes to give: work with fewer
                self._starting.extend(Child(_serve) for _ in range(count))
        return result

    def _collect(self, finished: dict[int, Attempt], waiting: deque[int]) -> None:
        """Takes in what the children have said. Waits a little for one, if any is busy."""
        children = {child.connection: child for child in (*self._starting, *self._busy)}
        ready = wait(list(children), _PATIENCE if self._busy else 0) if children else []
        for child in (child for connection, child in children.items() if connection in ready):
            index = self._busy.pop(child, None)
            if child in self._starting:
                self._starting.remove(child)
            try:
                if (answer := child.connection.recv()) is None:  # it asks for the level
                    child.connection.send(self._level)
                    self._starting.append(child)
                    continue
            except (EOFError, OSError):  # it was killed: the others, or this process, take over
                child.close()
                waiting.extendleft([] if index is None else [index])
                continue
            self._idle.append(child)
            if index is not None:
                finished[index] = answer


def _serve(connection: Connection) -> None:
    connection.send(None)
    warm_up(kernels_for(level := connection.recv()))
    connection.send("ready")
    while True:
        connection.send(attempt(level, connection.recv(), hasty=True))
