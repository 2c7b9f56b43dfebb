"""`carom play`, and `carom` alone: open the game."""

import argparse
from typing import TYPE_CHECKING

from game.cli.common import add_level_argument, open_level
from game.level.model.layout import rigid_cause

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen

HELP = "open the game, or one level that reloads whenever its file is saved"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser, optional=True)


def run(args: argparse.Namespace) -> int:
    from game.player.library import Entry
    from game.ui.launch import launch

    # A bad file is reported in the terminal, before any window opens.
    entry = None
    if args.level:
        path, level = open_level(args.level)
        entry = Entry.of(path.absolute(), level)  # the shelves know their levels by whole paths

    def first_screen(app: "App") -> "Screen":
        from game.ui.screens.campaign import play_screen
        from game.ui.screens.select import SelectScreen
        from game.ui.screens.title import TitleScreen

        title = TitleScreen(app)
        return play_screen(app, entry, back=SelectScreen(app, back=title)) if entry else title

    return launch(first_screen, rigid=bool(entry and rigid_cause(level)))
