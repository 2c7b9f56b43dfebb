"""A level whose kernels are not compiled yet is waited for behind the loading screen."""

import threading
import time
from functools import partial

import pytest

from game.level import parse_level
from game.simulation import warmup
from game.ui.play.screen import PlayScreen
from game.ui.screens.loading import LoadingScreen, when_ready
from tests.support.levels import MIRROR, changed

TURNING = changed("radius = 0.25", "radius = 0.25\nturns = true")


class SlowKernel:
    """One of the rigid-body solver's, which compiles until it is told to finish."""

    def __init__(self):
        self.finished = threading.Event()
        self.function = lambda: None
        self.function.__module__ = "game.physics.rigid.slow"

    @property
    def is_ready(self):
        return self.finished.is_set()

    @property
    def run(self):
        return self.finished.wait(30)


@pytest.fixture
def slow(desk, monkeypatch):
    monkeypatch.setattr(warmup, "KERNELS", [*warmup.KERNELS, kernel := SlowKernel()])
    monkeypatch.setattr(warmup, "Child", lambda serve: None)
    desk.app.when_ready = partial(when_ready, desk.app)
    yield kernel
    kernel.finished.set()


def wait_a_little(desk):
    for _ in range(3):
        desk.draw()
        desk.frames(1)
    assert isinstance(desk.screen, LoadingScreen)


def finish(desk, slow):
    slow.finished.set()
    give_up = time.monotonic() + 30
    desk.wait_until(lambda: isinstance(desk.screen, PlayScreen) or time.monotonic() > give_up, 3600)
    assert desk.screen.level == parse_level(TURNING)


def test_only_a_level_that_needs_them_waits_and_escape_goes_back(desk, slow):
    desk.open(MIRROR)
    plain = desk.screen
    turning = PlayScreen(desk.app, parse_level(TURNING), None, plain.options)
    desk.app.show(turning)
    wait_a_little(desk)
    desk.type("ESCAPE")
    desk.settle()
    assert desk.screen is plain
    desk.app.show(turning)
    wait_a_little(desk)
    finish(desk, slow)


def test_a_save_that_makes_something_turn_waits_too(desk, slow, tmp_path):
    (path := tmp_path / "mine.toml").write_text(MIRROR)
    desk.open(MIRROR, path=path)
    path.write_text(TURNING)
    desk.wait_until(lambda: isinstance(desk.screen, LoadingScreen))
    wait_a_little(desk)
    finish(desk, slow)
