"""A versioned JSON file that survives crashes, damage and a second running copy of the game."""

import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from game.files import write_atomically

Document = dict[str, Any]
Tell = Callable[[str], None]  # shows the player one sentence

_LOCK_WAIT = 1.0  # s; another copy holds the lock only while it writes


class JsonFile:
    """The file's owner gives `absorb`, which merges a document into memory or raises on a malformed one."""

    def __init__(self, path: Path, version: int, absorb: Callable[[Document], None], tell: Tell) -> None:
        self.path = path
        self._version = version
        self._absorb = absorb
        self._tell = tell
        self._complained = False

    def load(self) -> None:
        try:
            self._read()
        except OSError as error:
            self._complain(error)

    def save(self, document: Callable[[], Document]) -> bool:
        """Merge in what another copy saved meanwhile, then write. On failure, say so once and go on."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_WAIT):
                self._read()
                text = json.dumps({"format": self._version, **document()}, indent=1, sort_keys=True)
                write_atomically(self.path, text.encode())
        except OSError as error:
            self._complain(error)
            return False
        return True

    def _read(self) -> None:
        try:
            data = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return
        try:
            document = json.loads(data)
            if typed(document["format"], int) > self._version:
                self._set_aside("is from a newer Carom")
            else:
                self._absorb(document)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            self._set_aside("is damaged")

    def _set_aside(self, why: str) -> None:
        names = (self.path.with_stem(f"{self.path.stem}-set-aside-{n}") for n in itertools.count(1))
        shelf = next(name for name in names if not name.exists())
        self.path.rename(shelf)
        self._tell(f"{self.path.name} {why}, so it was kept as {shelf}.")

    def _complain(self, error: OSError) -> None:
        if not self._complained:
            self._complained = True
            cause = error.strerror or "another copy of the game is holding it"
            self._tell(f"Cannot save {self.path} ({cause}). You can play on, but changes will not be kept.")


def typed(value: Any, *kinds: type) -> Any:
    """The value, if it is exactly one of those JSON types."""
    if type(value) not in kinds:
        raise TypeError(f"expected {kinds[0].__name__}, found {value!r}")
    return value
