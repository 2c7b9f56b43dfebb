"""Fans and sand: zones that push or slow the bodies inside them."""

from collections.abc import Iterator
from typing import Annotated

from game.ecs.component import Column
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model.parts import Zone
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.zone import Area
from game.physics.collision.sensors import span_inside
from game.physics.dynamics.forces import add_drag, add_steady_acceleration
from game.physics.dynamics.integrate import is_free
from game.physics.tables import Bodies, Scenes

_MOST_GUESSES = 5


class ForceZone(Area):
    push_x = Column(float)  # N
    push_y = Column(float)
    drag = Column(float)  # m/s²


@spawns(Zone)
def spawn_force_zone(zone: Zone, spawning: Spawning) -> Iterator[object]:
    if zone.drag or any(zone.push):
        yield ForceZone(
            zone.at, zone.radius, zone.size, push_x=zone.push[0], push_y=zone.push[1], drag=zone.drag
        )


@scheduled(Stage.FORCES, steady=True)
class ForceZones(TableSystem):
    """A body that crosses an edge gets the share of the force that matches its share of the step inside."""

    needs = ForceZone

    def process(self, dt: float) -> None:
        store = current_store()
        apply_force_zones.run(store.scenes, store.bodies, store[ForceZone], dt)


@kernel
def apply_force_zones(
    scenes: Scenes, bodies: Bodies, zones: Annotated[Rows, ForceZone.table.row_type, 2], dt: float
) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for body in bodies[copy]:
                if is_free(body):
                    _act_on(scenes[copy], body, zones[copy], dt)


@helper
def _act_on(scene: Row, body: Row, zones: Rows, dt: float) -> None:
    """The push is right when it does the work that the zones would along the very move that it causes."""
    x = y = drag = 0.0  # m/s²
    for _ in range(_MOST_GUESSES):
        across = (body.velocity_x + 0.5 * (body.acceleration_x + x) * dt) * dt
        up = (body.velocity_y + 0.5 * (body.acceleration_y + y) * dt) * dt
        guess = x, y
        x = y = drag = 0.0
        for zone in zones:
            enters, leaves = span_inside(zone, body.x, body.y, across, up)
            share = max(min(leaves, 1.0) - max(enters, 0.0), 0.0)
            x += share * zone.push_x / body.mass
            y += share * zone.push_y / body.mass
            drag += share * zone.drag
        if (x, y) == guess:
            break
    add_steady_acceleration(body, x, y)
    if drag:
        add_drag(scene, body, drag, dt)
