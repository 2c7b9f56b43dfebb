"""Every file in `levels/` is found here unaided, and held to its checks."""

import statistics
from dataclasses import replace

import pytest

from game.level import load_level
from game.level.catalogue import chapters, find_level, lab_levels, level_name, shipped_levels
from game.level.plans.machines import is_commission, machine_in
from game.search.proving import prove
from game.search.search import search
from game.search.space import Space, take
from game.search.trials import Trials
from game.search.workers import Workers
from game.simulation.attempts import attempt
from game.simulation.scores import best_of
from tests.support.puzzles import results_agreed_with_the_game

CAMPAIGN = [path for path in shipped_levels() if path not in lab_levels()]
COMMISSIONS = [path for path in CAMPAIGN if is_commission(load_level(path))]
PUZZLES = [path for path in CAMPAIGN if path not in COMMISSIONS]


@pytest.mark.proof
@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_shipped_level_passes_its_checks(path):
    level = load_level(path)
    assert level.goals or path in lab_levels()
    assert prove(level, path).problems == []


def test_each_chapter_ends_in_its_one_commission_and_every_level_is_dressed_and_explained():
    assert [chapter.levels[-1] for chapter in chapters()] == COMMISSIONS
    for path, level in zip(CAMPAIGN, map(load_level, CAMPAIGN), strict=True):
        assert level.brief and len(level.hints) == 2 and level.lesson and level.world.theme, path


def test_a_plank_tipped_on_to_the_giant_is_no_shortcut_past_the_dominoes():
    level = load_level(find_level("levers/one-lump-or-two"))
    places = {
        "small domino": 5.0,
        "large domino": 5.3,
        "post": 2.4,
        "anvil": 4.5,
        "plank": 6.4,
        "weight": 10.4,
    }
    plan = {**level.solution, **{(name, "x"): x for name, x in places.items()}}
    without_the_rule = replace(level, goals=tuple(goal for goal in level.goals if not goal.avoid))
    assert (attempt(without_the_rule, plan).stars, attempt(level, plan).stars) == (1, 0)


@pytest.mark.soak
def test_the_median_puzzle_is_won_by_under_one_random_plan_in_fifty():
    assert statistics.median(prove(load_level(path), path).report.random_win_rate for path in PUZZLES) < 0.02


@pytest.mark.parametrize("path", COMMISSIONS, ids=level_name)
def test_a_commission_stores_three_machines_or_more_and_none_makes_every_par(path):
    level = load_level(path)
    scores = [attempt(level, plan).scores for plan in level.solutions]
    assert len(scores) >= 3
    assert None not in scores
    assert best_of(scores) not in scores
    assert max(len(machine_in(level, plan)) for plan in level.solutions) >= 6


@pytest.mark.parametrize("count", [2, pytest.param(60, marks=pytest.mark.soak)])
@pytest.mark.parametrize("path", PUZZLES, ids=level_name)
def test_the_solver_and_the_game_agree_bit_for_bit(path, count):
    level = load_level(path)
    space = Space(level)
    results_agreed_with_the_game(level, [*take(space.shuffled(3), count), space.point(level.solution)])


@pytest.mark.soak
@pytest.mark.parametrize("path", PUZZLES, ids=level_name)
def test_the_solver_earns_every_star_without_the_stored_solution(path):
    level = load_level(path)
    with Workers(level) as workers:
        trials = Trials(Space(level), workers.run)
        trials.keep_going = lambda: trials.best_stars < trials.space.most_stars and trials.attempts < 200_000
        assert search(trials).stars == trials.space.most_stars
