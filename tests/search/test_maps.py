import numpy as np
import pytest

from game.level.model.moves import Aim, Place
from game.search.maps import ILLEGAL, axes_named, ever_finer_maps, telling_axes
from game.search.space import UNTOUCHED
from tests.support.puzzles import AIM, DELAY, RAMP, WEIGHT, named, near, pretend


def test_maps_get_finer_and_no_plan_is_run_twice():
    trials = pretend(lambda plan: near(plan, cue_angle=(40, 50), crate_mass=(2, 2)), AIM, WEIGHT)
    maps = list(ever_finer_maps(trials, (45, 3, 1), (0, 1)))
    sizes = [each.stars.size for each in maps]
    assert sizes == sorted(set(sizes)) and sizes[0] <= 200
    assert trials.attempts == sizes[-1] == 360 * 17
    assert all(each.stars.any() for each in maps)  # even the coarsest passes through the held plan
    assert np.flatnonzero(maps[-1].stars[0]).tolist() == list(range(40, 51))
    assert named(maps[-1].plan_at(41, 2)) == {"cue.angle": 41, "cue.speed": 5, "crate.mass": 2}


def test_a_vast_plane_is_thinned():
    trials = pretend(
        lambda plan: -(plan["post.x"] > 50), Place(body="post", area=((0, 0), (100, 100)), step=0.1)
    )
    *_, finest = ever_finer_maps(trials, trials.space.untouched, (0, 1))
    assert 10_000 <= finest.stars.size <= 20_000
    assert ((finest.stars == ILLEGAL) == (finest.values[0] > 50)).all()


def test_the_axes_are_those_of_the_richest_move_made():
    space = pretend(lambda plan: 0, AIM, RAMP, DELAY).space
    assert telling_axes(space, (0,) * 6) == (2, 3)
    assert telling_axes(space, (0, 0, UNTOUCHED, UNTOUCHED, UNTOUCHED, 0)) == (0, 1)
    assert telling_axes(pretend(lambda plan: 0, Aim(body="cue", speed=(5, 5)), DELAY).space, (0, 0, 0)) == (
        0,
        2,
    )
    assert telling_axes(pretend(lambda plan: 0, DELAY).space, (0,)) == (0,)


def test_axes_by_name():
    space = pretend(lambda plan: 0, AIM, RAMP).space
    assert axes_named(space, ["ramp.angle", "speed"]) == (4, 1)
    for names, words in (
        (["angle"], "more than one"),
        (["cue.x"], "it has cue.angle"),
        (["x", "x"], "different"),
    ):
        with pytest.raises(ValueError, match=words):
            axes_named(space, names)
