"""`[[paddle]]`."""

from dataclasses import dataclass
from typing import Any, ClassVar

from game.level.geometry.shapes import Shape, box
from game.level.geometry.transforms import Mirror, Vector, plus
from game.level.model.keys import PLACE, SIZE, SPEED, Form, key
from game.level.model.parts.base import Part
from game.level.model.registry import Faults, Lookup, Values, register


@register("paddle", "paddles")
@dataclass(frozen=True, kw_only=True)
class Paddle(Part):
    """A block that slides along one axis. Nothing pushes it back, but it stalls rather than crush a body."""

    refused_keys: ClassVar = dict.fromkeys(
        ("turns", "spin"), 'a paddle only slides, and cannot turn; use a block on a [[hinge]] with a "motor"'
    )

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    size: Vector = key(Form.VECTOR, "Its width and height.", (0.3, 1.8), **SIZE)
    control: str = key(Form.CHOICE, "What moves it.", "parked", choices=("parked", "mouse", "track"))
    track: str = key(
        Form.REFERENCE,
        "What it follows: of several, the next to arrive.",
        "",
        refers_to=("part",),
        dispensable=True,
    )
    axis: str = key(Form.CHOICE, "The axis it slides along.", "y", choices=("x", "y"))
    range: Vector | None = key(Form.RANGE, "Where its centre may go. Left out, all the table.", None, **PLACE)
    speed: float = key(Form.NUMBER, "Its top speed.", 30.0, **SPEED)

    @property
    def travels(self) -> bool:
        return True

    def shape(self) -> Shape:
        return box(self.at, self.size)

    def moved(self, by: Vector) -> Values:
        own = {"range": [plus(end, by[self.axis == "y"]) for end in self.range]} if self.range else {}
        return super().moved(by) | own

    def mirrored(self, mirror: Mirror) -> Values:
        along = self.range if mirror.sideways == (self.axis == "x") else None
        return super().mirrored(mirror) | ({"range": sorted(map(mirror.number, along))} if along else {})

    @classmethod
    def going_with(cls, reference: str) -> tuple[str, ...]:
        return ("control",)

    def faults(self, named: Lookup) -> Faults:
        if self.control == "track" and not self.track:
            yield "control", 'a tracking paddle needs "track", the id or tag of what it follows'
        yield from super().faults(named)

    def advice(self, level: Any) -> Faults:
        if self.control == "mouse" and not level.is_live:
            cure = 'let the player [[place]] it, or use control = "track"'
            yield "control", f"a mouse paddle stands still in a puzzle, which is planned and then run; {cure}"
        if self.control != "track":
            yield from self.ignored('without control = "track"', "track")
        yield from super().advice(level)
