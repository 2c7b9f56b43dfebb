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
from game.mechanics.registry import Spawning, applies, assign, scheduled, spawns
from game.physics.dynamics.forces import add_steady_acceleration, slowed
from game.physics.dynamics.integrate import is_free
from game.physics.rigid.tables import RigidBodies
from game.physics.tables import Bodies, Scenes


class Cloth(Component):
    """Marks a table that grips or drags anywhere, so that a world with none skips the search."""


class Roll(Component, scope=Scope.OWNING_BODIES):
    x = Column(float)  # m/s
    y = Column(float)
    grip = Column(float)  # m/s² by which the cloth slows it while it slides
    pressing = Column(bool)  # this step's friction is all in its acceleration

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        rolls = store[Roll][0]
        frame.shapes["roll_x"][rolls["body"]], frame.shapes["roll_y"][rolls["body"]] = rolls["x"], rolls["y"]


@spawns(World)
def spawn_cloth(world: World, spawning: Spawning) -> Iterator[object]:
    acts = world.grip or world.drag or any(zone.drag for zone in spawning.level.single_zones)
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
        assign(store[Roll][column][:, row], values)


def energy_of_rolling(bodies: Rows, rolls: Rows) -> float:
    """In joules, for one copy of a world."""
    own = bodies[rolls["body"]]
    return float(np.sum(own["present"] * own["mass"] * (rolls["x"] ** 2 + rolls["y"] ** 2)) / 5)


@scheduled(Stage.FORCES, order=60, steady=True)  # after `ForceZones`, which adds a zone's drag
class Rubbing(TableSystem):
    """Half a step of the cloth. Like drag it can only end a motion, so it changes velocities directly."""

    needs = Cloth
    opens_step = True

    def process(self, dt: float) -> None:
        store = current_store()
        rub.run(store.scenes, store.bodies, store[Spin], store[Roll], self.opens_step, 0.5 * dt)


@scheduled(Stage.REACT, order=0)
class ClosingRub(Rubbing):
    """The other half, after the collisions."""

    opens_step = False


@kernel
def rub(
    scenes: Scenes,
    bodies: Bodies,
    rigids: RigidBodies,
    rolls: Annotated[Rows, Roll.table.row_type, 2],
    opens_step: int,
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
                # It loses what the velocity has just lost, so that a ball that rolls goes on rolling.
                roll.x, roll.y = slowed(roll.x, roll.y, (scene.drag + body.extra_drag) * seconds)
                _grip(body, roll, opens_step, seconds)


@helper
def _grip(body: Row, roll: Row, opens_step: int, seconds: float) -> None:
    """A ball that has just touched something takes the whole step's friction as a force.

    Its roll can then press it against a cushion or a ball, where each kick would count as another impact.
    """
    slip_x, slip_y = body.velocity_x - roll.x, body.velocity_y - roll.y
    slip, friction = math.sqrt(slip_x * slip_x + slip_y * slip_y), roll.grip * seconds
    if opens_step:
        roll.pressing = body.touched != 0 and slip > 0 and seconds > 0
    if roll.pressing:
        if opens_step:
            share = min(2 * friction / slip, 2 / 7)
            add_steady_acceleration(body, -share * slip_x / (2 * seconds), -share * slip_y / (2 * seconds))
            roll.x, roll.y = roll.x + 2.5 * share * slip_x, roll.y + 2.5 * share * slip_y
    elif 2 * slip > 7 * friction:
        x, y = friction / slip * slip_x, friction / slip * slip_y
        body.velocity_x, body.velocity_y = body.velocity_x - x, body.velocity_y - y
        roll.x, roll.y = roll.x + 2.5 * x, roll.y + 2.5 * y
    else:
        roll.x = body.velocity_x = body.velocity_x - 2 / 7 * slip_x
        roll.y = body.velocity_y = body.velocity_y - 2 / 7 * slip_y
