"""What puts bodies into play and takes them out: release times, breakage, pockets and switches."""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free
from game.physics.records import Impacts
from game.physics.rules.arrivals import entry, is_actor
from game.physics.rules.stillness import REST_TIME
from game.physics.rules.tables import Switches, Zones
from game.physics.tables import POCKET, Bodies, Scenes
from game.physics.tolerances import CLOCK_SLACK, NEVER


@kernel
def release_bodies(scenes: Scenes, bodies: Bodies) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for body in bodies[copy]:
                body.waiting = body.release_time > scenes[copy].time + CLOCK_SLACK


@kernel
def break_bodies(scenes: Scenes, bodies: Bodies) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for body in bodies[copy]:
                if body.breakable and not body.hits_left:
                    body.present, body.removed, body.lost = False, True, True


@kernel
def swallow_bodies(scenes: Scenes, bodies: Bodies, zones: Zones, log: Impacts) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        impacts = log[copy, scene.logged_before_step : scene.logged]
        for index in range(bodies.shape[1]):
            body = bodies[copy, index]
            if is_free(body) and entry(scene, body, index, zones[copy], POCKET, impacts)[0] < NEVER:
                body.present, body.removed, body.lost = False, True, True


@kernel
def work_switches(scenes: Scenes, bodies: Bodies, zones: Zones, switches: Switches, log: Impacts) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        impacts = log[copy, scene.logged_before_step : scene.logged]
        for switch in switches[copy]:
            if _is_worked(scene, bodies[copy], zones[copy], switch, impacts):
                _set_gates(bodies[copy], switch.opens, switch.closes)
                switch.springs_back_at = scene.time + switch.seconds if switch.seconds else NEVER
            elif scene.time + CLOCK_SLACK >= switch.springs_back_at:
                _set_gates(bodies[copy], switch.closes, switch.opens)
                switch.springs_back_at = NEVER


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
def _set_gates(bodies: Rows, opens: int, closes: int) -> None:
    changed = False
    for body in bodies:
        if body.tags & (opens | closes):
            present = not (body.tags & opens or body.removed)
            changed |= present != body.present
            body.present = present
    if changed:  # what rested on a gate has not begun to fall yet, so the table is not quiet
        for body in bodies:
            body.still_for = min(body.still_for, REST_TIME)
