"""The goal `turn`, and how rest, leaving, placing and releasing treat bodies that turn or hang."""

import math

import esper
import pytest
from pytest import approx

from game.components import Outcome
from game.components.frame import Reason
from game.level import parse_level
from game.mechanics.goals.goal import Goal
from game.simulation import Simulation
from game.text.goals import describe_goal
from tests.support.levels import changed, only_problem


def wheel(goal, body="", world="", more=""):
    return f"""
[world]
walls = []
time_limit = 4
{world}
[[block]]
id = "wheel"
at = [8, 4]
size = [1, 0.2]
turns = true
{body}
[[zone]]
id = "far"
at = [15, 8]
radius = 0.1
[[goal]]
body = "wheel"
{goal}
{more}"""


def ending(text, plan=None):
    """The last frame, and when the goal was met."""
    with Simulation(parse_level(text), plan) as simulation:
        frame = simulation.run()
        with simulation.world:
            return frame, esper.get_component(Goal)[0][1].met_at if frame.outcome == Outcome.WON else None


@pytest.mark.parametrize(
    ("goal", "body", "time"),
    [
        ("turn = 720", "spin = 700", 720 / 700),
        ("turn = -720", "spin = 700", None),
        ("turn = -60\neither_way = true", "spin = 70", 6 / 7),
        ("turn = 0", "angle = 30\nspin = -70", 3 / 7),
        ("turn = 100\neither_way = true", "angle = 90\nspin = -70", 1 / 7),
        ("turn = 10", "spin = 9000", 1 / 900),
        ("turn = 90\nwithin = 1.28", "spin = 70", None),
    ],
)
def test_a_turn_is_met_at_its_instant(goal, body, time):
    assert ending(wheel(goal, body))[1] == approx(time, abs=1e-9)


@pytest.mark.parametrize(("angle", "time"), [(44.9, 44.9 / 701), (45, 45 / 701), (45.1, None)])
def test_an_angle_that_is_reached_and_left_within_a_step_counts(angle, time):
    hinge = '[[hinge]]\nbody = "wheel"\nat = [8, 4]\nrange = [-10, 45]'
    assert ending(wheel(f"turn = {angle}", "spin = 701", more=hinge))[1] == approx(time, abs=1e-7)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("turns = true", "", "give it turns = true"),
        ('body = "wheel"', "", 'needs a "body"'),
        ("turns = true", "turns = true\nangle = 90", "starts at 90° already"),
    ],
)
def test_a_turn_that_means_nothing_is_refused(old, new, words):
    text = changed(old, new, wheel("turn = 90"))
    problem = only_problem(text)
    assert words in problem.message
    assert text.splitlines()[problem.line - 1] == "turn = 90"


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("turn = -720", "Give the wheel 2 full turns clockwise"),
        ("turn = 60\neither_way = true", "Turn the wheel to 60°, or as far the other way"),
    ],
)
def test_a_turn_in_words(goal, words):
    level = parse_level(wheel(goal))
    assert describe_goal(level, level.goals[0]) == words


FAR, DOWN = 'enter = "far"', "gravity = [0, -10]"


def rope(to, body="wheel"):
    return f'[[rope]]\nid = "{body} rope"\nbody = "{body}"\nto = {to}\n'


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (wheel(FAR, "spin = 3"), Reason.OUT_OF_TIME),  # its rim moves at 2.7 cm/s
        (wheel(FAR, "spin = 90", "drag = 1"), Reason.ALL_STILL),
        (
            wheel(FAR, more='[[hinge]]\nbody = "wheel"\nat = [8, 4]\nmotor = 90\ntorque = 0.0005'),
            Reason.OUT_OF_TIME,
        ),
        (wheel(FAR, world=DOWN, more=rope([8, 7])), Reason.ALL_STILL),
        (wheel(FAR, world="gravity = [0, -0.02]", more=rope([9, 7])), Reason.OUT_OF_TIME),
        (wheel(FAR, world=DOWN, more=rope([1, 4])), Reason.OUT_OF_TIME),
    ],
    ids=["spinning", "spun out", "slow motor", "hanging", "end of a slow swing", "swinging off the table"],
)
def test_what_is_at_rest_and_what_has_left(text, reason):
    assert ending(text)[0].reason == reason


def test_a_chain_holds_a_body_off_the_table_until_it_is_cut():
    link = '[[ball]]\nid = "link"\nat = [8, -2]\nradius = 0.1\n' + rope([8, 1], "link") + rope('"link"')
    cut = '[[cut]]\nbody = "link rope"\nrange = [0, 3]'
    text = changed("at = [8, 4]", "at = [8, -4]", wheel(FAR, world=DOWN, more=link + cut))
    frame, _ = ending(text, {("link rope", "cut"): 1})
    assert (frame.reason, frame.time) == (Reason.BODY_GONE, approx(1, abs=0.02))


@pytest.mark.parametrize("shape", ["block", "polygon"])
def test_a_placed_body_turns_on_from_the_angle_that_it_is_given(shape):
    text = wheel(FAR, "spin = 20", more='[[place]]\nbody = "wheel"\narea = [[1, 1], [9, 5]]\nangle = [0, 90]')
    if shape == "polygon":
        block = '[[block]]\nid = "wheel"\nat = [8, 4]\nsize = [1, 0.2]'
        text = changed(block, '[[polygon]]\nid = "wheel"\npoints = [[7, 4], [9, 4], [8, 5]]', text)
    plan = {("wheel", "x"): 3, ("wheel", "y"): 2, ("wheel", "angle"): 40}
    with Simulation(parse_level(text), plan) as simulation:
        for seconds, degrees in ((0, 40), (1, 60)):
            body, angle = simulation.run(seconds).shapes[0], math.radians(degrees)
            assert (body["x"], body["y"], body["angle"], body["axis_y"]) == approx(
                (3, 2, angle, math.sin(angle))
            )


def test_a_timed_body_keeps_its_spin_until_it_goes():
    text = wheel(FAR, "spin = 90", "drag = 0.1", '[[time]]\nbody = "wheel"\nrange = [0, 2]')
    slowing = 0.1 / math.sqrt(1.04 / 12)
    with Simulation(parse_level(text), {("wheel", "time"): 1}) as simulation:
        held = simulation.run(1).shapes[0]
        assert (held["angle"], held["spin"]) == approx((0, math.pi / 2))
        assert simulation.run(1).shapes["angle"][0] == approx(math.pi / 2 - slowing / 2)
