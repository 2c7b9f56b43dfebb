"""Bodies that are held still until a time, and then set off with their `Velocity`."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.ecs.component import Column, Component
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import BODIES, Scope
from game.jit.decorators import kernel
from game.jit.records import Rows
from game.level.model import parts
from game.level.model.layout import answers_to
from game.mechanics.registry import Spawning, applies, scheduled, spawns
from game.physics.tables import Bodies, Scenes
from game.physics.tolerances import CLOCK_SLACK


class Waiting(Component, table=BODIES):
    """While this is true, nothing can move it."""

    waiting = Column(bool)


class Release(Component, scope=Scope.OWNING_BODIES):
    time = Column(float)  # s since the run began


Releases = Annotated[Rows, Release.table.row_type, 2]


@spawns(parts.Body)
def spawn_release(body: parts.Body, spawning: Spawning) -> Iterator[object]:
    for move in spawning.level.times:
        if answers_to(body, move.body):
            yield from (Release(time=move.range[0]), Waiting(waiting=move.range[0] > 0))


@applies("release_time")
def set_release_time(store: Store, body: int, times: NDArray[np.float64]) -> None:
    (row,), chosen = np.flatnonzero(store[Release]["body"][0] == body), np.flatnonzero(~np.isnan(times))
    store[Release]["time"][chosen, row] = times[chosen]
    store.bodies["waiting"][chosen, body] = times[chosen] > 0


@scheduled(Stage.CONTROL, order=10)
class Timers(TableSystem):
    """Lets each body with a `Release` go when its time comes."""

    needs = Release

    def process(self, dt: float) -> None:
        store = current_store()
        release_bodies.run(store.scenes, store.bodies, store[Release])


@kernel
def release_bodies(scenes: Scenes, bodies: Bodies, releases: Releases) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for release in releases[copy]:
                bodies[copy, release.body].waiting = release.time > scenes[copy].time + CLOCK_SLACK
