"""The narrow phase: when two bodies on their paths first touch."""

import math

from game.jit.decorators import helper, kernel
from game.jit.records import Row
from game.physics.collision.distance import Gap, is_round, measure_gap
from game.physics.dynamics.integrate import position_at, velocity_at
from game.physics.tables import Bodies, Contacts, Scenes
from game.physics.tolerances import GRAZE, INSTANT, NEVER, SKIN, TOUCH

_MOST_ADVANCES = 64
_PROBE = 1e-6  # s past the end of the step in which a touch may prove to be an impact


@kernel
def measure_contacts(scenes: Scenes, bodies: Bodies, contacts: Contacts, dt: float) -> None:
    """Fill in each contact's gap, normal and time of impact."""
    for copy in range(len(scenes)):
        if scenes[copy].paused:
            continue
        for contact in contacts[copy, : scenes[copy].contact_count]:
            first, second = bodies[copy, contact.first], bodies[copy, contact.second]
            contact.gap, contact.normal_x, contact.normal_y, contact.feature = gap_at(first, second, 0.0)
            # Rounding depends on the order, so it is always that of the rows.
            if contact.second < contact.first:
                first, second = second, first
            contact.time = time_of_impact(first, second, 0.0, dt, GRAZE)


@helper
def gap_at(first: Row, second: Row, time: float) -> Gap:
    first_x, first_y = position_at(first, time)
    second_x, second_y = position_at(second, time)
    return measure_gap(first, second, second_x - first_x, second_y - first_y)


@helper
def closing_at(first: Row, second: Row, time: float, x: float, y: float) -> tuple[float, float]:
    """The speed and the acceleration with which two bodies close along a normal."""
    first_x, first_y = velocity_at(first, time)
    second_x, second_y = velocity_at(second, time)
    pull_x = first.path_acceleration_x - second.path_acceleration_x
    pull_y = first.path_acceleration_y - second.path_acceleration_y
    return (first_x - second_x) * x + (first_y - second_y) * y, pull_x * x + pull_y * y


@helper
def time_of_impact(first: Row, second: Row, now: float, dt: float, graze: float) -> float:
    """When they next touch and go on to sink more than `graze` further in; NEVER if not within the step.

    The gap along the present normal is a quadratic in time, and never wider than the true gap. So its root
    is never too late, and solving again from there converges on the impact.
    """
    first_x, first_y = position_at(first, now)
    second_x, second_y = position_at(second, now)
    right, up = second_x - first_x, second_y - first_y
    first_x, first_y = velocity_at(first, now)
    second_x, second_y = velocity_at(second, now)
    speed_x, speed_y = second_x - first_x, second_y - first_y
    pull_x = second.path_acceleration_x - first.path_acceleration_x
    pull_y = second.path_acceleration_y - first.path_acceleration_y
    # Round numbers put impacts on the very end of a step, and rounding must not part simultaneous ones.
    left = dt - now + 2 * INSTANT
    if pull_x == 0 and pull_y == 0 and is_round(first) and is_round(second):
        reach = max(first.radius + second.radius, SKIN)
        seconds = _balls_meet_after(right, up, speed_x, speed_y, reach, left, graze)
        return min(now + seconds, dt) if seconds <= left else NEVER

    elapsed = before = overlap = 0.0
    for advance in range(_MOST_ADVANCES):
        gap, x, y, _ = measure_gap(
            first,
            second,
            right + (speed_x + 0.5 * pull_x * elapsed) * elapsed,
            up + (speed_y + 0.5 * pull_y * elapsed) * elapsed,
        )
        if advance == 0:
            overlap = min(gap, 0.0)  # what they start with is not an impact
        gap -= overlap
        if gap < -0.5 * graze:
            return min(now + before, dt)
        opening = (speed_x + pull_x * elapsed) * x + (speed_y + pull_y * elapsed) * y
        easing = pull_x * x + pull_y * y
        hopping = opening > 0 and opening * opening > -2 * easing * graze
        before = elapsed
        # Once they touch, look a little deeper: along a seam, that finds nothing.
        probing = gap <= TOUCH and not hopping
        elapsed += time_to_close(gap + graze if probing else max(gap, 0.0), opening, easing)
        if not elapsed <= left + _PROBE * probing or before > left:
            return NEVER
    return min(now + before, dt)


@helper
def time_to_close(gap: float, opening: float, easing: float) -> float:
    """The first later root of gap + opening·t + easing·t²/2, in the forms that do not lose digits."""
    if opening >= 0 and easing >= 0:
        return NEVER
    discriminant = opening * opening - 2 * easing * gap
    if discriminant < 0:
        return NEVER
    if opening < 0:
        return 2 * gap / (math.sqrt(discriminant) - opening)
    return (math.sqrt(discriminant) + opening) / -easing


@helper
def _balls_meet_after(
    right: float, up: float, speed_x: float, speed_y: float, reach: float, left: float, graze: float
) -> float:
    """The closed form for two balls that move in a straight line as seen from each other."""
    closing = -(right * speed_x + up * speed_y)
    outside = right * right + up * up - reach * reach
    if closing <= 0 or outside > 2 * closing * left:
        return NEVER
    squared_speed = speed_x * speed_x + speed_y * speed_y
    sideways = right * speed_y - up * speed_x  # the nearest that their centres come, times their speed
    inner = min(reach, math.sqrt(right * right + up * up)) - graze
    if inner <= 0 or sideways * sideways >= squared_speed * inner * inner:
        return NEVER
    if outside <= 0:
        return 0.0 if closing * (left + _PROBE) > graze * inner else NEVER
    return outside / (closing + math.sqrt(squared_speed * reach * reach - sideways * sideways))
