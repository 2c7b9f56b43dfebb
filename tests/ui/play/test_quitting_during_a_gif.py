import arcade
import pytest

from game.ui.play import gif
from tests.support.sample_levels import MIRROR


class SlowJob:
    """Ends when the test says so."""

    def __init__(self, level, plan, path, accent, look, simulate):
        self.path, self.progress, self.error = path, 0.0, ""

    def poll(self):
        return bool(self.error) or self.progress == 1


@pytest.fixture
def job(desk, monkeypatch):
    """A GIF that was still being made when the player closed the window."""
    monkeypatch.setattr(gif, "GifJob", SlowJob)
    monkeypatch.setattr(arcade, "exit", lambda: None)
    desk.open(MIRROR)
    desk.type("G")
    desk.app.on_close()
    desk.frames(5)
    desk.draw()
    assert not desk.app.quitting
    return gif.running_saver(desk.app).job


def test_the_game_closes_once_the_gif_is_saved(desk, job):
    job.progress = 1
    desk.frames(1)
    assert desk.app.quitting


def test_the_player_need_not_wait(desk, job):
    desk.choose("Quit without it")
    assert desk.app.quitting


def test_the_player_can_stay_and_quit_later(desk, job):
    desk.choose("Stay")
    job.progress = 1
    desk.frames(1)
    assert not desk.app.quitting
    desk.app.on_close()
    assert desk.app.quitting


def test_the_game_stays_to_say_that_the_gif_failed(desk, job):
    job.error = "The disk is full."
    desk.frames(1)
    assert (desk.app.quitting, desk.screen.dialog, desk.app.toasts.texts[-1]) == (False, None, job.error)
