"""The machines that a player keeps for one commission: those saved on purpose, and the best at each score."""

import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.level.model.level import Plan
from game.player.json_file import Document, typed
from game.simulation.scores import Scores, best_of


class Kept(NamedTuple):
    plan: Plan
    version: str  # the fingerprint of the level as it then was
    scores: Scores | None = None  # if it had won
    number: int = 0  # by which the player knows a saved one


@dataclass
class Machines:
    """A kept machine never changes, and a deletion is remembered, so two copies merge without loss."""

    saved: dict[str, Kept] = field(default_factory=dict)  # by a random id
    deleted: set[str] = field(default_factory=set)
    bests: dict[tuple[str, str], Kept] = field(default_factory=dict)  # by the version and the score's name

    def best(self, version: str, name: str) -> Kept | None:
        return self.bests.get((version, name))

    def best_scores(self, version: str) -> Scores | None:
        kept = (self.best(version, name) for name in Scores._fields)
        return best_of(each.scores for each in kept if each and each.scores)

    def offer(self, kept: Kept, names: tuple[str, ...] = Scores._fields) -> list[str]:
        """Keep a winning machine for each score that it is best at. Names those that it improves."""
        assert kept.scores is not None
        improved = []
        for name in names:
            best = self.best(kept.version, name)
            before = best.scores if best else None
            if before is None or kept.scores.rank(name) < before.rank(name):
                self.bests[kept.version, name] = kept
                improved += [name] * (before is None or getattr(kept.scores, name) < getattr(before, name))
        return improved

    def save(self, kept: Kept) -> Kept:
        """A machine that is saved already is not saved twice."""
        number = 1 + max((each.number for each in self.saved.values()), default=0)
        for id, each in list(self.saved.items()):
            if each.plan == kept.plan:
                if kept.scores is None or (each.version, each.scores) == (kept.version, kept.scores):
                    return each
                number = each.number
                self.delete(id)
        self.saved[uuid.uuid4().hex] = kept = kept._replace(number=number)
        return kept

    def delete(self, id: str) -> None:
        self.saved.pop(id, None)
        self.deleted.add(id)

    def absorb(self, document: Document) -> None:
        self.deleted.update(typed(id, str) for id in typed(document["deleted"], list))
        saved = {id: _read(each) for id, each in typed(document["saved"], dict).items()} | self.saved
        self.saved = {id: kept for id, kept in saved.items() if id not in self.deleted}
        for name, each in typed(document["bests"], list):
            if name in Scores._fields and (kept := _read(each)).scores:
                self.offer(kept, (name,))

    def document(self) -> Document:
        return {
            "saved": {id: _written(kept) for id, kept in self.saved.items()},
            "deleted": sorted(self.deleted),
            "bests": [[name, _written(kept)] for (_, name), kept in sorted(self.bests.items())],
        }


def plan_to_json(plan: Plan) -> list[list[Any]]:
    return [[*dial, value] for dial, value in plan.items()]


def plan_from_json(rows: Any) -> Plan:
    return {(typed(body, str), typed(dial, str)): float(value) for body, dial, value in rows}


def _written(kept: Kept) -> Document:
    return kept._asdict() | {"plan": plan_to_json(kept.plan)}


def _read(document: Document) -> Kept:
    scores = None
    if document["scores"] is not None:
        cost, time, impacts = document["scores"]
        scores = Scores(typed(cost, int), float(time), typed(impacts, int))
    version, number = typed(document["version"], str), typed(document["number"], int)
    return Kept(plan_from_json(document["plan"]), version, scores, number)
