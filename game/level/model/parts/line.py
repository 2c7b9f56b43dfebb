"""`[[line]]`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from game.geometry.figures import Figure
from game.geometry.tracks import Segment, hairpin, polyline, rounded
from game.geometry.vectors import bounds, distance, minus
from game.level.geometry.shapes import Shape
from game.level.geometry.transforms import Mirror, PointMap, Vector
from game.level.limits import MAX_LINE_POINTS
from game.level.model.keys import MIN_LENGTH, PLACE, Form, key
from game.level.model.parts.base import Part
from game.level.model.registry import Faults, Lookup, Values, register
from game.level.strings import coordinates


@register("line", "lines")
@dataclass(frozen=True, kw_only=True)
class Line(Part):
    """A fixed line with no thickness, solid from both sides and round at its ends.

    Give it `from` and `to`, or else `points`.
    """

    first_keys = ("id", "from", "to", "points", "smooth", "one_way", "bounce", "friction", "hazard")
    thin = True

    start: Vector | None = key(Form.VECTOR, "One end.", None, spelling="from", **PLACE)
    end: Vector | None = key(Form.VECTOR, "The other end.", None, spelling="to", **PLACE)
    points: tuple[Vector, ...] = key(
        Form.POINTS,
        "The points that it joins, in order. End on the first to close it.",
        (),
        longest=MAX_LINE_POINTS,
        **PLACE,
    )
    smooth: bool = key(Form.FLAG, "Each corner is rounded into a true arc.", False)
    one_way: bool = key(
        Form.FLAG, "It is solid only from its left: drawn left to right, only from above.", False
    )

    @property
    def path(self) -> tuple[Vector, ...]:
        """Its points, however the file gives them. A faulty line is filled out to two."""
        given = self.points or tuple(end for end in (self.start, self.end) if end) or ((1.0, 1.0),)
        return given if len(given) > 1 else given * 2

    @property
    def centre(self) -> Vector:
        """The middle of the box round its points."""
        first, last = path if len(path := self.path) == 2 else bounds(path)
        return (first[0] + last[0]) / 2, (first[1] + last[1]) / 2

    @cached_property
    def figure(self) -> Figure | None:
        """A line of two points lies along its own x axis."""
        if len(self.path) == 2:
            half = distance(*self.path) / 2
            return Figure(track=(Segment((-half, 0.0), (half, 0.0)),)) if self.one_way else None
        centre = self.centre
        return Figure(track=(rounded if self.smooth else polyline)([minus(at, centre) for at in self.path]))

    @property
    def turnable(self) -> bool:
        return True

    def shape(self) -> Shape:
        path, (x, y) = self.path, self.centre
        if len(path) > 2 and self.figure:
            return x, y, 1.0, 0.0, *self.figure.half_size, 0.0
        half = distance(*path) / 2
        axis = ((path[1][0] - x) / half, (path[1][1] - y) / half) if half else (1.0, 0.0)
        return x, y, *axis, half, 0.0, 0.0

    def mapped(self, mapping: PointMap) -> Values:
        ends = {name: mapping(end) for name, end in (("start", self.start), ("end", self.end)) if end}
        points = {"points": tuple(map(mapping, self.points))} if self.points else {}
        return ends | points | self.ring_mapped(mapping)

    def mirrored(self, mirror: Mirror) -> Values:
        """A one-way line is then drawn the other way, so that its solid side is mirrored too."""
        values = super().mirrored(mirror)
        if self.one_way and self.points:
            values["points"] = values["points"][::-1]
        elif self.one_way and self.start and self.end:
            values["start"], values["end"] = values["end"], values["start"]
        return values

    def member_at(self, right: float, up: float) -> Values:
        return super().member_at(right, up) | {"figure": self.figure}

    def faults(self, named: Lookup) -> Faults:
        if self.points and (self.start or self.end):
            yield "points", 'a line has "from" and "to", or else "points", not both'
        elif not (self.points or self.start or self.end):
            yield "", 'this [[line]] is missing "from" and "to", which are [x, y]; or give it "points"'
        elif not (self.points or (self.start and self.end)):
            missing = "to" if self.start else "from"
            yield missing, f'this [[line]] is missing "{missing}", which is [x, y]'
        elif max(distance(*ends) for ends in pairwise(self.path)) < MIN_LENGTH * 0.999:
            name, what = ("points", 'two of its "points"') if self.points else ("to", '"from" and "to"')
            yield name, f"this line has no length: {what} must be at least 1 mm apart"
        elif self.smooth and (corner := hairpin(self.path)):
            yield "points", f"this line doubles back at {coordinates(corner)}, too tightly to be made smooth"
        yield from super().faults(named)

    def advice(self, level: Any) -> Faults:
        if len(self.path) == 2:
            yield from self.ignored('on a line with no corner; give it three or more "points"', "smooth")
        yield from super().advice(level)
