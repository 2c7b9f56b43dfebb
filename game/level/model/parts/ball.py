"""`[[ball]]`."""

from dataclasses import dataclass

from game.level.geometry.shapes import Shape, disc
from game.level.model.keys import MAX_LENGTH, Form, key
from game.level.model.parts.base import Body
from game.level.model.registry import Faults, Lookup, register


@register("ball", "balls")
@dataclass(frozen=True, kw_only=True)
class Ball(Body):
    """A round body."""

    first_keys = ("id", "at", "radius", "velocity", "mass", "bounce", "fixed", "turns", "hazard")

    radius: float = key(Form.NUMBER, "0 makes a point.", unit="m", least=0, most=MAX_LENGTH)

    def shape(self) -> Shape:
        return disc(self.at, self.radius)

    def faults(self, named: Lookup) -> Faults:
        if self.turns and not self.radius:
            yield "turns", 'a point cannot turn, as it has no inertia; give it a "radius" above 0'
        yield from super().faults(named)
