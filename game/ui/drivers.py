"""Starting the graphics and sound drivers quietly, or saying in one sentence why they do not start."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from game import desktop

_STANDARD_ERROR = 2


class GraphicsError(Exception):
    """Its message is one sentence that says what to do."""


@contextlib.contextmanager
def starting_graphics(packages: str) -> Iterator[None]:
    """Turns any error into a `GraphicsError`: which one comes depends on the platform and what is missing."""
    try:
        with _silenced_stderr():
            yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        install = f", or on Debian or Ubuntu install {packages}" if desktop.LINUX else ""
        if type(error).__name__ == "NoSuchDisplayException":  # it cannot be imported if pyglet fails to load
            message = "There is no display for a window: run Carom from a desktop session, or set DISPLAY."
        elif install and isinstance(error, ImportError | AttributeError | OSError):
            message = f"A system library is missing ({cause}): on Debian or Ubuntu, install {packages}."
        else:
            message = f"OpenGL 3.3 could not be started ({cause}): update the graphics driver{install}."
        raise GraphicsError(message) from error


@contextlib.contextmanager
def _silenced_stderr() -> Iterator[None]:
    """ALSA and Mesa write straight to standard error about each device that they cannot use."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # there may be no terminal
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
