"""`carom edit`: open the editor."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from game.level import LevelError
from game.level.catalogue import find_level

if TYPE_CHECKING:
    from game.editor.storage import LevelFile
    from game.ui.app import App
    from game.ui.screen import Screen

HELP = "open the editor, on a level or on an empty table"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "level",
        metavar="LEVEL",
        nargs="?",
        help="a level file, which need not exist yet, or a name that `carom list` shows",
    )


def run(args: argparse.Namespace) -> int:
    from game.ui.launch import launch

    file = file_for(args.level)  # a file that cannot be edited is reported before any window opens

    def first_screen(app: "App") -> "Screen":
        from game.ui.editor.screen import EditorScreen
        from game.ui.screens.title import TitleScreen

        return EditorScreen(app, file, back=TitleScreen(app))

    return launch(first_screen)


def file_for(name_or_path: str | None) -> "LevelFile":
    from game.editor.storage import LevelFile

    if name_or_path is None:
        return LevelFile.blank()
    try:
        path = find_level(name_or_path)
    except LevelError:
        if Path(name_or_path).suffix.lower() != ".toml":  # more likely a misspelt name than a new file
            raise
        return LevelFile.blank(Path(name_or_path))
    return LevelFile.open(path)
