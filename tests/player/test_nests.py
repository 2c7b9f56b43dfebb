import math

import pytest

from game.components.frame import TICK, Outcome
from game.level import parse_level
from game.player.nests import Nests
from game.player.timeline import Timeline
from game.simulation import Simulation

CUE = '{ id = "cue", tags = ["all"], at = [2, 4], radius = 0.25, velocity = [4, 0] }'
RING = 'zone = [{ id = "ring", at = [6, 4.3], radius = 1 }, { id = "far", at = [14, 4], radius = 1 }]'


def replay(*balls, goals='{ body = "cue", enter = "ring" }'):
    """Every frame as it is shown after the win, and as it was simulated."""
    with Simulation(parse_level(f"ball = [{', '.join(balls)}]\n{RING}\ngoal = [{goals}]")) as simulation:
        nests = Nests(simulation.level, simulation.parts, simulation.frame)
        timeline = Timeline(simulation, nests.watch, frame_budget=60_000)  # so most are made again
        timeline.seek(10_000)
        true = [timeline.frame_at(tick) for tick in range(timeline.end + 1)]
        assert timeline.verdict.outcome == Outcome.WON
        nests.settle(true[timeline.verdict.tick + 1 :])
        timeline.retouch(nests.retouch)
        return [timeline.frame_at(tick) for tick in range(timeline.end + 1)], true


def xs(frames, row=0):
    return [float(frame.shapes["x"][row]) for frame in frames]


def test_an_arrival_slows_to_rest_at_the_point_of_its_path_nearest_the_middle():
    shown, true = replay(CUE)
    arrival = math.ceil((4 - math.sqrt(1 - 0.3**2)) / 4 / TICK)
    assert xs(shown)[: arrival + 1] == xs(true)[: arrival + 1]
    assert xs(shown) == sorted(xs(shown))
    assert shown[-1].shapes[["x", "y", "velocity_x"]][0].tolist() == pytest.approx((6, 4, 0), abs=0.01)
    assert xs(true)[-1] == pytest.approx(2 + 4 * true[-1].time)


def test_only_its_last_target_keeps_a_body():
    shown, _ = replay(CUE, goals='{ body = "cue", enter = "far" }, { body = "cue", enter = "ring" }')
    assert xs(shown)[-1] == pytest.approx(14, abs=0.04)
    assert not any(len(frame.impacts) for frame in shown)  # it is not heard to hit the wall


def test_a_body_that_has_more_to_do_flies_on():
    bob = '{ id = "bob", at = [10, 4], radius = 0.25 }'
    shown, true = replay(CUE, bob, goals='{ body = "cue", enter = "ring" }, { body = "bob", enter = "far" }')
    assert xs(shown)[:240] == xs(true)[:240]
    assert xs(shown)[-1] == pytest.approx(9.5)  # where it stopped dead on the bob


def test_nothing_is_seen_to_be_struck_by_a_body_that_is_not_there():
    shown, true = replay(CUE, "{ at = [10, 4], radius = 0.25 }")
    assert xs(true, 1)[-1] > 11
    assert set(xs(shown, 1)) == {10}


def test_a_queue_makes_room_in_one_target():
    second = CUE.replace('"cue"', '"second"').replace("[2, 4]", "[0.5, 4]")
    shown, _ = replay(CUE, second, goals='{ body = "all", enter = "ring" }')
    assert xs(shown, 1)[-1] == pytest.approx(6, abs=0.04)
    assert 6.45 < xs(shown)[-1] < 7
