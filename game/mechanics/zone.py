"""Zones: circles and rectangles that stop nothing. A body is in one when its centre is."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

from game.ecs.component import Column, Component
from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.level.model import parts
from game.mechanics.names import POCKET
from game.mechanics.registry import Spawning, spawns
from game.physics.tolerances import NEVER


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


Zones = Annotated[Rows, Zone.table.row_type, 2]


@spawns(parts.Zone)
def spawn_zone(zone: parts.Zone, spawning: Spawning) -> Iterator[object]:
    yield Zone(zone.at, zone.radius, zone.size, tags=spawning.names.mask(zone) + POCKET * zone.pocket)


@helper
def contains(zone: Row, x: float, y: float) -> bool:
    right, up = x - zone.x, y - zone.y
    if zone.radius:
        return bool(right * right + up * up <= zone.radius * zone.radius)
    return bool(abs(right) <= zone.half_width and abs(up) <= zone.half_height)


@helper
def is_inside(zones: Rows, names: int, x: float, y: float) -> bool:
    inside = False
    for zone in zones:
        inside |= (zone.tags & names) != 0 and contains(zone, x, y)
    return inside


@helper
def span_inside(area: Row, x: float, y: float, across: float, up: float) -> tuple[float, float]:
    """At what shares of a straight move its line goes into an area and comes out. If it misses, in > out."""
    right, above = x - area.x, y - area.y
    if not area.radius:
        enters_x, leaves_x = _through_slab(right, across, area.half_width)
        enters_y, leaves_y = _through_slab(above, up, area.half_height)
        return max(enters_x, enters_y), min(leaves_x, leaves_y)
    closing, outside = (
        -(right * across + above * up),
        right * right + above * above - area.radius * area.radius,
    )
    squared = across * across + up * up
    discriminant = closing * closing - squared * outside
    if not squared or discriminant < 0:
        return (-NEVER, NEVER) if outside <= 0 else (NEVER, -NEVER)
    far = closing + math.copysign(math.sqrt(discriminant), closing)  # this way round loses no digits
    one, other = outside / far if far else 0.0, far / squared
    return (one, other) if closing > 0 else (other, one)


@helper
def _through_slab(start: float, move: float, half: float) -> tuple[float, float]:
    if not move:
        return (-NEVER, NEVER) if abs(start) <= half else (NEVER, -NEVER)
    one, other = (-half - start) / move, (half - start) / move
    return min(one, other), max(one, other)
