"""What a folder holds: levels, packs, and files that look as if they were meant to be one or the other."""

import itertools
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.level.archives import MANIFEST, is_archive
from game.level.errors import LevelError
from game.level.load import read_level_file
from game.level.strings import fold
from game.level.toml.document import table_names

CAMPAIGN = "campaign.toml"

_RESERVED_STEMS = re.compile(r"campaign|pack|con|prn|aux|nul|(com|lpt)\d")  # by the game, or by Windows
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2")


class Contents(NamedTuple):
    levels: tuple[Path, ...]  # those in no pack
    packs: tuple[Path, ...]
    skipped: tuple[Path, ...]  # `why_skipped` has a reason for each


def contents_of(folder: Path) -> Contents:
    """At any depth, each by name. Hidden files are left out."""
    files: list[Path] = []
    packs: list[Path] = []
    for parent, folders, names in os.walk(folder):
        inner = [Path(parent, name) for name in folders if not _is_hidden(name)]
        packs += [path for path in inner if manifest_in(path)]
        folders[:] = [path.name for path in inner if path not in packs]
        files += [Path(parent, name) for name in names if not _is_hidden(name)]
    packs += filter(is_archive, files)
    levels = {path for path in files if is_level(path)}
    skipped = (path for path in files if path not in levels and why_skipped(path))
    return Contents(in_order(levels), in_order(packs), in_order(skipped))


def levels_in(folder: Path) -> tuple[Path, ...]:
    """The level files at any depth of a folder, by name. Hidden files are left out."""
    try:
        found = [path for path in folder.rglob("*") if is_level(path)]
    except OSError:
        return ()
    return in_order(path for path in found if not any(map(_is_hidden, path.relative_to(folder).parts)))


def is_level(path: Path) -> bool:
    named_so = path.suffix.lower() == ".toml" and not path.name.startswith(".")
    return named_so and path.name != CAMPAIGN and not path.is_dir() and not is_manifest(path)


def is_manifest(path: Path) -> bool:
    """A level may be called pack.toml too, but it has tables."""
    if path.name.lower() != MANIFEST:
        return False
    try:
        text = read_level_file(path).replace(b"\0", b"").decode(errors="ignore")  # whatever its encoding
    except LevelError:
        return False
    return not re.search(rf"(?im)^[ \t]*\[*[ \t]*({'|'.join(table_names())})[ \t]*[\].=]", text)


def manifest_in(folder: Path) -> Path | None:
    return next(filter(is_manifest, (folder / name for name in (MANIFEST, MANIFEST.capitalize()))), None)


def why_skipped(path: Path) -> str:
    """For a file that is neither a level nor a pack. Empty if it hardly meant to be one."""
    name, suffix = path.name.lower(), path.suffix.lower()
    if path.name == CAMPAIGN:
        return f"The name {CAMPAIGN} is kept for the game's list of chapters."
    if name == MANIFEST:
        return f"A {MANIFEST} must stand in a folder of its own, with the pack's levels."
    if suffix in _OTHER_ARCHIVES:
        return f"A pack must be a folder or a .zip, and this is a {suffix}. Unpack it here."
    if ".toml." in name and suffix not in (".bak", ".swp", ".tmp"):
        return f"Its name ends in {path.suffix}, and a level's must end in .toml."
    if suffix in ("", ".txt", ".tml", ".tom", ".tmol", ".yaml", ".json") and not name.startswith(
        ("readme", "licen")
    ):
        return "A level's name must end in .toml."
    return ""


def in_order(files: Iterable[Path], stems: Sequence[str] = ()) -> tuple[Path, ...]:
    """Those with the given stems first; the rest by name, with "2" before "10"."""
    ranks = {stem: rank for rank, stem in enumerate(stems)}

    def place(path: Path) -> tuple[int, str]:
        return ranks.get(path.stem, len(ranks)), re.sub(r"\d+", lambda run: run[0].zfill(9), fold(str(path)))

    return tuple(sorted(files, key=place))


def file_stem(title: str) -> str:
    """A name that every system allows."""
    stem = re.sub(r"""[\s\x00-\x1f<>:"/\\|?*.,'!()]+""", "-", fold(title))[:60].strip("-")
    return f"{stem}-level".lstrip("-") if not stem or _RESERVED_STEMS.fullmatch(stem) else stem


def unused_path(wanted: Path) -> Path:
    """That one, or else the first of "name-2", "name-3" and so on that is free."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not os.path.lexists(path))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FILES
