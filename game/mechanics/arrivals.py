"""When, within the last step, a body entered a zone or touched something. Its impacts tell its way."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.sensors import contains, share_to_enter
from game.physics.tolerances import INSTANT, NEVER


@helper
def speed_of(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@helper
def involves(impact: Row, index: int) -> bool:
    return bool(index == impact.first or index == impact.second)


@helper
def other_in(impact: Row, index: int) -> int:
    """The row of the body that this one met."""
    return int(impact.first + impact.second - index)


@helper
def centre_at(impact: Row, index: int) -> tuple[float, float]:
    centre = impact.first_centre if index == impact.first else impact.second_centre
    return centre[0], centre[1]


@helper
def entry(scene: Row, body: Row, index: int, zones: Rows, names: int, impacts: Rows) -> tuple[float, float]:
    """When the body's centre crossed into a zone of those names, or NEVER; and its speed then."""
    x, y, time = body.start_x, body.start_y, scene.step_began
    if body.touched:
        for impact in impacts:
            if involves(impact, index):
                to_x, to_y = centre_at(impact, index)
                share = _crossing(zones, names, x, y, to_x, to_y)
                if share <= 1:
                    speed_x, speed_y = _velocity_before(impact, index)
                    time += share * (impact.time - time)
                    return time, _speed_earlier(body, speed_x, speed_y, impact.time - time)
                x, y, time = to_x, to_y, impact.time
    # A body that has gone stands where it went. If that is on an edge, it got there.
    end, beyond = (body.gone_at, 10 * INSTANT) if body.gone_at < NEVER else (scene.time, 0.0)
    share = _crossing(
        zones, names, x, y, body.x + beyond * body.velocity_x, body.y + beyond * body.velocity_y
    )
    if share <= 1 or (beyond and body.entered & names):
        time += min(share, 1.0) * (end - time)
        return time, _speed_earlier(body, body.velocity_x, body.velocity_y, end - time)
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
        if involves(impact, index) and bodies[other_in(impact, index)].tags & names:
            if impact.time >= since - INSTANT:
                return impact.time, speed_of(*_velocity_before(impact, index))
            struck = True
    if struck:
        return NEVER, 0.0
    return min(scene.time, body.gone_at), speed_of(body.velocity_x, body.velocity_y)  # it leans on it


@helper
def _speed_earlier(body: Row, x: float, y: float, seconds: float) -> float:
    """Its speed so long before it had this velocity."""
    return speed_of(x - body.path_acceleration_x * seconds, y - body.path_acceleration_y * seconds)


@helper
def _velocity_before(impact: Row, index: int) -> tuple[float, float]:
    velocity = impact.first_before if index == impact.first else impact.second_before
    return velocity[0], velocity[1]


@helper
def _crossing(zones: Rows, names: int, x: float, y: float, to_x: float, to_y: float) -> float:
    """The share of a straight move after which it first enters one of the zones from outside, or NEVER."""
    first = NEVER
    for zone in zones:
        if zone.tags & names and not contains(zone, x, y):
            first = min(first, share_to_enter(zone, x, y, to_x, to_y))
    return first
