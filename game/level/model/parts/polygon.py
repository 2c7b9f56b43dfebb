"""`[[polygon]]`."""

from dataclasses import dataclass, field
from typing import ClassVar

from game.geometry.figures import Figure
from game.geometry.polygons import centroid, corners_of, crossing, is_flat, sides, signed_area
from game.geometry.vectors import distance, minus
from game.level.geometry.shapes import Shape
from game.level.geometry.transforms import PointMap, Vector
from game.level.limits import MAX_CORNERS
from game.level.model.keys import PLACE, Form, key
from game.level.model.parts.body import Body
from game.level.model.registry import Faults, Lookup, Values, register
from game.level.strings import coordinates

_LEAST_THICKNESS = 1e-4  # m, taken as twice the area over the perimeter


@register("polygon")
@dataclass(frozen=True, kw_only=True)
class Polygon(Body):
    """A body of any outline that does not cross itself, convex or not. Its centre is its centre of mass."""

    first_keys = ("id", "points", "turns", "velocity", "mass", "bounce", "friction", "fixed", "hazard")
    place_key = "points"
    refused_keys: ClassVar = {"at": 'a polygon has no "at": its "points" are places on the table'}

    points: tuple[Vector, ...] = key(
        Form.POINTS, "Its corners on the table, in order, either way round.", longest=MAX_CORNERS, **PLACE
    )
    at: Vector = field(init=False, compare=False)
    _figure: Figure = field(init=False, compare=False, repr=False)  # shared by the members of a row

    def __post_init__(self) -> None:
        corners = corners_of(self.points) or ((0.0, 0.0),)
        centre = centroid(corners)
        vars(self).update(at=centre, _figure=Figure(tuple(minus(corner, centre) for corner in corners)))

    @property
    def figure(self) -> Figure:
        return self._figure

    @property
    def turnable(self) -> bool:
        return self.fixed or self.turns

    def shape(self) -> Shape:
        return *self.at, 1.0, 0.0, *self.figure.half_size, 0.0

    def mapped(self, mapping: PointMap) -> Values:
        return {"points": tuple(map(mapping, self.points))} | self.ring_mapped(mapping)

    def member_at(self, right: float, up: float) -> Values:
        return super().member_at(right, up) | {"at": (self.at[0] + right, self.at[1] + up)}

    def faults(self, named: Lookup) -> Faults:
        corners = corners_of(self.points)
        perimeter = sum(distance(*side) for side in sides(corners))
        if len(self.points) < 3:
            yield "points", f'a polygon needs at least 3 "points", but this has {len(self.points)}'
        elif is_flat(corners):
            yield "points", 'this polygon has no area, as its "points" lie in a line; use a [[line]] for that'
        elif crossed := crossing(corners):
            first, second = (f"from {coordinates(start)} to {coordinates(end)}" for start, end in crossed)
            message = f"this outline crosses itself: the side {first} meets the side {second}"
            yield "points", f'{message}; list the "points" in order round the edge'
        elif 2 * abs(signed_area(corners)) < _LEAST_THICKNESS * perimeter:
            yield "points", "this polygon has next to no area: it is under 0.1 mm thick"
        yield from super().faults(named)
