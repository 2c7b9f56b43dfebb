"""What differs between Linux, Windows and macOS. `game.ui.desktop` has what differs in their windows."""

import contextlib
import ctypes
import glob
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

LINUX, WINDOWS, MAC = (sys.platform == name for name in ("linux", "win32", "darwin"))

CTRL = "Cmd" if MAC else "Ctrl"  # as tips name it
FULLSCREEN_KEY = "F10" if MAC else "F11"  # on a Mac, F11 shows the desktop
MOST_CHILDREN = 60 if WINDOWS else 256  # Windows waits on at most 63 pipes at once
FONT_FOLDERS = (f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts", "/System/Library/Fonts", "/Library/Fonts")

_READER_PATIENCE, _RETRY_EVERY = 1.0, 0.02  # s
_BELOW_NORMAL_PRIORITY = 0x4000
_ERROR_ICON = 0x10
_DIALOG_PROGRAMS = (
    ("zenity", "--error", "--no-markup", "--title", "Carom", "--text"),
    ("kdialog", "--title", "Carom", "--error"),
    ("xmessage", "-center", "-default", "okay", "-title", "Carom"),
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if LINUX else os.cpu_count() or 1


def give_way(*, wholly: bool = False) -> None:
    """Put this process behind the window. `wholly` leaves it only idle time, where the system can do that."""
    with contextlib.suppress(OSError):
        if WINDOWS:
            this_process = ctypes.c_void_p(-1)
            vars(ctypes)["windll"].kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
        elif wholly and LINUX and usable_cores() > 1:  # one core may never be idle
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        else:
            os.nice(4)


def replace_file(draft: Path, path: Path) -> None:
    """Windows refuses while anything reads the old file, as a virus scanner or another Carom briefly does."""
    give_up = time.monotonic() + _READER_PATIENCE
    while WINDOWS and time.monotonic() < give_up:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_RETRY_EVERY)
    draft.replace(path)


def expanded(argument: str) -> list[str]:
    """The files that `*.toml` stands for. Other shells than those of Windows have done this already."""
    if not WINDOWS:
        return [argument]
    pattern = argument.replace("[", "[[]")  # only * and ? are wild there
    return sorted(glob.glob(pattern)) or [argument]  # noqa: PTH207  (Path.glob takes no absolute pattern)


def has_console() -> bool:
    """`pythonw` on Windows has none. Elsewhere, a closed stream is the caller's own choice."""
    return not (WINDOWS and sys.stderr is None)


def show_error(message: str) -> None:
    """In the desktop's own dialog, since the error may be that the game can open no window. It waits."""
    if WINDOWS:
        vars(ctypes)["windll"].user32.MessageBoxW(None, message, "Carom", _ERROR_ICON)
    elif command := next((each for each in _DIALOG_PROGRAMS if shutil.which(each[0])), None):
        subprocess.run([*command, message], check=False)
