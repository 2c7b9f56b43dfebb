"""A canvas with no window to be seen. This module loads without OpenGL, to say what is missing."""

import ctypes.util
import os
import sys
from typing import TYPE_CHECKING

from game.ui.quiet_stderr import silenced_stderr
from game.ui.theme import Look

if TYPE_CHECKING:
    from game.ui.gfx.canvas import Canvas

_DEBIAN_PACKAGES = "libgl1 libegl1 libgl1-mesa-dri libfontconfig1"


class NoCanvasError(Exception):
    """Its message is one sentence that says what to do."""


def open_canvas(look: Look | None = None, *, on_display: bool = False) -> "Canvas":
    """On Linux it draws through EGL, which needs no display; elsewhere, or `on_display`, in a hidden window.

    Arcade makes that choice once, as it is imported: call this first.
    """
    if sys.platform == "linux" and not on_display and _prefers_egl():
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        with silenced_stderr():
            import arcade

            from game.ui.gfx.canvas import Canvas

            return Canvas(arcade.Window(64, 64, "Carom", visible=False, antialiasing=False), look)
    except Exception as error:  # which one depends on the platform, and on which library is missing
        raise NoCanvasError(_explain(error)) from error


def _prefers_egl() -> bool:
    return not os.environ.get("DISPLAY") or bool(ctypes.util.find_library("EGL"))


def _explain(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    missing = isinstance(error, ImportError | AttributeError | OSError)
    fault = "A system library that drawing needs is missing" if missing else "OpenGL 3.3 could not be started"
    linux = f"on Debian or Ubuntu, install {_DEBIAN_PACKAGES}"
    return f"{fault} ({cause}): {linux if sys.platform == 'linux' else 'update the graphics driver'}."
