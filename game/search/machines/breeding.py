"""A population of machines, and the ways in which new ones are made from them."""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from game.level.model.joints import Hinge, Joint
from game.level.model.level import Plan
from game.level.plans.machines import Built, Stock, bin_of, machine_in, with_machine
from game.search.machines.bench import Bench
from game.search.machines.placing import Placer
from game.search.machines.slips import holds_in
from game.search.machines.varying import nudged
from game.simulation.attempts import Attempt

Merit = Callable[[Plan, Attempt], float | None]
"""More is better, and 0.01 is a small gain. None for a machine that is not worth keeping."""

_BROOD = 24  # machines in a round; the same for any number of cores, so that a seed means one search
_MOST_KEPT = 300
_CELLS = 5  # across the table's longer side, for telling runs apart by where their bodies end
_WEARINESS = 0.001  # merit that a parent loses with each child, so that a dead end is given up
_BREADTH = 6  # the mean rank of a parent
_MOST_BARREN = 20  # rounds in a row with no new legal machine; by chance, a few may have none


@dataclass
class _Member:
    plan: Plan
    result: Attempt
    merit: float
    children: int = 0


class Population:
    """It keeps the best machine of each kind of run, so that a promising detour is not crowded out."""

    def __init__(
        self, bench: Bench, chance: random.Random, merit: Merit, most_cost: float = math.inf
    ) -> None:
        self._bench, self._level, self._chance, self._merit = bench, bench.level, chance, merit
        self._most_cost = most_cost
        self._placer, self._stocks = Placer(bench.level, chance), bin_of(bench.level)
        self._members: dict[Hashable, _Member] = {}
        self._gains: Counter[str] = Counter()  # by the name in the bin: how often adding one has helped
        self._barren = 0

    @property
    def is_spent(self) -> bool:
        """Whether it can make no new machine, as when no part is cheap enough or has room."""
        return not self._members or self._barren >= _MOST_BARREN

    def add(self, plans: Iterable[Plan]) -> list[tuple[Plan, Attempt]]:
        """Tries them, and gives those that win."""
        plans = [plan for plan in plans if _cost(self._parts(plan)) <= self._most_cost]
        tried = [pair for pair in zip(plans, self._bench.run(plans), strict=True) if pair[1].legal]
        for plan, result in tried:
            if (merit := self._merit(plan, result)) is not None:
                rival = self._members.get(kind := self._kind_of(result))
                if rival is None or merit > rival.merit:
                    # A slight gain does not make a tired parent fresh.
                    children = rival.children if rival and merit < rival.merit + 0.01 else 0
                    self._members[kind] = _Member(plan, result, merit, children)
        return [(plan, result) for plan, result in tried if result.stars]

    def breed(self, favourite: Plan | None = None) -> list[tuple[Plan, Attempt]]:
        """One round. A third of the children are the favourite's, if there is one. Gives the winners."""
        if self.is_spent:
            return []
        chance, attempts = self._chance, self._bench.attempts
        order = sorted(self._members.items(), key=lambda pair: pair[1].children * _WEARINESS - pair[1].merit)
        self._members = dict(order[:_MOST_KEPT])
        ranked = list(self._members.values())

        def draw() -> _Member:
            return ranked[int(chance.expovariate(1 / _BREADTH)) % len(ranked)]

        parents = [draw() for _ in range(_BROOD)]
        if favourite is not None:
            parents[: _BROOD // 3] = [_Member(favourite, self._bench[favourite], 0)] * (_BROOD // 3)
        children = [self._child(parent, draw().plan) for parent in parents]
        winners = self.add(children)
        self._barren = self._barren + 1 if self._bench.attempts == attempts else 0
        for parent, child in zip(parents, children, strict=True):
            parent.children += 1
            added = {body.partition("#")[0] for body, dial in child if (body, dial) not in parent.plan}
            if (
                added
                and (result := self._bench.known(child))
                and result.progress > parent.result.progress + 0.01
            ):
                self._gains.update(added)
        return winners

    def _child(self, parent: _Member, mate: Plan) -> Plan:
        level, chance, plan = self._level, self._chance, parent.plan
        parts, kind = self._parts(plan), chance.random()
        growth = 0.15 if parent.result.stars else 0.45
        if kind < growth or not (parts or (level.moves and kind < 0.7)):
            return self._grown(plan, parent.result) or nudged(level, plan, chance)
        if parts and kind < growth + 0.17:
            fewer = chance.choice(reductions(self._bench, plan))
            return (kind < growth + 0.11 and self._grown(fewer, parent.result)) or fewer
        if kind < growth + 0.22 and (borrowed := [b for b in self._parts(mate) if b not in parts]):
            borrowed = borrowed if chance.random() < 0.5 else [chance.choice(borrowed)]
            return with_machine(level, plan, [*parts, *borrowed])
        plan = nudged(level, plan, chance)
        return nudged(level, plan, chance) if chance.random() < 0.2 else plan

    def _grown(self, plan: Plan, result: Attempt) -> Plan | None:
        """With one more part. A loose body often gets a joint at once, since alone it would only fall."""
        chance, parts = self._chance, self._parts(plan)
        if not (stocks := self._in_stock(parts)):
            return None
        [stock] = chance.choices(stocks, [math.sqrt(2 + self._gains[each.name]) for each in stocks])
        if not (built := self._placer.guess(stock, plan, result.track)):
            return None
        plan = with_machine(self._level, plan, parts := [*parts, built])
        joints = [each for each in self._in_stock(parts) if isinstance(each.pattern, Joint)]
        if joints and getattr(stock.pattern, "movable", False) and chance.random() < 0.5:
            joint = chance.choice(joints)
            if not isinstance(joint.pattern, Hinge) or getattr(stock.pattern, "turns", False):
                return with_machine(self._level, plan, [*parts, self._placer.holding(joint, built)])
        return plan

    def _in_stock(self, parts: list[Built]) -> list[Stock]:
        used, spare = Counter(built.stock.name for built in parts), self._most_cost - _cost(parts)
        return [s for s in self._stocks if used[s.name] < s.supply.count and s.supply.cost <= spare]

    def _parts(self, plan: Plan) -> list[Built]:
        return list(machine_in(self._level, plan).values())

    def _kind_of(self, result: Attempt) -> Hashable:
        if scores := result.scores:
            return result.stars, scores.cost, round(scores.time * 5), scores.impacts
        track = result.track[result.track["wanted"]] if result.track["wanted"].any() else result.track
        _, lasts = np.unique(track["part"][::-1], return_index=True)
        ends, cell = track[::-1][lasts[:4]], max(self._level.world.size) / _CELLS
        return round(result.progress * 20), *(ends["x"] // cell).tolist(), *(ends["y"] // cell).tolist()


def reductions(bench: Bench, plan: Plan) -> list[Plan]:
    """The plan without each of its parts in turn, the dearest first. A body takes its joints with it."""
    machine, holds = machine_in(bench.level, plan), holds_in(bench.level, plan)
    plans = []
    for id in sorted(machine, key=lambda id: -machine[id].stock.supply.cost):
        gone = {id, *(joint for joint, _ in holds.get(id, ()))}
        plans.append(with_machine(bench.level, plan, [machine[each] for each in machine if each not in gone]))
    return plans


def _cost(parts: Iterable[Built]) -> int:
    return sum(built.stock.supply.cost for built in parts)
