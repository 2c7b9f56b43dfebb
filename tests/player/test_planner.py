import random

import pytest

from game.level import parse_level
from game.level.plans.legality import plan_problems
from game.player.planner import Planner
from tests.support.sample_levels import ALL_FOUR, MIRROR

LEVEL = parse_level(ALL_FOUR)
AIM, PLACE, TUNE, TIME = LEVEL.moves


@pytest.fixture
def planner():
    return Planner(LEVEL)


def test_values_snap_to_the_nearest_notch_in_range(planner):
    planner.set(AIM, angle=350.4, speed=100)
    planner.set(TIME, time=0.26)
    assert planner.values(AIM) == {"angle": -10, "speed": 8}
    assert planner.values(TIME) == {"time": 0.3}


def test_the_first_nudge_makes_a_whole_aim_and_the_next_turns_it(planner):
    planner.nudge(AIM, "angle", 1)
    assert planner.values(AIM) == {"angle": 0, "speed": 5}
    planner.nudge(AIM, "angle", 1)
    planner.nudge(AIM, "speed", -99)
    assert planner.values(AIM) == {"angle": 1, "speed": 2}


def test_a_full_circle_wraps():
    planner = Planner(parse_level(MIRROR))
    (aim,) = planner.level.moves
    planner.set(aim, angle=0)
    planner.nudge(aim, "angle", -1)
    assert planner.values(aim)["angle"] == 359


@pytest.mark.parametrize(("own", "step", "expected"), [(9, -1, 3), (1.2, 1, 3), (1.2, -1, 1), (2.9, 1, 3)])
def test_tuning_steps_from_the_parts_own_value(own, step, expected):
    planner = Planner(parse_level(ALL_FOUR.replace("mass = 9 }", f"mass = {own} }}")))
    planner.nudge(TUNE, "mass", step)
    assert planner.plan == {("bob", "mass"): expected}


def test_an_overlap_is_refused_but_can_be_carried_across(planner):
    assert planner.set(PLACE, x=9.5, y=2, angle=90)
    placed = planner.plan
    assert not planner.nudge(PLACE, "x", 10)
    assert (planner.plan, planner.values(PLACE)["x"]) == (placed, 10.5)
    assert planner.nudge(PLACE, "x", 10)
    assert (planner.plan["ramp", "x"], planner.refused) == (11.5, None)


def test_changes_between_commits_undo_as_one(planner):
    for angle in range(10):
        planner.set(AIM, angle=angle)
    planner.commit()
    aimed = planner.plan
    planner.clear(AIM)
    planner.undo()
    assert planner.plan == aimed
    planner.undo()
    assert planner.plan == {} and not planner.can_undo
    planner.redo()
    assert planner.plan == aimed and planner.can_redo
    planner.set(TIME, time=1)
    planner.commit()
    assert not planner.can_redo


def test_an_old_plan_keeps_only_what_still_fits():
    old = {("cue", "angle"): 90, ("cue", "speed"): 4, ("bob", "mass"): 3, ("gone", "time"): 1}
    old |= {("ramp", "x"): 10.5, ("ramp", "y"): 2, ("ramp", "angle"): 0}  # on the crate
    assert Planner(LEVEL, old).plan == {("bob", "mass"): 3}


def test_any_run_of_edits_stays_legal_and_undoes_to_nothing(planner):
    chance = random.Random(0)
    for _ in range(200):
        move = chance.choice(LEVEL.moves)
        if chance.random() < 0.1:
            planner.clear(move)
        else:
            planner.nudge(move, chance.choice(list(planner.dials[move])), chance.randint(-9, 9))
        planner.commit()
        assert plan_problems(LEVEL, planner.plan) == []
    while planner.can_undo:
        planner.undo()
    assert planner.plan == {}
