import math

import esper
import pytest
from pytest import approx

from game.components import Acceleration, Collider, Mass, Position, Velocity
from game.systems import Integrate, Narrowphase
from game.testing import contacts, supply_pairs


def measure(first, second):
    """The contact between two new entities, over a step of one second."""
    pair = esper.create_entity(Mass(1), *first), esper.create_entity(*second)
    Integrate().process(1)
    supply_pairs([pair])
    Narrowphase().process(1)
    (contact,) = contacts()
    return contact


def test_two_balls():
    contact = measure([Position(0, 0), Velocity(6, 8), Collider(1)], [Position(3, 4), Collider(2)])
    assert contact.gap == approx(2)
    assert contact.normal == approx((0.6, 0.8))
    assert contact.time == approx(0.2)


def test_a_falling_ball_and_a_fixed_one():
    falling = [Position(0.6, 3), Acceleration(0, -10), Collider(0.5)]
    assert measure(falling, [Position(0, 0), Collider(0.5)]).time == approx(
        math.sqrt(2 * 2.2 / 10), abs=1e-12
    )


def test_a_block_and_a_slanted_line():
    contact = measure(
        [Position(0, 5), Velocity(0, -8), Collider.block(2, 2)], [Position(0, 0), Collider.line(9, 9)]
    )
    assert contact.gap == approx(3 / math.sqrt(2))
    assert contact.normal == approx((1 / math.sqrt(2), -1 / math.sqrt(2)))
    assert contact.time == approx(3 / 8)


@pytest.mark.parametrize("velocity", [(1, 0), (-9, 0), (9, 9)], ids=["too slow", "leaving", "missing"])
def test_no_impact_within_the_step(velocity):
    assert (
        measure([Position(0, 0), Velocity(*velocity), Collider(1)], [Position(5, 0), Collider(1)]).time
        is None
    )


def test_overlap_is_a_negative_gap():
    assert measure([Position(0, 0), Collider(1)], [Position(1.5, 0), Collider.block(2, 2)]).gap == approx(
        -0.5
    )


def test_a_ball_and_the_corner_of_a_block():
    contact = measure([Position(-4, -5), Velocity(6, 8), Collider(1)], [Position(0, 0), Collider.block(2, 2)])
    assert (contact.gap, *contact.normal, contact.time) == approx((4, 0.6, 0.8, 0.4))
