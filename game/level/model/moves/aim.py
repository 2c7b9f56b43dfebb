"""`[[aim]]`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Mirror, Vector, tidy
from game.level.model.keys import DEGREES, MAX_SPEED, SPEED, Form, Key, key
from game.level.model.moves.base import ANGLE, Columns, Dial, Move, where_set
from game.level.model.parts import Ball, Part
from game.level.model.parts.ball import NO_CLOTH
from game.level.model.registry import Faults, Lookup, Values, register


@register("aim", "aims")
@dataclass(frozen=True, kw_only=True)
class Aim(Move):
    """The player chooses a launch direction and speed. Untouched, the body keeps its own `velocity`."""

    entries: ClassVar = {
        "angle": ANGLE,
        "speed": Key(Form.NUMBER, "The speed of an aim.", "m/s"),
        "follow": Key(Form.NUMBER, "The follow of an aim. Left out, the nearest to 0."),
    }
    needs_movable = "aimed"

    speed: Vector = key(Form.RANGE, "The speeds on offer. One number fixes the speed.", **SPEED)
    angle: Vector | None = key(
        Form.RANGE, "The directions on offer, anticlockwise. Left out, the full circle.", None, **DEGREES
    )
    speed_step: float = key(Form.NUMBER, "One notch of speed.", 0.5, unit="m/s", least=0.001, most=MAX_SPEED)
    angle_step: float = key(Form.NUMBER, "One notch of direction.", 1.0, unit="°", least=0.01, most=360)
    follow: Vector | None = key(
        Form.RANGE,
        "The roll on offer, as a share of the speed: -1 is draw, 0 stun and 1 follow. It needs a `cloth`.",
        None,
        least=-1,
        most=1,
    )
    follow_step: float = key(Form.NUMBER, "One notch of follow.", 0.25, least=0.001, most=2)

    def dials(self) -> list[Dial]:
        turn = self.angle_dial(self.angle or (0.0, 360.0), self.angle_step)
        dials = [turn, self.stepped("speed", self.speed, self.speed_step, finest=0.25)]
        if self.follow:
            follow = self.stepped("follow", self.follow, self.follow_step, finest=0.1)
            dials.append(replace(follow, implied=follow.snap(0)))
        return dials

    def effects(self, dials: Columns) -> dict[str, Floats]:
        x, y = unit_vector(np.nan_to_num(dials["angle"]))
        launch = {name: dials[name] for name in ("angle", "speed")}
        effects = where_set(launch, velocity_x=dials["speed"] * x, velocity_y=dials["speed"] * y)
        if self.follow:
            follow = np.nan_to_num(dials["follow"], nan=self._plain_follow)
            effects |= {f"roll_{axis}": follow * effects[f"velocity_{axis}"] for axis in "xy"}
        return effects

    @cached_property
    def _plain_follow(self) -> float:
        return self.dials()[-1].snap(0)

    def fault_with(self, name: str, part: Part) -> tuple[str, str] | None:
        if self.follow and part.movable and not (isinstance(part, Ball) and part.turns):
            cure = "; give it turns = true" if isinstance(part, Ball) else ""
            return "follow", f'"follow" needs a ball that turns, which {name} is not{cure}'
        if not self.follow and isinstance(part, Ball) and part.follow:
            return "body", f'{name} has a "follow" for its own velocity, so this aim needs a "follow" too'
        return super().fault_with(name, part)

    def faults(self, named: Lookup) -> Faults:
        if self.follow and not named.world.grip:
            yield "follow", NO_CLOTH
        yield from super().faults(named)

    def spans(self) -> dict[str, float]:
        least, most = self.follow or (0.0, 0.0)
        return {"speed_step": self.speed[1] - self.speed[0], "follow_step": most - least}

    def turned(self, degrees: float) -> Values:
        return {"angle": [tidy(end + degrees) for end in self.angle]} if self.angle else {}

    def mirrored(self, mirror: Mirror) -> Values:
        return {"angle": mirror.angles(self.angle)} if self.angle else {}

    def advice(self, level: Any) -> Faults:
        if not self.follow:
            yield from self.ignored('without "follow"', "follow_step")
