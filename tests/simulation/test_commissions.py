import math

import pytest

from game.components.frame import TICK, Outcome
from game.simulation import Simulation
from game.simulation.scores import Scores, best_of, scores_of
from tests.support.commissions import JOB, SLIDE, at, commission, ends, machine

LEVEL = commission()


def test_a_ramp_wins_in_the_time_that_mechanics_gives():
    # With no bounce or friction it keeps only its speed along the ramp, and then only that along the floor.
    cos, sin = 3 / math.sqrt(13), 2 / math.sqrt(13)
    lands = 3 - 2 / 3 + 0.25 / cos
    fall = math.sqrt(2 * (8 - lands) / 10)
    leaves = 4 + 0.25 * sin
    first, last = 10 * fall * sin, math.sqrt((10 * fall * sin) ** 2 + 20 * (leaves - 2) / cos * sin)
    expected = fall + (last - first) / (10 * sin) + (11 - leaves) / (last * cos)
    plan = machine(LEVEL, SLIDE)
    with Simulation(LEVEL, plan) as simulation:
        scores = scores_of(LEVEL, plan, simulation.run())
    assert scores == (10, pytest.approx(expected + TICK / 2, abs=TICK), 2)


def test_a_reset_to_another_machine_gives_the_bits_of_a_fresh_world():
    plan = machine(LEVEL, SLIDE, ("weight", at(8, 4)), ("rope", ends((8, 4), (10, 6))))
    with Simulation(LEVEL, plan) as fresh, Simulation(LEVEL) as reused:
        assert reused.run().outcome == Outcome.LOST
        reused.reset(plan)
        assert (reused.run().tick, reused.state_hash()) == (fresh.run().tick, fresh.state_hash())
        reused.reset()
        assert [part.id for part in reused.parts] == ["marble"]


def test_built_parts_count_towards_a_limit_on_parts():
    level = commission(JOB + "[[star]]\nmax_parts = 1")
    for parts, stars in (([SLIDE], 2), ([SLIDE, ("ramp", ends((8, 7), (9, 7)))], 1)):
        with Simulation(level, machine(level, *parts)) as simulation:
            assert simulation.run().stars == stars


def test_a_sandbox_takes_its_sliders_from_the_plan():
    level = commission(JOB.replace('[[goal]]\nbody = "marble"\nenter = "cup"', ""))
    with Simulation(level, {("world", "gravity"): 2.0}) as simulation:
        assert simulation.run(1).shapes["y"][0] == pytest.approx(7)


def test_par_takes_each_score_from_whichever_machine_is_best_at_it():
    assert best_of([Scores(10, 5.0, 9), Scores(30, 2.0, 12)]) == (10, 2.0, 9)
    assert best_of([]) is None
