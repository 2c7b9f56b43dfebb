"""Areas that stop nothing, and when a body's centre enters one. An area is a circle, or else a rectangle."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import position_at, velocity_at
from game.physics.tolerances import INSTANT, NEVER


@helper
def next_entry(body: Row, sensors: Rows, dt: float) -> tuple[float, int]:
    """When its path next enters a sensor that is new to it in this step, or NEVER; and all the tags there."""
    first, tags = NEVER, 0
    x, y, now = body.path_x, body.path_y, body.path_time
    end_x, end_y = position_at(body, dt + 2 * INSTANT)  # rounding must not part it from an impact at the end
    if not body.present or (x == end_x == body.start_x and y == end_y == body.start_y):
        return first, tags
    for sensor in sensors:
        if not sensor.tags & ~body.entered:
            continue
        time = NEVER
        if not contains(sensor, x, y):
            share = share_to_enter(sensor, x, y, end_x, end_y)
            if share <= 1:
                time = _refined(body, sensor, now + share * (dt - now), now, dt)
        elif not contains(sensor, body.start_x, body.start_y):  # as when it was moved out of an overlap
            time = now
        if time < NEVER and time <= first + INSTANT:
            first, tags = min(first, time), sensor.tags | (0 if time < first - INSTANT else tags)
    return first, tags


@helper
def _refined(body: Row, sensor: Row, time: float, now: float, dt: float) -> float:
    """From where the chord enters to where the parabola does, by Newton's method."""
    for _ in range(4):
        x, y = position_at(body, time)
        speed_x, speed_y = velocity_at(body, time)
        enters, leaves = span_inside(sensor, x, y, speed_x, speed_y)
        if enters <= leaves and abs(enters) < dt:
            time = min(max(time + enters, now), dt)
    return time


@helper
def share_to_enter(area: Row, x: float, y: float, to_x: float, to_y: float) -> float:
    """The share of a straight move from outside after which it enters. Above 1 if it does not."""
    share, leaves = span_inside(area, x, y, to_x - x, to_y - y)
    if share < 0 or share > leaves:
        share = NEVER
    # Whatever rounding says, a move that ends inside has entered, or the next would begin there unseen.
    return min(share, 1.0) if contains(area, to_x, to_y) else share


@helper
def contains(area: Row, x: float, y: float) -> bool:
    right, up = x - area.x, y - area.y
    if area.radius:
        return bool(right * right + up * up <= area.radius * area.radius)
    return bool(abs(right) <= area.half_width and abs(up) <= area.half_height)


@helper
def span_inside(area: Row, x: float, y: float, across: float, up: float) -> tuple[float, float]:
    """At what shares of a straight move its line goes into an area and comes out. If it misses, in > out."""
    right, above = x - area.x, y - area.y
    if not area.radius:
        enters_x, leaves_x = _through_slab(right, across, area.half_width)
        enters_y, leaves_y = _through_slab(above, up, area.half_height)
        return max(enters_x, enters_y), min(leaves_x, leaves_y)
    closing = -(right * across + above * up)
    outside = right * right + above * above - area.radius * area.radius
    squared = across * across + up * up
    discriminant = closing * closing - squared * outside
    if not squared or discriminant < 0:
        return (-NEVER, NEVER) if outside <= 0 else (NEVER, -NEVER)
    far = closing + math.copysign(math.sqrt(discriminant), closing)  # this way round loses no digits
    one, other = outside / far if far else 0.0, far / squared
    return (one, other) if closing > 0 else (other, one)


@helper
def _through_slab(start: float, move: float, half: float) -> tuple[float, float]:
    if not move:
        return (-NEVER, NEVER) if abs(start) <= half else (NEVER, -NEVER)
    one, other = (-half - start) / move, (half - start) / move
    return min(one, other), max(one, other)
