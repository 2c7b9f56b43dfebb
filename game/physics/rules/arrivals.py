"""When, within the last step, a body entered a zone or touched something; the impact log tells its way."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.tables import POCKET
from game.physics.tolerances import INSTANT, NEVER


@helper
def is_actor(body: Row, actors: int) -> bool:
    """Whether it is one of those named; where none is named, whether it can move."""
    return bool((body.tags & actors) != 0 if actors else body.mass > 0)


@helper
def speed_of(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@helper
def contains(zone: Row, x: float, y: float) -> bool:
    right, up = x - zone.x, y - zone.y
    if zone.radius:
        return bool(right * right + up * up <= zone.radius * zone.radius)
    return bool(abs(right) <= zone.half_width and abs(up) <= zone.half_height)


@helper
def is_inside(zones: Rows, names: int, x: float, y: float) -> bool:
    inside = False
    for zone in zones:
        inside |= (zone.tags & names) != 0 and contains(zone, x, y)
    return inside


@helper
def entry(scene: Row, body: Row, index: int, zones: Rows, names: int, impacts: Rows) -> tuple[float, float]:
    """When the body's centre crossed into a zone of those names, or NEVER; and its speed then."""
    x, y, time = body.start_x, body.start_y, scene.step_began
    if body.touched:
        for impact in impacts:
            if index == impact.first or index == impact.second:
                centre = impact.first_centre if index == impact.first else impact.second_centre
                share = _crossing(zones, names, x, y, centre[0], centre[1])
                if share <= 1:
                    velocity = impact.first_before if index == impact.first else impact.second_before
                    time += share * (impact.time - time)
                    return time, _speed_earlier(body, velocity[0], velocity[1], impact.time - time)
                x, y, time = centre[0], centre[1], impact.time
    share = _crossing(zones, names, x, y, body.x, body.y)
    if share <= 1:
        time += share * (scene.time - time)
        return time, _speed_earlier(body, body.velocity_x, body.velocity_y, scene.time - time)
    return NEVER, 0.0


@helper
def touch(
    scene: Row, bodies: Rows, index: int, names: int, impacts: Rows, since: float
) -> tuple[float, float]:
    """When the body touched something of those names, not before `since`, or NEVER; and its speed before."""
    body = bodies[index]
    if not body.touched & names:
        return NEVER, 0.0
    struck = False
    for impact in impacts:
        involved = index == impact.first or index == impact.second
        if involved and bodies[impact.first + impact.second - index].tags & names:
            if impact.time >= since - INSTANT:
                return impact.time, _speed_before(impact, index)
            struck = True
    if struck:
        return NEVER, 0.0
    return scene.time, speed_of(body.velocity_x, body.velocity_y)  # it leans on it


@helper
def meeting(scene: Row, bodies: Rows, index: int, zones: Rows, names: int, impacts: Rows) -> float:
    """When the body touched, entered or was inside anything of those names, or NEVER.

    A body that broke or was swallowed in this step is already off the table, but what it met first counts.
    """
    body = bodies[index]
    if not (body.present or body.touched or body.x != body.start_x or body.y != body.start_y):
        return NEVER
    if is_inside(zones, names, body.start_x, body.start_y):
        return float(scene.step_began)
    touched_at = touch(scene, bodies, index, names, impacts, scene.step_began)[0]
    met_at = min(touched_at, entry(scene, body, index, zones, names, impacts)[0])
    if body.lost and entry(scene, body, index, zones, POCKET, impacts)[0] < met_at - INSTANT:
        return NEVER
    return met_at


@helper
def _speed_earlier(body: Row, x: float, y: float, seconds: float) -> float:
    """Its speed so long before it had this velocity."""
    return speed_of(x - body.path_acceleration_x * seconds, y - body.path_acceleration_y * seconds)


@helper
def _speed_before(impact: Row, index: int) -> float:
    velocity = impact.first_before if index == impact.first else impact.second_before
    return speed_of(velocity[0], velocity[1])


@helper
def _crossing(zones: Rows, names: int, x: float, y: float, to_x: float, to_y: float) -> float:
    """The share of a straight move after which it first enters one of the zones from outside, or NEVER."""
    first, across, up = NEVER, to_x - x, to_y - y
    for zone in zones:
        if not zone.tags & names or contains(zone, x, y):
            continue
        if zone.radius:
            share = _into_circle(x - zone.x, y - zone.y, across, up, zone.radius)
        else:
            enters_x, leaves_x = _through_slab(x - zone.x, across, zone.half_width)
            enters_y, leaves_y = _through_slab(y - zone.y, up, zone.half_height)
            share = max(enters_x, enters_y)
            if not 0 <= share <= min(leaves_x, leaves_y):
                share = NEVER
        if contains(zone, to_x, to_y):
            share = min(share, 1.0)  # whatever rounding says, or the next step would begin inside
        first = min(first, share)
    return first


@helper
def _into_circle(x: float, y: float, across: float, up: float, radius: float) -> float:
    closing, outside = -(x * across + y * up), x * x + y * y - radius * radius
    discriminant = closing * closing - (across * across + up * up) * outside
    return outside / (closing + math.sqrt(discriminant)) if closing > 0 and discriminant >= 0 else NEVER


@helper
def _through_slab(start: float, move: float, half: float) -> tuple[float, float]:
    if not move:
        return (-NEVER, NEVER) if abs(start) <= half else (NEVER, -NEVER)
    one, other = (-half - start) / move, (half - start) / move
    return min(one, other), max(one, other)
