"""`carom list`: the levels, by the names that the other commands take."""

import argparse
import sys

from game.cli.common import FAILED, say
from game.level import LevelError, load_level
from game.level.catalogue import chapters, lab_levels, level_name, user_levels

HELP = "list the shipped levels, and your own"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    shipped = [(chapter.title, chapter.levels) for chapter in chapters()] + [("Lab", lab_levels())]
    mine = user_levels()
    groups = [(title, paths) for title, paths in [*shipped, ("My levels", mine)] if paths]
    width = max((len(level_name(path)) for _, paths in groups for path in paths), default=0)
    status = 0
    for heading, paths in groups:
        say(heading)
        for path in paths:
            try:
                title = load_level(path).title
            except LevelError as error:  # one broken file must not hide the others
                print(error, file=sys.stderr)
                title = "(cannot be opened)"
                status = status if path in mine else FAILED
            say(f"  {level_name(path):<{width}}  {title}".rstrip())
    return status
