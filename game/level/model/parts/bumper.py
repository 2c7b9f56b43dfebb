"""`[[bumper]]`."""

from dataclasses import dataclass

from game.level.geometry.shapes import Shape, disc
from game.level.geometry.transforms import Vector
from game.level.model.keys import EXTENT, PLACE, Form, key
from game.level.model.parts.base import Part
from game.level.model.registry import register

MAX_KICK = 50.0  # m/s: also the speed past which a kick adds nothing


@register("bumper")
@dataclass(frozen=True, kw_only=True)
class Bumper(Part):
    """A fixed round post that kicks away whatever hits it, as on a pinball table."""

    first_keys = ("id", "at", "radius", "kick", "bounce")

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    radius: float = key(Form.NUMBER, "Its size.", 0.4, **EXTENT)
    kick: float = key(
        Form.NUMBER,
        f"Added to the speed at which a body rebounds, but never taking that past {MAX_KICK:g} m/s.",
        3.0,
        unit="m/s",
        least=0,
        most=MAX_KICK,
    )

    def shape(self) -> Shape:
        return disc(self.at, self.radius)
