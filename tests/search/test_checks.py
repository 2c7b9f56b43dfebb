import math

import pytest

from game.level.model.moves import Aim, Place, Time, Tune
from game.search.checks import Check, run_checks
from tests.support.puzzles import AIM, DELAY, POST, RAMP, WEIGHT, near, pretend

SHOT = {("cue", "angle"): 45, ("cue", "speed"): 8}


def check(rule, solution, *moves, stars=0):
    trials = pretend(rule, *moves, stars=stars)
    return run_checks(trials, trials.space.point(solution))


def failed(report):
    return {check for check, faults in report.faults.items() if faults}


def window(plan):
    return near(plan, cue_angle=(44, 46))


def test_a_fair_level_passes_all_five():
    report = check(window, SHOT, AIM)
    assert report.faults == {check: [] for check in Check}
    assert report.robustness == 1
    assert report.random_plans == 400
    assert report.random_win_rate == pytest.approx(3 / 360, abs=0.015)


def test_the_untouched_level_must_lose():
    report = check(lambda plan: window(plan) or math.isnan(plan["cue.angle"]), SHOT, AIM)
    assert failed(report) == {Check.NEEDS_PLAYER, Check.NO_SPARE_MOVES}


@pytest.mark.parametrize(
    ("earned", "words"), [(0, "loses after 1.00 s"), (2, "2 of the 3 stars"), (-1, "not a legal")]
)
def test_the_solution_must_be_legal_and_earn_every_star(earned, words):
    report = check(lambda plan: earned * window(plan), SHOT, AIM, stars=2)
    assert failed(report) == {Check.SOLVABLE}
    assert words in report.faults[Check.SOLVABLE][0]


@pytest.mark.parametrize(("stars_without", "spare"), [(0, False), (1, False), (2, True)])
def test_a_move_is_spare_unless_undoing_it_loses_or_costs_a_star(stars_without, spare):
    def rule(plan):
        return window(plan) * (stars_without if math.isnan(plan["crate.mass"]) else 2)

    report = check(rule, {**SHOT, ("crate", "mass"): 2}, AIM, WEIGHT, stars=1)
    assert failed(report) == ({Check.NO_SPARE_MOVES} if spare else set())


def test_a_part_left_in_the_tray_is_neither_spare_nor_fiddly():
    assert not failed(check(window, SHOT, AIM, POST))


def test_one_winning_neighbour_on_each_dial_is_enough_even_with_fewer_stars():
    def rule(plan):
        return near(plan, cue_angle=(45, 46), cue_speed=(7, 9)) + near(
            plan, cue_angle=(45, 45), cue_speed=(8, 8)
        )

    report = check(rule, SHOT, AIM, stars=1)
    assert not failed(report)
    assert report.robustness == 3 / 4


def test_a_diagonal_neighbour_does_not_count():
    report = check(lambda plan: plan["cue.angle"] - 45 == 2 * (plan["cue.speed"] - 8), SHOT, AIM)
    assert len(report.faults[Check.NOT_FIDDLY]) == 2
    assert report.robustness == 0


@pytest.mark.parametrize(("above", "faults", "robustness"), [(-1, 0, 1), (0, 1, 2 / 3)])
def test_a_dial_with_no_legal_neighbour_is_not_fiddly(above, faults, robustness):
    def rule(plan):
        return above if plan["cue.speed"] > 8 else -1 if plan["cue.speed"] < 8 else window(plan)

    report = check(rule, SHOT, AIM)
    assert len(report.faults[Check.NOT_FIDDLY]) == faults
    assert report.robustness == robustness


def test_a_single_notch_and_a_tune_list_have_no_neighbour_to_test():
    def rule(plan):
        return window(plan) and plan["crate.mass"] == 2

    assert not failed(check(rule, {**SHOT, ("crate", "mass"): 2}, Aim(body="cue", speed=(8, 8)), WEIGHT))


@pytest.mark.parametrize(
    ("move", "faults"),
    [
        (Aim(body="cue", speed=(4, 5), angle_step=0.5, speed_step=0.25), 0),
        (Aim(body="cue", speed=(4, 5), angle_step=0.4, speed_step=0.2), 2),
        (Aim(body="cue", speed=(4, 4), speed_step=0.01), 0),
        (Place(body="post", area=((0, 0), (1, 1)), step=0.1), 0),
        (Place(body="post", area=((0, 0), (1, 1)), step=0.05), 2),
        (Time(body="drop", range=(0, 1), step=0.05), 0),
        (Time(body="drop", range=(0, 1), step=0.04), 1),
    ],
)
def test_notches_may_not_be_too_fine(move, faults):
    report = check(lambda plan: plan["crate.mass"] == 2, {("crate", "mass"): 2}, move, WEIGHT)
    assert len(report.faults[Check.NOT_FIDDLY]) == faults


@pytest.mark.parametrize(
    ("plans", "winners", "lucky"),
    [(2, 1, False), (20, 1, False), (20, 2, True), (21, 2, False), (30, 3, True)],
)
def test_a_small_space_is_counted_out(plans, winners, lucky):
    move = Tune(body="crate", mass=tuple(range(10, 10 + plans)))
    report = check(lambda plan: plan["crate.mass"] < 10 + winners, {("crate", "mass"): 10}, move)
    assert failed(report) == ({Check.NOT_LUCK} if lucky else set())
    assert (report.random_win_rate, report.random_plans) == (winners / plans, plans)


@pytest.mark.parametrize(("degrees", "lucky"), [(32, False), (41, True)])
def test_a_rate_near_the_limit_is_sampled_until_it_is_clear(degrees, lucky):
    report = check(lambda plan: near(plan, cue_angle=(30, 29 + degrees)), SHOT, AIM, RAMP, DELAY)
    assert bool(report.faults[Check.NOT_LUCK]) == lucky
    assert report.random_plans > 1000
    assert report.random_win_rate == pytest.approx(degrees / 360, abs=0.02)


def test_only_legal_plans_count_towards_the_rate():
    def rule(plan):
        return -1 if plan["post.x"] > 1.1 else plan["post.x"] < 0.1  # one of five legal columns, of 41

    report = check(rule, {("post", "x"): 0, ("post", "y"): 1}, POST)
    assert (report.random_win_rate, report.random_plans) == (0.2, 5 * 21)
