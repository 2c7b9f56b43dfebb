"""Paddles: each slides towards its target as fast as it may."""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.rules.tables import Control, Paddles
from game.physics.tables import Bodies, Scenes
from game.physics.tolerances import NEVER

_LEAVING = 1e9  # s: ranks a body that is not coming after all that are


@kernel
def steer_paddles(scenes: Scenes, bodies: Bodies, paddles: Paddles, dt: float) -> None:
    """Set each paddle's velocity for the step."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        for paddle in paddles[copy]:
            body = bodies[copy, paddle.body]
            here = target = body.y if paddle.upright else body.x
            if paddle.control == Control.POINTER and scene.pointing:
                target = scene.pointer_y if paddle.upright else scene.pointer_x
            elif paddle.control == Control.TRACK:
                target = _quarry(bodies[copy], paddle, here, dt)
            speed = 0.0
            if target != here and scene.time >= body.stalled_until:
                target = min(max(target, paddle.least), paddle.most)
                speed = min(max((target - here) / dt, -paddle.speed), paddle.speed)
            body.velocity_x, body.velocity_y = (0.0, speed) if paddle.upright else (speed, 0.0)


@helper
def _quarry(bodies: Rows, paddle: Row, here: float, dt: float) -> float:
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
