"""Zones: circles and rectangles that stop nothing. A body is in one when its centre is."""

from collections.abc import Iterator
from typing import Annotated, Any

from game.ecs.component import Column, Component
from game.ecs.table import SENSORS
from game.jit.decorators import helper
from game.jit.records import Rows
from game.level.model import parts
from game.mechanics.names import POCKET
from game.mechanics.registry import Spawning, spawns
from game.physics.collision.sensors import contains


class Area(Component):
    """A circle, or with no radius a rectangle. Each subclass has a table of its own, with these columns."""

    x = Column(float)
    y = Column(float)
    radius = Column(float)
    half_width = Column(float)
    half_height = Column(float)

    def __init__(
        self, at: parts.Vector, radius: float | None = None, size: parts.Vector | None = None, **more: Any
    ) -> None:
        width, height = size or (0.0, 0.0)
        super().__init__(
            x=at[0], y=at[1], radius=radius or 0.0, half_width=width / 2, half_height=height / 2, **more
        )


class Zone(Area):
    """An area that rules can name."""

    tags = Column(int)


class Sensor(Area, table=SENSORS):
    """Interrupts the step when a body enters it, or strikes anything that it `watches`."""

    tags = Column(int)
    watches = Column(int)


Zones = Annotated[Rows, Zone.table.row_type, 2]


@spawns(parts.Zone)
def spawn_zone(zone: parts.Zone, spawning: Spawning) -> Iterator[object]:
    tags = spawning.names.mask(zone) + POCKET * zone.pocket
    yield Zone(zone.at, zone.radius, zone.size, tags=tags)
    if zone.pocket or any(tags & spawning.names.bit(switch.enter) for switch in spawning.level.switches):
        yield Sensor(zone.at, zone.radius, zone.size, tags=tags)


@helper
def is_inside(zones: Rows, names: int, x: float, y: float) -> bool:
    inside = False
    for zone in zones:
        inside |= (zone.tags & names) != 0 and contains(zone, x, y)
    return inside
