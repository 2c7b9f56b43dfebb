"""A canvas with no window to be seen. This module loads without OpenGL, to say what is missing."""

import ctypes.util
import os
from typing import TYPE_CHECKING

from game import desktop
from game.ui.desktop import leaving_the_focus
from game.ui.drivers import starting_graphics
from game.ui.theme import Look

if TYPE_CHECKING:
    from game.ui.gfx.canvas import Canvas

_DEBIAN_PACKAGES = "libgl1 libegl1 libgl1-mesa-dri libfontconfig1"


def open_canvas(look: Look | None = None, *, on_display: bool = False) -> "Canvas":
    """On Linux it draws through EGL, which needs no display; elsewhere, or `on_display`, in a hidden window.

    Arcade makes that choice once, as it is imported: call this first. Raises `GraphicsError`.
    """
    if desktop.LINUX and not on_display and _prefers_egl():
        os.environ["ARCADE_HEADLESS"] = "1"
    with starting_graphics(_DEBIAN_PACKAGES), leaving_the_focus():
        import arcade

        from game.ui.gfx.canvas import Canvas

        return Canvas(arcade.Window(64, 64, "Carom", visible=False, antialiasing=False), look)


def _prefers_egl() -> bool:
    return not os.environ.get("DISPLAY") or bool(ctypes.util.find_library("EGL"))
