"""A run ends once something that it needs has gone for good, and no sooner."""

import pytest

from game.components import Outcome
from game.components.frame import Reason
from game.level import parse_level
from game.simulation import Simulation
from game.text.verdict import why_lost

DART = """
world = { walls = ["top", "bottom"], time_limit = 8 }
ball = [
    { id = "dart", at = [10, 6], radius = 0.25, velocity = [10, 0] },
    { id = "balloon", at = [4, 2], radius = 0.25, velocity = [0, 3] },
]
"""
PAIR = """
world = { walls = [], attraction = 10, time_limit = 20 }
ball = [
    { id = "frog", at = [12, 4], radius = 0.1, velocity = [SPEED, -2.236068] },
    { id = "moon", at = [13, 4], radius = 0.1, velocity = [SPEED, 2.236068] },
]
zone = [{ id = "pad", at = [2, 4], radius = 1 }]
goal = [{ body = "frog", enter = "pad" }]
"""


def ending(text):
    with Simulation(parse_level(text)) as simulation:
        frame = simulation.run()
        return frame, why_lost(simulation.level, simulation.parts, frame)


@pytest.mark.parametrize(
    "goals",
    [
        '{ body = "balloon", touch = "dart" }',
        '{ id = "a", body = "balloon", touch = "left-post" },'
        ' { body = "balloon", touch = "dart", after = "a" }',
    ],
)
def test_it_ends_when_what_must_be_touched_has_left(goals):
    post = 'block = [{ id = "left-post", at = [1, 4], size = [1, 1], fixed = true }]\n'
    frame, why = ending(f"{DART}{post}goal = [{goals}]")
    assert frame.reason == Reason.TARGET_GONE
    assert 0.7 < frame.time < 1  # the dart is a metre clear of the table at 0.725 s
    assert why.startswith("The dart left the table on the right.")


def test_a_target_that_is_caught_just_off_the_table_still_counts():
    chase = """
    world = { walls = [] }
    ball = [
        { id = "hare", at = [15.9, 4], radius = 0.5, velocity = [1, 0] },
        { id = "hound", at = [7.34, 4], radius = 0.5, velocity = [5, 0] },
    ]
    goal = [{ body = "hound", touch = "hare" }]
    """
    frame, _ = ending(chase)  # they meet at 1.89 s, after the hare is a metre clear at 1.6 s
    assert frame.outcome == Outcome.WON


def test_a_star_that_waits_on_a_lost_star_is_lost_with_it():
    rules = """
    goal = [{ body = "balloon", touch = "top" }]
    star = [
        { id = "quick", body = "balloon", touch = "top", within = 0.5 },
        { body = "balloon", touch = "bottom", after = "quick" },
    ]
    """
    frame, _ = ending(DART + rules)  # the balloon needs 2.25 s
    assert (frame.outcome, frame.stars) == (Outcome.WON, 1)
    assert frame.goals["reason"][1:].tolist() == [Reason.TOO_LATE, Reason.BLOCKED]


def test_a_pair_in_orbit_is_gone_once_its_whole_orbit_is():
    # A circular orbit 1 m across: neither can be 1.2 m from their centre, which is at 17.2 m after 2.35 s.
    frame, _ = ending(PAIR.replace("SPEED", "2"))
    assert (frame.reason, frame.time) == (Reason.BODY_GONE, pytest.approx(2.35, abs=0.05))
    assert ending(PAIR.replace("SPEED", "-2"))[0].outcome == Outcome.WON
