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


def test_a_placed_body_turns_on_from_the_angle_that_it_is_given():
    text = """block = [{ id = "bar", at = [2, 2], size = [1, 0.2], angle = 10, turns = true, spin = 60 }]
    place = [{ body = "bar", area = [[4, 4], [5, 5]], angle = [0, 90] }]"""
    with Simulation(
        parse_level(text), {("bar", "x"): 4, ("bar", "y"): 5, ("bar", "angle"): 45}
    ) as simulation:
        bar = simulation.run(0.5).shapes[0]
    assert (bar["x"], bar["y"], math.degrees(bar["angle"])) == pytest.approx((4, 5, 75))


@pytest.mark.parametrize(("ends", "height"), [("[[1, 3], [5, 3]]", 3.25), ("[[5, 3], [1, 3]]", 0.25)])
def test_a_one_way_line_holds_things_up_if_it_runs_to_the_right(ends, height):
    text = f"""world.gravity = [0, -10]
    ball = [{{ at = [3, 4], radius = 0.25, bounce = 0 }}]
    line = [{{ points = {ends}, one_way = true }}]"""
    with Simulation(parse_level(text)) as simulation:
        assert simulation.run(1.5).shapes["y"][0] == pytest.approx(height, abs=1e-4)


def test_a_wheel_may_be_hinged_to_a_body_that_does_not_turn_either_way_round():
    text = """ball = [{ id = "wheel", at = [3, 3], radius = 0.5, turns = true }]
    block = [{ id = "cart", at = [3, 3], size = [2, 0.5] }]
    hinge = [{ body = "%s", to = "%s", at = [3, 3], motor = 90 }]"""
    for names, spin in ((("wheel", "cart"), 90), (("cart", "wheel"), -90)):
        with Simulation(parse_level(text % names)) as simulation:
            assert math.degrees(simulation.run(0.2).shapes["spin"][0]) == pytest.approx(spin)
