"""What happens when they meet."""

from typing import NamedTuple

import esper

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.ecs.table import SENSORS
from game.physics.resolve import begin_resolving, resolve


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
        if not begin_resolving.run(scenes, bodies, work.contacts, sensors, dt):
            return
        reports = work.cache, work.log, work.touches
        tables = scenes, bodies, work.contacts, sensors, *reports, work.grid, work.agenda, work.scratch, dt
        if resolve.run(*tables):
            paused, waiting = scenes["paused"].copy(), 1
            while waiting:
                scenes["paused"] = ~scenes["interrupted"]
                for rule in self.rules:
                    rule.process(0.0)
                waiting = resolve.run(*tables)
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
