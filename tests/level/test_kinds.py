"""The keys of fans, sand and bumpers; and the model's ways of treating every kind alike."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from game.level import Level, LevelError, parse_level
from game.level.model.goals import Goal, Star
from game.level.model.layout import lay_out
from game.level.model.moves import Aim, Place
from game.level.model.parts import Ball, Body, Bumper, Part
from game.level.plans.legality import plan_problems

LEVEL = """
bumper = [{ id = "pop", at = [8, 4] }, { at = [1, 8], kick = 7, repeat = 2, spacing = [2, 0] }]
ball = [{ id = "cue", at = [2, 2], radius = 0.5 }]
zone = [{ at = [4, 4], radius = 1, push = [0, -2], drag = 3 }]
place = [{ body = "pop", area = [[1, 1], [9, 5]] }]
tune = [{ body = "pop", bounce = [0, 1] }]
"""


def test_bumpers_are_laid_out_after_the_older_kinds():
    level = parse_level(LEVEL)
    assert [part.id for part in lay_out(level)] == ["cue", "pop", "bumper#2#1", "bumper#2#2"]
    assert [(each.radius, each.kick) for each in level.of(Bumper)] == [(0.4, 3), (0.4, 7)]
    assert (level.of(Part), level.of(Body)) == ((*level.balls, *level.others), level.balls)
    assert (level.zones[0].push, level.zones[0].drag) == ((0, -2), 3)


def test_a_placed_bumper_needs_room():
    assert plan_problems(parse_level(LEVEL), {("pop", "x"): 2.75, ("pop", "y"): 2}) == [
        '"pop" overlaps "cue"'
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kick = 7", "kick = 51", '"kick" must be from 0 to 50 m/s'),
        ("drag = 3", "drag = -1", '"drag" must be from 0 to 10,000'),
        ("push = [0, -2]", "push = 2", r'"push" must be \[x, y\]'),
        ("bounce = [0, 1]", "mass = [1, 2]", 'bumper "pop" has no mass to tune'),
        ("[1, 8]", "[2, 2.5]", "starts overlapping copy 1 of the 2nd"),
    ],
)
def test_faults(old, new, message):
    with pytest.raises(LevelError, match=message):
        parse_level(LEVEL.replace(old, new))


def test_an_objectives_keys_are_the_goals_own():
    goal = Goal(body="cue", enter="ring")
    assert (goal.enter, goal.rest, goal.objective.key, goal.target) == ("ring", "", "enter", "ring")
    assert (
        replace(goal, enter="", touch="top") == Goal(body="cue", touch="top") != Star(body="cue", touch="top")
    )
    assert (Goal(within=1).objective, Goal(within=1).target) == (None, "")
    level = Level(balls=(Ball(at=(1, 1), radius=1),), goals=(goal,), others=(Bumper(at=(5, 5)),))
    assert {pickle.loads(pickle.dumps(level))} == {level}
    with pytest.raises(TypeError, match='no key "entre"'):
        Goal(entre="ring")


def test_a_half_set_move_has_no_effect():
    first, second = np.array([90, 90, np.nan]), np.array([2, np.nan, 2])
    aimed = Aim(body="cue", speed=(1, 3)).effects({"angle": first, "speed": second})
    placed = Place(body="cue", area=((0, 0), (99, 9))).effects({"x": first, "y": second})
    np.testing.assert_equal(aimed, {"velocity_x": [0, np.nan, np.nan], "velocity_y": [2, np.nan, np.nan]})
    np.testing.assert_equal(
        placed, {"x": [90, np.nan, np.nan], "y": [2, np.nan, np.nan], "placed": [1, 0, 0]}
    )
