import math

import esper
import pytest
from pytest import approx

from game.components import Acceleration, Bounce, Collider, Mass, Position, Velocity
from game.systems import Broadphase, Integrate, Narrowphase, Resolve
from game.testing import Contact, supply_contacts


def test_it_applies_an_impact_at_its_time():
    light = esper.create_entity(at := Position(0, 0), going := Velocity(4, 0), Mass(1), Collider(0.5))
    heavy = esper.create_entity(Position(3, 0), struck := Velocity(), Mass(3), Collider(0.5))
    Integrate().process(1)
    supply_contacts([Contact(light, heavy, gap=2, normal=(1, 0), time=0.5)])
    Resolve().process(1)
    assert (going.x, struck.x) == approx((-2, 2))
    assert at.x == approx(4 * 0.5 - 2 * 0.5)


def test_a_pair_that_it_is_not_given_passes_through():
    esper.create_entity(at := Position(0, 0), Velocity(4, 0), Mass(1), Collider(0.5))
    esper.create_entity(Position(3, 0), Collider(0.5))
    Integrate().process(1)
    supply_contacts([])
    Resolve().process(1)
    assert at.x == 4


def test_a_body_with_no_mass_is_immovable_and_bounces_multiply():
    ball = esper.create_entity(Position(0, 0), going := Velocity(4, 0), Mass(1), Collider(1), Bounce(0.5))
    wall = esper.create_entity(stays := Position(2, 0), Collider.line(0, 4), Bounce(0.5))
    Integrate().process(1)
    supply_contacts([Contact(ball, wall, gap=1, normal=(1, 0), time=0.25)])
    Resolve().process(1)
    assert (going.x, stays.x) == approx((-1, 2))


def test_it_holds_up_a_body_that_rests():
    ball = esper.create_entity(
        at := Position(0, 1), Velocity(2, 0), Acceleration(0, -10), Mass(1), Collider(1)
    )
    floor = esper.create_entity(Position(0, 0), Collider.line(9, 0))
    Integrate().process(0.01)
    supply_contacts([Contact(ball, floor, gap=0, normal=(0, -1), time=0)])
    Resolve().process(0.01)
    assert (at.x, at.y) == approx((0.02, 1), abs=1e-12)


@pytest.mark.parametrize(
    "shape", [lambda: Collider(0.5), lambda: Collider.block(1, 1)], ids=["ball", "block"]
)
def test_two_bodies_made_at_one_point_part_without_being_flung(shape):
    bodies = [(Position(1, 1), Velocity(), Mass(mass), shape()) for mass in (1, 100)]
    for components in bodies:
        esper.create_entity(*components)
    for _ in range(60):
        for system in (Integrate, Broadphase, Narrowphase, Resolve):
            system().process(1 / 120)
    (one, one_velocity, *_), (other, other_velocity, *_) = bodies
    assert math.dist((one.x, one.y), (other.x, other.y)) == approx(1, abs=0.001)
    assert (one_velocity.x, one_velocity.y, other_velocity.x, other_velocity.y) == (0, 0, 0, 0)
