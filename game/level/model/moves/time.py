"""`[[time]]`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Vector
from game.level.model.keys import SECONDS, Form, Key, key
from game.level.model.moves.base import Columns, Dial, Move
from game.level.model.parts import Part, Thing
from game.level.model.registry import register


@register("time", "times")
@dataclass(frozen=True, kw_only=True)
class Time(Move):
    """The player chooses when a body is let go; until then it is fixed. Untouched, it goes earliest."""

    entries: ClassVar = {"time": Key(Form.NUMBER, "The moment of a timed release.", "s")}
    needs_movable = "timed"

    range: Vector = key(Form.RANGE, "The release times on offer.", **SECONDS)
    step: float = key(Form.NUMBER, "One notch of time.", 0.1, unit="s", least=0.01, most=600)

    def dials(self) -> list[Dial]:
        return [self.stepped("time", self.range, self.step, finest=0.05)]

    def effects(self, dials: Columns) -> dict[str, Floats]:
        return {"release_time": dials["time"]}

    def spans(self) -> dict[str, float]:
        return {"step": self.range[1] - self.range[0]}

    def resting_value(self, dial: Dial, part: Thing) -> float:
        return float(dial.notches[0])

    def starts_on_a_notch(self, dial: Dial, parts: Iterable[Part]) -> bool:
        return True
