import pytest

from game.level.plans.legality import plan_problems
from game.level.plans.machines import machine_in, with_machine
from game.search.machines.bench import Bench
from game.search.machines.lone_parts import search_lone_parts
from game.search.machines.slips import carried, holds_in, try_slips
from game.simulation import Simulation
from game.simulation.attempts import attempt
from game.simulation.scores import scores_of
from tests.support.commissions import JOB, SLIDE, at, commission, ends, machine

SWING = [("weight", at(14, 4)), ("rope", ends((14, 7), (14, 4)))]


def test_an_attempt_ends_as_the_game_does_and_tracks_the_fall():
    level = commission()
    plan = machine(level, SLIDE, *SWING, ("plank", at(8, 6)), ("pin", at(7, 6)))
    result = attempt(level, plan)
    with Simulation(level, plan) as simulation:
        assert result.scores == scores_of(level, plan, simulation.run())
    fall = result.track[result.track["wanted"] & (result.track["tick"] <= 30)]
    assert len(fall) > 5 and fall["y"] == pytest.approx(8 - 5 * (fall["tick"] / 60) ** 2, abs=1e-4)


@pytest.mark.parametrize(("top", "top_after"), [(7, 7), (8, 7.99)], ids=["stretched", "at its longest"])
def test_a_body_carries_its_joints(top, top_after):
    level = commission()
    plan = machine(
        level, SWING[0], ("rope", ends((14, top), (14, 4))), ("plank", at(8, 6)), ("pin", at(7, 6))
    )
    parts, holds = machine_in(level, plan), holds_in(level, plan)
    moved = carried(parts, holds, "weight#1", 0, -0.01)
    assert moved["rope#1"].pose == ends((14, top_after), (14, 3.99))
    assert moved["pin#1"] == parts["pin#1"]
    assert carried(parts, holds, "plank#1", 0.01, 0)["pin#1"].pose == at(7.01, 6)
    assert plan_problems(level, with_machine(level, plan, moved.values())) == []


def test_a_slip_that_is_not_legal_is_not_counted():
    level = commission()
    in_the_corner = ("weight", at(15.5, 0.5))  # it can slip neither right nor down
    assert try_slips(Bench(level), machine(level, SLIDE, in_the_corner)) == (4 + 2, [])


def test_a_lone_part_is_found_unaided_and_the_same_each_time():
    level = commission(JOB)
    [first], [second] = (search_lone_parts(Bench(level), [], 2) for _ in range(2))
    assert (first.tried, first.winner) == (second.tried, second.winner)
    with Simulation(level, first.winner) as simulation:
        assert simulation.run().stars == 1
