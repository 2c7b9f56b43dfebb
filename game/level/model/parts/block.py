"""`[[block]]`."""

from dataclasses import dataclass

from game.level.geometry.shapes import Shape, box
from game.level.geometry.transforms import Mirror, Vector, tidy
from game.level.model.keys import DEGREES, SIZE, Form, key
from game.level.model.parts.body import Body
from game.level.model.registry import Faults, Lookup, Values, register


@register("block", "blocks")
@dataclass(frozen=True, kw_only=True)
class Block(Body):
    """A rectangular body. Unless it `turns`, it slides upright."""

    first_keys = ("id", "at", "size", "angle", "velocity", "mass", "bounce", "fixed", "turns", "hazard")

    size: Vector = key(Form.VECTOR, "Its width and height.", **SIZE)
    angle: float = key(
        Form.NUMBER, "How far it is turned anticlockwise. It needs `fixed` or `turns`.", 0.0, **DEGREES
    )

    @property
    def turnable(self) -> bool:
        return self.fixed or self.turns

    def shape(self) -> Shape:
        return box(self.at, self.size, self.angle)

    def turned(self, degrees: float) -> Values:
        own = {"angle": tidy((self.angle + degrees + 180) % 360 - 180) or None} if self.turnable else {}
        return super().turned(degrees) | own

    def mirrored(self, mirror: Mirror) -> Values:
        return super().mirrored(mirror) | self.negated("angle")

    def faults(self, named: Lookup) -> Faults:
        if self.angle % 360 and not self.turnable:
            message = (
                'only a fixed block can have an "angle", or one that turns; add fixed = true or turns = true'
            )
            yield "angle", message
        yield from super().faults(named)
