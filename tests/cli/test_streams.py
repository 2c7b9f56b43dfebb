"""Closed pipes, CSV, budgets and the leavings of a killed save."""

import csv
import io
import json
import os
import subprocess
import sys
import time

import pytest

from game.cli import main
from game.files import write_atomically
from game.level import load_level, parse_level
from game.search.space import Space, take
from game.search.trials import Trials
from game.search.workers import Workers
from tests.support.puzzles import STRAIGHT_SHOT


def test_a_closed_pipe_skips_no_write_and_changes_no_status(tmp_path, monkeypatch):
    def status(*arguments):
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing, "w") as pipe, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", pipe)
            return main([*arguments])

    (path := tmp_path / "shot.toml").write_text(STRAIGHT_SHOT)
    assert status("check", str(path)) == 1
    assert status("solve", str(path), "--write", "--jobs", "1") == 0
    assert load_level(path).solution and status("check", str(path)) == 0
    assert status("run", str(path), "--csv", "--seconds", "1e8") == status("--help") == 0


@pytest.mark.proof
@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_a_closed_standard_output_gives_no_traceback(tmp_path):
    (path := tmp_path / "shot.toml").write_text(STRAIGHT_SHOT)
    result = subprocess.run(
        ["sh", "-c", '"$0" -m game check "$1" >&-', sys.executable, path], capture_output=True
    )
    assert (result.returncode, result.stderr) == (1, b"")


def test_seconds_past_counting_are_refused(capsys):
    assert main(["run", "box/mirror-image", "--seconds", "1e308"]) == 2
    assert "at most 1,000,000,000 s" in capsys.readouterr().err


def test_csv_has_a_row_for_each_body_and_tick_and_an_id_stays_text(tmp_path, capsys):
    ids = ["=1+1", '@a,"b"', "-x", "球"]
    balls = (
        f"[[ball]]\nid = {json.dumps(id)}\nat = [{2 + at}, 8]\nradius = 0.1\nmass = 2"
        for at, id in enumerate(ids)
    )
    (path := tmp_path / "fall.toml").write_text("\n".join(["[world]\ngravity = [0, -10]", *balls]))
    assert main(["run", str(path), "--csv", "--seconds", "1"]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["id"] for row in rows] == ["'=1+1", '\'@a,"b"', "'-x", "球"] * 61
    for row, expected in ((rows[0], [0, 2, 8, 0, 0, 2]), (rows[-4], [1, 2, 3, 0, -10, 2])):
        names = "time", "x", "y", "velocity_x", "velocity_y", "mass"
        assert [float(row[name]) for name in names] == pytest.approx(expected)


def test_a_search_stops_in_the_middle_of_a_plan():
    level, ticks = parse_level(STRAIGHT_SHOT), []
    with Workers(level, 1, lambda: (ticks.append(1), trials.raise_if_halted())) as workers:
        trials = Trials(Space(level), workers.run, keep_going=lambda: len(ticks) < 5)
        assert not trials.run(take(trials.space.shuffled(0), 50))
    assert (len(ticks), trials.results) == (5, {})


def test_a_later_save_clears_what_a_killed_one_left(tmp_path):
    old, new, other = (tmp_path / f".{name}.tmp" for name in ("a" * 32, "b" * 32, "notes"))
    for path in (old, new, other):
        path.touch()
        os.utime(path, (0, time.time() - 120 * (path != new)))
    write_atomically(tmp_path / "level.toml", b"")
    assert set(tmp_path.iterdir()) == {new, other, tmp_path / "level.toml"}
