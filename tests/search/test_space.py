from collections import Counter

import numpy as np

from game.level.model.moves import Aim, Time, Tune
from game.search.space import UNTOUCHED, take
from tests.support.puzzles import AIM, DELAY, POST, RAMP, WEIGHT, pretend


def space_of(*moves):
    return pretend(lambda plan: 0, *moves).space


def test_shuffling_gives_every_plan_once():
    space = space_of(Aim(body="cue", speed=(4, 5), angle=(0, 9)), WEIGHT, Time(body="drop", range=(0, 0.2)))
    complete, partial = list(space.shuffled(1)), list(space.shuffled(1, partial=True))
    assert len(set(complete)) == len(complete) == space.size() == 30 * 4 * 3
    assert not any(UNTOUCHED in point for point in complete)
    # An untouched release is the earliest one, so it is no further plan.
    assert len(set(partial)) == len(partial) == space.size(partial=True) == 31 * 5 * 3
    assert all((angle == UNTOUCHED) == (speed == UNTOUCHED) for angle, speed, *_ in partial)


def test_a_tune_that_offers_the_parts_own_value_has_no_further_untouched_plan():
    assert space_of(Tune(body="crate", mass=(1, 3, 9))).size(partial=True) == 3


def test_a_vast_space_is_sampled_uniformly_and_by_its_seed():
    space = space_of(AIM, RAMP, POST, WEIGHT, DELAY)
    points = take(space.shuffled(5), 8000)
    assert points == take(space.shuffled(5), 8000) != take(space.shuffled(6), 8000)
    for dial, count in enumerate(space.counts):
        seen = Counter(point[dial] for point in points)
        assert set(seen) == set(range(count))
        chi_squared = sum((n - 8000 / count) ** 2 / (8000 / count) for n in seen.values())
        assert chi_squared < count + 5 * (2 * count) ** 0.5


def test_neighbours_go_round_a_circle_and_stop_at_the_end_of_a_range():
    assert space_of(AIM, WEIGHT).neighbours((0, 0, 1)) == {0: [(359, 0, 1), (1, 0, 1)], 1: [(0, 1, 1)]}


def test_plans_points_and_rows_agree():
    space = space_of(AIM, WEIGHT)
    plan = {("cue", "angle"): 48.0, ("cue", "speed"): 8.5}
    assert space.point(plan) == (48, 9, UNTOUCHED)
    assert space.plan(space.point(plan)) == plan
    np.testing.assert_array_equal(space.rows([(48, 9, UNTOUCHED)]), [[48, 8.5, np.nan]])
