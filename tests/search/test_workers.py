import multiprocessing

import numpy as np
import pytest

from game.level import parse_level
from game.search import workers as workers_module
from game.search.space import Space, take, undone
from game.search.workers import Workers
from game.simulation.batch import Batch
from tests.support.puzzles import FOUR_MOVES, results_agreed_with_the_game

LEVEL = parse_level(FOUR_MOVES)
SPACE = Space(LEVEL)


def test_a_batch_and_the_game_agree_bit_for_bit_on_random_plans_with_all_four_moves():
    points = take(SPACE.shuffled(7), 120)
    points += [undone(point, group) for group in SPACE.groups for point in points[:6]]
    results = results_agreed_with_the_game(LEVEL, points)
    assert set(results["stars"]) == {0, 1, 2}
    assert not results["legal"].all()


@pytest.fixture
def shared(monkeypatch):
    """Workers whose two children are at work, some rows, and the right results."""
    monkeypatch.setattr(workers_module, "_WORTH_SHARING", 0)
    rows = SPACE.rows(take(SPACE.shuffled(1), 300))
    with Batch(LEVEL) as batch:
        expected = batch.run(rows).tolist()
    with Workers(LEVEL, jobs=2) as workers:
        for _ in range(5000):
            assert played(workers, rows) == expected
            if workers.pool.size == 2:
                break
        else:
            pytest.fail("the children never started")
        yield workers, rows, expected
    assert not multiprocessing.active_children()


def played(workers, rows):
    return np.concatenate(list(workers.run(rows))).tolist()


def test_children_give_the_same_results_after_an_abandoned_run_and_when_they_are_killed(shared):
    workers, rows, expected = shared
    next(workers.run(np.tile(rows[::-1], (20, 1))))
    assert played(workers, rows) == expected
    for child in multiprocessing.active_children():
        child.kill()
        assert played(workers, rows) == expected


def test_a_tiny_job_starts_no_process():
    with Workers(LEVEL, jobs=8) as workers:
        assert len(played(workers, SPACE.rows(take(SPACE.shuffled(1), 10)))) == 10
        assert not multiprocessing.active_children()
