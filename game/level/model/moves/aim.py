"""`[[aim]]`."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Vector, tidy
from game.level.model.keys import DEGREES, MAX_SPEED, SPEED, Form, Key, key
from game.level.model.moves.base import ANGLE, Columns, Dial, Move, where_set
from game.level.model.registry import Values, register


@register("aim", "aims")
@dataclass(frozen=True, kw_only=True)
class Aim(Move):
    """The player chooses a launch direction and speed. Untouched, the body keeps its own `velocity`."""

    entries: ClassVar = {"angle": ANGLE, "speed": Key(Form.NUMBER, "The speed of an aim.", "m/s")}
    needs_movable = "aimed"

    speed: Vector = key(Form.RANGE, "The speeds on offer. One number fixes the speed.", **SPEED)
    angle: Vector | None = key(
        Form.RANGE, "The directions on offer, anticlockwise. Left out, the full circle.", None, **DEGREES
    )
    speed_step: float = key(Form.NUMBER, "One notch of speed.", 0.5, unit="m/s", least=0.001, most=MAX_SPEED)
    angle_step: float = key(Form.NUMBER, "One notch of direction.", 1.0, unit="°", least=0.01, most=360)

    def dials(self) -> list[Dial]:
        turn = self.angle_dial(self.angle or (0.0, 360.0), self.angle_step)
        return [turn, self.stepped("speed", self.speed, self.speed_step, finest=0.25)]

    def effects(self, dials: Columns) -> dict[str, Floats]:
        x, y = unit_vector(np.nan_to_num(dials["angle"]))
        return where_set(dials, velocity_x=dials["speed"] * x, velocity_y=dials["speed"] * y)

    def spans(self) -> dict[str, float]:
        return {"speed_step": self.speed[1] - self.speed[0]}

    def turned(self, degrees: float) -> Values:
        return {"angle": [tidy(end + degrees) for end in self.angle]} if self.angle else {}
