"""Mends to pyglet for each desktop, so that the rest of the game sees the same window on all of them.

It loads without OpenGL, and `prepare` must run before a window opens.
"""

import contextlib
import importlib
from collections.abc import Iterator
from typing import Any

from game import desktop

# What a US keyboard has at each key code. pyglet's symbol for a printable key is its character's code.
_X11_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
_X11_KEYS = {first + place: key for first, row in _X11_ROWS.items() for place, key in enumerate(row)}
_MAC_KEYS = dict(enumerate("asdfhgzxcv`bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm."))
_WINDOWS_KEYS = {0xBC: ",", 0xBE: ".", 0xDB: "[", 0xDD: "]"}  # it names letters and digits by place itself
_X11_ALT_GR = 1 << 7  # in an event's state
_UNNAMED = 32  # pyglet shifts the code of a key that has no symbol by this many bits


def prepare() -> None:
    if desktop.LINUX:
        _tolerate_fractional_dpi()
        _place_x11_keys()
        _accept_short_drops()
    elif desktop.MAC:
        _place_mac_keys()
        _ask_before_quitting()


def pixels_per_point(screen: Any) -> float:
    """What to divide a screen's size by, to compare it with a window's. macOS gives both in points."""
    return 1.0 if desktop.MAC else float(screen.get_scale())


def named_symbol(symbol: int | None) -> int:
    """For a key event. It is 0 for a key of which pyglet knows nothing."""
    if symbol and desktop.WINDOWS and (key := _WINDOWS_KEYS.get(symbol >> _UNNAMED)):
        return ord(key)
    return symbol or 0


@contextlib.contextmanager
def leaving_the_focus() -> Iterator[None]:
    """On Windows, pyglet activates a new window even if it is hidden, which takes the game's keyboard."""
    if not desktop.WINDOWS:
        yield
        return
    flags: Any = importlib.import_module("pyglet.libs.win32.constants")
    usual = flags.SWP_FRAMECHANGED  # its one call that places a hidden window passes this
    flags.SWP_FRAMECHANGED |= flags.SWP_NOACTIVATE
    try:
        yield
    finally:
        flags.SWP_FRAMECHANGED = usual


def _by_place(symbol: int | None, us_key: str | None) -> int | None:
    """The top row gives digits, as it does not in French. A key such as ф stands for the US one there."""
    if us_key and (us_key.isdigit() or not symbol or symbol >> _UNNAMED):
        return ord(us_key)
    return symbol


def _place_x11_keys() -> None:
    window: Any = importlib.import_module("pyglet.window.xlib").XlibWindow
    by_layout = window._event_text_symbol

    def text_and_symbol(self: Any, event: Any) -> tuple[str | None, int | None]:
        text, symbol = by_layout(self, event)
        us_key = None if event.xkey.state & _X11_ALT_GR else _X11_KEYS.get(event.xkey.keycode)
        return text, _by_place(symbol, us_key)

    window._event_text_symbol = text_and_symbol


def _place_mac_keys() -> None:
    view: Any = importlib.import_module("pyglet.window.cocoa.pyglet_view")
    by_layout = view.getSymbol
    view.getSymbol = lambda event: _by_place(by_layout(event), _MAC_KEYS.get(event.keyCode()))


def _ask_before_quitting() -> None:
    """Cmd+Q would end the process on the spot. Its menu item is made to act as the close button does."""
    cocoa = importlib.import_module("pyglet.libs.darwin.cocoapy")
    application = importlib.import_module("pyglet.app").platform_event_loop.NSApp
    menu = application.mainMenu().itemAtIndex_(0).submenu()
    menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(cocoa.get_selector("windowShouldClose:"))


def _accept_short_drops() -> None:
    """pyglet raises for a file manager that offers its files in fewer than four formats."""
    window: Any = importlib.import_module("pyglet.window.xlib").XlibWindow

    def drag_enter(self: Any, event: Any) -> None:
        self._xdnd_source, self._xdnd_version = event.xclient.data.l[0], event.xclient.data.l[1] >> 24
        self._xdnd_format = self._xdnd_atoms["text/uri-list"]

    window._event_drag_enter = drag_enter


def _tolerate_fractional_dpi() -> None:
    """pyglet reads `Xft.dpi` with `int`, which fails on a setting such as 144.5."""
    screen: Any = importlib.import_module("pyglet.display.xlib").XlibScreen
    strict = screen.get_dpi

    def get_dpi(self: Any) -> int:
        try:
            return int(strict(self)) or 96
        except ValueError as error:  # its message ends with the setting, in quotes
            with contextlib.suppress(ValueError, IndexError, OverflowError):
                return round(float(str(error).split("'")[-2])) or 96
            return 96

    screen.get_dpi = get_dpi
