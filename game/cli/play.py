"""`carom play`, and `carom` alone: open the game."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.common import add_level_argument, open_level
from game.cli.streams import tell
from game.level import LevelError
from game.level.catalogue import find_level
from game.level.model.layout import rigid_cause
from game.level.packs import is_pack, open_pack

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen

HELP = "open the game, a pack, or one level that reloads whenever its file is saved"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser, optional=True)


def run(args: argparse.Namespace) -> int:
    from game.player.library import Entry
    from game.ui.launch import launch

    # A bad file is reported in the terminal, before any window opens.
    entry = pack = None
    if args.level and _names_pack(args.level):
        pack = open_pack(Path(args.level).absolute())
        if pack.faults:
            tell(pack.faults)
    elif args.level:
        path, level = open_level(args.level)
        entry = Entry.of(path.absolute(), level)  # the shelves know their levels by whole paths

    def first_screen(app: "App") -> "Screen":
        from game.ui.screens.campaign import play_screen
        from game.ui.screens.select import SelectScreen
        from game.ui.screens.title import TitleScreen

        title = TitleScreen(app)
        if pack:
            return SelectScreen(app, back=title, pack=pack.path)
        return play_screen(app, entry, back=SelectScreen(app, back=title)) if entry else title

    return launch(first_screen, rigid=bool(entry and rigid_cause(level)))


def _names_pack(argument: str) -> bool:
    """The name of a level goes before that of a folder."""
    try:
        return is_pack(find_level(argument))
    except LevelError:
        return is_pack(Path(argument))
