"""When an objective can no longer be met, though its own body is not `is_gone`."""

import math

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.leaving import OFF_TABLE, is_gone, is_on_table, reach_of
from game.mechanics.goals.step import Step
from game.mechanics.names import is_actor
from game.mechanics.run import Fate
from game.physics.dynamics.integrate import is_free

_SPARE = 1.1  # on the size of an orbit, for the energy that stepping may add


@helper
def lost_target(step: Step, goal: Row) -> int:
    """The row of the last of the bodies that it must touch, if all have gone for good; else -1."""
    last = -1
    for index in range(len(step.bodies)):
        if step.bodies[index].tags & goal.target:
            if step.fates[index].fate < Fate.BROKEN and not _has_escaped(step, goal, index):
                return -1
            last = index
    return last


@helper
def _has_escaped(step: Step, goal: Row, index: int) -> bool:
    """Whether it has left the table, and none of the goal's bodies could catch it before going too."""
    target, run = step.bodies[index], step.run
    if step.scene.attraction or not is_gone(step, index):
        return False
    beyond = max(-target.x, target.x - run.width, -target.y, target.y - run.height)
    for number in range(len(step.bodies)):
        body = step.bodies[number]
        if number != index and body.present and is_actor(body, goal.actors):
            right, up = target.x - body.x, target.y - body.y
            speed_x, speed_y = body.velocity_x - target.velocity_x, body.velocity_y - target.velocity_y
            closing = speed_x * right + speed_y * up
            is_out = not is_on_table(run, body) and (closing > 0 or not is_gone(step, number))
            if is_out or beyond <= OFF_TABLE + reach_of(target) + 2 * reach_of(body):
                return False
    return True


@helper
def is_carried_off(step: Step, index: int) -> bool:
    """Whether it is one of a lone pair in orbit round each other, which has left everything else behind.

    Their centre of mass goes straight on, and their energy bounds how far either can stray from it.
    """
    scene, bodies, body = step.scene, step.bodies, step.bodies[index]
    if is_on_table(step.run, body) or scene.gravity_x or scene.gravity_y or scene.drag or len(step.joints):
        return False
    partner, left, right, bottom, top = -1, 0.0, step.run.width, 0.0, step.run.height
    for number in range(len(bodies)):
        other, reach = bodies[number], reach_of(bodies[number])
        if step.fates[number].fate != Fate.IN_PLAY or number == index:
            continue
        if other.pull_mass or (other.mass > 0 and partner >= 0):
            return False
        if other.mass > 0:
            partner = number
        else:
            left, right = min(left, other.x - reach), max(right, other.x + reach)
            bottom, top = min(bottom, other.y - reach), max(top, other.y + reach)
    for zone in step.zones:
        across, up = zone.radius + zone.half_width, zone.radius + zone.half_height
        left, right = min(left, zone.x - across), max(right, zone.x + across)
        bottom, top = min(bottom, zone.y - up), max(top, zone.y + up)
    other = bodies[partner]
    if partner < 0 or not (_only_falls(body) and _only_falls(other)):
        return False
    mass = body.mass + other.mass
    x, y = other.x - body.x, other.y - body.y
    speed_x, speed_y = other.velocity_x - body.velocity_x, other.velocity_y - body.velocity_y
    pull = scene.attraction * mass
    binding = pull / math.sqrt(x * x + y * y) - 0.5 * (speed_x * speed_x + speed_y * speed_y)  # J/kg
    if not binding > 0:
        return False
    share = other.mass / mass
    stray = _SPARE * pull / binding * max(share, 1 - share) + max(reach_of(body), reach_of(other))
    x, y = body.x + share * x, body.y + share * y
    speed_x, speed_y = body.velocity_x + share * speed_x, body.velocity_y + share * speed_y
    return bool(
        (x + stray < left and speed_x <= 0)
        or (x - stray > right and speed_x >= 0)
        or (y + stray < bottom and speed_y <= 0)
        or (y - stray > top and speed_y >= 0)
    )


@helper
def _only_falls(body: Row) -> bool:
    """Nothing but attraction moves it, and no impact can give it energy."""
    other_forces = abs(body.acceleration_x - body.pull_x) + abs(body.acceleration_y - body.pull_y)
    return bool(is_free(body) and body.bounce <= 1 and other_forces < 1e-9)
