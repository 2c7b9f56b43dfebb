"""`[[spring]]`."""

from dataclasses import dataclass

from game.level.model.joints.base import Link
from game.level.model.keys import STIFFNESS, Form, key
from game.level.model.registry import register


@register("spring")
@dataclass(frozen=True, kw_only=True)
class Spring(Link):
    """Pulls or pushes its two ends towards its length. It has no mass, and nothing collides with it."""

    first_keys = ("id", "body", "to", "stiffness", "damping", "length")

    stiffness: float = key(Form.NUMBER, "Its force for each metre of stretch.", **STIFFNESS)
    damping: float = key(
        Form.NUMBER, "Its force against each m/s of stretching.", 0.0, unit="N·s/m", least=0, most=1e9
    )
