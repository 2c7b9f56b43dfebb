"""The real command in a process of its own, on desktops that are odd or broken."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.level import Level
from game.level.catalogue import progress_key
from game.player.progress import Progress
from tests.support.processes import screen
from tests.support.sample_levels import MIRROR

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="these desktops are made with Xvfb"),
    pytest.mark.usefixtures("display"),
]

ROOT = Path(__file__).parents[2]
SITTING = ["-m", "tests.support.sittings"]
WITHOUT_LIBRARY = """
import ctypes, sys
from game.cli import main
load = ctypes.CDLL.__init__
def refuse(library, name, *details, **options):
    if sys.argv[1] in str(name):
        raise OSError(f"{name}: cannot open shared object file: No such file or directory")
    load(library, name, *details, **options)
ctypes.CDLL.__init__ = refuse
sys.exit(main([]))
"""


def python(*arguments, folder=ROOT, **variables):
    command, environment = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)


def assert_one_sentence(result, advice):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert advice in result.stderr


@pytest.mark.proof
def test_no_display_and_whatever_audio_there_is(monkeypatch):
    monkeypatch.delenv("ALSOFT_DRIVERS")
    assert_one_sentence(python("-m", "game", DISPLAY=""), "run Carom from a desktop")


@pytest.mark.proof
def test_no_opengl_3_3():
    assert_one_sentence(python("-m", "game", MESA_GL_VERSION_OVERRIDE="2.1"), "update the graphics driver")


@pytest.mark.parametrize(
    "library",
    ["libGL", *(pytest.param(name, marks=pytest.mark.soak) for name in ("Xrender", "X11"))],
)
def test_a_missing_system_library(library):
    assert_one_sentence(python("-c", WITHOUT_LIBRARY, library), "install libgl1")


@pytest.mark.parametrize(
    ("size", "dpi", "window"),
    [
        ((1366, 768), "144.5", None),
        pytest.param((800, 600), "96", None, marks=pytest.mark.soak),
        pytest.param((2560, 1440), "144", (1920, 1080), marks=pytest.mark.soak),
        pytest.param((3000, 2000), "192", (2560, 1440), marks=pytest.mark.soak),
    ],
    ids=str,
)
def test_the_window_fits_the_screen_and_clicks_land_where_they_point(size, dpi, window):
    with screen(*size) as display:
        result = python(*SITTING, "click_play", DISPLAY=display, SITTING_DPI=dpi)
    assert result.returncode == 0, result.stderr
    lines = result.stdout.splitlines()
    first, full, again = (tuple(map(int, line.split())) for line in lines[::2])
    assert "TitleScreen" not in lines[1::2]
    assert first == again == (window or first) and full == size
    assert size[0] * 0.6 < first[0] < size[0] and first[1] < size[1]


@pytest.mark.proof
@pytest.mark.parametrize(
    ("layout", "keys", "names"),
    [
        ("ru", [(38, 4), (27, 0), (34, 0)], "Ctrl+A R BRACKETLEFT"),
        ("de", [(17, 128), (29, 0), (35, 0)], "BRACKETLEFT Z PLUS"),
        ("fr", [(10, 0), (11, 0), (24, 0)], "_1 _2 A"),
    ],
)
def test_other_keyboards_reach_the_games_keys(layout, keys, names):
    """Each key is an X11 code and a mask, in which 4 is Ctrl and 128 is AltGr."""
    with screen(1280, 720) as display:
        subprocess.run(["setxkbmap", "-display", display, layout], check=True)
        result = python(*SITTING, "name_keys", DISPLAY=display, SITTING_KEYS=json.dumps(keys))
    assert result.stdout.split() == names.split(), result.stderr


@pytest.mark.proof
def test_the_window_rests_when_nothing_moves_and_draws_nothing_when_hidden(tmp_path):
    (tmp_path / "mine.toml").write_text(MIRROR)
    result = python(*SITTING, "count_frames", "play", tmp_path / "mine.toml")
    at_work, away, back, hidden = (tuple(map(float, line.split())) for line in result.stdout.splitlines())
    assert at_work[1] == back[1] == 1 / 60
    assert 0 < away[0] <= 5 and away[1] == 0.05
    assert hidden == (0, 0.25, 0)


@pytest.mark.proof
@pytest.mark.parametrize("sitting", ["crash_with_a_plan", "crash_where_errors_are_swallowed"])
def test_an_unexpected_error_saves_the_plan_and_names_its_log(tmp_path, user_data, sitting):
    (tmp_path / "mine.toml").write_text(MIRROR)
    result = python(*SITTING, sitting, "play", str(tmp_path / "mine.toml"))
    (log,) = (user_data / "logs").iterdir()
    assert_one_sentence(result, str(log))
    assert "a fault put here by a test" in log.read_text()
    key = progress_key(tmp_path / "mine.toml", Level())
    assert Progress(pytest.fail).plan(key) == {("cue", "angle"): 33, ("cue", "speed"): 7}


@pytest.mark.parametrize(
    "name", ["SIGTERM", *(pytest.param(name, marks=pytest.mark.soak) for name in ("SIGHUP", "SIGINT"))]
)
def test_a_game_that_is_told_to_stop_saves_the_plan_first(tmp_path, user_data, name):
    (tmp_path / "mine.toml").write_text(MIRROR)
    number = getattr(signal, name)
    inherited = signal.signal(number, lambda *_: None)  # a child inherits only a signal that is ignored
    try:
        result = python(
            *SITTING,
            "be_stopped_with_a_plan",
            "play",
            tmp_path / "mine.toml",
            SITTING_SIGNAL=str(number.value),
        )
    finally:
        signal.signal(number, inherited)
    assert (result.returncode, result.stderr) == (0, "")
    key = progress_key(tmp_path / "mine.toml", Level())
    assert Progress(pytest.fail).plan(key) == {("cue", "angle"): 33, ("cue", "speed"): 7}


@pytest.mark.soak
def test_it_starts_from_a_read_only_install_at_an_odd_path_with_no_home_and_no_sound(tmp_path):
    install = tmp_path / "мои игры 游戏"
    for name in ("game", "levels", "assets", "tests/support"):
        shutil.copytree(ROOT / name, install / name, ignore=shutil.ignore_patterns("__pycache__"))
    files = sorted(install.rglob("*"))
    (tmp_path / "home").write_text("Nothing can be made under a file, even by root.")
    nowhere = dict.fromkeys(("HOME", "CAROM_DATA_DIR", "CAROM_CACHE_DIR"), str(tmp_path / "home" / "player"))
    quick = {"NUMBA_DISABLE_JIT": "1", "PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": str(install)}
    for path in (install, *files):
        path.chmod(0o555)
    try:
        result = python(
            *SITTING, "reach_the_title", folder=install, ALSOFT_DRIVERS="none", **nowhere, **quick
        )
    finally:
        for path in (install, *files):
            path.chmod(0o755)
    assert (result.returncode, result.stdout) == (0, "title\n"), result.stderr
    assert sorted(install.rglob("*")) == files  # permissions do not stop root


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.soak
def test_the_compiler_does_not_outlive_a_game_that_is_killed(tmp_path):
    environment = os.environ | {"CAROM_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, *SITTING, "wait_while_compiling"]
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as game:
        try:
            compiler = int(game.stdout.readline())
            assert is_running(compiler)
        finally:
            game.kill()
    give_up = time.monotonic() + 120
    while is_running(compiler) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert not is_running(compiler)
    assert not list((tmp_path / "cache").rglob("*.nbc"))  # it stopped, rather than finished


@pytest.mark.soak
def test_the_first_launch_keeps_drawing_while_it_compiles(tmp_path):
    result = python(*SITTING, "count_frames_while_compiling", CAROM_CACHE_DIR=str(tmp_path / "cache"))
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 60
