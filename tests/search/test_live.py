import contextlib
import multiprocessing
import os
import signal
import time
from dataclasses import replace

import pytest

from game.desktop import usable_cores
from game.level import parse_level
from game.search.live import Verdict, surveys
from game.search.space import Space, take
from game.search.surveyor import Surveyor
from game.search.trials import Trials
from game.search.workers import Workers
from tests.support.processes import lingering_children
from tests.support.puzzles import AIM, DELAY, FOUR_MOVES, STRAIGHT_SHOT, named, near, pretend


@pytest.mark.parametrize(
    ("span", "verdict"),
    [
        ((1, 0), Verdict.NO_SOLUTION),
        ((40, 40), Verdict.FIDDLY),
        ((40, 44), Verdict.FAIR),
        ((0, 90), Verdict.TOO_EASY),
    ],
)
def test_a_coarse_map_comes_first_and_then_a_verdict(span, verdict):
    trials = pretend(lambda plan: near(plan, cue_angle=span), AIM)
    stream = surveys(trials, {})
    first = next(stream)
    assert first.verdict is Verdict.SEARCHING and first.map and trials.attempts <= 201
    rest = list(stream)
    sizes = [survey.map.stars.size for survey in rest]
    assert sizes == sorted(sizes) and sizes[-1] == 360 * 17
    assert [survey.done for survey in rest] == [False] * (len(rest) - 1) + [True]
    assert rest[-1].verdict is verdict


def test_the_map_moves_to_a_plan_that_wins():
    trials = pretend(lambda plan: near(plan, cue_angle=(30, 50), drop_time=(1, 1.4)), AIM, DELAY)
    first, *_, last = surveys(trials, {})
    assert not first.map.stars.any() and last.map.stars.any()
    assert named(last.map.held) == {"drop.time": 1.2}


def test_cancelled_work_gives_no_verdict():
    trials = pretend(lambda plan: 0, AIM)
    trials.keep_going = lambda: trials.attempts < 3000
    assert {(survey.verdict, survey.done) for survey in surveys(trials, {})} == {(Verdict.SEARCHING, False)}
    assert trials.attempts <= 3100


def heard(surveyor):
    for _ in range(20_000):
        if survey := surveyor.poll():
            yield survey
            if survey.done:
                return
        time.sleep(0.01)
    pytest.fail("the surveyor never finished")


def test_a_surveyor_answers_only_the_last_question_and_outlives_a_bad_one():
    shot = parse_level(STRAIGHT_SHOT.replace("[6, 8]", "[6, 7]"))
    surveyor = Surveyor()
    try:
        surveyor.ask(shot, axes=("nothing",))
        assert "is not a dial" in list(heard(surveyor))[-1].error
        surveyor.ask(parse_level(FOUR_MOVES))
        assert not next(heard(surveyor)).done
        surveyor.ask(shot)
        answers = list(heard(surveyor))
        assert all(survey.map.held == {} for survey in answers)
        assert answers[-1].verdict is Verdict.FAIR
        assert named(answers[-1].findings.solution) == {"cue.angle": 0, "cue.speed": 6.5}
    finally:
        surveyor.close()
    assert not lingering_children()


def test_stale_work_is_dropped_within_a_tick():
    class StaleError(Exception):
        pass

    def on_tick():
        ticks.append(0)
        if len(ticks) == 3:
            raise StaleError

    level, ticks = parse_level(STRAIGHT_SHOT), []
    trials = Trials(space := Space(level), (workers := Workers(level, on_tick=on_tick)).run)
    with workers:
        with pytest.raises(StaleError):
            trials.run(plans := take(space.shuffled(0), 100))
        assert len(ticks) == 3 and not trials.results
        assert trials.run(plans) and len(trials.results) == len(plans)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="it freezes a process")
@pytest.mark.proof
def test_a_solver_that_cannot_be_called_off_is_replaced_and_never_waited_for():
    shot = parse_level(STRAIGHT_SHOT.replace("[6, 8]", "[6, 7]"))
    assert not lingering_children()
    surveyor = Surveyor()
    try:
        surveyor.ask(parse_level(FOUR_MOVES))
        next(heard(surveyor))
        (stuck,) = multiprocessing.active_children()
        os.kill(stuck.pid, signal.SIGSTOP)
        surveyor.ask(replace(shot, brief="Too long for any pipe. " * 100_000))
        assert list(heard(surveyor))[-1].verdict is Verdict.FAIR
    finally:
        surveyor.close()
    assert not lingering_children()


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE") or usable_cores() < 2, reason="it needs Linux's idle class")
@pytest.mark.soak
def test_a_solver_that_is_starved_of_idle_time_gets_a_share():
    assert not lingering_children()
    surveyor = Surveyor(in_idle_time=True)
    try:
        (first,) = multiprocessing.active_children()
        give_up = time.monotonic() + 120
        while os.sched_getscheduler(first.pid) != os.SCHED_IDLE:
            assert time.monotonic() < give_up
            time.sleep(0.01)
        surveyor.ask(parse_level(FOUR_MOVES))
        while first.is_alive():  # starved as on a busy machine: a few milliseconds in each second
            with contextlib.suppress(ProcessLookupError):
                os.kill(first.pid, signal.SIGSTOP)
                time.sleep(1.1)
                os.kill(first.pid, signal.SIGCONT)
            time.sleep(0.005)
            assert not ((survey := surveyor.poll()) and survey.done)
        next(heard(surveyor))
        (second,) = multiprocessing.active_children()
        assert os.sched_getscheduler(second.pid) == os.SCHED_OTHER
    finally:
        surveyor.close()
    assert not lingering_children()
