"""A zip of levels, read in place. A file in it has a path that runs through it, as "pack.zip/one.toml"."""

import functools
import os
import posixpath
import unicodedata
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from game.level.errors import LevelError, refusal
from game.level.limits import MAX_BYTES, MAX_ZIP_BYTES, MAX_ZIP_FILES
from game.level.strings import fold, quoted

MANIFEST = "pack.toml"

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # flags of an entry
# A zip need not say how its names are spelt. macOS uses UTF-8, and Windows the code page of its language.
_NAME_ENCODINGS = (
    "utf-8",
    "cp437",
    "cp850",
    "cp852",
    "cp866",
    "cp737",
    "cp857",
    "cp932",
    "gbk",
    "cp949",
    "cp950",
)
_MOST_INDEX = 2**20  # bytes in the list of entries
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError


class Archive:
    """Raises `LevelError` for one that is damaged or past a limit, before anything is unpacked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._refuse_large_file()
            with zipfile.ZipFile(path) as archive:
                entries = archive.infolist()
        except _DAMAGE:
            raise self._refusal("this is not a zip file, or it is damaged or incomplete") from None
        except OSError as error:
            raise self._refusal(f"the file cannot be read: {error.strerror}") from None
        if len(entries) > MAX_ZIP_FILES:
            raise self._too_many_files()
        texts = [entry for entry in entries if ".toml" in entry.filename.lower()]
        if sum(entry.file_size for entry in texts) > MAX_ZIP_BYTES:
            raise self._refusal(
                f"unpacked, its levels are larger than the limit of {MAX_ZIP_BYTES // 2**20} MB"
            )
        self.files = _from_root(self._named(texts))  # by name, from the pack's own folder

    def read(self, name: PurePosixPath) -> bytes:
        if name not in self.files:
            raise refusal("the zip holds no such file", path=self.path / name)
        return self._unpack(self.files[name])

    def _unpack(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.flag_bits & _ENCRYPTED:
            raise self._refusal("this zip has a password; unpack it, and use the folder")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # no other can be cut short
            raise self._refusal(
                "this zip is not compressed with the usual Deflate; unpack it, and use the folder"
            )
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(entry) as file:
                return file.read(min(entry.file_size, MAX_BYTES) + 1)
        except (*_DAMAGE, OSError):
            raise self._refusal(f"{quoted(entry.filename)} in this zip is damaged") from None

    def _named(self, entries: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
        """In the encoding under which the manifest lists the most of them. Hidden files are left out."""
        manifests = [entry for entry in entries if _path_of(entry.filename).name.lower() == MANIFEST]
        listing = fold(b"".join(map(self._unpack, manifests[:1]))[:_MOST_INDEX].decode(errors="ignore"))

        def names(encoding: str) -> list[PurePosixPath]:
            return [_path_of(_name_in(entry, encoding)) for entry in entries]

        def merit(encoding: str) -> tuple[int, int]:
            unread = sum("\ufffd" in str(name) for name in names(encoding))
            return -unread, sum(fold(name.stem) in listing for name in names(encoding))

        is_plain = all(entry.flag_bits & _UTF8_NAME or entry.filename.isascii() for entry in entries)
        pairs = zip(names("utf-8" if is_plain else max(_NAME_ENCODINGS, key=merit)), entries, strict=True)
        return {
            name: entry
            for name, entry in pairs
            if not (entry.is_dir() or any(part.startswith((".", "__MACOSX")) for part in name.parts))
        }

    def _refuse_large_file(self) -> None:
        """A long list of entries is slow to read. Its size stands in the zip's last record."""
        with self.path.open("rb") as file:
            if (size := file.seek(0, os.SEEK_END)) > MAX_ZIP_BYTES:
                raise self._refusal(f"this zip is larger than the limit of {MAX_ZIP_BYTES // 2**20} MB")
            file.seek(max(size - 2**16 - 22, 0))
            _, found, record = file.read().rpartition(b"PK\5\6")
        if found and int.from_bytes(record[8:12], "little") > _MOST_INDEX:
            raise self._too_many_files()

    def _too_many_files(self) -> LevelError:
        return self._refusal(f"this zip holds more than the limit of {MAX_ZIP_FILES:,} files")

    def _refusal(self, message: str) -> LevelError:
        return refusal(message, path=self.path)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def open_archive(path: Path) -> Archive:
    """Raises `LevelError`. It is read again only if it has changed."""
    return _opened(path, stamp_of(path))


def archive_holding(path: Path) -> Path | None:
    return next(filter(is_archive, path.parents), None)


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """It changes whenever the file is saved, or the zip that holds it. None if there is neither."""
    try:
        status = (archive_holding(path) or path).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


@functools.lru_cache(maxsize=64)
def _opened(path: Path, stamp: object) -> Archive:
    return Archive(path)


def _name_in(entry: zipfile.ZipInfo, encoding: str) -> str:
    if entry.flag_bits & _UTF8_NAME or entry.filename != entry.orig_filename.replace(os.sep, "/"):
        return entry.filename
    return entry.orig_filename.encode("cp437").decode(encoding, errors="replace")  # as `zipfile` read it


def _path_of(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _from_root(files: dict[PurePosixPath, zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Most zips of a folder hold that folder."""
    depth = len(PurePosixPath(posixpath.commonpath([name.parent for name in files])).parts) if files else 0
    return {PurePosixPath(*name.parts[depth:]): entry for name, entry in files.items()}
