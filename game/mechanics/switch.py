"""Switches, which open and close gates. Any part can be a gate, and a joint is cut for good."""

from collections.abc import Iterator
from typing import Annotated

from game.ecs.component import Column, Component
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import JOINTS
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import rules
from game.mechanics.names import is_actor
from game.mechanics.registry import Spawning, scheduled, spawns
from game.mechanics.run import FATES, Fate, Fates, Run, Runs
from game.mechanics.zone import Sensor
from game.physics.events import time_reached
from game.physics.rigid.tables import Joints
from game.physics.tables import Bodies, Scenes, Touches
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
    if switch.touch:
        yield Sensor((0.0, 0.0), watches=masks["touch"])


@scheduled(Stage.REACT, order=40, instant=True)
class Switches(TableSystem):
    """Opens and closes the gates of each `Switch` that was worked, or springs back."""

    needs = Switch

    def process(self, dt: float) -> None:
        store = current_store()
        tables = store[Run], store.bodies, store[Switch], store.tables[FATES], store.tables[JOINTS]
        work_switches.run(store.scenes, *tables, store.work.touches)


@kernel
def work_switches(
    scenes: Scenes,
    runs: Runs,
    bodies: Bodies,
    switches: Annotated[Rows, Switch.table.row_type, 2],
    fates: Fates,
    joints: Joints,
    touches: Touches,
) -> None:
    for copy in range(len(scenes)):
        scene, run = scenes[copy], runs[copy]
        if scene.paused:
            continue
        scene.alarm = NEVER
        for switch in switches[copy]:
            worked = _last_worked(scene, bodies[copy], switch, touches[copy, : scene.touch_count])
            if worked >= 0:
                run.disturbed |= _set_gates(bodies[copy], fates[copy], switch.opens, switch.closes)
                for joint in joints[copy]:
                    if joint.present and joint.tags & switch.opens:
                        joint.present, run.disturbed = False, True
                earlier = switch.springs_back_at if switch.springs_back_at < NEVER else 0.0
                switch.springs_back_at = max(worked + switch.seconds, earlier) if switch.seconds else NEVER
            elif time_reached(scene) + CLOCK_SLACK >= switch.springs_back_at:
                run.disturbed |= _set_gates(bodies[copy], fates[copy], switch.closes, switch.opens)
                switch.springs_back_at = NEVER
            scene.alarm = min(scene.alarm, switch.springs_back_at)


@helper
def _last_worked(scene: Row, bodies: Rows, switch: Row, touches: Rows) -> float:
    """Since the rules last acted, in s since the run began, or -1. What leans on it holds it all the step."""
    worked = -1.0
    for touch in touches:
        for actor, target in ((touch.first, touch.second), (touch.second, touch.first)):
            if bodies[target].tags & switch.touch and is_actor(bodies[actor], switch.actors):
                worked = max(worked, scene.time if touch.lasting else time_reached(scene))
    for body in bodies[: len(bodies) * (switch.enter != 0)]:
        if body.just_entered & switch.enter and is_actor(body, switch.actors):
            worked = max(worked, time_reached(scene))
    return worked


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
