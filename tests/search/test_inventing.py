import random
from itertools import islice

import pytest

from game.level.plans.legality import plan_problems
from game.level.plans.machines import bin_of, machine_in, with_machine
from game.search.live import Verdict, commission_surveys
from game.search.machines import checks
from game.search.machines.bench import Bench
from game.search.machines.inventing import Inventor
from game.search.machines.placing import Placer
from game.search.machines.slips import try_slips
from game.search.machines.varying import nudged
from game.search.machines.workers import MachineWorkers
from game.simulation import Simulation
from game.simulation.scores import scores_of
from tests.support.commissions import JOB, SLIDE, at, commission, ends, machine
from tests.support.jobs import BACK, BRUSH, TWO_MARBLES, job_file
from tests.support.processes import lingering_children

# A commission with an ordinary move too.
AIMED = JOB.replace("at = [12, 1]", "at = [14, 1]") + '[[aim]]\nbody = "marble"\nspeed = [1, 2]\n'


def bench_for(level, work, runner=None):
    bench = Bench(level, runner)
    bench.hasty, bench.keep_going = True, lambda: bench.work < work
    return bench


def assert_sound(level, found):
    assert plan_problems(level, found.plan) == []
    with Simulation(level, found.plan) as simulation:
        frame = simulation.run()
    assert (frame.stars, scores_of(level, found.plan, frame)) == (found.stars, found.scores)
    assert found.steady and try_slips(Bench(level), found.plan).fatal == []


@pytest.mark.parametrize(
    "text", [TWO_MARBLES, pytest.param(AIMED, marks=pytest.mark.soak)], ids=["two", "aimed"]
)
def test_a_machine_is_invented_that_wins_and_survives_slips(text):
    inventor = Inventor(bench_for(level := commission(text), 30))
    list(inventor.invent())
    inventor.tidy()
    assert_sound(level, inventor.best)


def test_improving_the_cost_drops_what_does_nothing():
    level = commission(JOB)
    inventor = Inventor(Bench(level), score="cost")
    rounds = inventor.improve(machine(level, ("ramp", ends((8, 8), (9, 8))), SLIDE))
    assert len(list(islice(rounds, 100))) < 100  # nothing costs less than one ramp, so it stops by itself
    assert inventor.best.plan == machine(level, SLIDE)


def test_inventing_stops_when_no_part_has_room():
    inventor = Inventor(Bench(commission(JOB.replace("radius = 0.8", "radius = 40"))))
    assert len(list(islice(inventor.invent(), 100))) < 100
    assert inventor.best is None


@pytest.mark.parametrize("score", ["time", "impacts"])
def test_a_score_is_improved(score):
    level = commission(JOB)
    steps = ("ramp", ends((1, 7), (3, 6))), ("ramp", ends((3, 4), (6, 2)))  # one impact more than a slide has
    bench, start = bench_for(level, 0.6), machine(level, *([SLIDE] if score == "time" else steps))
    inventor = Inventor(bench, score=score)
    list(inventor.improve(start))
    assert getattr(inventor.best.scores, score) < getattr(Bench(level)[start].scores, score)
    assert_sound(level, inventor.best)


def test_tidying_rounds_the_numbers():
    level = commission(JOB)
    inventor = Inventor(bench := bench_for(level, 0.05), score="cost")
    next(inventor.improve(machine(level, ("ramp", ends((1.013, 2.96), (4.07, 1.031))))), None)
    bench.keep_going = lambda: True
    inventor.tidy()
    assert inventor.best.plan == machine(level, SLIDE)


def test_every_kind_of_part_is_guessed_and_nudged_into_legal_places():
    level, chance = commission(), random.Random(0)
    start = machine(level, ("plank", at(8, 5)))
    placer, track = Placer(level, chance), Bench(level)[start].track
    for stock in bin_of(level):
        guesses = (placer.guess(stock, start, track) for _ in range(30))
        plans = (with_machine(level, {}, [*machine_in(level, start).values(), built]) for built in guesses)
        plan = next(plan for plan in plans if not plan_problems(level, plan))
        assert any(not plan_problems(level, nudged(level, plan, chance)) for _ in range(10)), stock.name


@pytest.mark.soak
def test_a_seed_gives_one_search_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr("game.search.machines.workers._WORTH_SHARING", 0)
    level, found = commission(JOB), []
    for jobs in (1, 2):
        with MachineWorkers(level, jobs) as workers:
            inventor = Inventor(bench_for(level, 15, workers.run), seed=3, score="time")
            list(inventor.improve(machine(level, SLIDE)))
            assert workers.pool.size == (jobs > 1) * jobs
        found.append(inventor.best)
    assert found[0] == found[1] and not lingering_children()


@pytest.mark.soak
@pytest.mark.parametrize(
    ("text", "machines", "verdicts"),
    [
        (TWO_MARBLES, [], [Verdict.UNPROVED]),
        (TWO_MARBLES, [[SLIDE, BACK]], [Verdict.SEARCHING, Verdict.FAIR]),
        (JOB, [[BRUSH]], [Verdict.SEARCHING, Verdict.FIDDLY, Verdict.TOO_EASY]),
    ],
    ids=["unproved", "fair", "easy"],
)
def test_a_survey_grows_surer_and_offers_a_machine(tmp_path, monkeypatch, text, machines, verdicts):
    monkeypatch.setattr(checks, "BUDGET", 0.3)
    level = commission(job_file(tmp_path, *machines, text=text).read_text())
    surveys = list(commission_surveys(level, lambda: None))
    assert list(dict.fromkeys(survey.verdict for survey in surveys)) == verdicts
    assert surveys[-1].done
    assert_sound(level, surveys[-1].invention)
