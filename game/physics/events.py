"""Counting impacts, and logging them for the rules, the painter and the speaker."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import touching_point


def log_length(bodies: int) -> int:
    """How many impacts of one tick are kept. The rest are only counted."""
    return 512 + 2 * bodies


@helper
def log_impact(scene: Row, bodies: Rows, log: Rows, link: Row, movers: Rows) -> None:
    """Both paths must begin at the impact, with the velocities before it; `movers` holds those after it."""
    first, second = bodies[link.first], bodies[link.second]
    scene.impact_count += 1
    _count(first, link.closing)
    _count(second, link.closing)
    if scene.logged == len(log):
        return
    entry = log[scene.logged]
    scene.logged += 1
    entry.time = scene.step_began + first.path_time
    entry.first, entry.second = link.first, link.second
    entry.x, entry.y = touching_point(first, second, link.normal_x, link.normal_y)
    entry.normal_x, entry.normal_y = link.normal_x, link.normal_y
    entry.impulse, entry.speed = link.impulse, link.closing
    _describe(first, movers[link.first], entry.first_centre, entry.first_before, entry.first_after)
    _describe(second, movers[link.second], entry.second_centre, entry.second_before, entry.second_after)


@helper
def _count(body: Row, speed: float) -> None:
    body.impacts += 1
    if body.hits_left and speed >= body.strength:
        body.hits_left -= 1


@helper
def _describe(body: Row, mover: Row, centre: Rows, before: Rows, after: Rows) -> None:
    centre[0], centre[1] = body.path_x, body.path_y
    before[0], before[1] = body.path_velocity_x, body.path_velocity_y
    after[0], after[1] = mover.x, mover.y
