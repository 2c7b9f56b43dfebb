"""Cars: each chooses a way, turns towards it, and thrusts to match its cruising velocity."""

import math

from game.jit.decorators import helper, kernel
from game.jit.records import Row
from game.physics.dynamics.integrate import is_free
from game.physics.rules.chance import draw
from game.physics.rules.tables import Cars
from game.physics.tables import Bodies, Scenes

_DODGE = 0.4  # s for which a car steers away after a contact ends
_VEER = 0.7  # s between a wandering car's changes of mind
_PARKED = 0.05  # m from the end of the route
_CRAWL = 0.3  # the share of its speed at which a car takes a sharp turn


@kernel
def drive_cars(scenes: Scenes, bodies: Bodies, cars: Cars, dt: float) -> None:
    """Set each car's heading, and its body's thrust."""
    for copy in range(len(scenes)):
        if scenes[copy].paused:
            continue
        for car in cars[copy]:
            body = bodies[copy, car.body]
            body.priority = car.priority
            if is_free(body):
                _thrust(car, body, _steer(car, body, dt) if car.speed else 0.0, dt)


@helper
def _steer(car: Row, body: Row, dt: float) -> float:
    """Returns the speed to aim for."""
    if car.route_length and car.leg == car.route_length:
        return 0.0
    ahead = car.heading_x * body.bump_x + car.heading_y * body.bump_y
    if body.bump_priority >= car.priority and ahead > 0:
        # The mirror image of its heading, leaning outwards so that a brush also clears the contact.
        x, y = (
            car.heading_x - (2 * ahead + 0.3) * body.bump_x,
            car.heading_y - (2 * ahead + 0.3) * body.bump_y,
        )
        length = math.sqrt(x * x + y * y)
        car.dodge_x, car.dodge_y, car.dodge_for = x / length, y / length, _DODGE
    if car.dodge_for > 0:
        car.dodge_for -= dt
        return float(car.speed * _turn_towards(car, car.dodge_x, car.dodge_y, dt))
    if car.wander:
        car.veer_for -= dt
        if car.veer_for <= 0:
            car.veer, car.veer_for = car.wander * draw(car), _VEER
        _rotate(car, car.veer * dt)
    return _follow_route(car, body, dt) if car.route_length else float(car.speed)


@helper
def _follow_route(car: Row, body: Row, dt: float) -> float:
    x, y = car.route[car.leg, 0] - body.x, car.route[car.leg, 1] - body.y
    distance = math.sqrt(x * x + y * y)
    last = car.leg == car.route_length - 1
    if distance <= (_PARKED if last else max(body.radius, car.speed * dt)):
        car.leg += 1
        return 0.0 if last else float(car.speed)
    share = _turn_towards(car, x / distance, y / distance, dt)
    speed = car.speed * share
    if share == _CRAWL and car.turn:  # or the point may lie inside its turning circle, and never be reached
        speed = min(speed, 0.5 * car.turn * distance)
    if last:  # slow enough to stop in time, and to turn in rather than circle
        speed = min(speed, math.sqrt(car.power * distance), max(car.turn, 1.0) * distance)
    return float(speed)


@helper
def _turn_towards(car: Row, x: float, y: float, dt: float) -> float:
    """Returns the share of its speed that suits the turn still to make."""
    ahead, left = car.heading_x * x + car.heading_y * y, car.heading_x * y - car.heading_y * x
    most = car.turn * dt
    if ahead > 0 and abs(left) <= most:
        car.heading_x, car.heading_y = x, y
    else:
        _rotate(car, most if left > 0 else -most)  # so two cars that meet head on both turn right
    return float(max(ahead, _CRAWL))


@helper
def _rotate(car: Row, angle: float) -> None:
    """By a small angle in radians, without the platform's `sin`."""
    half = 0.5 * angle
    cosine, sine = 1 - half * half, angle
    x, y = car.heading_x * cosine - car.heading_y * sine, car.heading_x * sine + car.heading_y * cosine
    length = math.sqrt(x * x + y * y)
    car.heading_x, car.heading_y = x / length, y / length


@helper
def _thrust(car: Row, body: Row, speed: float, dt: float) -> None:
    x, y = (speed * car.heading_x - body.velocity_x) / dt, (speed * car.heading_y - body.velocity_y) / dt
    wanted = math.sqrt(x * x + y * y)
    share = car.power / wanted if wanted > car.power else 1.0
    body.thrust_x, body.thrust_y = share * x, share * y
