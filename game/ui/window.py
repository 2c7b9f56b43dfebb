"""Opens the window. This module loads without OpenGL, to say what is missing."""

import contextlib
import sys
from typing import TYPE_CHECKING, Any

from game.ui.drivers import starting_graphics
from game.ui.theme import ACCENT, HEIGHT, STANDARD, WIDTH

if TYPE_CHECKING:
    import arcade

_SHARE_OF_SCREEN = 0.92  # at most, leaving room for the frame and a task bar
_ICON = 64  # pixels
_SMALLEST = (320, 180)
_DEBIAN_PACKAGES = "libgl1 libgl1-mesa-dri libxrender1 libfontconfig1"


def open_window() -> "arcade.Window":
    """Raises `GraphicsError`."""
    with starting_graphics(_DEBIAN_PACKAGES):
        import pyglet

        pyglet.options.debug_gl = False  # or every OpenGL call is followed by another, to check it

        _tolerate_fractional_dpi()
        screen = pyglet.display.get_display().get_default_screen()
        size = fitting_size(screen.width, screen.height, screen.get_scale())
        window = _window_class()(*size, "Carom", resizable=True, antialiasing=False, enable_polling=False)
    window.set_minimum_size(*_SMALLEST)
    window.set_icon(pyglet.image.ImageData(_ICON, _ICON, "RGBA", _icon(), pitch=-4 * _ICON))
    return window


def close_window(window: "arcade.Window") -> None:
    """Arcade leaves the closed window's frames scheduled, which would crash the next one to open."""
    import pyglet

    pyglet.clock.unschedule(window._dispatch_frame)
    window.close()


def fitting_size(screen_width: int, screen_height: int, scale: float) -> tuple[int, int]:
    """The default size in logical pixels, or less on a small screen of so many physical ones."""
    room = min(screen_width / WIDTH, screen_height / HEIGHT) / scale
    share = min(1.0, room * _SHARE_OF_SCREEN)
    return round(WIDTH * share), round(HEIGHT * share)


def _window_class() -> "type[arcade.Window]":
    """Arcade's, which has no way to ask pyglet for dropped files."""
    import arcade
    import pyglet

    class TakesFiles(pyglet.window.Window):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options, file_drops=True)

        def _event_drag_enter(self, event: Any) -> None:
            """On X11, pyglet's own raises for a file manager that offers fewer than four formats."""
            self._xdnd_source, self._xdnd_version = event.xclient.data.l[0], event.xclient.data.l[1] >> 24
            self._xdnd_format = vars(self)["_xdnd_atoms"]["text/uri-list"]

    return type("Window", (arcade.Window, TakesFiles), {})


def _icon() -> bytes:
    """Two balls as they meet."""
    from PIL import Image, ImageDraw

    image = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 255, 255), 56, tuple(map(int, STANDARD.lamp)))
    for centre, colour in (((88, 164), STANDARD.body), ((166, 94), ACCENT)):
        pen.circle(centre, 52, tuple(map(int, colour)))
    return image.reduce(256 // _ICON).tobytes()


def _tolerate_fractional_dpi() -> None:
    """pyglet reads `Xft.dpi` with `int`, which fails on a setting such as 144.5."""
    if sys.platform != "linux":
        return
    from pyglet.display.xlib import XlibScreen

    strict = XlibScreen.get_dpi

    def get_dpi(screen: Any) -> int:
        try:
            return strict(screen) or 96
        except ValueError as error:  # its message ends with the setting, in quotes
            with contextlib.suppress(ValueError, IndexError, OverflowError):
                return round(float(str(error).split("'")[-2])) or 96
            return 96

    XlibScreen.get_dpi = get_dpi  # type: ignore[method-assign, assignment]
