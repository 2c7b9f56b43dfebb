"""What the commands share: exit statuses, the LEVEL argument, and the types of other arguments."""

import argparse
import contextlib
import math
from collections.abc import Callable
from pathlib import Path

from game.level import Level, load_level
from game.level.catalogue import find_level

FAILED = 1
WRONG_USAGE = 2
INTERRUPTED = 130  # as shells report Ctrl-C


def add_level_argument(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    parser.add_argument(
        "level",
        metavar="LEVEL",
        nargs="?" if optional else None,
        help="a level file, or a name that `carom list` shows",
    )


def open_level(name_or_path: str) -> tuple[Path, Level]:
    """Raises `LevelError`, which `main` reports."""
    path = find_level(name_or_path)
    return path, load_level(path)


def seconds(most: float = math.inf) -> Callable[[str], float]:
    """An argparse type for a length of time."""

    def read(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 <= value < math.inf:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, such as 2.5")
        if value > most:
            raise argparse.ArgumentTypeError(f"a run lasts at most {most:,.0f} s")
        return value

    return read


def whole(least: int, most: int) -> Callable[[str], int]:
    """An argparse type for a whole number."""

    def read(text: str) -> int:
        with contextlib.suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return read
