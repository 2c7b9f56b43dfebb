"""The six systems, each alone, in a world in which things turn."""

import math

import esper
import pytest

from game.components import (
    Arc,
    Bounce,
    Collider,
    Field,
    Hinge,
    Mass,
    Outline,
    Position,
    Rod,
    Rope,
    Spin,
    Spring,
    Velocity,
)
from game.systems import Broadphase, Gravity, Integrate, Narrowphase, Render, Resolve, impacts
from game.testing import Contact, contacts, isolated_world, pairs, supply_contacts, supply_pairs

DT = 0.01


@pytest.fixture(autouse=True)
def world():
    with isolated_world():
        yield


def bar(rate=0.0, *more):
    """2 m long, level, at the origin."""
    return esper.create_entity(Position(0, 0), Mass(1), Collider.block(2, 0.02), Spin(rate), *more)


def peg(x, y):
    return esper.create_entity(Position(x, y), Collider(0.01))


def step(count=1):
    for _ in range(count):
        for system in (Gravity(), Integrate(), Broadphase(), Narrowphase(), Resolve()):
            system.process(DT)


def test_integrate_turns_a_body_and_its_shape_without_wrapping_the_angle():
    body = bar(700)
    Integrate().process(DT)
    shape = esper.component_for_entity(body, Collider)
    assert esper.component_for_entity(body, Spin).angle == pytest.approx(7)
    assert (shape.axis_x, shape.axis_y) == pytest.approx((math.cos(7), math.sin(7)), abs=1e-15)


def test_broadphase_pairs_what_a_bar_sweeps_through_and_nothing_further_off():
    body, swept, _ = bar(math.pi / DT), peg(0, 0.9), peg(0, 5)
    Integrate().process(DT)
    Broadphase().process(DT)
    assert pairs() == [(body, swept)]


def test_narrowphase_finds_when_a_turning_bar_reaches_a_peg():
    body, post = bar(100), peg(0.5, 0.5)
    Integrate().process(DT)
    supply_pairs([(body, post)])
    Narrowphase().process(DT)
    (contact,) = contacts()
    assert (contact.gap, *contact.normal) == pytest.approx((0.48, 0, 1))
    assert contact.time == pytest.approx((math.pi / 4 - math.asin(0.02 / math.sqrt(0.5))) / 100, rel=1e-9)


@pytest.mark.parametrize("told", [True, False])
def test_resolve_acts_on_an_impact_only_if_it_is_told_of_it(told):
    ball = esper.create_entity(Position(0, 0.15), Velocity(0, -10), Mass(1), Collider(0.1), Spin())
    floor = esper.create_entity(Position(0, 0), Collider.line(9, 0))
    Integrate().process(DT)
    supply_contacts([Contact(ball, floor, 0.05, (0, -1), 0.005 if told else None)])
    Resolve().process(DT)
    assert esper.component_for_entity(ball, Velocity).y == pytest.approx(10 if told else -10)
    assert [impact.impulse for impact in impacts()] == pytest.approx([20] * told)


def test_resolve_holds_a_joint_with_no_contacts_at_all():
    ball = esper.create_entity(Position(1, 0), Velocity(3, 4), Mass(1))
    esper.create_entity(Rod(ball, (0.0, 0.0)))
    Integrate().process(DT)
    Resolve().process(DT)
    position = esper.component_for_entity(ball, Position)
    assert (position.x, position.y) == pytest.approx((math.cos(0.04), math.sin(0.04)), abs=2e-5)


def test_render_shows_angles_outlines_and_joints():
    body = bar(2)
    bowl = Outline(arcs=[Arc((0, 0), 3, (-1, 0), (1, 0))])
    esper.create_entity(Position(0, 0), bowl)
    esper.create_entity(Hinge(body, (1, 0)))
    render = Render()
    render.process()
    assert render.frame.shapes["spin"].tolist() == [2, 0]
    assert render.frame.outlines == {1: bowl.pieces}
    assert render.frame.joints[["first", "second", "second_x"]].tolist() == [(-1, 0, 1)]


@pytest.mark.parametrize("change", ["push", "delete the floor", "move the floor", "turn gravity"])
def test_a_sleeper_wakes_to_any_change_from_outside(change):
    field = Field((0, -10))
    esper.create_entity(field)
    body = bar(0, Bounce(0))
    floor = esper.create_entity(Position(0, -0.01), Collider.line(9, 0))
    step(50)
    velocity = esper.component_for_entity(body, Velocity)
    if change == "push":
        velocity.x = 1
    elif change == "delete the floor":
        esper.delete_entity(floor, immediate=True)
    elif change == "move the floor":
        esper.component_for_entity(floor, Position).y = -5
    else:
        field.gravity_y = 10
    step(10)
    position = esper.component_for_entity(body, Position)
    expected = {"push": (0.1, 0), "turn gravity": (0, 0.05)}.get(change, (0, -0.05))
    assert (position.x, position.y) == pytest.approx(expected, abs=1e-9)


def test_a_sleeper_wakes_when_a_driven_body_pulls_on_its_spring():
    body, driver = bar(), esper.create_entity(Position(5, 0), Velocity())
    esper.create_entity(Spring(body, driver, stiffness=4))
    step(5)
    esper.component_for_entity(driver, Velocity).x = 1
    step(100)
    assert esper.component_for_entity(body, Position).x == pytest.approx(1 - math.sin(2) / 2, abs=1e-4)


def test_a_joint_lets_go_when_its_other_body_is_deleted():
    esper.create_entity(Field((0, -10)))
    body, post = bar(), peg(0, 1)
    esper.create_entity(Rope(body, post))
    step(5)
    esper.delete_entity(post, immediate=True)
    step(10)
    assert esper.component_for_entity(body, Velocity).y == pytest.approx(-1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda body: Rope(body, (0.0, 2.0), length=1), "cannot span 2 m"),
        (lambda body: Rod(body, (0.0, 2.0), length=3), "does not fit"),
        (lambda body: Rod(body, body, length=1e-4), "two different bodies"),
        (lambda body: Rod(body, 99), "entity 99 has none"),
        (lambda body: Spring(body, (0.0, 2.0), -1), "0 or more"),
        (lambda body: Hinge(body, (0, 0), limits=(1, 2)), "must take in 0"),
        (lambda body: Outline([[(0, 0), (0, 1), (1, 0)]]), "wound anticlockwise"),
        (lambda body: Outline(), "at least one piece"),
        (lambda body: Spin(math.nan), "finite"),
    ],
)
def test_a_component_that_cannot_work_says_why(make, cause):
    with pytest.raises(ValueError, match=cause):
        make(bar())
