"""Where the shipped data and the player's own files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it beside the package.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

LEVELS = _DATA / "levels"
ASSETS = _DATA / "assets"
KERNELS = _DATA / "kernels"  # compiled beforehand; only a packaged game has them


def user_data() -> Path:
    """The folder for progress, settings and the player's own levels. It may not exist yet."""
    return Path(os.environ.get("CAROM_DATA_DIR") or platformdirs.user_data_dir("carom", appauthor=False))


def user_levels() -> Path:
    """The folder shown as "My levels"."""
    return user_data() / "levels"


def user_cache() -> Path:
    """The folder for what can be made again, such as compiled kernels. It may not exist yet."""
    return Path(os.environ.get("CAROM_CACHE_DIR") or platformdirs.user_cache_dir("carom", appauthor=False))
