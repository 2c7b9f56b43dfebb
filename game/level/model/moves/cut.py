"""`[[cut]]`."""

from dataclasses import dataclass
from typing import ClassVar

from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Vector
from game.level.model.keys import SECONDS, Form, Key, key
from game.level.model.moves.base import Columns, Dial, Move
from game.level.model.registry import register


@register("cut")
@dataclass(frozen=True, kw_only=True)
class Cut(Move):
    """The player chooses when a joint is cut or a part removed, for good. Untouched, it never is."""

    entries: ClassVar = {"cut": Key(Form.NUMBER, "The moment of a cut.", "s")}
    is_rule = True

    body: str = key(
        Form.REFERENCE, "The joint or the part. With a tag, all go together.", refers_to=("part", "joint")
    )
    range: Vector = key(Form.RANGE, "The times on offer.", **SECONDS)
    step: float = key(Form.NUMBER, "One notch of time.", 0.1, unit="s", least=0.01, most=600)

    def dials(self) -> list[Dial]:
        return [self.stepped("cut", self.range, self.step, finest=0.05)]

    def effects(self, dials: Columns) -> dict[str, Floats]:
        return {"cut_time": dials["cut"]}

    def spans(self) -> dict[str, float]:
        return {"step": self.range[1] - self.range[0]}
