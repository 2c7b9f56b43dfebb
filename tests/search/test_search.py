import itertools
import math

import pytest

from game.search.search import search
from tests.support.puzzles import AIM, DELAY, POST, RAMP, WEIGHT, named, near, pretend


def two_windows(plan):
    return near(plan, cue_angle=(100, 102)) or near(plan, cue_angle=(200, 220), cue_speed=(6, 10))


def test_it_takes_the_middle_of_the_widest_region_and_lists_the_others():
    found = search(pretend(two_windows, AIM))
    assert named(found.solution) == {"cue.angle": 210, "cue.speed": 8}
    assert found.exhaustive and not found.cut_short
    assert [region.plans for region in found.regions] == [21 * 9, 3 * 17]
    assert found.regions[1].share == 3 * 17 / (360 * 17 + 1)
    assert named(found.regions[1].example)["cue.angle"] == 101


def test_stars_come_before_width():
    found = search(pretend(lambda plan: two_windows(plan) + near(plan, cue_angle=(100, 102)), AIM, stars=1))
    assert (found.stars, named(found.solution)["cue.angle"]) == (2, 101)
    assert [region.stars for region in found.regions] == [1, 2]


def test_a_region_may_go_round_the_circle():
    found = search(pretend(lambda plan: plan["cue.angle"] >= 352 or plan["cue.angle"] <= 4, AIM))
    assert len(found.regions) == 1
    assert named(found.solution)["cue.angle"] == 358


def test_a_thin_slanting_band_is_one_region():
    found = search(pretend(lambda plan: abs(plan["cue.angle"] - 8 * plan["cue.speed"]) < 1, AIM))
    assert [region.plans for region in found.regions] == [17]


def test_only_an_exhaustive_search_says_so():
    assert search(pretend(lambda plan: 0, AIM)).exhaustive
    asked = itertools.count()
    found = search(pretend(lambda plan: 0, AIM, RAMP, keep_going=lambda: next(asked) < 50))
    assert (found.solution, found.exhaustive, found.cut_short) == (None, False, True)


def test_a_middling_space_is_exhausted_in_the_end_untouched_moves_included():
    trials = pretend(lambda plan: 0, POST, DELAY)
    assert search(trials).exhaustive
    assert len(trials.results) >= (41 * 21 + 1) * 31


@pytest.mark.parametrize("seed", range(3))
def test_progress_leads_to_a_needle_that_sampling_would_miss(seed):
    def rule(plan):  # about one plan in two million wins
        stages = [
            near(plan, cue_angle=(40, 44), cue_speed=(7, 9)),
            near(plan, ramp_x=(3, 4), ramp_y=(1, 2), ramp_angle=(20, 50)),
            near(plan, drop_time=(1.1, 1.3), crate_mass=(4, 4)),
        ]
        done = len(list(itertools.takewhile(bool, stages)))
        return int(done == 3), done / 3

    trials = pretend(rule, AIM, RAMP, WEIGHT, DELAY)
    found = search(trials, seed)
    middle = {"cue.angle": 42, "cue.speed": 8, "ramp.x": 3.5, "ramp.y": 1.5, "ramp.angle": 35}
    assert named(found.solution) == {**middle, "crate.mass": 4, "drop.time": 1.2}
    assert len(found.regions) == 1
    assert trials.attempts < 40_000


def test_it_leaves_a_part_in_the_tray_for_a_star():
    def rule(plan):
        return near(plan, ramp_x=(3, 5), ramp_y=(1, 2)) * (1 + math.isnan(plan["post.x"]))

    found = search(pretend(rule, RAMP, POST, stars=1))
    assert found.stars == 2
    assert set(named(found.solution)) == {"ramp.x", "ramp.y", "ramp.angle"}


def test_it_makes_no_spare_move():
    found = search(pretend(two_windows, AIM, POST, WEIGHT, DELAY))
    assert named(found.solution) == {"cue.angle": 210, "cue.speed": 8}


def test_sampled_wins_fall_into_their_true_regions():
    def rule(plan):
        return near(plan, ramp_x=(1, 6)) and (
            near(plan, cue_angle=(20, 60)) or near(plan, cue_angle=(200, 210))
        )

    found = search(pretend(rule, AIM, RAMP))
    shares = [41 / 360 * 21 / 41, 11 / 360 * 21 / 41]
    assert [region.share for region in found.regions] == pytest.approx(shares, rel=0.35)


def test_the_answer_depends_on_the_seed_and_not_on_the_chunks():
    def rule(plan):
        return math.sin(plan["cue.angle"] * plan["ramp.x"]) > 0.999

    first, again, other = (
        search(pretend(rule, AIM, RAMP, chunk=c), seed) for c, seed in ((7, 1), (999, 1), (7, 2))
    )
    assert first == again != other


def test_a_cancelled_search_runs_no_more_and_gives_the_best_so_far():
    trials = pretend(two_windows, AIM, RAMP)
    trials.keep_going = lambda: trials.attempts < 500
    found = search(trials)
    assert trials.attempts == 501
    assert found.cut_short and two_windows(named(found.solution))


@pytest.mark.parametrize("wins", [0, 1])
def test_a_level_with_no_moves_has_one_plan(wins):
    found = search(pretend(lambda plan: wins))
    assert (found.solution, found.exhaustive) == ({} if wins else None, True)
