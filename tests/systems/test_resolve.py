import math

import esper
import pytest
from pytest import approx

from game.components import Acceleration, Bounce, Collider, Friction, Mass, Position, Soft, Velocity
from game.systems import Broadphase, Integrate, Narrowphase, Render, Resolve, impacts
from game.testing import Contact, supply_contacts


def test_it_applies_an_impact_at_its_time():
    light = esper.create_entity(at := Position(0, 0), going := Velocity(4, 0), Mass(1), Collider(0.5))
    heavy = esper.create_entity(Position(3, 0), struck := Velocity(), Mass(3), Collider(0.5))
    Integrate().process(1)
    supply_contacts([Contact(light, heavy, gap=2, normal=(1, 0), time=0.5)])
    Resolve().process(1)
    assert (going.x, struck.x) == approx((-2, 2))
    assert at.x == approx(4 * 0.5 - 2 * 0.5)


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(("time", "x"), [(0.25, 1), (0.4, 1.6), (None, None), (123, None)])
def test_it_takes_the_time_that_it_is_given_on_trust(fixed, time, x):
    ball = esper.create_entity(at := Position(0, 0), Velocity(4, 0), Mass(1), Collider(0.5))
    other = esper.create_entity(Position(3, 0), Collider(0.5), *[Mass(1)] * (not fixed))
    Integrate().process(1)
    supply_contacts([Contact(ball, other, gap=2, normal=(1, 0), time=time)])
    Resolve().process(1)
    assert [impact.time for impact in impacts()] == ([time] if x else [])
    assert at.x == approx(x - 4 * (1 - time) * fixed if x else 4)


def test_it_sets_that_time_aside_once_the_path_has_changed():
    ball = esper.create_entity(Position(0, 0), Velocity(4, 0), Mass(1), Collider(0.5))
    near = esper.create_entity(Position(2, 0), struck := Velocity(), Mass(3), Collider(0.5))
    beside = esper.create_entity(Position(3.5, 0.9), missed := Velocity(), Mass(1), Collider(0.1))
    Integrate().process(1)
    supply_contacts([Contact(ball, near, 1, (1, 0), 0.25), Contact(ball, beside, 3, (1, 0), 0.8)])
    Resolve().process(1)
    assert (struck.x, missed.x) == approx((2, 0))


@pytest.mark.parametrize(("normal", "falls"), [((0, -1), False), ((0.6, -0.8), True)])
def test_it_rests_a_body_along_the_normal_that_it_is_given(normal, falls):
    ball = esper.create_entity(
        Position(0, 1), going := Velocity(), Acceleration(0, -10), Mass(1), Collider(1)
    )
    floor = esper.create_entity(Position(0, -5), Collider.line(9, 0))
    Integrate().process(0.01)
    supply_contacts([Contact(ball, floor, gap=0, normal=normal, time=None)])
    Resolve().process(0.01)
    assert (going.x, going.y) == approx((-0.048, -0.036) if falls else (0, 0))


@pytest.mark.parametrize(("gap", "lift"), [(-0.01, 0.01), (0.01, 0)])
def test_it_undoes_the_overlap_that_it_is_given(gap, lift):
    ball = esper.create_entity(at := Position(0, 1), Mass(1), Collider(1))
    floor = esper.create_entity(Position(0, -5), Collider.line(9, 0))
    Integrate().process(0.01)
    supply_contacts([Contact(ball, floor, gap=gap, normal=(0, -1), time=None)])
    Resolve().process(0.01)
    assert at.y == approx(1 + lift)


def test_impacts_are_the_latest_steps_each_once_whether_or_not_a_frame_has_taken_them():
    wall = esper.create_entity(Position(2, 0), Collider.line(0, 4))
    ball = esper.create_entity(Position(0, 1), Velocity(2, 0), Mass(3), Collider(0.5))
    seen = []
    for _ in range(3):
        for system in (Integrate, Broadphase, Narrowphase, Resolve):
            system().process(0.5)
        seen.append(impacts())
        Render().process()
        assert impacts() == seen[-1]
    assert seen == [[], [(ball, wall, 0.75, (2, 1), (1, 0), 12)], []]


def test_a_time_of_impact_before_the_step_is_refused():
    pair = [esper.create_entity(Position(x, 0), Mass(1), Collider(1)) for x in (0, 3)]
    with pytest.raises(ValueError, match="0 or more"):
        supply_contacts([Contact(*pair, 1, (1, 0), -1)])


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


def test_friction_takes_its_share_of_the_impulse_from_the_sliding():
    ball = esper.create_entity(Position(0, 2), going := Velocity(5, -2), Mass(1), Collider(1), Friction(0.25))
    floor = esper.create_entity(Position(0, 0), Collider.line(20, 0))
    Integrate().process(1)
    supply_contacts([Contact(ball, floor, gap=1, normal=(0, -1), time=0.5)])
    Resolve().process(1)
    assert (going.x, going.y) == approx((5 - 0.25 * 4, 2))


def test_a_body_that_is_struck_goes_on_to_meet_what_it_was_not_paired_with():
    cue = esper.create_entity(Position(0, 0), Velocity(4, 0), Mass(1), Collider(0.5))
    near = esper.create_entity(Position(2, 0), Mass(1), Collider(0.5))
    far = esper.create_entity(Position(4, 0), Mass(1), Collider(0.5))
    Integrate().process(1)
    supply_contacts([Contact(cue, near, gap=1, normal=(1, 0), time=0.25)])
    Resolve().process(1)
    assert [impact[:3] for impact in impacts()] == [(cue, near, 0.25), (near, far, 0.5)]


def test_soft_bodies_push_each_other_apart():
    one = esper.create_entity(Position(0, 0), going := Velocity(), Mass(2), Collider(1), Soft(100))
    other = esper.create_entity(Position(1.5, 0), Mass(2), Collider(1))
    Integrate().process(0.001)
    supply_contacts([Contact(one, other, gap=-0.5, normal=(1, 0), time=None)])
    Resolve().process(0.001)
    assert going.x == approx(-100 * 0.5 / 2 * 0.001, rel=1e-3)


def test_a_body_that_it_holds_up_meets_a_wall_when_its_new_path_does():
    sliding = Position(0, 1), Velocity(2, 0), Acceleration(0, -10), Mass(1), Collider(1), Friction(0.1)
    ball, floor = esper.create_entity(*sliding), esper.create_entity(Position(0, 0), Collider.line(9, 0))
    wall = esper.create_entity(Position(1.1, 0), Collider.line(0, 9))
    Integrate().process(0.1)
    supply_contacts([Contact(ball, floor, 0, (0, -1), None), Contact(ball, wall, 0.1, (1, 0), 0.05)])
    Resolve().process(0.1)
    assert impacts()[0].time == approx(2 - math.sqrt(4 - 0.2))
