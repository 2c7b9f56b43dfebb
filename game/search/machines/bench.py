"""The record of every machine tried, so that none is run twice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from game.level.model.level import Level, Plan
from game.search.halting import Haltable
from game.simulation.attempts import Attempt, attempt

Runner = Callable[[Sequence[Plan]], Iterator[Attempt]]
"""Gives what `attempt` would for each plan, in order."""

_MOST_KEPT = 6000  # attempts, each with a track of up to 20 kB


class Bench(Haltable):
    """Its `level` has no stored machines. `keep_going` is asked after each attempt."""

    def __init__(
        self,
        level: Level,
        runner: Runner | None = None,
        on_tick: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self.level = replace(level, solution=None, other_solutions=())
        self.attempts = 0  # the legal machines that were played
        self.work = 0.0  # the sum of each `Attempt.work`
        self.hasty = False  # as `attempt` has it, where no runner is given
        self._runner = runner or (
            lambda plans: (attempt(self.level, plan, on_tick, hasty=self.hasty) for plan in plans)
        )
        self._known: dict[frozenset[object], Attempt] = {}

    def __getitem__(self, plan: Plan) -> Attempt:
        return self.run([plan])[0]

    def known(self, plan: Plan) -> Attempt | None:
        return self._known.get(frozenset(plan.items()))

    def run(self, plans: Sequence[Plan]) -> list[Attempt]:
        """Raises `HaltedError`."""
        keys: list[frozenset[object]] = [frozenset(plan.items()) for plan in plans]
        new = {key: plan for key, plan in zip(keys, plans, strict=True) if key not in self._known}
        self.raise_if_halted()
        for key, result in zip(new, self._runner(list(new.values())), strict=True):
            self._known[key] = result
            self.attempts += result.legal
            self.work += result.work
            self.raise_if_halted()
        results = [self._known[key] for key in keys]
        for key in list(self._known)[: _MOST_KEPT // 4] if len(self._known) > _MOST_KEPT else ():
            del self._known[key]
        return results
