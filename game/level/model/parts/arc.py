"""`[[arc]]`."""

import math
from dataclasses import dataclass
from functools import cached_property

from game.geometry.figures import Figure
from game.geometry.tracks import CircularArc
from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import Shape
from game.level.geometry.transforms import Mirror, Vector, tidy
from game.level.model.keys import DEGREES, EXTENT, MIN_LENGTH, PLACE, Form, key
from game.level.model.parts.base import Part
from game.level.model.registry import Faults, Lookup, Values, register

_ROUNDING = 1e-9  # degrees


@register("arc")
@dataclass(frozen=True, kw_only=True)
class Arc(Part):
    """A fixed piece of a true circle, with no thickness, solid from both sides."""

    first_keys = ("id", "at", "radius", "angle", "bounce", "friction", "hazard")
    thin = True

    at: Vector = key(Form.VECTOR, "The centre of its circle.", **PLACE)
    radius: float = key(Form.NUMBER, "The radius of its circle.", **EXTENT)
    angle: Vector = key(
        Form.RANGE,
        "Where it begins and ends, anticlockwise: `[180, 360]` is a bowl.",
        (0.0, 360.0),
        **DEGREES,
    )
    one_way: bool = key(Form.FLAG, "It is solid only from inside its circle.", False)

    @property
    def sweep(self) -> float:
        """Degrees from one end to the other."""
        return self.angle[1] - self.angle[0]

    @cached_property
    def figure(self) -> Figure:
        start = unit_vector(self.angle[0])
        end = unit_vector(self.angle[1]) if self.sweep < 360 - _ROUNDING else start
        return Figure(track=(CircularArc((0.0, 0.0), self.radius, start, end),))

    @property
    def turnable(self) -> bool:
        return True

    def shape(self) -> Shape:
        return *self.at, 1.0, 0.0, *self.figure.half_size, 0.0

    def turned(self, degrees: float) -> Values:
        start = tidy((self.angle[0] + degrees) % 360)
        return super().turned(degrees) | {"angle": [start, tidy(start + self.sweep)]}

    def mirrored(self, mirror: Mirror) -> Values:
        return super().mirrored(mirror) | ({"angle": mirror.angles(self.angle)} if self.sweep != 360 else {})

    def faults(self, named: Lookup) -> Faults:
        if self.sweep > 360 + _ROUNDING:
            yield "angle", f'"angle" spans {self.sweep:g}°, more than a full circle; write [0, 360] for that'
        elif math.radians(self.sweep) * self.radius < MIN_LENGTH * 0.999:
            yield "angle", 'this arc has no length: "angle" is [from, to], such as [180, 360] for a bowl'
        yield from super().faults(named)
