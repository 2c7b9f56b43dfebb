"""Pockets: zones that swallow each moving body that enters them."""

from collections.abc import Iterator

from game.ecs.component import Component
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.jit.decorators import kernel
from game.level.model import parts
from game.mechanics.arrivals import entry
from game.mechanics.names import POCKET
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates
from game.mechanics.zone import Zone, Zones
from game.physics.dynamics.integrate import is_free
from game.physics.tables import Bodies, Impacts, Scenes
from game.physics.tolerances import NEVER


class Pocket(Component):
    """Marks a `Zone` that has `POCKET` among its tags, so that a world with none skips the search."""


@spawns(parts.Zone)
def spawn_pocket(zone: parts.Zone, spawning: Spawning) -> Iterator[object]:
    if zone.pocket:
        yield Pocket()


@scheduled(Stage.REACT, order=30)
class Pockets(TableSystem):
    needs = Pocket

    def process(self, dt: float) -> None:
        store = current_store()
        swallow_bodies.run(store.scenes, store.bodies, store[Zone], store.tables[FATES], store.work.log)


@kernel
def swallow_bodies(scenes: Scenes, bodies: Bodies, zones: Zones, fates: Fates, log: Impacts) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        impacts = log[copy, scene.logged_before_step : scene.logged]
        for index in range(bodies.shape[1]):
            body = bodies[copy, index]
            if is_free(body) and entry(scene, body, index, zones[copy], POCKET, impacts)[0] < NEVER:
                body.present, fates[copy, index].fate = False, Fate.POCKETED
