"""What happens when they meet."""

from typing import NamedTuple

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.resolve import begin_resolving, resolve


class Resolve(TableSystem):
    """Pushes soft bodies apart, holds resting contacts, and applies impacts in time order.

    An impact comes at the time that `Narrowphase` gave it, unless either body's path has changed since.
    """

    def process(self, dt: float) -> None:
        store = current_store()
        work = store.work
        if not begin_resolving.run(store.scenes, store.bodies, work.contacts):
            return
        resolve.run(
            store.scenes,
            store.bodies,
            work.contacts,
            work.cache,
            work.log,
            work.touches,
            work.grid,
            work.scratch,
            dt,
        )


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
