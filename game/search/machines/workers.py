"""Playing machines on several cores."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self

from game.level.model.level import Level, Plan
from game.search.pool import Pool
from game.simulation.attempts import Attempt, attempt

_WORTH_SHARING = 1.0  # s of work done here, which is about what a child takes to start


class MachineWorkers:
    """Its `run` is a hasty `Runner`. It works in this process until `jobs` children are worth having.

    `on_tick` is called often while it works or waits, and may raise.
    """

    def __init__(self, level: Level, jobs: int, on_tick: Callable[[], object] = lambda: None) -> None:
        self.pool = Pool(level, jobs, _player(level, on_tick), _player, on_tick)
        self._seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()

    def run(self, plans: Sequence[Plan]) -> Iterator[Attempt]:
        for result, seconds in self.pool.map(plans):
            self._seconds += seconds
            if self._seconds > _WORTH_SHARING:
                self.pool.share()
            yield result


def _player(level: Level, on_tick: Callable[[], object] = lambda: None) -> Callable[[Plan], Attempt]:
    return partial(attempt, level, on_tick=on_tick, hasty=True)
