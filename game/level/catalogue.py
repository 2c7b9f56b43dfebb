"""Which level files there are, in what order, and what they are called."""

import contextlib
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game import paths
from game.level.archives import archive_holding
from game.level.errors import LevelError, refusal
from game.level.folders import CAMPAIGN, contents_of, in_order, is_level, levels_in
from game.level.model.level import Level
from game.level.packs import Pack, open_pack
from game.level.strings import fold, listed, nearest, quoted

OUTSIDE, FORMERLY_OUTSIDE = "in:", "my/"  # begin the progress key of a level that is not shipped

_LAB = "lab"
_LOOSE = "more"  # the chapter for files that stand straight in the levels folder
_PLAIN_ACCENT = "#9fb4cc"
_MINE = "my"


@dataclass(frozen=True)
class Chapter:
    id: str  # the name of its folder
    title: str
    blurb: str
    accent: str  # "#rrggbb"
    levels: tuple[Path, ...]


def chapters() -> tuple[Chapter, ...]:
    """The campaign's chapters in order, then any other folder of levels, then any loose files."""
    found = [_chapter(entry) for entry in _campaign()]
    known = {_LAB, *(chapter.id for chapter in found)}
    folders = sorted(each.name for each in paths.LEVELS.iterdir() if each.is_dir() and each.name not in known)
    extras = [_chapter({"id": name}) for name in folders if not name.startswith(".")]
    loose = in_order([path for path in paths.LEVELS.iterdir() if is_level(path)])
    extras.append(Chapter(_LOOSE, _LOOSE.capitalize(), "", _PLAIN_ACCENT, loose))
    return (*found, *(chapter for chapter in extras if chapter.levels))


def lab_levels() -> tuple[Path, ...]:
    """The free-play scenes, in the order of the chapters that they are named after."""
    return in_order(levels_in(paths.LEVELS / _LAB), [entry["id"] for entry in _campaign()])


def shipped_levels() -> tuple[Path, ...]:
    """Every puzzle in campaign order, then the lab."""
    return (*(path for chapter in chapters() for path in chapter.levels), *lab_levels())


def user_levels() -> tuple[Path, ...]:
    """Those of "My levels": the loose ones, and then each pack's."""
    contents = contents_of(paths.user_levels())
    return (*contents.levels, *(path for pack in sound_packs(contents.packs) for path in pack.levels))


def sound_packs(places: Iterable[Path]) -> Iterator[Pack]:
    """Those that open."""
    for place in places:
        with contextlib.suppress(LevelError):
            yield open_pack(place)


def find_level(name_or_path: str) -> Path:
    """The file for a path, a name such as "box/mirror-image", or a bare stem. Raises `LevelError` if none."""
    path = Path(name_or_path)
    if _exists(path) and not path.is_dir():
        return path
    if archive_holding(path):
        return path if path.suffix.lower() == ".toml" else Path(f"{name_or_path}.toml")
    wanted = fold(name_or_path).replace("\\", "/").removesuffix(".toml")
    names = {level_name(each): each for each in (*shipped_levels(), *user_levels())}
    matches = [name for name in names if fold(name) == wanted]
    matches = matches or [name for name, each in names.items() if fold(each.stem) == wanted]
    matches = [name for name in matches if _within(names[name], paths.LEVELS)] or matches
    if len(matches) == 1:
        return names[matches[0]]
    if matches:
        raise refusal(f"that could be {listed(map(quoted, matches), 'or')}; say which", path=name_or_path)
    for candidate in (Path(f"{name_or_path}.toml"), path):
        if _exists(candidate):
            return candidate
    stems = {each.stem: name for name, each in names.items()}
    close = nearest(wanted, [*names, *stems])
    advice = f"did you mean {quoted(stems.get(close, close))}?" if close else "`carom list` names the levels"
    raise refusal(f"there is no such file, and no level of that name; {advice}", path=name_or_path)


def level_name(path: Path) -> str:
    """Such as "box/mirror-image", or "my/first" for one of the player's; for any other file, its stem."""
    if inside := _within(path, paths.LEVELS):
        return inside.with_suffix("").as_posix()
    if inside := _within(path, paths.user_levels()):
        return f"{_MINE}/{inside.with_suffix('').as_posix()}"
    return path.stem


def progress_key(path: Path, level: Level) -> str:
    """What saved progress knows a level by. Its title, chapter and place in the order play no part.

    A level that is not shipped is also known by its folder, which no two files of one name share.
    """
    name = fold(level.id or path.stem)
    if _within(path, paths.LEVELS):
        return f"{_LAB}/{name}" if _within(path, paths.LEVELS / _LAB) else name
    inside = _within(path, paths.user_levels())
    return f"{OUTSIDE}{(inside or path.resolve()).parent.as_posix()}:{name}"


def former_progress_key(path: Path, level: Level) -> str:
    """In progress formats 1 and 2, for a level that is not shipped."""
    return f"{FORMERLY_OUTSIDE}{fold(level.id or path.stem)}"


def _campaign() -> list[dict[str, Any]]:
    path = paths.LEVELS / CAMPAIGN
    try:
        entries: list[dict[str, Any]] = tomllib.loads(path.read_text("utf-8-sig")).get("chapter", [])
    except (OSError, ValueError) as error:
        raise refusal(f"cannot read the list of chapters: {error}", path=path) from None
    return entries


def _chapter(entry: dict[str, Any]) -> Chapter:
    name = entry["id"]
    levels = in_order(levels_in(paths.LEVELS / name), entry.get("levels", ()))
    title = entry.get("title", name.replace("-", " ").capitalize())
    return Chapter(name, title, entry.get("blurb", ""), entry.get("accent", _PLAIN_ACCENT), levels)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a name too long for the file system, or a folder that may not be searched
        return False


def _within(path: Path, folder: Path) -> Path | None:
    for inner, outer in ((path, folder), (path.resolve(), folder.resolve())):
        if inner.is_relative_to(outer) and ".." not in inner.parts:
            return inner.relative_to(outer)
    return None
