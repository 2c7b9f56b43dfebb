"""Cutting joints and removing parts, by a timed move or a switch."""

import numpy as np
import pytest
from pytest import approx

from game.components import Outcome
from game.components.frame import Reason
from game.level import parse_level
from game.simulation import Simulation
from game.simulation.batch import Batch
from game.text.verdict import why_lost
from tests.support.levels import changed, only_problem
from tests.support.move_levels import ROPE, SHELF

TIMED_SWITCH = """
[[ball]]
at = [9, 5]
radius = 0.1

[[zone]]
id = "plate"
at = [9, 4]
radius = 0.5

[[line]]
id = "gate"
from = [12, 0]
to = [12, 2]

[[switch]]
enter = "plate"
opens = "gate"
seconds = 2.5
"""
HOLDS = {
    "shelf": SHELF,
    "shelf and switch": SHELF + TIMED_SWITCH,
    "rope": ROPE,
    "rod": ROPE.replace("rope", "rod"),
}
each_hold = pytest.mark.parametrize("text", HOLDS.values(), ids=HOLDS)


@each_hold
@pytest.mark.parametrize("time", [0, 0.5, 1.237])
def test_a_load_falls_from_the_instant_of_the_cut(text, time):
    with Simulation(parse_level(text), {("hold", "cut"): time}) as simulation:
        load = simulation.run(2).shapes[0]
        assert (load["y"], load["velocity_y"]) == approx(
            (6.25 - 5 * (2 - time) ** 2, -10 * (2 - time)), abs=1e-7
        )


@each_hold
def test_a_pending_cut_keeps_the_run_going_and_a_batch_agrees(text):
    level, times = parse_level(text), [np.nan, 0.0, 2.93, 1.11]
    with Batch(level) as batch:
        results, hashes = batch.run_hashed(np.array(times)[:, None])
    assert results["won"].tolist() == [False, True, True, True]
    assert results["reason"][0] == Reason.ALL_STILL
    fall = np.sqrt(4.75 / 5)
    assert results["ticks"][1:].tolist() == np.ceil(60 * (np.array(times[1:]) + fall)).tolist()
    with Simulation(level, {("hold", "cut"): 1.11}) as simulation:
        assert simulation.run().outcome == Outcome.WON
        assert simulation.state_hash() == hashes[3]


def test_a_switch_does_not_bring_back_what_was_removed():
    text = changed('body = "hold"', 'body = "gate"', SHELF) + TIMED_SWITCH
    for plan, present in (({}, True), ({("gate", "cut"): 1}, False)):
        with Simulation(parse_level(text), plan) as simulation:
            assert simulation.run(3).shapes["present"][3] == present


def test_removing_the_body_of_a_goal_loses_and_says_so():
    level = parse_level(changed('body = "hold"', 'body = "load"', SHELF))
    with Simulation(level, {("load", "cut"): 0.2}) as simulation:
        assert why_lost(level, simulation.parts, simulation.run()) == "The load was removed."


@pytest.mark.parametrize(
    ("more", "words", "line"),
    [
        ('[[switch]]\nenter = "bin"\ncloses = "hold"', '"closes" must name a part', 3),
        ('[[switch]]\nenter = "bin"\nopens = "hold"\nseconds = 1', "cut for good", 4),
        ('[[cut]]\nbody = "hold"\nrange = [1, 2]', "two moves set the cut", 2),
        ('[[cut]]\nbody = "bin"\nrange = [1, 2]', "must name a part or joint", 2),
    ],
)
def test_what_cannot_be_done_is_refused(more, words, line):
    problem = only_problem(ROPE + more)
    assert words in problem.message
    assert problem.line == ROPE.count("\n") + line


@pytest.mark.parametrize("kind", ["rope", "rod"])
def test_a_switch_cuts_a_joint_at_its_instant_and_for_good(kind):
    switch = changed(
        "seconds = 2.5", "seconds = 0.2", changed('id = "gate"', 'tags = ["gate"]', TIMED_SWITCH)
    )
    text = changed("[[rope]]", f'[[{kind}]]\ntags = ["gate"]', ROPE) + switch
    with Simulation(parse_level(text)) as simulation:
        frame = simulation.run(1)
        assert frame.shapes["y"][0] == approx(6.25 - 5 * (1 - np.sqrt(0.1)) ** 2, abs=1e-7)
        assert frame.shapes["present"][2]  # the gate that shares its tag has sprung back
        assert not frame.joints["present"][0]
