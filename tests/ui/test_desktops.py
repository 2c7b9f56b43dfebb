"""The events that pyglet sends on Windows and macOS, and from other keyboards, replayed to the game."""

import signal
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from pyglet.window import key

from game import desktop
from game.player.bindings import Action
from game.player.settings import Settings
from game.ui import desktop as mends
from game.ui import launch
from game.ui.drivers import GraphicsError, starting_graphics
from game.ui.keys import Keyboard
from game.ui.window import fitting_size, refresh_rate
from tests.support.author import Author
from tests.support.sample_levels import MIRROR

ALT_GR = key.MOD_CTRL | key.MOD_ALT  # as Windows sends it


@pytest.fixture
def on(monkeypatch):
    def on(system):
        for name in ("LINUX", "WINDOWS", "MAC"):
            monkeypatch.setattr(desktop, name, name == system)

    return on


@pytest.fixture
def aim(desk):
    handle = desk.open(MIRROR).moves.selected
    handle.set(angle=30, speed=8)
    desk.mode.moves.settle()
    return handle


def test_one_command_z_undoes_one_step_though_macos_reports_no_release(desk, aim):
    angles = []
    for _ in range(3):
        angles.append(aim.value("angle"))
        desk.type("Q")
        desk.type("UP")
    desk.hold("LCOMMAND", key.MOD_COMMAND)
    desk.hold("Z", key.MOD_COMMAND)
    desk.frames(120)
    desk.let_go("LCOMMAND")
    desk.frames(120)
    assert aim.value("angle") >= angles[-1] > 30
    assert not desk.app.keyboard.held


def test_a_key_let_go_under_command_does_not_repeat_for_ever():
    keyboard = Keyboard()
    keyboard.press(key.LEFT, 0, Settings())
    keyboard.press(key.LCOMMAND, key.MOD_COMMAND, Settings())
    keyboard.release(key.LCOMMAND)
    assert (keyboard.repeated(1.0), keyboard.held) == (None, set())


@pytest.mark.parametrize(
    ("events", "letter"),
    [
        pytest.param([(None, 0)], "é", id="macOS gives no symbol"),
        pytest.param(
            [(key.LCTRL, key.MOD_CTRL), (key.RALT, ALT_GR), (key.A, ALT_GR)], "ą", id="AltGr on Windows"
        ),
    ],
)
def test_a_letter_from_another_keyboard_is_typed_and_does_nothing_else(desk, tmp_path, events, letter):
    (author := Author(desk, tmp_path)).open('title = "Pi"\n')
    desk.click(author.control("title"))
    desk.type("END")
    for symbol, modifiers in events:
        desk.send("on_key_press", symbol, modifiers)
    assert not desk.app.keyboard.ctrl
    desk.send("on_text", letter)
    for symbol, _ in events:
        desk.send("on_key_release", symbol, 0)
    desk.type("ENTER")
    assert author.level.title == f"Pi{letter}"


@pytest.mark.parametrize(
    ("held", "symbol", "modifiers", "text", "action"),
    [
        pytest.param([key.LCTRL, key.RALT], key._8, ALT_GR, "[", Action.LAST_IMPACT, id="Windows ["),
        pytest.param([key.LOPTION], key._6, key.MOD_ALT, "]", Action.NEXT_IMPACT, id="macOS ]"),
        pytest.param([key.LSHIFT], key._0, key.MOD_SHIFT, "=", Action.FASTER, id="Shift ="),
        pytest.param([], key.PLUS, 0, "+", Action.FASTER, id="+"),
    ],
)
def test_a_german_sign_acts_once_and_not_as_the_digit_under_it(held, symbol, modifiers, text, action):
    keyboard, settings = Keyboard(), Settings()
    keys = [keyboard.press(each, modifiers, settings) for each in (*held, symbol)]
    keys.append(keyboard.type(text, settings))
    assert [each.action for each in keys if each] == [action]


def test_windows_names_russian_brackets_by_their_place(on):
    on("WINDOWS")
    assert Keyboard().press(key.user_key(0xDB), 0, Settings()).action is Action.LAST_IMPACT


@pytest.fixture
def cocoa(on, monkeypatch):
    """Stand-ins for pyglet's macOS modules, after `prepare` has mended them."""
    view = SimpleNamespace(getSymbol=lambda event: event.symbol)
    menu = MagicMock(**{"numberOfItems.return_value": 3})  # Hide, a separator, Quit
    (loop := MagicMock()).NSApp.mainMenu().itemAtIndex_().submenu.return_value = menu
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", view)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", SimpleNamespace(get_selector=str))
    monkeypatch.setitem(sys.modules, "pyglet.app", SimpleNamespace(platform_event_loop=loop))
    on("MAC")
    mends.prepare()
    return view, menu


@pytest.mark.parametrize(
    ("code", "by_layout", "wanted"),
    [
        pytest.param(0x00, None, key.A, id="Russian ф"),
        pytest.param(0x06, None, key.Z, id="Russian я"),
        pytest.param(0x2E, None, key.M, id="Russian ь"),
        pytest.param(0x21, None, key.BRACKETLEFT, id="German ü"),
        pytest.param(0x12, key.AMPERSAND, key._1, id="French &"),
        pytest.param(0x17, key.PARENLEFT, key._5, id="French ("),
        pytest.param(0x0C, key.A, key.A, id="French a, where Q is"),
    ],
)
def test_a_macs_keys_go_by_place_where_the_layout_gives_nothing(cocoa, code, by_layout, wanted):
    assert cocoa[0].getSymbol(SimpleNamespace(keyCode=lambda: code, symbol=by_layout)) == wanted


def test_command_q_is_sent_to_the_method_that_asks_the_game(cocoa):
    cocoa[1].itemAtIndex_.assert_called_once_with(2)
    cocoa[1].itemAtIndex_().setAction_.assert_called_once_with("windowShouldClose:")


def test_pyglets_own_handler_of_a_signal_gives_way_to_one_that_saves():
    def terminate(*_): ...

    terminate.__module__ = "pyglet.app.cocoa"
    before = signal.signal(signal.SIGTERM, terminate)
    try:
        launch._stop_as_for_ctrl_c("SIGTERM")
    finally:
        assert signal.signal(signal.SIGTERM, before) is signal.default_int_handler


def test_a_trackpads_fractions_add_up_to_the_wheels_notches(desk, aim):
    def turn(*amounts):
        before = aim.value("angle")
        for amount in amounts:
            desk.send("on_mouse_scroll", 640, 360, 0, amount)
        return aim.value("angle") - before

    assert turn(1) == turn(*[1 / 40] * 40) == -turn(*[-0.1] * 10) != 0
    assert turn(0.6, -0.6, 0.6) == 0


@pytest.mark.parametrize(
    ("system", "size", "wanted"),
    [
        ("MAC", (1440, 900), (1280, 720)),
        ("WINDOWS", (2880, 1800), (1280, 720)),
        ("MAC", (1280, 800), (1178, 662)),
    ],
)
def test_a_screen_with_two_pixels_to_a_point_gets_a_full_size_window(on, system, size, wanted):
    on(system)
    assert fitting_size(SimpleNamespace(width=size[0], height=size[1], get_scale=lambda: 2.0)) == wanted


@pytest.mark.parametrize(("rates", "wanted"), [([60, 143.9], 143.9), ([0.0], 60), ([None], 60)])
def test_frames_follow_the_fastest_screen(rates, wanted):
    modes = [None if rate is None else SimpleNamespace(rate=rate) for rate in rates]
    assert refresh_rate(SimpleNamespace(get_mode=lambda mode=mode: mode) for mode in modes) == wanted


def test_a_hidden_window_is_placed_without_being_activated_on_windows(on, monkeypatch):
    flags = SimpleNamespace(SWP_FRAMECHANGED=0x20, SWP_NOACTIVATE=0x10)
    monkeypatch.setitem(sys.modules, "pyglet.libs.win32.constants", flags)
    on("WINDOWS")
    with mends.leaving_the_focus():
        assert flags.SWP_FRAMECHANGED == 0x30
    assert flags.SWP_FRAMECHANGED == 0x20


@pytest.mark.parametrize("system", ["WINDOWS", "MAC"])
def test_old_opengl_is_not_blamed_on_debian(on, system):
    on(system)
    with pytest.raises(GraphicsError, match=r"update the graphics driver\.$"), starting_graphics("libgl1"):
        raise OSError("no such context")


def test_a_mac_has_its_own_names_for_keys():
    script = """
import sys, platformdirs, subprocess
sys.platform = "darwin"
from game.desktop import CTRL
from game.player.bindings import Action
print(CTRL, Action.FULLSCREEN.default_key)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["Cmd", "F10"]
