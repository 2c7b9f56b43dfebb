"""What Windows does to files, pipes and command lines, replayed."""

import ast
import errno
import io
import json
import multiprocessing
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from game import desktop
from game.cli import main, windowed
from game.files import write_atomically
from game.processes import Child, with_news
from game.search import pool

SOURCES = sorted(Path(desktop.__file__).parent.rglob("*.py"))


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(desktop, "WINDOWS", True)


def test_one_file_asks_which_system_this_is():
    asking = [file for file in SOURCES if re.search(r"sys\.platform|os\.name\b", file.read_text("utf-8"))]
    assert asking == [Path(desktop.__file__)]


def test_no_tip_says_ctrl_where_a_mac_would_say_cmd():
    for file in (each for each in SOURCES if "ui" in each.parts[-4:]):
        if "Ctrl" in (source := file.read_text("utf-8")):
            nodes = list(ast.walk(ast.parse(source)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = (
                node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
            )
            assert not [text for text in texts if "Ctrl" in str(text)], file


@pytest.mark.parametrize(("refusals", "contents"), [(3, b"new"), (10**9, b"old")])
def test_a_save_waits_a_little_for_a_reader(windows, monkeypatch, tmp_path, refusals, contents):
    replace, tries = Path.replace, iter(range(refusals))

    def held(draft, path):
        if next(tries, None) is not None:
            raise PermissionError(13, "The file is being used by another process")
        replace(draft, path)

    (path := tmp_path / "progress.json").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(desktop, "_READER_PATIENCE", 0.2)
    try:
        write_atomically(path, b"new")
    except PermissionError:
        assert contents == b"old"
    assert (path.read_bytes(), list(tmp_path.glob(".*.tmp"))) == (contents, [])


def test_check_expands_a_pattern_that_the_shell_has_not(windows, tmp_path, capsys):
    (folder := tmp_path / "levels [old]").mkdir()
    for name in ("b.toml", "a.toml", "notes.txt"):
        (folder / name).write_text("[[ball]]\nat = [2, 2]\nradius = 1\n")
    assert main(["check", "--json", str(folder / "*.toml")]) == 0
    assert re.findall(r"\w+\.toml|notes", json.dumps(json.loads(capsys.readouterr().out))) == [
        "a.toml",
        "b.toml",
    ]
    assert main(["check", str(folder / "*.zip")]) == 1


def test_a_closed_pipe_is_quiet_though_windows_calls_it_an_invalid_argument(monkeypatch, tmp_path, capsys):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed((tmp_path / "pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["run", "box/mirror-image"]) == 0
    assert capsys.readouterr().err == ""


def test_a_child_that_dies_while_its_pipe_stays_open_is_noticed():
    child = Child(lambda connection: os._exit(1))
    child.connection.close()
    child.connection, never_taken = multiprocessing.Pipe()
    with never_taken, pytest.raises(EOFError):
        try:
            child.receive()
        finally:
            assert with_news([child]) == [child]
            child.close()


def test_no_more_children_start_than_windows_can_wait_on(monkeypatch):
    started = []
    monkeypatch.setattr(pool, "MOST_CHILDREN", 60)
    monkeypatch.setattr(pool, "Child", started.append)
    pool.Pool(None, 200, print, print, print).share()
    assert len(started) == 60


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", ["0.62.1"]), ("arm64", ["0.62.1", "0.68.0"])])
def test_an_intel_mac_gets_the_last_numba_that_has_wheels_for_it(machine, allowed):
    project = tomllib.loads((SOURCES[0].parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    mac, versions = {"sys_platform": "darwin", "platform_machine": machine}, ["0.62.1", "0.68.0"]
    for wanted in map(Requirement, project["dependencies"]):
        if wanted.name == "numba" and (not wanted.marker or wanted.marker.evaluate(mac)):
            versions = list(wanted.specifier.filter(versions))
    assert versions == allowed


@pytest.fixture
def dialogs(monkeypatch):
    monkeypatch.setattr(desktop, "show_error", (shown := []).append)
    return shown


def test_with_no_console_an_error_is_shown_in_a_dialog(dialogs, tmp_path):
    (path := tmp_path / "мой.toml").write_text("[[ball]]\nat = [2, 2]\nradius = -1\n")
    assert windowed.main(["play", str(path)]) == 1
    (text,) = dialogs
    assert text.startswith(f"{path}:3") and "radius" in text


def test_with_no_console_a_crash_is_shown_too_and_success_is_quiet(dialogs, monkeypatch):
    assert (windowed.main(["--version"]), dialogs) == (0, [])
    monkeypatch.setattr("game.cli.main", lambda argv: 1 / 0)
    assert windowed.main([]) == 1
    assert "ZeroDivisionError" in dialogs[0]


def test_pythonw_has_no_streams_and_so_uses_the_dialog():
    script = """
import os, runpy, sys
from game import desktop
desktop.WINDOWS, desktop.show_error = True, lambda text: os.write(1, text.encode())
sys.stdin = sys.stdout = sys.stderr = None
runpy.run_module("game", run_name="__main__")
"""
    result = subprocess.run([sys.executable, "-c", script, "play", "nowhere"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "") and "nowhere" in result.stdout
