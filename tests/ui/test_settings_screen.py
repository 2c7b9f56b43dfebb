import pytest

from game.player.bindings import DEFAULT_BINDINGS, Action
from game.ui.theme import Look
from tests.support.sample_levels import MIRROR


@pytest.fixture
def view(desk, campaign):
    desk.show_title()
    desk.choose("Settings")
    return desk.screen


def test_settings_take_effect_at_once_and_are_there_after_a_restart(desk, view):
    desk.click((view.volume.rect.left + 1, view.volume.rect.y))
    desk.click(view.toggles["high_contrast"])
    desk.click(view.text_size.cell(2))
    desk.draw()
    for _ in range(2):
        assert desk.app.canvas.look == Look(text_scale=1.3, high_contrast=True)
        assert desk.app.sounds.volume == 0
        desk.restart()


def test_the_keys_alone_change_settings(desk, view):
    desk.type("RIGHT", "DOWN", "DOWN", "ENTER")
    assert (desk.app.settings.volume, desk.app.settings.reduced_motion) == (0.75, True)


def test_a_new_key_works_in_play_and_the_old_one_does_not(desk, view):
    desk.click(view.key_buttons[Action.RUN])
    desk.draw()
    desk.type("K")
    mode = desk.open(MIRROR)
    desk.type("SPACE")
    assert mode.planning
    desk.type("K")
    assert mode.timeline.playing


def test_a_key_that_steers_the_screens_is_refused_with_a_reason(desk, view):
    desk.click(view.key_buttons[Action.RUN])
    desk.type("TAB")
    assert view.dialog and "Tab is needed" in desk.app.toasts.texts[0]
    assert desk.app.settings.keys == DEFAULT_BINDINGS
