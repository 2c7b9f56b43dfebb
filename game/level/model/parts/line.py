"""`[[line]]`."""

import math
from dataclasses import dataclass

from game.level.geometry.shapes import Shape
from game.level.geometry.transforms import PointMap, Vector
from game.level.model.keys import MIN_LENGTH, PLACE, Form, key
from game.level.model.parts.base import Part
from game.level.model.registry import Faults, Lookup, Values, register


@register("line", "lines")
@dataclass(frozen=True, kw_only=True)
class Line(Part):
    """A fixed line with no thickness, solid from both sides and round at its ends."""

    first_keys = ("id", "from", "to", "bounce", "friction", "hazard")
    thin = True

    start: Vector = key(Form.VECTOR, "One end.", spelling="from", **PLACE)
    end: Vector = key(Form.VECTOR, "The other end.", spelling="to", **PLACE)

    @property
    def centre(self) -> Vector:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def half_length(self) -> float:
        across, up = self.end[0] - self.start[0], self.end[1] - self.start[1]
        return math.sqrt(across * across + up * up) / 2

    @property
    def turnable(self) -> bool:
        return True

    def shape(self) -> Shape:
        (x, y), half = self.centre, self.half_length
        axis = ((self.end[0] - x) / half, (self.end[1] - y) / half) if half else (1.0, 0.0)
        return x, y, *axis, half, 0.0, 0.0

    def mapped(self, mapping: PointMap) -> Values:
        return {"start": mapping(self.start), "end": mapping(self.end)}

    def faults(self, named: Lookup) -> Faults:
        if 2 * self.half_length < MIN_LENGTH * 0.999:
            yield "to", 'this line has no length: "from" and "to" must be at least 1 mm apart'
        yield from super().faults(named)
