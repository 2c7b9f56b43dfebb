"""The seven systems of the first release, run by hand as its manual showed, with nothing else."""

import math

import esper
import pytest
from pytest import approx

from game.components import (
    Acceleration,
    Bounce,
    Collider,
    Field,
    Friction,
    Mass,
    Position,
    Pull,
    Soft,
    Velocity,
)
from game.systems import Broadphase, ClosingKick, Gravity, Integrate, Narrowphase, Render, Resolve
from game.testing import isolated_world

STEP = (Gravity, Integrate, Broadphase, Narrowphase, Resolve, ClosingKick)


@pytest.fixture(autouse=True)
def world():
    with isolated_world():
        yield


def called_in_turn(seconds):
    frames = []
    for _ in range(round(60 * seconds)):
        for system in (*STEP, *STEP):
            system().process(1 / 120)
        (render := Render()).process()
        frames.append(render.frame)
    return frames


def added_to_esper(seconds):
    for place, system in enumerate((*STEP, Render)):
        esper.add_processor(system(), priority=-place)
    frames = []
    for _ in range(round(120 * seconds)):
        esper.process(1 / 120)
        frames.append(esper.get_processor(Render).frame)
    return frames


@pytest.fixture(params=[called_in_turn, added_to_esper])
def run(request):
    return request.param


def test_a_ball_bounces_and_the_frames_keep_the_time(run):
    esper.create_entity(Field(gravity=(0, -10)))
    esper.create_entity(at := Position(0, 5.5), Velocity(), Mass(2), Collider(0.5), Bounce(0.8))
    esper.create_entity(Position(0, 0), Collider.line(4, 0))
    frames = run(1.8)
    assert at.y == approx(0.5 + 5 * 0.8**2)
    assert (frames[-1].tick, frames[-1].impact_count) == (108, 1)
    (impact,) = (impact for frame in frames for impact in frame.impacts)
    assert (impact["time"], impact["impulse"]) == approx((1, 2 * 18))


def test_drag_stops_a_body_after_its_exact_distance(run):
    esper.create_entity(Field(drag=2))
    esper.create_entity(at := Position(0, 0), going := Velocity(3, 4), Mass(1), Collider(0.5))
    run(3)
    assert (going.x, going.y) == (0, 0)
    assert (at.x, at.y) == approx((0.6 * 25 / 4, 0.8 * 25 / 4), abs=1e-4)


@pytest.mark.parametrize(("pull", "distance"), [(1.5, 0), (3, 0.5)])
def test_drag_holds_a_body_against_a_weaker_field(run, pull, distance):
    esper.create_entity(Field(gravity=(pull, 0), drag=2))
    esper.create_entity(at := Position(0, 0), Velocity(), Mass(1))
    run(1)
    assert at.x == approx(distance, rel=0.03)


def test_gravity_takes_half_of_the_drag_and_the_closing_kick_the_rest():
    esper.create_entity(Field(drag=2))
    esper.create_entity(Position(0, 0), going := Velocity(0, 3), Mass(1))
    Gravity().process(0.5)
    assert going.y == approx(2.5)
    ClosingKick().process(0.5)
    assert going.y == approx(2)


def test_an_orbit_closes(run):
    esper.create_entity(Field(attraction=math.pi**2))
    esper.create_entity(Position(0, 0), Pull(2))
    esper.create_entity(at := Position(2, 0), Velocity(0, math.pi), Mass(1))
    run(4)
    assert (at.x, at.y) == approx((2, 0), abs=2e-3)


def test_friction_stops_a_block(run):
    esper.create_entity(Field(gravity=(0, -10)))
    esper.create_entity(at := Position(0, 0.5), Velocity(2, 0), Mass(1), Collider.block(1, 1), Friction(0.2))
    esper.create_entity(Position(0, 0), Collider.line(9, 0))
    run(1.5)
    assert (at.x, at.y) == approx((1, 0.5))


def test_soft_bodies_trade_their_velocities(run):
    esper.create_entity(Position(0, 0), one := Velocity(2, 0), Mass(1), Collider(0.5), Soft(100))
    esper.create_entity(Position(2, 0), other := Velocity(), Mass(1), Collider(0.5))
    run(1.5)
    assert (one.x, other.x) == approx((0, 2), abs=0.02)


def test_a_mass_with_no_velocity_falls(run):
    esper.create_entity(Field(gravity=(0, -10)))
    esper.create_entity(at := Position(0, 0), Mass(1))
    run(1)
    assert at.y == approx(-5)


def test_a_steady_force_added_between_gravity_and_integrate():
    esper.create_entity(at := Position(0, 0), going := Velocity(), push := Acceleration(), Mass(1))
    for _ in range(100):
        Gravity().process(0.01)
        push.x += 2
        for system in STEP[1:]:
            system().process(0.01)
    assert (at.x, going.x) == approx((1, 2))
