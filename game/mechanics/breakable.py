"""Parts that vanish after so many hard impacts."""

from collections.abc import Iterator
from typing import Annotated

from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import BODIES, Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Rows
from game.level.model import parts
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates
from game.physics.tables import Bodies, Scenes, Touches


class Watched(Component, table=BODIES):
    """An impact on it interrupts the step."""

    watched = Column(bool, True)


class Breakable(Component, scope=Scope.OWNING_BODIES):
    requires = (Watched,)
    hits_left = Column(int)
    strength = Column(float)  # m/s: an impact that closes more slowly does not count

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        rows = store[Breakable][0]
        frame.shapes["hits_left"][rows["body"]] = rows["hits_left"]


Breakables = Annotated[Rows, Breakable.table.row_type, 2]


@spawns(parts.Part)
def spawn_breakable(part: parts.Part, spawning: Spawning) -> Iterator[object]:
    if part.breaks:
        yield Breakable(hits_left=part.breaks, strength=part.strength)


@scheduled(Stage.REACT, order=20, instant=True)
class Breakage(TableSystem):
    """Counts impacts against each `Breakable`, and takes those with no hits left off the table."""

    needs = Breakable

    def process(self, dt: float) -> None:
        store = current_store()
        break_bodies.run(
            store.scenes, store.bodies, store[Breakable], store.tables[FATES], store.work.touches
        )


@kernel
def break_bodies(
    scenes: Scenes, bodies: Bodies, breakables: Breakables, fates: Fates, touches: Touches
) -> None:
    for copy in range(len(scenes)):
        if scenes[copy].paused:
            continue
        for touch in touches[copy, : scenes[copy].touch_count]:
            if touch.speed:
                _damage(breakables[copy], touch.second, touch.speed)
                if not touch.twin:
                    _damage(breakables[copy], touch.first, touch.speed)
        for breakable in breakables[copy]:
            if not breakable.hits_left:
                bodies[copy, breakable.body].present, fates[copy, breakable.body].fate = False, Fate.BROKEN


@helper
def _damage(breakables: Rows, body: int, speed: float) -> None:
    row = row_of(breakables, body)
    if row >= 0 and breakables[row].hits_left and speed >= breakables[row].strength:
        breakables[row].hits_left -= 1
