"""Parts that vanish after so many hard impacts."""

from collections.abc import Iterator
from typing import Annotated

from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import parts
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates
from game.physics.tables import Bodies, Impacts, Scenes


class Breakable(Component, scope=Scope.OWNING_BODIES):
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


@scheduled(Stage.REACT, order=20)
class Breakage(TableSystem):
    """Counts the step's impacts against each `Breakable`, and takes those with no hits left off the table."""

    needs = Breakable

    def process(self, dt: float) -> None:
        store = current_store()
        break_bodies.run(store.scenes, store.bodies, store[Breakable], store.tables[FATES], store.work.log)


@kernel
def break_bodies(scenes: Scenes, bodies: Bodies, breakables: Breakables, fates: Fates, log: Impacts) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        for impact in log[copy, scene.logged_before_step : scene.logged]:
            for index in (impact.first, impact.second):
                row = row_of(breakables[copy], index)
                if row >= 0:
                    _damage(breakables[copy, row], 1, impact.speed)
        for breakable in breakables[copy]:
            body = bodies[copy, breakable.body]
            _damage(breakable, body.unlogged, body.unlogged_speed)
            if not breakable.hits_left:
                body.present, fates[copy, breakable.body].fate = False, Fate.BROKEN


@helper
def _damage(breakable: Row, hits: int, speed: float) -> None:
    if speed >= breakable.strength:
        breakable.hits_left = max(breakable.hits_left - hits, 0)
