"""Keeping the drivers' chatter out of the terminal."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

_STANDARD_ERROR = 2


@contextlib.contextmanager
def silenced_stderr() -> Iterator[None]:
    """ALSA and Mesa write straight to standard error about each device that they cannot use."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # there may be no terminal
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
