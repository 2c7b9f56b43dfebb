"""`[[car]]`."""

from dataclasses import dataclass

from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import Shape
from game.level.geometry.transforms import Mirror, PointMap, Vector, tidy
from game.level.model.keys import BOUNCE, DEGREES, EXTENT, PLACE, SPEED, STIFFNESS, Form, key
from game.level.model.parts.body import Body
from game.level.model.registry import Faults, Lookup, Values, register


@register("car", "cars")
@dataclass(frozen=True, kw_only=True)
class Car(Body):
    """A soft round body that drives itself, and steers away from the highest-priority thing it touches."""

    first_keys = ("id", "at", "radius", "heading", "speed", "route", "priority")

    radius: float = key(Form.NUMBER, "Its size.", 0.4, **EXTENT)
    bounce: float = key(Form.NUMBER, "Share of speed kept. A pair's bounce is their product.", 0.5, **BOUNCE)
    soft: float = key(Form.NUMBER, "How hard it pushes back on what sinks into it.", 150.0, **STIFFNESS)
    heading: float = key(Form.NUMBER, "The way it faces at the start.", 0.0, **DEGREES)
    speed: float = key(
        Form.NUMBER, "Its cruising speed. At 0 it is parked, with its brakes on.", 2.0, **SPEED
    )
    power: float = key(
        Form.NUMBER, "How hard it can speed up and brake.", 6.0, unit="m/s²", least=0, most=1e4
    )
    turn: float = key(Form.NUMBER, "How fast it can steer.", 240.0, unit="°/s", least=0, most=3600)
    wander: float = key(Form.NUMBER, "How fast it veers at random.", 0.0, unit="°/s", least=0, most=3600)
    priority: int = key(
        Form.WHOLE,
        "It gives way to cars of this priority or more, and to fixed things. Loose bodies count as 0.",
        1,
        least=0,
        most=1000,
    )
    route: tuple[Vector, ...] = key(
        Form.POINTS, "Points it drives to in turn. It parks at the last.", (), **PLACE
    )

    def shape(self) -> Shape:
        return *self.at, *unit_vector(self.heading), 0.0, 0.0, self.radius

    def mapped(self, mapping: PointMap) -> Values:
        return super().mapped(mapping) | ({"route": [*map(mapping, self.route)]} if self.route else {})

    def member_at(self, right: float, up: float) -> Values:
        """A row of cars shares one route."""
        return super().member_at(right, up) | {"route": self.route}

    def turned(self, degrees: float) -> Values:
        return super().turned(degrees) | {"heading": tidy((self.heading + degrees) % 360)}

    def mirrored(self, mirror: Mirror) -> Values:
        return super().mirrored(mirror) | {"heading": mirror.angle(self.heading)}

    def faults(self, named: Lookup) -> Faults:
        if self.turns or self.spin:
            name = "turns" if self.turns else "spin"
            yield name, f'a car cannot have "{name}", as its steering sets the way it faces; see "turn"'
        else:
            yield from super().faults(named)
