"""Cars: each chooses a way, turns towards it, and thrusts to match its cruising velocity."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np

from game.components import Collider
from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.store import Store, current_store
from game.ecs.system import Stage, TableSystem
from game.ecs.table import Scope
from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.level.geometry.angles import unit_vector
from game.level.limits import MAX_LIST
from game.level.model import parts
from game.mechanics.chance import draw
from game.mechanics.registry import Spawning, scheduled, spawns
from game.physics.dynamics.forces import add_steady_acceleration
from game.physics.dynamics.integrate import is_free
from game.physics.tables import Bodies, Scenes, Touches

_DODGE = 0.4  # s for which a car steers away after a contact ends
_VEER = 0.7  # s between a wandering car's changes of mind
_PARKED = 0.05  # m from the end of the route
_CRAWL = 0.3  # the share of its speed at which a car takes a sharp turn
_IMMOVABLE = 1 << 30  # the priority of whatever a car cannot push


class Car(Component, scope=Scope.OWNING_BODIES):
    heading_x = Column(float, 1)  # a unit vector
    heading_y = Column(float)
    speed = Column(float)  # m/s
    power = Column(float, 6)  # m/s²
    turn = Column(float, 4)  # rad/s
    wander = Column(float)  # rad/s
    priority = Column(int, 1)
    seed = Column(int, 1)  # the state of its random numbers
    thrust_x = Column(float)  # m/s² in this step
    thrust_y = Column(float)
    veer = Column(float)  # rad/s at which it wanders for now
    veer_for = Column(float)  # s
    bump_priority = Column(int, -1)  # the highest among all that it touched in the last step
    bump_x = Column(float)  # the unit normal towards that
    bump_y = Column(float)
    dodge_x = Column(float)  # the way it is steering to get clear of something
    dodge_y = Column(float)
    dodge_for = Column(float)  # s
    leg = Column(int)  # the point of the route that it is driving to
    route_length = Column(int)
    route = Column(float, shape=(MAX_LIST, 2))

    def __init__(self, heading: parts.Vector, route: Sequence[parts.Vector] = (), **more: float) -> None:
        points = np.zeros((MAX_LIST, 2))
        points[: len(route)] = np.reshape(route, (-1, 2))
        super().__init__(
            heading_x=heading[0], heading_y=heading[1], route=points, route_length=len(route), **more
        )

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        cars = store[Car][0]
        frame.shapes["axis_x"][cars["body"]] = cars["heading_x"]
        frame.shapes["axis_y"][cars["body"]] = cars["heading_y"]


Cars = Annotated[Rows, Car.table.row_type, 2]


@spawns(parts.Car)
def spawn_car(car: parts.Car, spawning: Spawning) -> Iterator[object]:
    yield Collider(car.radius)
    yield Car(
        unit_vector(car.heading),
        car.route,
        speed=car.speed,
        power=car.power,
        turn=math.radians(car.turn),
        wander=math.radians(car.wander),
        priority=car.priority,
        seed=spawning.seed(),
    )


@scheduled(Stage.CONTROL)
class Steering(TableSystem):
    """Sets each `Car`'s heading, and chooses its thrust."""

    needs = Car

    def process(self, dt: float) -> None:
        store = current_store()
        steer_cars.run(store.scenes, store.bodies, store[Car], dt)


@scheduled(Stage.FORCES, order=10, steady=True)
class Thrust(TableSystem):
    """Adds each `Car`'s thrust to its `Acceleration`."""

    needs = Car

    def process(self, dt: float) -> None:
        store = current_store()
        add_thrusts.run(store.scenes, store.bodies, store[Car])


@scheduled(Stage.REACT, order=10, instant=True)
class RightOfWay(TableSystem):
    """Tells each `Car` which of the things that it touched has the highest priority."""

    needs = Car

    def process(self, dt: float) -> None:
        store = current_store()
        rank_touches.run(store.scenes, store.bodies, store[Car], store.work.touches)


@kernel
def steer_cars(scenes: Scenes, bodies: Bodies, cars: Cars, dt: float) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for car in cars[copy]:
                body = bodies[copy, car.body]
                body.reports_touches = True
                if is_free(body):
                    _thrust(car, body, _steer(car, body, dt) if car.speed else 0.0, dt)
                car.bump_priority = -1


@kernel
def add_thrusts(scenes: Scenes, bodies: Bodies, cars: Cars) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for car in cars[copy]:
                body = bodies[copy, car.body]
                if is_free(body):
                    add_steady_acceleration(body, car.thrust_x, car.thrust_y)


@kernel
def rank_touches(scenes: Scenes, bodies: Bodies, cars: Cars, touches: Touches) -> None:
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for touch in touches[copy, : scenes[copy].touch_count]:
                _bump(bodies[copy], cars[copy], touch.first, touch.second, touch.normal_x, touch.normal_y)
                _bump(bodies[copy], cars[copy], touch.second, touch.first, -touch.normal_x, -touch.normal_y)


@helper
def _bump(bodies: Rows, cars: Rows, index: int, other: int, x: float, y: float) -> None:
    own, others = row_of(cars, index), row_of(cars, other)
    priority = _IMMOVABLE if not is_free(bodies[other]) else cars[others].priority if others >= 0 else 0
    if own >= 0 and priority > cars[own].bump_priority:
        cars[own].bump_priority, cars[own].bump_x, cars[own].bump_y = priority, x, y


@helper
def _steer(car: Row, body: Row, dt: float) -> float:
    """Returns the speed to aim for."""
    if car.route_length and car.leg == car.route_length:
        return 0.0
    ahead = car.heading_x * car.bump_x + car.heading_y * car.bump_y
    if car.bump_priority >= car.priority and ahead > 0:
        # The mirror image of its heading, leaning outwards so that a brush also clears the contact.
        x = car.heading_x - (2 * ahead + 0.3) * car.bump_x
        y = car.heading_y - (2 * ahead + 0.3) * car.bump_y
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
    car.thrust_x, car.thrust_y = share * x, share * y
