"""Switches, which open and close gates. Any part can be a gate."""

from collections.abc import Iterator
from typing import Annotated

from game.ecs.component import Column, Component
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import rules
from game.mechanics.arrivals import entry
from game.mechanics.names import is_actor
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates, Run, Runs
from game.mechanics.zone import Zone, Zones
from game.physics.tables import Bodies, Impacts, Scenes
from game.physics.tolerances import CLOCK_SLACK, NEVER


class Switch(Component):
    """Each column of names is a mask."""

    actors = Column(int)  # 0 is any body that can move
    touch = Column(int)
    enter = Column(int)
    opens = Column(int)
    closes = Column(int)
    seconds = Column(float)  # until it springs back; 0 is never
    springs_back_at = Column(float, NEVER)


@spawns(rules.Switch)
def spawn_switch(switch: rules.Switch, spawning: Spawning) -> Iterator[object]:
    masks = {key: spawning.names.bit(getattr(switch, key)) for key in ("touch", "enter", "opens", "closes")}
    yield Switch(actors=spawning.names.bit(switch.body), seconds=switch.seconds, **masks)


@scheduled(Stage.REACT, order=40)
class Switches(TableSystem):
    """Opens and closes the gates of each `Switch` that was worked, or springs back."""

    needs = Switch

    def process(self, dt: float) -> None:
        store = current_store()
        work_switches.run(
            store.scenes,
            store[Run],
            store.bodies,
            store[Zone],
            store[Switch],
            store.tables[FATES],
            store.work.log,
        )


@kernel
def work_switches(
    scenes: Scenes,
    runs: Runs,
    bodies: Bodies,
    zones: Zones,
    switches: Annotated[Rows, Switch.table.row_type, 2],
    fates: Fates,
    log: Impacts,
) -> None:
    for copy in range(len(scenes)):
        scene, run = scenes[copy], runs[copy]
        if scene.paused:
            continue
        impacts = log[copy, scene.logged_before_step : scene.logged]
        for switch in switches[copy]:
            if _is_worked(scene, bodies[copy], zones[copy], switch, impacts):
                run.disturbed |= _set_gates(bodies[copy], fates[copy], switch.opens, switch.closes)
                switch.springs_back_at = scene.time + switch.seconds if switch.seconds else NEVER
            elif scene.time + CLOCK_SLACK >= switch.springs_back_at:
                run.disturbed |= _set_gates(bodies[copy], fates[copy], switch.closes, switch.opens)
                switch.springs_back_at = NEVER
            run.expectant |= switch.springs_back_at < NEVER


@helper
def _is_worked(scene: Row, bodies: Rows, zones: Rows, switch: Row, impacts: Rows) -> bool:
    for index in range(len(bodies)):
        body = bodies[index]
        if is_actor(body, switch.actors):
            if body.touched & switch.touch:
                return True
            if switch.enter and entry(scene, body, index, zones, switch.enter, impacts)[0] < NEVER:
                return True
    return False


@helper
def _set_gates(bodies: Rows, fates: Rows, opens: int, closes: int) -> bool:
    """Says whether any changed."""
    changed = False
    for index in range(len(bodies)):
        body = bodies[index]
        if body.tags & (opens | closes):
            present = not body.tags & opens and fates[index].fate == Fate.IN_PLAY
            changed |= present != body.present
            body.present = present
    return changed
