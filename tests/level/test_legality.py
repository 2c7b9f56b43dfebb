import math

import numpy as np
import pytest

from game.level import parse_level
from game.level.plans.dials import dials_of, row_to_plan
from game.level.plans.legality import overlapping_rows, plan_problems
from game.ui.scene.still import still_frame
from tests.support.levels import MIRROR, changed

LEVEL = parse_level("""
ball = [{ id = "cue", at = [2, 2], radius = 0.5 }, { id = "spare", at = [1, 1], radius = 0.5 }]
block = [{ id = "post", at = [6, 2], size = [1, 1], fixed = true }]
line = [{ id = "ramp", from = [0, 0], to = [2, 0] }, { id = "rail", from = [0, 0], to = [0, 2] }]
aim = [{ body = "cue", speed = [4, 12] }]
tune = [{ body = "cue", mass = [1, 3], bounce = [0.5, 1] }]
place = [
  { body = "spare", area = [[0, 0], [8, 4]] },
  { body = "ramp", area = [[0, 0], [8, 4]], angle = [0, 175] },
  { body = "rail", area = [[0, 0], [8, 4]] },
]
""")


def placed(body, *values):
    return {(body, dial): value for dial, value in zip(("x", "y", "angle"), values, strict=False)}


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {("cue", "angle"): -10, ("cue", "speed"): 4.5, ("cue", "mass"): 3},
        placed("ramp", 2, 2.5, 0),
        placed("ramp", 3, 2, 90),
        placed("ramp", 6, 2, 0),
        placed("ramp", 0, 0, 45),
        placed("spare", 3, 2),
        placed("ramp", 4, 1, 0) | placed("rail", 4, 2),
        placed("ramp", 4, 1, 90) | placed("rail", 4, 3),
    ],
)
def test_legal(plan):
    assert plan_problems(LEVEL, plan) == []


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({("cue", "angle"): 10, ("cue", "speed"): 4.2}, "4 to 12 in steps of 0.5"),
        ({("cue", "angle"): math.inf, ("cue", "speed"): 4}, "not on a notch"),
        ({("cue", "mass"): 2}, "offers 1 or 3"),
        ({("cue", "angle"): 10}, "it has no speed"),
        ({("cue", "time"): 1}, "no move sets"),
        (placed("ramp", 3, 2, 0), '"ramp" overlaps "cue"'),
        (placed("spare", 6, 2.75), '"spare" overlaps "post"'),
        (placed("spare", 4, 0.25), "through the bottom wall"),
        (placed("spare", 4, 2) | placed("rail", 4.25, 2), '"spare" overlaps "rail"'),
        (placed("ramp", 4, 2, 0) | placed("rail", 4, 2), '"ramp" overlaps "rail"'),
        (placed("ramp", 4, 2, 90) | placed("rail", 4, 3), '"ramp" overlaps "rail"'),
    ],
)
def test_illegal(plan, cause):
    (problem,) = plan_problems(LEVEL, plan)
    assert cause in problem


def test_rows_are_judged_as_single_plans_are():
    random, dials = np.random.default_rng(1), dials_of(LEVEL)
    rows = np.column_stack([random.choice(dial.notches, 150) for dial in dials])
    for move in LEVEL.places:
        rows[np.ix_(random.random(150) < 0.3, [dial.move is move for dial in dials])] = np.nan
    expected = [bool(plan_problems(LEVEL, row_to_plan(dials, row))) for row in rows]
    assert 20 < sum(expected) < 130
    assert overlapping_rows(LEVEL, rows).tolist() == expected
    assert overlapping_rows(LEVEL, rows[:0]).shape == (0,)


def test_the_still_frame_shows_the_plan():
    plan = {("cue", "angle"): 90, ("cue", "speed"): 5, ("cue", "mass"): 3}
    cue, spare, _, ramp, rail = still_frame(
        LEVEL, plan | placed("ramp", 4, 2, 90) | placed("rail", 7, 3)
    ).shapes
    assert cue[["velocity_x", "velocity_y", "mass", "bounce"]].item() == (0, 5, 3, 1)
    assert (spare["present"], ramp["present"]) == (False, True)
    place = ["x", "y", "axis_x", "axis_y", "half_width"]
    assert (ramp[place].item(), rail[place].item()) == ((4, 2, 0, 1, 1), (7, 3, 0, 1, 1))


def test_a_solution_out_of_range_loads_and_is_reported():
    level = parse_level(changed("speed = [4, 12]", "speed = [4, 6]", MIRROR))
    assert "4 to 6" in plan_problems(level, level.solution)[0]
