"""What happened in each of the last few ticks. Each is worked out once, though effects show it for long."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.components.frame import Frame
from game.ui.changes import goals_met, joints_cut, toggled_shapes


class Hit(NamedTuple):
    """The first columns of a frame's impact."""

    time: float
    first: int
    second: int
    x: float
    y: float
    normal_x: float
    normal_y: float
    impulse: float
    speed: float


class Step(NamedTuple):
    before: Frame
    after: Frame
    hits: list[Hit]  # the two hardest, hardest first
    toggled: list[int]  # rows of the shapes that came or went
    met: list[int]  # rows of the goals newly met
    cut: list[int]  # rows of the joints


class Steps:
    def __init__(self) -> None:
        self._known: dict[int, Step] = {}

    def eventful(self, frames: Sequence[Frame]) -> list[Step]:
        """The steps from each of these frames to the next, but for those in which bodies only moved."""
        known, self._known = self._known, {}
        for before, after in pairwise(frames):
            step = known.get(after.tick)
            is_same = step and step.after is after and step.before is before
            self._known[after.tick] = step if step and is_same else _step(before, after)
        return [
            step
            for step in self._known.values()
            if step.hits or step.toggled or step.met or step.cut or step.before.outcome != step.after.outcome
        ]


def _step(before: Frame, after: Frame) -> Step:
    impacts = after.impacts
    hardest = np.argsort(-impacts["speed"])[:2].tolist() if len(impacts) > 1 else range(len(impacts))
    hits = [Hit(*impacts[at].item()[: len(Hit._fields)]) for at in hardest]
    return Step(
        before,
        after,
        hits,
        toggled_shapes(before, after),
        goals_met(before, after),
        joints_cut(before, after),
    )
