"""What a step reports to the game: its impacts, and what touched what."""

from typing import NamedTuple

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import touching_point
from game.physics.tables import ANYTHING
from game.physics.tolerances import NEVER


class Events(NamedTuple):
    """One copy's lists. Its scene says how much of each is filled."""

    scene: Row
    impacts: Rows
    touches: Rows


def log_length(bodies: int) -> int:
    """How many impacts of one tick are kept. The rest are only counted."""
    return 512 + 2 * bodies


@helper
def begin_events(scene: Row, bodies: Rows) -> None:
    """Forget the last step's. Its impacts stay in the log until a frame has taken them."""
    if scene.log_shown:
        scene.logged, scene.log_shown = 0, False
    scene.logged_before_step, scene.touch_count = scene.logged, 0
    scene.rearranged = False
    if scene.resolved:
        for body in bodies:
            body.touched = body.entered = body.just_entered = 0
            body.gone_at = NEVER


@helper
def time_reached(scene: Row) -> float:
    """In s since the run began: the instant at which the step is interrupted, or else its end."""
    return float(scene.step_began + scene.now if scene.interrupted else scene.time)


@helper
def log_touch(events: Events, bodies: Rows, pair: Row, lasting: bool, speed: float) -> None:
    """`speed` is 0 unless it is an impact."""
    first, second, scene = bodies[pair.first], bodies[pair.second], events.scene
    first.touched |= second.tags | ANYTHING
    second.touched |= first.tags | ANYTHING
    watched = first.watched or second.watched or ((first.tags | second.tags) & scene.watched_tags) != 0
    scene.alerted |= watched and not lasting
    reported = watched or first.reports_touches or second.reports_touches
    if reported and scene.touch_count < len(events.touches):
        touch = events.touches[scene.touch_count]
        touch.first, touch.second = pair.first, pair.second
        touch.normal_x, touch.normal_y = pair.normal_x, pair.normal_y
        touch.speed, touch.twin, touch.lasting = speed, pair.twin, lasting
        scene.touch_count += 1


@helper
def log_impact(events: Events, bodies: Rows, pair: Row, motions: Rows) -> None:
    """Both paths must begin at the impact, with the velocities before it. The solver holds those after it."""
    first, second, scene = bodies[pair.first], bodies[pair.second], events.scene
    scene.impact_count += not pair.twin
    first.impacts += not pair.twin
    second.impacts += 1
    if scene.logged == len(events.impacts):
        return
    entry = events.impacts[scene.logged]
    scene.logged += 1
    entry.time = scene.step_began + first.path_time
    entry.first, entry.second, entry.twin = pair.first, pair.second, pair.twin
    entry.x, entry.y = touching_point(first, second, pair.normal_x, pair.normal_y)
    entry.normal_x, entry.normal_y = pair.normal_x, pair.normal_y
    entry.impulse, entry.speed = pair.impulse, pair.closing
    _describe(first, motions[pair.first], entry.first_centre, entry.first_before, entry.first_after)
    _describe(second, motions[pair.second], entry.second_centre, entry.second_before, entry.second_after)


@helper
def _describe(body: Row, motion: Row, centre: Rows, before: Rows, after: Rows) -> None:
    centre[0], centre[1] = body.path_x, body.path_y
    before[0], before[1] = body.path_velocity_x, body.path_velocity_y
    after[0], after[1] = motion.x, motion.y
