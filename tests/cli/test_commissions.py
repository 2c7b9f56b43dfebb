import json

import pytest

from game import paths
from game.cli import main
from game.search.machines import checks
from tests.support.commissions import JOB, SLIDE, ends
from tests.support.jobs import BACK, BRUSH, TWO_MARBLES, job_file
from tests.support.puzzles import SOLVED_SHOT

SPARE = ("ramp", ends((8, 8), (9, 8)))


@pytest.fixture(autouse=True)
def short_checks(monkeypatch):
    monkeypatch.setattr(checks, "BUDGET", 0.1)


def answer(capsys, *arguments):
    status = main([*map(str, arguments), "--json"])
    return status, json.loads(capsys.readouterr().out.splitlines()[-1])


def test_a_machine_is_chosen_by_number_code_or_dials_and_runs_the_same(tmp_path, capsys):
    path = job_file(tmp_path, [SLIDE], [SLIDE, SPARE])
    _, first = answer(capsys, "run", path, "--solution")
    _, second = answer(capsys, "run", path, "--solution", "--machine", 2)
    assert first["scores"] == {"cost": 10, "time": first["time"], "impacts": first["impacts"]}
    assert second["scores"]["cost"] == 20
    assert answer(capsys, "run", path, "--code", second["code"]) == (0, second)
    dials = [f"--set=ramp#2.{name}={value}" for name, value in SPARE[1].items()]
    assert answer(capsys, "run", path, "--code", first["code"], *dials) == (0, second)
    assert "scores" not in answer(capsys, "run", path)[1]


@pytest.mark.parametrize("flags", [["--seconds", 4], ["--seconds", 4, "--trace"]])
def test_the_scores_are_those_of_the_win_however_long_the_run(tmp_path, capsys, flags):
    path = job_file(tmp_path, [SLIDE])
    _, won = answer(capsys, "run", path, "--solution")
    _, later = answer(capsys, "run", path, "--solution", *flags)
    assert later["impacts"] > won["impacts"] and later["scores"] == won["scores"]


def test_a_puzzles_dials_can_be_set(tmp_path, capsys):
    (path := tmp_path / "shot.toml").write_text(SOLVED_SHOT)
    _, state = answer(capsys, "run", path, "--set", "cue.angle=90", "--set", "cue.speed=6", "--seconds", 0.1)
    assert state["bodies"]["cue"]["velocity"] == pytest.approx([0, 6])
    assert answer(capsys, "run", path, "--code", state["code"], "--seconds", 0.1) == (0, state)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--code nonsense", "mistyped or incomplete"),
        ("--code a --solution", "leave out --solution"),
        ("--machine 2", "there is no machine 2: the level stores 1 machine"),
        ("--set rump#1.to_x=4", 'did you mean "ramp#1"'),
        ("--set ramp#4.to_x=4", "the bin holds 3"),
        ("--set ramp#1.angle=4", 'has no dial "angle"'),
        ("--set ramp#1.to_x=4", "has no from_x, from_y or to_y"),
        ("--solution --set ramp#1.to_x=9", "where the bin offers 0.8 to 4 m"),
        ("--solution --set ramp#1.to_x=1e300", "--set: "),
    ],
)
def test_a_plan_that_cannot_be_run_is_refused_in_one_line(tmp_path, capsys, flags, words):
    assert main(["run", str(job_file(tmp_path, [SLIDE])), *flags.split()]) == 1
    out, err = capsys.readouterr()
    assert not out and words in err and len(err.splitlines()) == 1


def test_the_list_gives_each_levels_kind(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(paths, "LEVELS", tmp_path)
    (tmp_path / "campaign.toml").touch()
    job_file(tmp_path / "one")
    job_file(tmp_path / "lab", text=JOB.replace('[[goal]]\nbody = "marble"\nenter = "cup"', ""))
    (tmp_path / "one" / "shot.toml").write_text(SOLVED_SHOT)
    _, listed = answer(capsys, "list")
    assert listed[0] == {"name": "one/job", "title": "Across", "chapter": "one", "kind": "commission"}
    assert [(each["chapter"], each["kind"]) for each in listed[1:]] == [("one", "puzzle"), ("lab", "scene")]


def test_a_fair_commission_passes_with_its_scores_and_par(tmp_path, capsys):
    path = job_file(tmp_path, [SLIDE, BACK, SPARE], [SLIDE, BACK], text=TWO_MARBLES)
    status, [result] = answer(capsys, "check", path)
    assert (status, result["problems"], result["advice"], result["robustness"]) == (0, [], [], 1)
    assert [(each["scores"]["cost"], each["slips"]) for each in result["machines"]] == [(30, 12), (20, 8)]
    assert result["par"] == answer(capsys, "run", path, "--machine", 2)[1]["scores"]
    assert result["lone_poses"]["ramp"] > 3


@pytest.mark.parametrize(
    ("text", "machines", "words"),
    [
        (JOB, [], "--write"),
        (JOB, [[SLIDE], [SPARE]], "Solvable: machine 2 loses after"),
        (JOB, [[SLIDE, ("ramp", ends((1, 8.5), (3, 8.5)))]], '"ramp#2" is where nothing may be built'),
        (JOB.replace("at = [12, 1]", "at = [2, 1]"), [[SPARE]], "won with nothing built"),
        (JOB + '[[star]]\ntouch = "top"\n', [[SLIDE]], "earns 1 of the 2 stars"),
    ],
    ids=["none", "loses", "illegal", "idle", "star"],
)
def test_a_commission_fails(tmp_path, capsys, text, machines, words):
    status, [result] = answer(capsys, "check", job_file(tmp_path, *machines, text=text))
    assert status == 1 and len(result["problems"]) == 1 and words in result["problems"][0]


def test_slips_and_lone_parts_are_advice_until_a_level_is_shipped(tmp_path, monkeypatch, capsys):
    path = job_file(tmp_path / "one", [BRUSH])
    status, [mine] = answer(capsys, "check", path)
    assert status == 0
    assert mine["advice"][0] == 'Not fiddly: machine 1 loses if "ramp#1" slips 1 cm left'
    assert mine["advice"][1].startswith('No lone part: one "ramp" wins alone (ramp#1: from (1.755, ')
    monkeypatch.setattr(paths, "LEVELS", tmp_path)
    (tmp_path / "campaign.toml").touch()
    status, [shipped] = answer(capsys, "check", path)
    assert (status, shipped["problems"]) == (1, mine["advice"])


def test_solving_ignores_the_stored_machines_and_adds_to_them(tmp_path, capsys):
    _, unaided = answer(capsys, "solve", job_file(tmp_path), "--jobs", 1)
    path = job_file(tmp_path, [SLIDE])
    before = path.read_text()
    status, result = answer(capsys, "solve", path, "--jobs", 1, "--write")
    assert (status, result["solution"], result["survives_slips"]) == (0, unaided["solution"], True)
    assert path.read_text().startswith(before)
    _, run = answer(capsys, "run", path, "--machine", 2)
    assert (run["scores"], run["code"]) == (result["scores"], result["code"])


@pytest.mark.soak
def test_a_stored_machine_is_improved_or_said_not_to_be(tmp_path, capsys):
    path = job_file(tmp_path, [SLIDE], [SLIDE, SPARE])
    flags = "solve", path, "--improve", "cost", "--jobs", 1, "--seconds", 2, "--write"
    status, result = answer(capsys, *flags)
    assert (status, result["solved"]) == (1, False)
    status, result = answer(capsys, *flags, "--machine", 2)
    assert (status, result["scores_before"]["cost"], result["scores"]["cost"]) == (0, 20, 10)


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--map m.png", 2, "a map is of two dials"),
        ("--machine 1", 2, "needs --improve"),
        ("--improve time", 1, "machine 1 loses"),
        ("--improve time --machine 2", 1, "there is no machine 2"),
        ("--seconds 0", 1, "No machine found"),
    ],
)
def test_solving_says_what_it_cannot_do(tmp_path, capsys, flags, status, words):
    assert main(["solve", str(job_file(tmp_path, [SPARE])), *flags.split()]) == status
    assert words in "".join(capsys.readouterr())
