import json
import signal

import pytest
from PIL import Image

from game.cli import main
from game.search.trials import Trials
from tests.support.puzzles import FOUR_MOVES, SOLVED_SHOT, STRAIGHT_SHOT


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "my level.toml"
    path.write_bytes(STRAIGHT_SHOT.replace("\n", "\r\n").encode())
    return path


def solved(capsys, path, *options):
    status = main(["solve", str(path), "--json", *map(str, options)])
    return status, json.loads(capsys.readouterr().out)


def after_first_run(monkeypatch, action):
    """Does something once, in the middle of the search."""
    run = Trials.run

    def run_and_act(trials, points):
        finished = run(trials, points)
        if trials.best_stars:
            monkeypatch.setattr(Trials, "run", run)
            action()
        return finished

    monkeypatch.setattr(Trials, "run", run_and_act)


def test_it_finds_stores_and_maps_the_middle_of_the_window(path, tmp_path, capsys):
    before = path.read_bytes()
    status, result = solved(capsys, path, "--write", "--map", tmp_path / "map.png")
    assert (status, result["solved"], result["attempts"]) == (0, True, 360 * 5 + 1)
    assert result["solution"] == {"cue": {"angle": 0, "speed": 7}}
    assert [region["plans"] for region in result["regions"]] == [5 * 5]
    assert path.read_bytes().startswith(before)
    assert main(["check", str(path)]) == 0
    with Image.open(tmp_path / "map.png") as picture:
        assert picture.format == "PNG"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_writing_over_a_solution_changes_only_its_numbers(path, encoding):
    entry = "\n[solution]  # mine\ncue = {{ angle = {}, speed = {} }}\t# stale\n\n[world]"
    before, after = (
        STRAIGHT_SHOT.replace("\n[world]", entry.format(*shot)).replace("\n", "\r\n").encode(encoding)
        for shot in ((90, 6.5), (0, 7))
    )
    path.write_bytes(before)
    assert main(["solve", str(path), "--write"]) == 0
    assert path.read_bytes() == after


def test_a_map_that_cannot_be_written_is_named_and_the_solution_is_kept(path, tmp_path, capsys):
    (folder := tmp_path / "map.png").mkdir()
    assert main(["solve", str(path), "--write", "--map", str(folder)]) == 1
    assert f"{folder}: cannot write the map" in capsys.readouterr().err
    assert "[solution]" in path.read_text()


def test_the_stored_solution_plays_no_part(path, capsys):
    path.write_text(SOLVED_SHOT.replace("angle = 0", "angle = 2"))
    assert main(["solve", str(path)]) == 0
    out = capsys.readouterr().out
    assert "cue: angle 0°, speed 7 m/s" in out and "Region" in out


def test_only_an_exhaustive_search_says_unsolvable(path, capsys):
    path.write_text(STRAIGHT_SHOT.replace("[6, 8]", "1"))  # too slow to arrive in time
    assert main(["solve", str(path), "--write"]) == 1
    assert "Unsolvable" in capsys.readouterr().out
    assert main(["solve", str(path), "--seconds", "0"]) == 1
    assert "No solution found" in capsys.readouterr().out
    assert "[solution]" not in path.read_text()


@pytest.mark.parametrize(
    ("old", "new", "stored"), [("a comment", "new words", True), ("12, 4.5", "12, 7", False)]
)
def test_an_edit_made_during_the_search_is_kept(path, monkeypatch, old, new, stored):
    after_first_run(monkeypatch, lambda: path.write_text(STRAIGHT_SHOT.replace(old, new)))
    assert main(["solve", str(path), "--write"]) == (0 if stored else 1)
    assert new in path.read_text()
    assert ("[solution]" in path.read_text()) == stored


def test_ctrl_c_reports_the_best_so_far_and_stores_nothing(path, monkeypatch, capsys):
    path.write_text(FOUR_MOVES)
    after_first_run(monkeypatch, lambda: signal.raise_signal(signal.SIGINT))
    status, result = solved(capsys, path, "--write", "--jobs", 1)
    assert (status, result["solved"], result["exhaustive"]) == (130, True, False)
    assert path.read_text() == FOUR_MOVES


@pytest.mark.parametrize(
    "options",
    [
        ["--jobs", "0"],
        ["--seed", "-1"],
        ["--map", "level.toml"],
        ["--axes", "angle"],
        ["--map", "m.png", "--axes", "x"],
    ],
)
def test_wrong_usage(path, options, capsys):
    assert main(["solve", str(path), *options]) == 2
    assert options[-2] in capsys.readouterr().err


@pytest.mark.soak
def test_the_answer_does_not_depend_on_the_number_of_cores(path, capsys):
    path.write_text(FOUR_MOVES)
    one, three = (solved(capsys, path, "--jobs", jobs, "--seconds", 600)[1] for jobs in (1, 3))
    assert one["stars"] == 2
    assert {**one, "seconds": 0} == {**three, "seconds": 0}
