"""Which bodies are at rest, and so whether anything can still change."""

import math

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.leaving import is_gone
from game.mechanics.goals.step import Step
from game.physics.tolerances import NEVER

REST_SPEED = 0.02  # m/s
REST_TIME = 0.25  # s below that speed, so that the top of a bounce is not rest
_QUIET_TIME = 0.5  # s for which all must rest before the run ends
_NO_FORCE = 1e-3  # m/s²
_LEAST_SLIDE = 1e-5  # m/s²
_SLIDE_TIME = 0.1  # s of steady change that tell a slide from the trembling of a heap


@helper
def watch_for_rest(step: Step) -> bool:
    """Update each body's `still_for`. Says whether nothing can change any more."""
    scene, run = step.scene, step.run
    quiet, dt = scene.alarm == NEVER, scene.time - scene.step_began
    for index in range(len(step.bodies)):
        body, standing = step.bodies[index], step.standings[index]
        rim = rim_rate = 0.0  # m/s and m/s², of its furthest point about its centre
        if len(step.rigids) and step.rigids[index].turns:
            rim, rim_rate = _follow_turning(scene, body, step.rigids[index], standing)
        if not body.present or (body.mass == 0 and not body.velocity_x and not body.velocity_y):
            standing.still_for = _QUIET_TIME * body.present
            continue
        if run.disturbed:  # what rested on a gate has not begun to fall yet
            standing.still_for = min(standing.still_for, REST_TIME)
        force = abs(body.path_acceleration_x) + abs(body.path_acceleration_y) + abs(rim_rate)  # m/s²
        still = not _is_sliding(body, standing, rim, force, dt) and _is_still(body, rim, force)
        standing.still_for = standing.still_for + dt if still else 0.0
        if quiet and standing.still_for < _QUIET_TIME and not is_gone(step, index):
            quiet = False
    run.disturbed = False
    return bool(quiet)


@helper
def _follow_turning(scene: Row, body: Row, rigid: Row, standing: Row) -> tuple[float, float]:
    """Note its angle and its spin for the goals, and give the speed and the acceleration of its rim."""
    if not scene.step_began:
        standing.first_angle, standing.spin = rigid.start_angle, rigid.spin
    standing.opening_spin, standing.spin = standing.spin, 0.0 if body.waiting else rigid.spin
    reach = body.radius + math.sqrt(body.half_width * body.half_width + body.half_height * body.half_height)
    return reach * rigid.spin, reach * rigid.path_spin_rate


@helper
def _is_sliding(body: Row, standing: Row, rim: float, force: float, dt: float) -> bool:
    """Whether a force that nothing balances keeps changing its motion, however slow that is as yet."""
    x, y = body.velocity_x - standing.velocity_x, body.velocity_y - standing.velocity_y
    turn = rim - standing.rim
    change = abs(x) + abs(y) + abs(turn)
    wobble = abs(x - standing.change_x) + abs(y - standing.change_y) + abs(turn - standing.rim_change)
    forced = min(change / dt, force) > _LEAST_SLIDE
    standing.sliding_for = standing.sliding_for + dt if forced and wobble < 0.2 * change else 0.0
    standing.velocity_x, standing.velocity_y, standing.rim = body.velocity_x, body.velocity_y, rim
    standing.change_x, standing.change_y, standing.rim_change = x, y, turn
    gaining = x * body.velocity_x + y * body.velocity_y + turn * rim > 0
    return bool(standing.sliding_for >= _SLIDE_TIME and (gaining or standing.still_for + dt >= REST_TIME))


@helper
def _is_still(body: Row, rim: float, force: float) -> bool:
    """A body that hangs from a joint touches nothing, but the force on it comes to none."""
    squared = body.velocity_x * body.velocity_x + body.velocity_y * body.velocity_y
    slow = max(squared, rim * rim) < REST_SPEED * REST_SPEED
    return bool(slow and (body.touched != 0 or force < _NO_FORCE) and not body.waiting)
