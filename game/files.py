"""Writing a file so that a crash or a full disk leaves either the old contents or the new."""

import contextlib
import errno
import os
import shutil
import time
import uuid
from pathlib import Path

from game.desktop import replace_file

_LONGEST_SAVE = 60  # s: a newer draft may be another running copy's


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace the file in one step, keeping its permissions. Raises `OSError` with the old file intact."""
    path = path.resolve()  # write through a link, not over it
    if path.exists() and not os.access(path, os.W_OK):  # a rename would get round the protection
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    _clear_abandoned_drafts(path.parent)


def _clear_abandoned_drafts(folder: Path) -> None:
    """Those of saves that were killed."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 32}.tmp"):
            if time.time() - draft.stat().st_mtime > _LONGEST_SAVE:
                draft.unlink()
