"""`[[ball]]`."""

from dataclasses import dataclass

from game.level.geometry.shapes import Shape, disc
from game.level.model.keys import MAX_LENGTH, Form, key
from game.level.model.parts.body import Body
from game.level.model.registry import Faults, Lookup, register

NO_CLOTH = '"follow" needs a cloth to grip: give [world] a "cloth", or a "drag" and no "gravity"'


@register("ball", "balls")
@dataclass(frozen=True, kw_only=True)
class Ball(Body):
    """A round body."""

    first_keys = ("id", "at", "radius", "velocity", "mass", "bounce", "fixed", "turns", "hazard")

    radius: float = key(Form.NUMBER, "0 makes a point.", unit="m", least=0, most=MAX_LENGTH)
    follow: float = key(
        Form.NUMBER,
        "Its roll on a `cloth` at the start, as a share of its `velocity`: -1 is draw and 1 follow.",
        0.0,
        least=-1,
        most=1,
    )

    def shape(self) -> Shape:
        return disc(self.at, self.radius)

    def faults(self, named: Lookup) -> Faults:
        if self.turns and not self.radius:
            yield "turns", 'a point cannot turn, as it has no inertia; give it a "radius" above 0'
        if self.follow and not self.turns:
            yield "follow", '"follow" needs a ball that turns; add turns = true'
        elif self.follow and not named.world.grip:
            yield "follow", NO_CLOTH
        yield from super().faults(named)
