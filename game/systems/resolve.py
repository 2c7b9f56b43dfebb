"""What happens when they meet."""

from collections.abc import Callable
from typing import NamedTuple

import esper

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.ecs.table import SENSORS
from game.jit.records import Rows
from game.physics.resolve import begin_resolving, resolve
from game.physics.rigid.resolve import resolve_rigid


class Resolve(TableSystem):
    """Pushes soft bodies apart, holds resting contacts, and applies impacts in time order.

    An impact comes at the time that `Narrowphase` gave it, unless either body's path has changed since.
    `rules` are systems that must act in time order among the impacts. Wherever a sensor, a watched body or
    the alarm interrupts the step, they are run with a `dt` of 0 before it goes on.
    """

    def __init__(self, *rules: esper.Processor) -> None:
        self.rules = rules

    def process(self, dt: float) -> None:
        store = current_store()
        scenes, bodies, sensors, work = store.scenes, store.bodies, store.tables[SENSORS], store.work
        shared = work.log, work.touches, work.grid, work.agenda
        if rigid := store.rigid:
            tables = *store.rigid_tables, work.contacts, sensors, *shared, rigid.shapes, rigid.scratch
            self._run(resolve_rigid.run, *tables, dt)
        elif begin_resolving.run(scenes, bodies, work.contacts, sensors, dt):
            self._run(
                resolve.run, scenes, bodies, work.contacts, sensors, work.cache, *shared, work.scratch, dt
            )

    def _run(self, kernel: Callable[..., int], scenes: Rows, *tables: object) -> None:
        if kernel(scenes, *tables):
            paused, waiting = scenes["paused"].copy(), 1
            while waiting:
                scenes["paused"] = ~scenes["interrupted"]
                for rule in self.rules:
                    rule.process(0.0)
                waiting = kernel(scenes, *tables)
            scenes["paused"] = paused


class Impact(NamedTuple):
    first: int  # an entity
    second: int
    time: float  # s since the run began
    point: tuple[float, float]  # where they touch
    normal: tuple[float, float]  # unit, from the first to the second
    impulse: float  # N·s on the second, along the normal


def impacts() -> list[Impact]:
    """Those of the latest step in esper's current world, each once, in time order."""
    store = current_store()
    scene, entities = store.scenes[0], store.entities
    rows = store.work.log[0, scene.logged_before_step : scene.logged]
    return [
        Impact(entities[first], entities[second], time, (x, y), (normal_x, normal_y), impulse)
        for time, first, second, x, y, normal_x, normal_y, impulse, *_ in rows.tolist()
    ]
