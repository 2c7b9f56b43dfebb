"""The search for one part of the bin that wins with no other. It can find one, but cannot rule one out."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.level.model.level import Plan
from game.level.plans.machines import Stock, bin_of, machine_in, with_machine
from game.search.machines.bench import Bench
from game.search.machines.placing import Placer
from game.search.machines.varying import nudged, with_other_move

_SEED = 0
_SPREAD, _CLIMB = 0.45, 0.3  # shares of the budget, split evenly; the rest is for the two nearest to a win
_FAVOURITES = 2
_CLIMBERS = 6  # poses that are varied
_IDLE_WORK = 1e-3  # s that is charged for a guess which needs no run


@dataclass
class LonePart:
    stock: Stock
    tried: int = 0  # legal poses
    winner: Plan | None = None
    _best: list[tuple[float, Plan]] = field(default_factory=list)  # the furthest progress first

    @property
    def progress(self) -> float:
        return self._best[0][0] if self._best else 0.0

    def test(self, bench: Bench, plan: Plan, parent: Plan | None = None) -> None:
        """A variation only takes its parent's place, so that the climbers stay on different hills."""
        before, result = bench.attempts, bench[plan]
        self.tried += bench.attempts - before
        if result.stars:
            self.winner = plan
        elif result.legal and parent is not None:
            self._best = [
                (result.progress, plan)
                if each is parent and result.progress >= progress
                else (progress, each)
                for progress, each in self._best
            ]
        elif result.legal and all(result.progress != progress for progress, _ in self._best):
            self._best.append((result.progress, plan))
        self._best = sorted(self._best, key=lambda each: -each[0])[:_CLIMBERS]

    def climber(self, chance: random.Random) -> Plan | None:
        return self._best[int(len(self._best) * chance.random() ** 2)][1] if self._best else None


def search_lone_parts(bench: Bench, stored: Sequence[Plan], budget: float) -> list[LonePart]:
    """Each kind of part in the bin, with whatever ordinary moves. `budget` is in seconds of `Bench.work`."""
    level, chance = bench.level, random.Random(_SEED)
    placer, lone = Placer(level, chance), [LonePart(stock) for stock in bin_of(level)]
    bare_plans = [{}, *(with_machine(level, plan, []) for plan in stored)]

    def spend(part: LonePart, seconds: float, climbing: float) -> None:
        end = bench.work + seconds
        while bench.work < end and part.winner is None:
            end -= _IDLE_WORK
            if (parent := part.climber(chance)) and chance.random() < climbing:
                part.test(bench, nudged(level, parent, chance), parent)
                continue
            bare = chance.choice(bare_plans)
            bare = with_other_move(level, bare, chance) if chance.random() < 0.5 else bare
            if not (built := placer.guess(part.stock, bare, bench[bare].track)):
                return
            part.test(bench, with_machine(level, bare, [built]))

    for part in lone:
        for plan in stored:
            for built in machine_in(level, plan).values():
                if built.stock.name == part.stock.name and part.winner is None:
                    part.test(bench, with_machine(level, plan, [built]))
    end, bench.hasty = bench.work + budget, True
    for part in lone:
        spend(part, budget * _SPREAD / len(lone), climbing=0)
        spend(part, budget * _CLIMB / len(lone), climbing=1)
    if not any(part.winner for part in lone):
        seconds = (end - bench.work) / min(len(lone), _FAVOURITES)
        for part in sorted(lone, key=lambda each: -each.progress)[:_FAVOURITES]:
            spend(part, seconds, climbing=0.7)
    return lone
