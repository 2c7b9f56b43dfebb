"""What both programs of a packaged folder run: `Carom`, for a double click, and `carom-cli`."""

import multiprocessing
import os
import sys
from pathlib import Path

# The folder's kernels suit any processor, and are only found under the same settings.
os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
multiprocessing.freeze_support()  # a child process goes no further

from game import cli  # noqa: E402
from game.cli import windowed  # noqa: E402

if Path(sys.executable).stem.endswith("-cli"):
    sys.exit(cli.main())
sys.exit(windowed.main(["play", *sys.argv[1:]]))  # an argument is a level that was dropped on the icon
