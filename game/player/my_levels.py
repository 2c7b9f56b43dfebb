"""Looking after "My levels": adding, exporting, renaming, deleting and bringing back.

Each raises `OSError` if the disk refuses, or `LevelError` for a file that it cannot use. None overwrites.
"""

import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from game import paths
from game.files import write_atomically
from game.level import LevelError, parse_level
from game.level.archives import MANIFEST, is_archive
from game.level.errors import refusal
from game.level.folders import file_stem, is_level, manifest_in, unused_path
from game.level.limits import MAX_ZIP_BYTES, MAX_ZIP_FILES
from game.level.load import read_level_file
from game.level.model.parts import Thing
from game.level.packs import Pack, is_pack, open_pack, zipped
from game.level.source import Source


class Arrival:
    """A level or a pack from elsewhere, read and found fit to add. Of a folder, only the pack is taken."""

    def __init__(self, path: Path) -> None:
        self._source = path = path.absolute()
        if not is_pack(path):
            data = read_level_file(path)
            self.title = parse_level(data, path).title or path.stem
            name = path.name if is_level(path) else f"{file_stem(path.name.partition('.')[0])}.toml"
            self._files = {Path(): data}
        else:
            pack = open_pack(path)
            self._source, self.title, name = pack.path, pack.title, pack.path.name
            self._files = {Path(): path.read_bytes()} if is_archive(path) else _folder_of(pack)
        self.place = paths.user_levels() / name
        if self._source.resolve().is_relative_to(paths.user_levels().resolve()):
            self.place = self._source

    @property
    def is_there(self) -> bool:
        """Whether `place` holds just this already."""
        files = ((self.place / name, data) for name, data in self._files.items())
        return self.place == self._source or all(
            path.is_file() and path.read_bytes() == data for path, data in files
        )

    @property
    def clashes(self) -> bool:
        return self.place.exists() and not self.is_there

    def add(self, *, replace: bool = False) -> Path:
        """What it replaces can be brought back."""
        if self.is_there:
            return self.place
        if replace:
            delete(self.place)
        place = unused_path(self.place)
        for name, data in self._files.items():
            write_atomically(place / name, data)
        return place


def export(path: Path) -> Path:
    """One file to send: a level or a zip as it is, and a pack's folder as a zip."""
    if not path.is_dir():
        return _exported(path.name, path.read_bytes())
    pack = open_pack(path)
    return export_as_pack(pack.title, pack.author, pack.levels, path)


def export_as_pack(title: str, author: str, levels: Sequence[Path], root: Path) -> Path:
    """Each level keeps its name within `root`."""
    files = {name.as_posix(): data for name, data in _read_all(levels, root).items()}
    if MANIFEST in files:
        raise refusal(f"a pack keeps the name {MANIFEST} for itself; rename that level", path=root / MANIFEST)
    return _exported(f"{file_stem(title)}.zip", zipped(title, author, files))


def rename(path: Path, title: str) -> Path:
    """A level's title, and its file after that."""
    source, wanted = Source(read_level_file(path)), path.with_stem(file_stem(title))
    if source.inspection.level:  # or else only the file is renamed
        write_atomically(path, source.set("", 0, "title", title).data)
    return path if wanted == path else path.rename(unused_path(wanted))


def is_misnamed_level(path: Path) -> bool:
    """Whether a file such as level.toml.txt would be a level under another name."""
    try:
        level = Source(read_level_file(path)).inspection.level
    except LevelError:
        return False
    return bool(level and level.of(Thing))


def give_right_ending(path: Path) -> Path:
    return path.rename(unused_path(path.with_name(f"{file_stem(path.name.partition('.')[0])}.toml")))


def delete(path: Path) -> None:
    """It is kept, in a folder that is named after the moment, under a name that tells where it was."""
    folder = _deleted() / f"{time.time_ns():020}"
    name = path.relative_to(paths.user_levels()).as_posix().replace("%", "%25").replace("/", "%2F")
    folder.mkdir(parents=True)
    try:
        shutil.move(path, folder / name)
    finally:
        if not any(folder.iterdir()):
            folder.rmdir()


def last_deleted() -> Path | None:
    return max(_deleted().glob("*/[!.]*"), default=None)


def former_name(deleted: Path) -> str:
    return unquote(deleted.name)


def bring_back(deleted: Path) -> Path:
    place = unused_path(paths.user_levels() / former_name(deleted))
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(deleted, place)
    shutil.rmtree(deleted.parent, ignore_errors=True)
    return place


def _folder_of(pack: Pack) -> dict[Path, bytes]:
    """A plain folder is given a manifest, so that it stays a pack."""
    manifest = manifest_in(pack.path)
    text = read_level_file(manifest) if manifest else Source(b"").set("", 0, "title", pack.title).data
    return _read_all(pack.levels, pack.path) | {Path(MANIFEST): text}


def _read_all(levels: Sequence[Path], root: Path) -> dict[Path, bytes]:
    if len(levels) >= MAX_ZIP_FILES or sum(path.stat().st_size for path in levels) > MAX_ZIP_BYTES:
        limit = f"{MAX_ZIP_FILES:,} files and {MAX_ZIP_BYTES // 2**20} MB"
        raise refusal(f"these levels are too many or too large for a pack, whose limit is {limit}", path=root)
    return {path.relative_to(root): read_level_file(path) for path in levels}


def _exported(name: str, data: bytes) -> Path:
    write_atomically(path := unused_path(paths.user_data() / "exports" / name), data)
    return path


def _deleted() -> Path:
    return paths.user_data() / "deleted"
