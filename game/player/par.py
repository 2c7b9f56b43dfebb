"""A commission's par: the best that its stored machines really score, found by running them."""

import time
from collections.abc import Generator

from game.components.frame import Outcome
from game.level.model.level import Level
from game.level.plans.legality import plan_problems
from game.player.playback import SimulationFactory
from game.simulation.scores import Scores, best_of, scores_of
from game.simulation.simulation import last_tick

_SLICE = 0.002  # s of a frame


class Par:
    """Worked out a little in each frame, so that opening a level does not wait for it."""

    def __init__(self, level: Level, simulate: SimulationFactory) -> None:
        self.each: list[Scores | None] = []  # of the stored machines so far; None for one that does not win
        self.scores: Scores | None = None  # once all have been run, if any wins
        self._count, self._work = len(level.solutions), self._run(level, simulate)

    @property
    def is_known(self) -> bool:
        return len(self.each) == self._count

    def work(self) -> None:
        end = time.perf_counter() + _SLICE
        for _ in self._work:
            if time.perf_counter() > end:
                return

    def finish(self) -> Scores | None:
        for _ in self._work:
            pass
        return self.scores

    def close(self) -> None:
        self._work.close()

    def _run(self, level: Level, simulate: SimulationFactory) -> Generator[None, None, None]:
        for plan in level.solutions:
            scores = None
            if level.goals and not plan_problems(level, plan):
                with simulate(level, plan) as simulation:
                    for _ in range(last_tick(level)):
                        if simulation.tick().outcome != Outcome.OPEN:
                            break
                        yield
                    if simulation.frame.outcome == Outcome.WON:
                        scores = scores_of(level, plan, simulation.frame)
            self.each.append(scores)
        self.scores = best_of(filter(None, self.each))
