"""A display for the window tests: a private Xvfb on Linux, and one window that they all share."""

import atexit
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.support.processes import stop


def _start_private_display():
    """Returns why there is none, or else an empty string. It runs before any test imports pyglet."""
    if sys.platform != "linux":
        return ""
    if not shutil.which("Xvfb"):
        return "" if os.environ.get("DISPLAY") else "Xvfb is not installed (Debian: apt-get install xvfb)"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(lambda: (stop(server), server.communicate()))
    number = server.stdout.readline().strip()  # Xvfb picks a free display, and names it once it is ready
    if not number:
        return "Xvfb did not start"
    os.environ["DISPLAY"] = f":{number}"
    return ""


_WHY_NO_DISPLAY = _start_private_display()
os.environ.setdefault("ALSOFT_DRIVERS", "null")  # OpenAL runs for real, but nothing is heard


@pytest.fixture(scope="session")
def display():
    """Ask for this to open a window of your own. With no display the test skips, except in CI."""
    if _WHY_NO_DISPLAY:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(_WHY_NO_DISPLAY)


@pytest.fixture(scope="session")
def shared_window(display):
    """Arcade cannot close a window cleanly, so there is one for the whole run."""
    import arcade

    return arcade.Window(1280, 720, "Carom tests", antialiasing=False, resizable=True)


@pytest.fixture
def window(shared_window):
    """The shared window, made current."""
    import arcade

    arcade.set_window(shared_window)
    shared_window.switch_to()
    arcade.ArcadeContext.activate(shared_window.ctx)
    return shared_window


@pytest.fixture(scope="session")
def shared_canvas(shared_window):
    from game.ui.gfx.canvas import Canvas

    return Canvas(shared_window)


@pytest.fixture
def canvas(window, shared_canvas):
    """A canvas on the shared window, with the standard look."""
    from game.ui.theme import Look

    shared_canvas.look = Look()
    return shared_canvas


@pytest.fixture
def desk(window, canvas):
    """The game in the shared window, with a player who sends it events."""
    from tests.support.desk import Desk

    desk = Desk(window, canvas)
    yield desk
    desk.close()


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    """A folder of small levels in place of the shipped ones."""
    from tests.support.sample_levels import write_campaign

    return write_campaign(tmp_path, monkeypatch)


@pytest.fixture
def shoot(canvas):
    """Calls a function inside a frame, and gives the picture as `[y, x, channel]` with y up."""

    def shoot(draw, size=(640, 360), space=None):
        target = canvas.framebuffer(*size)
        with canvas.frame(target, space or size):
            draw()
        return np.frombuffer(target.read(components=4), np.uint8).reshape(*size[::-1], 4)[..., :3].astype(int)

    return shoot
