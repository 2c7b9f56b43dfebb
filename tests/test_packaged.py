"""The folders that `scripts/package` builds, unpacked at an odd path. The Windows one runs under Wine."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from game.level import load_level
from game.level.catalogue import level_name, shipped_levels
from tests.support.endings import SCENE_SECONDS
from tests.support.processes import screen

pytestmark = [pytest.mark.soak, pytest.mark.skipif(sys.platform != "linux", reason="they are built on Linux")]

ROOT = Path(__file__).parents[1]
HASHES = json.loads((ROOT / "tests/simulation/fixtures/hashes.json").read_text("utf-8"))
REFLECTION = "1092", "152"  # of the ring in Mirror image, in the window's pixels


class Folder:
    def __init__(self, system, place):
        self.system, self.archive = system, _built(system)
        shutil.unpack_archive(self.archive, place)
        self.path, self.cache = place / "Carom", place / "cache"

    def start(self, program, *arguments, **variables):
        command = [self.path / program]
        environment = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "ALSOFT_DRIVERS": "null", **variables}
        environment |= {"CAROM_CACHE_DIR": str(self.cache), "CAROM_DATA_DIR": os.environ["CAROM_DATA_DIR"]}
        if self.system == "windows":
            command = [ROOT / "scripts/bundle/wine", self.path / f"{program}.exe"]
            environment["HOME"] = os.environ["HOME"]
        return subprocess.Popen([*command, *arguments], env=environment, stdout=subprocess.PIPE, cwd="/")

    def json_of(self, *arguments):
        return json.loads(self.start("carom-cli", *arguments, "--json").communicate(timeout=300)[0])


def _built(system):
    sources = subprocess.check_output(
        ["git", "ls-files", "-z", "game", "levels", "assets", "scripts"], cwd=ROOT
    )
    changed = max((ROOT / os.fsdecode(name)).stat().st_mtime for name in sources.split(b"\0") if name)
    (ROOT / "dist").mkdir(exist_ok=True)
    with FileLock(ROOT / "dist" / ".lock"):
        for _ in range(2):
            for archive in (ROOT / "dist").glob(f"carom-*-{system}.*"):
                if archive.stat().st_mtime > changed:
                    return archive
            subprocess.run([ROOT / "scripts/package", system], check=True)
    raise AssertionError("no archive was made")


@pytest.fixture(scope="session", params=["linux", "windows"])
def folder(request, tmp_path_factory):
    folder = Folder(request.param, tmp_path_factory.mktemp("packaged") / "мои игры")
    yield folder
    assert not list(folder.cache.rglob("*.nbc")), "a kernel was compiled"


def wait_for(condition, nudge=lambda: None):
    give_up = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < give_up
        nudge()
        time.sleep(1)
    return found


@contextlib.contextmanager
def opened(folder, *arguments):
    """Gives the program's process, and a way to call xdotool with the mouse over its window."""
    with screen(1400, 800) as display, folder.start("Carom", *arguments, DISPLAY=display) as game:

        def xdotool(*words):
            return subprocess.run(
                ["xdotool", *words], env=os.environ | {"DISPLAY": display}, capture_output=True
            )

        def act(*words, at=("40", "40")):
            if windows := xdotool("search", "--onlyvisible", "--name", "^Carom$").stdout.split():
                xdotool("mousemove", "--window", windows[-1], *at, *words)
            return bool(windows)

        try:
            yield game, act
        finally:
            game.kill()  # Wine's own processes end with the screen


def test_it_is_under_100_mb_and_has_its_licences(folder):
    assert folder.archive.stat().st_size < 100e6
    for name in ("python", "arcade", "numba", "llvmlite", "numpy", "pyglet", "fontpkg-nunito"):
        assert any((folder.path / "licences" / name).iterdir())
    assert not list(folder.path.rglob("bcryptprimitives.dll"))  # the stand-in is for Wine alone


@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_level_gives_its_pinned_bits(folder, path):
    level = load_level(path)
    flags = ["--solution"] * bool(level.solution)
    flags += [] if level.goals or level.match else ["--seconds", str(SCENE_SECONDS)]
    assert folder.json_of("run", level_name(path), *flags)["hash"] == HASHES[level_name(path)][-1]


def test_the_solver_shares_its_work_and_ends(folder):
    assert folder.json_of("solve", "slopes/both-faces", "--jobs", "2", "--seconds", "200")["solved"]


def test_a_level_is_won_and_filmed_and_the_keyboard_still_works(folder, user_data):
    def record(name):
        with contextlib.suppress(OSError, KeyError):
            return json.loads((user_data / "progress.json").read_bytes())["levels"]["box-mirror-image"][name]

    def shoot():
        act("key", "r", at=REFLECTION)  # in case the last click came too soon, and an empty plan ran
        act("click", "1", "sleep", "1", "key", "space", "sleep", "5", at=REFLECTION)

    with opened(folder, "box/mirror-image") as (_, act):
        assert wait_for(lambda: record("stars"), shoot) == 1
        act("key", "g", at=REFLECTION)
        wait_for(lambda: list(user_data.glob("gifs/*.gif")))
        act("key", "r", "sleep", "1", "key", "h", at=REFLECTION)
        assert wait_for(lambda: record("hints")) == 1


def test_a_bad_level_brings_up_a_dialog(folder, tmp_path):
    (tmp_path / "bad.toml").write_text("[[ball]]\n")
    seen = []
    with opened(folder, tmp_path / "bad.toml") as (game, act):
        wait_for(lambda: game.poll() is not None, lambda: seen.append(act("key", "Return")))
    assert game.returncode == 1 and any(seen)
