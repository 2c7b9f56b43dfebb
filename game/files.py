"""Writing a file so that a crash or a full disk leaves either the old contents or the new."""

import contextlib
import errno
import os
import shutil
import uuid
from pathlib import Path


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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
