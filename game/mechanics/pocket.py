"""Pockets: zones that swallow each moving body that enters them."""

from collections.abc import Iterator

from game.ecs.component import Component
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.jit.decorators import kernel
from game.level.model import parts
from game.mechanics.names import POCKET
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates
from game.physics.dynamics.integrate import is_free
from game.physics.tables import Bodies, Scenes


class Pocket(Component):
    """Marks a `Sensor` that has `POCKET` among its tags, so that a world with none skips the search."""


@spawns(parts.Zone)
def spawn_pocket(zone: parts.Zone, spawning: Spawning) -> Iterator[object]:
    if zone.pocket:
        yield Pocket()


@scheduled(Stage.REACT, order=30, instant=True)
class Pockets(TableSystem):
    needs = Pocket

    def process(self, dt: float) -> None:
        store = current_store()
        swallow_bodies.run(store.scenes, store.bodies, store.tables[FATES])


@kernel
def swallow_bodies(scenes: Scenes, bodies: Bodies, fates: Fates) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for index in range(bodies.shape[1]):
                body = bodies[copy, index]
                if body.just_entered & POCKET and is_free(body):
                    body.present, fates[copy, index].fate = False, Fate.POCKETED
