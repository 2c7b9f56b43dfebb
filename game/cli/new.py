"""`carom new`: write a level to start from."""

import argparse
from pathlib import Path

from game.cli.common import FAILED
from game.cli.streams import say, tell
from game.level.starter import starter_level
from game.level.strings import plain

HELP = "write a commented starter level; never overwrites"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="the file to make, such as first.toml")


def run(args: argparse.Namespace) -> int:
    path: Path = args.path
    if path.is_dir():
        tell(f"{path}: this is a folder; name a file, such as {path / 'first.toml'}")
        return FAILED
    title = plain(path.stem).replace("-", " ").replace("_", " ").strip()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        tell(f"{path}: this file already exists, and is left as it is; choose another name")
        return FAILED
    try:
        with file:
            file.write(starter_level(title[:1].upper() + title[1:]))
    except OSError:
        path.unlink(missing_ok=True)  # half a file would block the next try
        raise
    say(f"Wrote {path}. Open it in a text editor, and `carom play` it while you work.")
    return 0
