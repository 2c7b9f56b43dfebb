"""The keys of things that turn become the engine's components, in its units."""

import math
from pathlib import Path

import esper
import pytest

from game.components import Belt, Collider, Friction, Hinge, Outline, Position, Rope, Spin
from game.level import load_level, parse_level
from game.level.model.joints import Joint
from game.simulation import Simulation

TURNING = load_level(Path(__file__).parents[1] / "level" / "fixtures" / "format-1-turning.toml")


@pytest.fixture
def simulation():
    with Simulation(TURNING, TURNING.solution) as simulation, simulation.world:
        yield simulation


def component(simulation, name, kind):
    return esper.try_component(simulation.entity(name), kind)


def test_degrees_become_radians(simulation):
    assert component(simulation, "cue", Spin).rate == -math.pi / 2
    assert component(simulation, "plank", Spin).angle == pytest.approx(math.pi / 18)
    assert component(simulation, "bob", Spin) is None
    hinge = component(simulation, "pivot", Hinge)
    assert (hinge.motor, hinge.torque) == pytest.approx((math.pi / 9, 5))


def test_a_belt_has_its_speed_and_the_default_friction(simulation):
    assert component(simulation, "conveyor", Belt).speed == 2
    assert component(simulation, "conveyor", Friction).coefficient == 0.8


def test_a_polygon_stands_on_its_centre_of_mass(simulation):
    # A 2 m square about y = 6, less a hollow of 1.6 by 1.8 about y = 6.1.
    position = component(simulation, "cup", Position)
    assert (position.x, position.y) == pytest.approx((11, (4 * 6 - 2.88 * 6.1) / 1.12))
    assert len(component(simulation, "cup", Outline).pieces.convex) == 3
    ramp = component(simulation, "ramp", Outline).pieces
    assert (len(ramp.arcs), ramp.one_way) == (2, True)


def test_joints_are_listed_in_the_levels_order_with_their_lengths(simulation):
    joints = simulation.frame.joints
    assert [TURNING.of(Joint)[part].noun for part in joints["part"]] == ["hinge", "rod", "rope", "spring"]
    assert joints["length"][1:].tolist() == [2, 6, 1.5]
    assert component(simulation, "tether", Rope).length == 6


def test_a_line_of_two_points_is_a_plain_collider_however_it_is_written():
    text = 'line = [{ id = "a", from = [1, 1], to = [4, 5] }, { id = "b", points = [[1, 1], [4, 5]] }]'
    with Simulation(parse_level(text)) as simulation, simulation.world:
        for line in (component(simulation, name, Collider) for name in "ab"):
            assert (line.half_width, line.axis_x, line.axis_y) == (2.5, 0.6, 0.8)


def test_a_balls_own_follow_is_a_share_of_its_velocity():
    text = "world.drag = 1\n[[ball]]\nat = [2, 2]\nradius = 1\nturns = true\nvelocity = [4, 2]\nfollow = -0.5"
    with Simulation(parse_level(text)) as simulation:
        assert simulation.frame.shapes[["roll_x", "roll_y"]][0].tolist() == (-2, -1)
