"""Paddles: each slides towards its target as fast as it may."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated

from game.components import Collider, Velocity
from game.components.listing import Tags
from game.ecs.component import Column, Component
from game.ecs.store import current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.model import parts
from game.mechanics.names import PADDLE
from game.mechanics.pointer import Pointer
from game.mechanics.registry import Spawning, scheduled, spawns
from game.physics.tables import Bodies, Scenes
from game.physics.tolerances import NEVER

_LEAVING = 1e9  # s: ranks a body that is not coming after all that are
_STALL = 0.1  # s for which it stands still after it was stopped from crushing a body


class Control(IntEnum):
    """What moves a paddle."""

    PARKED = 0
    MOUSE = 1
    TRACK = 2
    LED = 3  # to its `target`, which a second player or the computer sets


class Paddle(Component, scope=Scope.OWNING_BODIES):
    """Slides a body with no `Mass` along y (or along x, unless `upright`), between `least` and `most`."""

    control = Column(int)
    tracks = Column(int)  # a mask of names
    upright = Column(bool, True)
    least = Column(float)
    most = Column(float)
    speed = Column(float)  # m/s
    target = Column(float)


@spawns(parts.Paddle)
def spawn_paddle(paddle: parts.Paddle, spawning: Spawning) -> Iterator[object]:
    along, names = "xy".index(paddle.axis), spawning.names
    half = paddle.size[along] / 2
    least, most = paddle.range or (half, spawning.level.world.size[along] - half)
    yield from (Collider.block(*paddle.size), Velocity(), Tags(tags=names.mask(paddle) + PADDLE))
    control, tracks = Control[paddle.control.upper()], names.bit(paddle.track)
    yield Paddle(
        control=control, tracks=tracks, upright=along == 1, least=least, most=most, speed=paddle.speed
    )


@scheduled(Stage.CONTROL)
class Paddles(TableSystem):
    """Sets the `Velocity` of each `Paddle` for the step."""

    needs = Paddle

    def process(self, dt: float) -> None:
        store = current_store()
        steer_paddles.run(store.scenes, store[Pointer], store.bodies, store[Paddle], dt)


@kernel
def steer_paddles(
    scenes: Scenes,
    pointers: Annotated[Rows, Pointer.table.row_type, 1],
    bodies: Bodies,
    paddles: Annotated[Rows, Paddle.table.row_type, 2],
    dt: float,
) -> None:
    for copy in range(len(scenes)):
        scene, pointer = scenes[copy], pointers[copy]
        if scene.paused:
            continue
        for paddle in paddles[copy]:
            body = bodies[copy, paddle.body]
            here = target = body.y if paddle.upright else body.x
            if paddle.control == Control.MOUSE and pointer.seen:
                target = pointer.y if paddle.upright else pointer.x
            elif paddle.control == Control.TRACK:
                target = _tracked_place(bodies[copy], paddle, here, dt)
            elif paddle.control == Control.LED:
                target = paddle.target
            speed = 0.0
            if target != here and scene.time >= body.blocked_at + _STALL:
                target = min(max(target, paddle.least), paddle.most)
                speed = min(max((target - here) / dt, -paddle.speed), paddle.speed)
            body.velocity_x, body.velocity_y = (0.0, speed) if paddle.upright else (speed, 0.0)


@helper
def _tracked_place(bodies: Rows, paddle: Row, here: float, dt: float) -> float:
    """Where along the paddle's axis the next body to arrive will be after this step; else the nearest one."""
    own, soonest, target = bodies[paddle.body], NEVER, here
    for body in bodies:
        if body.tags & paddle.tracks and body.present:
            speed_x, speed_y = (0.0, 0.0) if body.waiting else (body.velocity_x, body.velocity_y)
            away, closing = (own.x - body.x, speed_x) if paddle.upright else (own.y - body.y, speed_y)
            arrival = min(away / closing, _LEAVING) if away * closing > 0 else _LEAVING + abs(away)
            if arrival < soonest:
                soonest = arrival
                target = body.y + speed_y * dt if paddle.upright else body.x + speed_x * dt
    return target
