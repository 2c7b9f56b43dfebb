"""The cloth: it grips a ball that slides until it rolls, and its drag stops whatever spins.

Seen from above, a ball that turns is a sphere on the cloth. Besides its velocity it has a rolling velocity:
how fast its roll alone would carry it. Friction acts against their difference, which is the slip. What it
takes from the one, it adds 5/2 times over to the other, so taking 2/7 of the slip ends the slide.
"""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.components import Spin
from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model.level import World
from game.level.model.parts import Ball
from game.mechanics.registry import Spawning, applies, scheduled, spawns
from game.physics.dynamics.integrate import is_free
from game.physics.rigid.tables import RigidBodies
from game.physics.tables import Bodies, Scenes


class Cloth(Component):
    """Marks a table that grips or drags anywhere, so that a world with none skips the search."""


class Roll(Component, scope=Scope.OWNING_BODIES):
    x = Column(float)  # m/s
    y = Column(float)
    grip = Column(float)  # m/s² by which the cloth slows it while it slides

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        rolls = store[Roll][0]
        frame.shapes["roll_x"][rolls["body"]], frame.shapes["roll_y"][rolls["body"]] = rolls["x"], rolls["y"]


@spawns(World)
def spawn_cloth(world: World, spawning: Spawning) -> Iterator[object]:
    acts = world.grip or world.drag or any(zone.drag for zone in spawning.level.zones)
    if acts and any(getattr(part, "turns", False) for part in spawning.parts):
        yield Cloth()


@spawns(Ball)
def spawn_roll(ball: Ball, spawning: Spawning) -> Iterator[object]:
    if ball.turns and spawning.level.world.grip:
        x, y = (ball.follow * speed + 0.0 for speed in ball.velocity)
        yield Roll(x=x, y=y, grip=spawning.level.world.grip)


@applies("roll_x")
def set_roll_x(store: Store, body: int, values: NDArray[np.float64]) -> None:
    _set_roll(store, body, "x", values)


@applies("roll_y")
def set_roll_y(store: Store, body: int, values: NDArray[np.float64]) -> None:
    _set_roll(store, body, "y", values)


def _set_roll(store: Store, body: int, column: str, values: NDArray[np.float64]) -> None:
    for row in np.flatnonzero(store[Roll]["body"][0] == body):
        np.copyto(store[Roll][column][: len(values), row], values, where=~np.isnan(values))


def energy_of_rolling(bodies: Rows, rolls: Rows) -> float:
    """In joules, for one copy of a world."""
    own = bodies[rolls["body"]]
    return float(np.sum(own["present"] * own["mass"] * (rolls["x"] ** 2 + rolls["y"] ** 2)) / 5)


@scheduled(Stage.FORCES, order=60, steady=True)  # after `ForceZones`, which adds a zone's drag
class Rubbing(TableSystem):
    """Half a step of the cloth. Like drag it can only end a motion, so it changes velocities directly."""

    needs = Cloth

    def process(self, dt: float) -> None:
        store = current_store()
        rub.run(store.scenes, store.bodies, store[Spin], store[Roll], 0.5 * dt)


@scheduled(Stage.REACT, order=0)
class ClosingRub(Rubbing):
    """The other half, after the collisions."""


@kernel
def rub(
    scenes: Scenes,
    bodies: Bodies,
    rigids: RigidBodies,
    rolls: Annotated[Rows, Roll.table.row_type, 2],
    seconds: float,
) -> None:
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        for index in range(rigids.shape[1]):
            body, rigid = bodies[copy, index], rigids[copy, index]
            if rigid.spin and rigid.gyration and is_free(body):
                loss = (scene.drag + body.extra_drag) * seconds / math.sqrt(rigid.gyration)
                rigid.spin = math.copysign(max(abs(rigid.spin) - loss, 0.0), rigid.spin)
        for roll in rolls[copy]:
            body = bodies[copy, roll.body]
            if is_free(body):
                _grip(body, roll, (scene.drag + body.extra_drag) * seconds, roll.grip * seconds)


@helper
def _grip(body: Row, roll: Row, drag: float, friction: float) -> None:
    """Both are in m/s. The drag is what the velocity has just lost, so a ball that rolls goes on rolling."""
    speed = math.sqrt(roll.x * roll.x + roll.y * roll.y)
    kept = 1 - drag / speed if speed > drag else 0.0
    roll.x *= kept
    roll.y *= kept
    slip_x, slip_y = body.velocity_x - roll.x, body.velocity_y - roll.y
    slip = math.sqrt(slip_x * slip_x + slip_y * slip_y)
    slides = 2 * slip > 7 * friction
    share = friction / slip if slides else 2 / 7
    body.velocity_x -= share * slip_x
    body.velocity_y -= share * slip_y
    roll.x = roll.x + 2.5 * share * slip_x if slides else body.velocity_x
    roll.y = roll.y + 2.5 * share * slip_y if slides else body.velocity_y
