"""A commission's three scores. Less is better in each."""

from collections.abc import Iterable
from typing import NamedTuple

from game.components.frame import Frame
from game.level.model.level import Level, Plan
from game.level.plans.machines import cost_of


class Scores(NamedTuple):
    cost: int
    time: float  # s, to the tick
    impacts: int

    def rank(self, name: str) -> tuple[float, ...]:
        """For sorting by one score. The others settle a tie."""
        return getattr(self, name), *self


def scores_of(level: Level, plan: Plan, win: Frame) -> Scores:
    """`win` is the frame in which the run was won, since time and impacts go on afterwards."""
    return Scores(cost_of(level, plan), win.time, int(win.impact_count))


def best_of(scores: Iterable[Scores]) -> Scores | None:
    """The least of each score, which no one machine need have: of the stored machines, that is par."""
    columns = list(zip(*scores, strict=True))
    return Scores(*map(min, columns)) if columns else None
