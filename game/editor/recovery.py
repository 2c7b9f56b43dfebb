"""A copy of unsaved work in the player's folder, which outlives a crash."""

import base64
import contextlib
import json
import uuid
from pathlib import Path

from filelock import FileLock

from game import paths
from game.editor.document import Document
from game.editor.storage import LevelFile
from game.files import write_atomically
from game.level import LevelError

_FORMAT = 1


class Recovery:
    """One copy. Its lock shows other running games that it has an owner, and dies with the process."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{uuid.uuid4().hex}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), timeout=0)
        self._kept: tuple[Path | None, bytes] | None = None

    def keep(self, file: LevelFile) -> None:
        """Bring the copy up to date, or drop it if all is saved. Raises `OSError`."""
        if not file.unsaved:
            self.discard()
        elif self._kept != (file.path, file.document.data):
            self._claim()
            record = {
                "format": _FORMAT,
                "path": file.path and str(file.path.absolute()),
                "known": base64.b64encode(file.known).decode(),
                "work": base64.b64encode(file.document.data).decode(),
            }
            write_atomically(self.path, json.dumps(record).encode())
            self._kept = file.path, file.document.data

    def discard(self) -> None:
        """Unless another editor has taken it up."""
        with contextlib.suppress(OSError):
            if self._lock.is_locked or self.path.exists():
                self._claim()
                self.path.unlink(missing_ok=True)
                self.release()
                Path(self._lock.lock_file).unlink(missing_ok=True)

    def release(self) -> None:
        """Leave the copy for a later editor to find."""
        self._kept = None
        self._lock.release(force=True)

    def _claim(self) -> None:
        if not self._lock.is_locked:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()  # its `Timeout` is an `OSError`

    def adopt(self) -> LevelFile | None:
        """The work in it, unless it has an owner or cannot be read. Undo goes back to the last save."""
        try:
            self._claim()
            record = json.loads(self.path.read_bytes())
            if record["format"] == _FORMAT:
                known, work = (base64.b64decode(record[name]) for name in ("known", "work"))
                return LevelFile(_document(known, work), record["path"] and Path(record["path"]), known)
        except (OSError, ValueError, KeyError, TypeError, LevelError):
            pass  # it is left as it is
        self.release()
        return None


def abandoned_work(wanted: Path | None) -> tuple[Recovery, LevelFile] | None:
    """The newest work that a crash left: on this file, or with None on any. The caller owns it."""
    try:
        copies = sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return None
    for copy in map(Recovery, copies):
        if (file := copy.adopt()) and (
            wanted is None or (file.path and file.path.resolve()) == wanted.resolve()
        ):
            return copy, file
        copy.release()
    return None


def _document(known: bytes, work: bytes) -> Document:
    try:
        document = Document(known)
    except LevelError:  # the author had chosen their own work over a broken file
        return Document(work)
    document.replace("the recovered work", work)
    return document


def _folder() -> Path:
    return paths.user_data() / "recovery"
