"""Each case runs in a process of its own with no display, since Arcade chooses EGL as it is imported."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.cli import main
from tests.support.levels import MIRROR

ROOT = Path(__file__).parents[2]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it breaks Mesa on purpose")


@pytest.fixture
def level(tmp_path):
    (path := tmp_path / "鏡 level.toml").write_text(MIRROR, encoding="utf-8")
    return path


def python(*arguments, **settings):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment |= {"PYTHONPATH": str(ROOT), **settings}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)


def render(level, output, *flags):
    result = python("-m", "game", "render", level, "-o", output, *flags)
    assert result.returncode == 0, result.stderr
    return Image.open(output)


def white(picture):
    return np.asarray(picture.convert("RGB")).min(axis=2) > 190


@pytest.mark.proof
def test_a_png_shows_the_start_and_with_the_solution_the_run(level, tmp_path):
    start, run = render(level, tmp_path / "a.png"), render(level, tmp_path / "b.PNG", "--solution")
    assert start.size == run.size == (1280, 720)
    cue, under_the_ceiling = np.s_[500:590, 180:260], np.s_[70:200, 500:800]
    assert white(start)[cue].sum() > 300
    assert not white(start)[under_the_ceiling].any()
    assert white(run)[under_the_ceiling].sum() > 100


def test_a_gif_plays_the_run_in_real_time(level, tmp_path):
    gif = render(level, tmp_path / "run.gif", "--solution", "--seconds", "1.5", "--width", "400")
    shown = [(white(each)[40:], each.info["duration"]) for each in ImageSequence.Iterator(gif)][3:]
    assert len(shown) == 50
    assert {duration for _, duration in shown[:-1]} == {30}
    early, late = (np.nonzero(shown[number][0])[1].mean() for number in (4, 24))
    table = 400 - 2 * (8 + 13) * 400 / 960  # pixels, inside the margin and the rail
    assert (late - early) / table * 16 == pytest.approx(8 * np.cos(np.radians(48)) * 0.6, rel=0.05)


@linux_only
@pytest.mark.parametrize("library", ["libEGL.so", "libGL.so"])
def test_a_missing_library_is_named_in_one_sentence(level, tmp_path, library):
    for name in (library, f"{library}.1"):
        (tmp_path / name).touch()  # found first, and useless
    result = python("-m", "game", "render", level, "-o", tmp_path / "a.png", LD_LIBRARY_PATH=str(tmp_path))
    (sentence,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "is missing" in sentence
    assert "install libgl1 libegl1" in sentence


@linux_only
def test_no_graphics_driver_is_one_sentence(level, tmp_path):
    no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = python("-m", "game", "render", level, "-o", tmp_path / "a.png", **no_driver)
    (sentence,) = result.stderr.splitlines()
    assert (result.returncode, sentence[:10]) == (1, "OpenGL 3.3")
    assert not (tmp_path / "a.png").exists()


def test_a_file_that_cannot_be_written_is_named(level):
    result = python("-m", "game", "render", level, "-o", level / "a.png")
    assert result.returncode == 1
    assert "a.png: cannot write it" in result.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-o", "a.jpg"], "must end in .png or .gif"),
        (["--width", "9"], "160 to 4096"),
        (["--seconds", "1e9"], "600 s"),
    ],
)
def test_wrong_usage_says_what_would_do(level, capsys, flags, message):
    assert main(["render", str(level), "-o", "a.png", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.proof
def test_the_contact_sheet_has_a_tile_for_each_level(level, tmp_path):
    sheet = tmp_path / "sheet.png"
    result = python(ROOT / "scripts" / "contact_sheet.py", level, level, level, "--columns", 2, "-o", sheet)
    assert result.returncode == 0, result.stderr
    tiles = white(Image.open(sheet)).reshape(2, 540, 2, 960)
    assert tiles.any(axis=(1, 3)).tolist() == [[True, True], [True, False]]
