"""Printing that is safe in any terminal, and goes on quietly when nobody is reading.

A reader such as `head` may close the pipe at any moment. That changes neither what a command writes to its
files nor its exit status.
"""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from game.level.strings import plain

_NOWHERE = Path(os.devnull)
_READER_GONE = errno.EPIPE, errno.EINVAL, errno.EBADF  # Windows gives EINVAL for a closed pipe


def prepare_streams() -> None:
    """A stream that was closed at the start goes nowhere. A character that one lacks gets a stand-in."""
    for name in ("stdin", "stdout", "stderr"):  # in this order, so that each takes its own descriptor
        if getattr(sys, name) is None:
            setattr(sys, name, _NOWHERE.open("r" if name == "stdin" else "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(*lines: str) -> bool:
    """Print lines of a result; with none, a blank one. Says whether they had a reader."""
    return _write(sys.stdout, map(plain, lines or [""]))


def say_styled(*lines: str) -> None:
    """The same, for lines whose control codes are the game's own."""
    _write(sys.stdout, lines)


def tell(message: object) -> None:
    """Print a message on standard error. Only an error may take several lines."""
    _write(sys.stderr, map(plain, str(message).split("\n", -1 if isinstance(message, Exception) else 0)))


def say_json(result: Any) -> bool:
    """Print a result as one line of JSON, at full precision and in ASCII."""
    return say(json.dumps(result, allow_nan=False))


def flush() -> None:
    """For what argparse has printed."""
    for stream in (sys.stdout, sys.stderr):
        _write(stream, ())


def _write(stream: TextIO, lines: Iterable[str]) -> bool:
    try:
        stream.write("".join(f"{line}\n" for line in lines))
        stream.flush()
    except OSError as error:
        with _NOWHERE.open("wb") as nowhere:  # or the flush at exit fails too
            os.dup2(nowhere.fileno(), stream.fileno())
        if error.errno not in _READER_GONE:
            raise
        return False
    return True
