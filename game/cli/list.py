"""`carom list`: the levels, by the names that the other commands take."""

import argparse

from game.cli.common import FAILED
from game.cli.streams import say, say_json, tell
from game.level import Level, LevelError, load_level
from game.level.catalogue import chapters, lab_levels, level_name
from game.level.folders import contents_of, why_skipped
from game.level.packs import open_pack
from game.level.plans.machines import is_commission
from game.paths import user_levels

HELP = "list the shipped levels, and your own"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print each one's name, title, chapter and kind")


def run(args: argparse.Namespace) -> int:
    shipped = [(chapter.id, chapter.title, chapter.levels) for chapter in chapters()]
    mine = contents_of(user_levels())
    groups = [*shipped, ("lab", "Lab", lab_levels()), ("my", "My levels", mine.levels)]
    for place in mine.packs:
        try:
            pack = open_pack(place)
        except LevelError as error:
            tell(error)
        else:
            heading = f"{pack.title}, by {pack.author}" if pack.author else pack.title
            groups.append((f"my/{place.relative_to(user_levels()).as_posix()}", heading, pack.levels))
    for path in mine.skipped:
        tell(f"{path}: skipped. {why_skipped(path)}")
    groups = [each for each in groups if each[2]]
    width = max((len(level_name(path)) for *_, paths in groups for path in paths), default=0)
    status, entries = 0, []
    for chapter, heading, paths in groups:
        if not args.json:
            say(heading)
        for path in paths:
            name = level_name(path)
            try:
                level = load_level(path)
            except LevelError as error:  # one broken file must not hide the others
                tell(error)
                title = "(cannot be opened)"
                status = status if name.startswith("my/") else FAILED
            else:
                title = level.title
                entries.append({"name": name, "title": title, "chapter": chapter, "kind": _kind(level)})
            if not args.json:
                say(f"  {name:<{width}}  {title}".rstrip())
    if args.json:
        say_json(entries)
    return status


def _kind(level: Level) -> str:
    return "scene" if not level.goals else "commission" if is_commission(level) else "puzzle"
