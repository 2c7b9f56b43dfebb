"""`[[block]]`."""

from dataclasses import dataclass

from game.level.geometry.shapes import Shape, box
from game.level.geometry.transforms import Vector, tidy
from game.level.model.keys import DEGREES, EXTENT, Form, key
from game.level.model.parts.base import Body
from game.level.model.registry import Faults, Lookup, Values, register


@register("block", "blocks")
@dataclass(frozen=True, kw_only=True)
class Block(Body):
    """A rectangular body. It slides without turning."""

    first_keys = ("id", "at", "size", "angle", "velocity", "mass", "bounce", "fixed", "hazard")

    size: Vector = key(Form.VECTOR, "Its width and height.", **EXTENT)
    angle: float = key(Form.NUMBER, "How far it is turned anticlockwise. Fixed blocks only.", 0.0, **DEGREES)

    @property
    def turnable(self) -> bool:
        return self.fixed

    def shape(self) -> Shape:
        return box(self.at, self.size, self.angle)

    def turned(self, degrees: float) -> Values:
        own = {"angle": tidy((self.angle + degrees + 180) % 360 - 180) or None} if self.fixed else {}
        return super().turned(degrees) | own

    def faults(self, named: Lookup) -> Faults:
        if self.angle % 360 and not self.fixed:
            message = 'only a fixed block can have an "angle", as moving bodies do not turn; add fixed = true'
            yield "angle", message
        yield from super().faults(named)
