"""`[[hinge]]`."""

from collections.abc import Container
from dataclasses import dataclass

from game.level.geometry.transforms import Mirror, PointMap, Vector
from game.level.model.joints.base import Joint, Parts
from game.level.model.keys import DEGREES, PLACE, SPIN, Form, key
from game.level.model.parts import Body
from game.level.model.registry import Faults, Values, register
from game.level.strings import quoted

MOTOR_TORQUE = 1000.0  # N·m, for a motor that is given none


@register("hinge")
@dataclass(frozen=True, kw_only=True)
class Hinge(Joint):
    """A pin that a body turns about. The two bodies that it joins do not collide with each other."""

    first_keys = ("id", "body", "at", "to", "range", "motor", "torque")

    at: Vector = key(Form.VECTOR, "Where the pin is. It need not be inside the body.", **PLACE)
    to: str = key(
        Form.REFERENCE, "The part that it is pinned to. Left out, the table.", "", refers_to=("part",)
    )
    range: Vector | None = key(
        Form.RANGE,
        "How far `body` may turn against `to`, from 0 as it starts. Left out, freely.",
        None,
        **DEGREES,
    )
    motor: float = key(Form.NUMBER, "The speed at which it drives `body`, anticlockwise.", 0.0, **SPIN)
    torque: float | None = key(
        Form.NUMBER,
        f"The most that the motor gives: {MOTOR_TORQUE:,.0f} if left out. With no motor, it is a brake.",
        None,
        unit="N·m",
        least=0,
        most=1e9,
    )

    @property
    def most_torque(self) -> float:
        return MOTOR_TORQUE * bool(self.motor) if self.torque is None else self.torque

    @property
    def limits(self) -> Vector | None:
        """Its range about 0. As in any range of angles, `[300, 60]` runs through 0."""
        if self.range and 0 < self.range[0] <= 360 <= self.range[1] < self.range[0] + 360:
            return self.range[0] - 360, self.range[1] - 360
        return self.range

    def ends(self, parts: Parts) -> tuple[Vector, Vector]:
        return self.at, self.at

    def carried(self, mapping: PointMap, moved: Container[str]) -> Values:
        return self.mapped(mapping) if self.body in moved else {}

    def mirrored(self, mirror: Mirror) -> Values:
        limits = {"range": (0 - self.limits[1], 0 - self.limits[0])} if self.limits else {}
        return super().mirrored(mirror) | limits | self.negated("motor")

    def faults_with(self, parts: Parts) -> Faults:
        if not any(isinstance(part, Body) and part.turns for part in parts.values()):
            name = next(name for name, part in parts.items() if part.movable)
            yield (
                "body",
                f"a hinge needs a body that turns, but {quoted(name)} does not; give it turns = true",
            )
        if self.limits and not self.limits[0] <= 0 <= self.limits[1]:
            message = '"range" leaves out the start, from which it is measured'
            yield "range", f"{message}; give [least, most] with 0 between them, such as [-30, 45]"
