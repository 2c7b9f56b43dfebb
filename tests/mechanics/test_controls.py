import math

import esper
import pytest
from pytest import approx

from game.components import Acceleration, Collider, Mass, Position, Velocity
from game.components.listing import Tags
from game.ecs.store import current_store
from game.mechanics.car import Car, RightOfWay, Steering, Thrust
from game.mechanics.paddle import Control, Paddle, Paddles
from game.mechanics.pointer import Dragging, Grab, Pointer
from game.mechanics.timer import Release, Timers
from game.systems import Broadphase, Gravity, Integrate, Narrowphase, Resolve


def run(seconds, *systems):
    for _ in range(round(100 * seconds)):
        for system in systems:
            system().process(0.01)


def test_a_timer_holds_a_body_until_its_time():
    esper.create_entity(position := Position(0, 0), Velocity(2, 0), Mass(1), Release(time=0.3))
    run(1, Timers, Integrate)
    assert position.x == approx(2 * 0.7)


@pytest.mark.parametrize(("pointer", "speed"), [(4.05, 5), (0, -10), (None, 0)])
def test_a_paddle_follows_the_pointer_at_no_more_than_its_speed(pointer, speed):
    esper.create_entity(Pointer(x=7, y=pointer or 0, seen=pointer is not None))
    esper.create_entity(
        Position(1, 4), velocity := Velocity(), Paddle(control=Control.MOUSE, least=1, most=8, speed=10)
    )
    Paddles().process(0.01)
    assert (velocity.x, velocity.y) == approx((0, speed))


def test_a_tracker_follows_the_next_to_arrive_and_stays_on_court():
    esper.create_entity(Position(9, 0), Velocity(-5, 0), Tags(tags=1))  # nearer, but leaving
    esper.create_entity(Position(8, 1), Velocity(0.1, 0), Tags(tags=1))  # nearer, but slow
    esper.create_entity(Position(0, 20), Velocity(5, 0), Tags(tags=1))
    esper.create_entity(
        paddle := Position(10, 4),
        Velocity(),
        Paddle(control=Control.TRACK, least=1, most=8, speed=10, tracks=1),
    )
    run(1, Paddles, Integrate)
    assert (paddle.x, paddle.y) == approx((10, 8))


def test_a_car_speeds_up_with_its_power_and_then_cruises():
    car = Car((0, 1), speed=2, power=4)
    esper.create_entity(Position(0, 0), velocity := Velocity(), thrust := Acceleration(), Mass(5), car)
    run(0.25, Steering, Gravity, Thrust, Integrate)
    assert (thrust.y, velocity.y) == approx((4, 1))
    run(1, Steering, Gravity, Thrust, Integrate)
    assert (velocity.x, velocity.y) == approx((0, 2))


def test_a_car_drives_its_route_and_parks():
    car = Car((-1, 0), speed=3, route=[(4, 0), (4, 3)])
    esper.create_entity(position := Position(0, 0), velocity := Velocity(), Mass(1), car)
    run(8, Steering, Gravity, Thrust, Integrate)
    assert math.dist((position.x, position.y), (4, 3)) < 0.1
    assert (velocity.x, velocity.y) == approx((0, 0))


def test_wandering_follows_the_seed():
    cars = [Car((1, 0), speed=1, wander=2, seed=seed) for seed in (123_456, 123_456, 987_654_321)]
    for car in cars:
        esper.create_entity(Position(0, 0), Velocity(), Mass(1), car)
    run(3, Steering)
    assert cars[0].heading_y == cars[1].heading_y != cars[2].heading_y
    assert math.hypot(cars[0].heading_x, cars[0].heading_y) == approx(1)


@pytest.mark.parametrize(("priority", "gives_way"), [(0, False), (1, True), (2, True)])
def test_a_car_gives_way_to_its_equals_and_betters(priority, gives_way):
    car = Car((1, 0), speed=1, priority=1)
    esper.create_entity(Position(0, 0), Velocity(1, 0), Mass(1), Collider(0.5), car)
    esper.create_entity(Position(0.9, 0.6), Mass(1), Collider(0.5), Car((1, 0), priority=priority))
    run(0.2, Steering, Integrate, Broadphase, Narrowphase, Resolve, RightOfWay)
    assert (car.heading_y < 0) == gives_way
    assert (car.heading_y == 0) != gives_way
    run(1, Steering, Integrate, Broadphase, Narrowphase, Resolve, RightOfWay)
    assert car.bump_priority == -1  # they have parted


@pytest.mark.parametrize(("seconds_ago", "speed"), [(0.09, 0), (0.11, 10)])
def test_a_paddle_stalls_for_a_tenth_of_a_second_after_it_was_blocked(seconds_ago, speed):
    esper.create_entity(Pointer(y=8, seen=True))
    esper.create_entity(
        Position(1, 4), velocity := Velocity(), Paddle(control=Control.MOUSE, most=8, speed=10)
    )
    current_store().bodies["blocked_at"] = -seconds_ago
    Paddles().process(0.01)
    assert velocity.y == speed


def test_a_held_body_goes_to_the_pointer():
    held = esper.create_entity(position := Position(0, 0), Velocity(), Mass(1))
    esper.create_entity(Pointer(x=3, y=4), Grab(held))
    run(1, Dragging, Integrate)
    assert (position.x, position.y) == approx((3, 4))
