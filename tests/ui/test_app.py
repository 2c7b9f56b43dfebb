"""What desktops do to a window: resize it, hide it, take its focus and stall it."""

import arcade
import numpy as np
import pytest

from game.ui.app import LONGEST_FRAME
from game.ui.screens.select import SelectScreen
from game.ui.theme import ACCENT
from tests.support.sample_levels import ALL_FOUR, LAB, MIRROR

AIMED = {("cue", "angle"): 48, ("cue", "speed"): 8}


def accented_place(rect, desk):
    """Whether the window shows the accent colour where the mouse would have to go for a rectangle."""
    desk.draw()
    x, y = desk.app.canvas.to_window(rect.left + rect.width / 10, rect.y)
    return np.allclose(arcade.get_pixel(int(x), int(y)), ACCENT[:3], atol=30)


@pytest.mark.parametrize("size", [(320, 180), (1900, 300), (500, 1100), (1920, 1200)], ids=str)
def test_at_any_size_a_button_is_drawn_where_it_is_clicked(desk, size):
    mode = desk.open(MIRROR)
    desk.resize(*size)
    assert accented_place(mode.run_button.rect, desk)
    desk.click(mode.run_button)
    assert mode.timeline.playing


@pytest.mark.parametrize("size", [(1, 1), (1280, 0), (0, 720), (3, 900)], ids=str)
def test_a_window_with_no_room_plays_on(desk, campaign, monkeypatch, size):
    with monkeypatch.context() as patch:  # X11 has no window of height 0, but other systems report one
        for method in ("get_size", "get_framebuffer_size"):
            patch.setattr(desk.window, method, lambda: size)
        desk.app.show(SelectScreen(desk.app, back=desk.screen))
        desk.draw()
        mode = desk.open(ALL_FOUR)
        desk.send("on_mouse_motion", 0, 0, 0, 0)
        desk.draw()
        desk.type("SPACE")
        desk.draw()
    assert mode.timeline.playing and accented_place(mode.run_button.rect, desk)


@pytest.mark.parametrize("event", ["on_deactivate", "on_hide"])
def test_a_drag_is_called_off_when_the_focus_goes(desk, event):
    mode = desk.open(MIRROR, AIMED)
    desk.press(*mode.viewport.to_canvas(2, 2))
    desk.pull(*mode.viewport.to_canvas(2, 7))
    assert mode.plan != AIMED
    desk.send(event)
    desk.move(*mode.viewport.to_canvas(7, 2))
    assert mode.plan == AIMED


def test_a_held_body_is_let_go_when_the_focus_goes(desk):
    mode = desk.open(LAB)
    desk.press(*mode.viewport.to_canvas(8, 4.5))
    assert mode.holding
    desk.send("on_deactivate")
    desk.move(*mode.viewport.to_canvas(2, 2))
    desk.frames(20)
    assert mode.playback.frame.shapes["x"][0] == pytest.approx(8, abs=0.05)


@pytest.mark.parametrize("held", ["key", "button"])
def test_what_is_held_stops_repeating_when_the_focus_goes(desk, held):
    mode = desk.open(MIRROR, AIMED)
    if held == "key":
        desk.hold("LEFT")
    else:
        plus = mode.dial_panels[0].steppers["angle"].end(1)
        desk.press(plus.x, plus.y)
    desk.frames(40)
    desk.send("on_deactivate")
    angle = mode.plan["cue", "angle"]
    desk.frames(40)
    assert mode.plan["cue", "angle"] == angle > 50


def test_a_stall_is_not_caught_up(desk):
    mode = desk.open(LAB)
    before = mode.playback.tick
    desk.frames(1, seconds=8)
    desk.frames(10)
    assert 10 <= mode.playback.tick - before <= 10 + round(LONGEST_FRAME * 60) + 1


def test_the_buttons_of_a_view_that_was_left_are_dead(desk, campaign):
    desk.show_title()
    quit_button = desk.button("Quit")
    desk.click(desk.button("Settings"))
    assert desk.app.changing_screen
    desk.click(quit_button)
    desk.settle()
    desk.click(quit_button)
    assert not desk.app.quitting


def test_a_button_held_across_a_change_of_view_does_nothing(desk, campaign):
    desk.show_title()
    spot = desk.button("Quit").rect.center
    desk.press(*spot)
    desk.open(MIRROR)
    desk.release(*spot)
    assert not desk.app.quitting
