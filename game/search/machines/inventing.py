"""Finding a winning machine from nothing, and bettering one score of a machine that wins."""

import contextlib
import math
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.level.model.level import Plan
from game.level.plans.machines import Built, machine_in, with_machine
from game.level.plans.poses import ANGLES, rounded
from game.search.halting import HaltedError
from game.search.machines.bench import Bench
from game.search.machines.breeding import Population, reductions
from game.search.machines.slips import try_slips
from game.simulation.attempts import Attempt
from game.simulation.scores import Scores

_PART = 0.004  # the merit that a part must add to be worth keeping
_GRIDS = ((0.25, 5), (0.1, 1), (0.05, 1), (0.01, 0.5))  # m and °, for tidy numbers
_MOST_TESTED = 3  # winners of one round whose slips are tried


class Found(NamedTuple):
    plan: Plan
    stars: int
    scores: Scores
    steady: bool  # it survives every slip


class Inventor:
    """`best` is always the best so far, so the bench may be halted at any time. One that is steady is best.

    With `score`, the name of one of `Scores`, that is what counts. Otherwise the stars do, then the cost.
    """

    def __init__(self, bench: Bench, seed: int = 0, score: str | None = None) -> None:
        self.best: Found | None = None
        self.closest: tuple[float, Plan] = 0.0, {}  # the furthest progress of a loser
        self._bench, self._chance, self._score = bench, random.Random(seed), score

    def invent(self) -> Iterator[None]:
        """Yields each round, until a steady machine earns every star, none is new, or the bench halts."""
        with contextlib.suppress(HaltedError):
            population = Population(self._bench, self._chance, self._promise)
            self._consider(population.add([{}]))
            while not (self.best and self.best.steady and self.best.stars > len(self._bench.level.stars)):
                if self._consider(population.breed()) and self.best:
                    population.add([self.best.plan])
                yield
                if population.is_spent:
                    return

    def improve(self, start: Plan) -> Iterator[None]:
        """From a winner. Yields after each round, until the score is 0, none is new, or the bench halts."""
        assert self._score is not None
        with contextlib.suppress(HaltedError):
            self._consider([(start, self._bench[start])])
            winners, cheaper = Population(self._bench, self._chance, self._standing), None
            winners.add([start])
            while self.best and not (self.best.steady and getattr(self.best.scores, self._score) == 0):
                best = self.best
                if self._score == "cost" and best.steady:  # it must lose a part, and then be mended
                    if cheaper is None:
                        cheaper = Population(self._bench, self._chance, self._promise, best.scores.cost - 1)
                        self._consider(cheaper.add([*reductions(self._bench, best.plan), {}]))
                    self._consider(cheaper.breed())
                    population = cheaper
                    cheaper = cheaper if self.best.scores.cost == best.scores.cost else None
                else:
                    self._consider(winners.breed(best.plan))
                    population = winners
                yield
                if population.is_spent and self.best is best:
                    return

    def tidy(self) -> None:
        """Rounds the best machine's numbers, as far as that leaves it as steady and its score as good."""
        if (best := self.best) is None:
            return
        with contextlib.suppress(HaltedError):
            for coarsest in range(len(_GRIDS)):
                plan = best.plan
                for id in machine_in(self._bench.level, plan):
                    options = [self._on_grid(plan, id, *grid) for grid in _GRIDS[coarsest:]]
                    plan = next((each for each in options if self._as_good(self._bench[each], best)), plan)
                steady = not try_slips(self._bench, plan, most_fatal=0).fatal
                if (steady or not best.steady) and (result := self._bench[plan]).scores:
                    self.best = Found(plan, result.stars, result.scores, steady)
                    return

    def _as_good(self, result: Attempt, best: Found) -> bool:
        if not result.scores or result.stars < best.stars:
            return False
        return not self._score or getattr(result.scores, self._score) <= getattr(best.scores, self._score)

    def _on_grid(self, plan: Plan, id: str, metres: float, degrees: float) -> Plan:
        machine = machine_in(self._bench.level, plan)
        stock, pose = machine[id]
        steps = {
            name: degrees if name in ANGLES else metres for name in pose if pose[name] != stock.pose[name]
        }
        pose = rounded({**pose, **{name: round(pose[name] / step) * step for name, step in steps.items()}})
        return with_machine(self._bench.level, plan, {**machine, id: Built(stock, pose)}.values())

    def _rank(self, stars: int, scores: Scores) -> tuple[float, ...]:
        return scores.rank(self._score) if self._score else (-stars, *scores)

    def _consider(self, winners: Iterable[tuple[Plan, Attempt]]) -> bool:
        """Says whether the best has changed."""
        before = self.best
        found = [Found(plan, result.stars, result.scores, False) for plan, result in winners if result.scores]
        for each in sorted(found, key=lambda each: self._rank(each.stars, each.scores))[:_MOST_TESTED]:
            self._offer(each)
        while self.best and self.best is not before and self._drop_a_part(self.best):
            pass
        return self.best is not before

    def _offer(self, found: Found) -> None:
        best = self.best
        better = best is None or self._rank(found.stars, found.scores) < self._rank(best.stars, best.scores)
        if best and best.steady and not better:
            return
        if better and not (best and best.steady):
            self.best = found
        if not try_slips(self._bench, found.plan, most_fatal=0).fatal:
            self.best = found._replace(steady=True)

    def _drop_a_part(self, best: Found) -> bool:
        for plan in reductions(self._bench, best.plan):
            if (result := self._bench[plan]).scores:
                self._offer(Found(plan, result.stars, result.scores, False))
                if self.best is not best:
                    return True
        return False

    def _promise(self, plan: Plan, result: Attempt) -> float:
        """Among winners, what stars most often ask for: few parts, little time and few impacts."""
        merit = result.progress - _PART * len({body for body, _ in plan})
        if scores := result.scores:
            return merit + 0.1 * result.stars - 0.003 * scores.time - 0.0005 * min(scores.impacts, 100)
        self.closest = max(self.closest, (result.progress, plan), key=lambda pair: pair[0])
        return merit

    def _standing(self, plan: Plan, result: Attempt) -> float | None:
        """A logarithm, so that a tenth off the score is worth the same at any size."""
        if result.scores is None:
            return None
        score, cost, time, _ = result.scores.rank(self._score or "cost")
        return -0.5 * math.log(score + 1) - 0.004 * math.log(cost + 1) - 0.01 * math.log(time + 1)
