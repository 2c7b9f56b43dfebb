"""Parts that are removed, and joints that are cut, at a time of the player's choosing."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.ecs.component import Column, Component
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import JOINTS
from game.jit.decorators import kernel
from game.jit.records import Rows
from game.level.model import moves
from game.level.model.joints import Joint
from game.level.model.layout import answers_to
from game.level.model.parts import Part
from game.mechanics.registry import Spawning, applies, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates, Run, Runs
from game.physics.events import time_reached
from game.physics.rigid.tables import Joints
from game.physics.tables import Bodies, Scenes
from game.physics.tolerances import CLOCK_SLACK, NEVER


class Cut(Component):
    """Its entity, a body or a joint, goes for good at `time`."""

    time = Column(float, NEVER)  # s since the run began; NEVER once it is done
    move = Column(int)  # which of the level's cuts sets that
    joint = Column(int)  # the `part` of its joint, if it is no body


@spawns(Part)
@spawns(Joint)
def spawn_cut(thing: Part | Joint, spawning: Spawning) -> Iterator[object]:
    for number, move in enumerate(spawning.level.of(moves.Cut)):
        if answers_to(thing, move.body):
            yield Cut(move=number, joint=spawning.number)


@applies("cut_time")
def set_cut_time(store: Store, move: int, times: NDArray[np.float64]) -> None:
    cuts, alarms = store[Cut][: len(times)], store.scenes["alarm"][: len(times)]
    cuts["time"][:, cuts["move"][0] == move] = np.where(np.isnan(times), NEVER, times)[:, None]
    np.fmin(alarms, times, out=alarms)


@scheduled(Stage.REACT, order=45, instant=True)  # after `Switches`, which sets the alarm afresh
class Cuts(TableSystem):
    """Makes each `Cut` that is due, and keeps the alarm set for the next."""

    needs = Cut

    def process(self, dt: float) -> None:
        store = current_store()
        make_cuts.run(
            store.scenes, store[Run], store.bodies, store.tables[FATES], store.tables[JOINTS], store[Cut]
        )


@kernel
def make_cuts(
    scenes: Scenes,
    runs: Runs,
    bodies: Bodies,
    fates: Fates,
    joints: Joints,
    cuts: Annotated[Rows, Cut.table.row_type, 2],
) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        for cut in cuts[copy]:
            if cut.time <= time_reached(scene) + CLOCK_SLACK:
                cut.time, runs[copy].disturbed = NEVER, True
                if cut.body < 0:
                    for joint in joints[copy]:
                        joint.present &= joint.part != cut.joint
                elif fates[copy, cut.body].fate == Fate.IN_PLAY:
                    bodies[copy, cut.body].present, fates[copy, cut.body].fate = False, Fate.REMOVED
            scene.alarm = min(scene.alarm, cut.time)
