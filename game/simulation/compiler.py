"""Compiling the kernels in the background, for a window that must go on drawing."""

import contextlib
import subprocess
import tempfile
import threading

from game import paths
from game.simulation.warmup import is_warm, start_warming, warm_up


class Compiler(threading.Thread):
    """Compiling holds the GIL for seconds at a time, so a child process does it and fills the cache."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.share = 0.0  # that will be done after the kernel now in hand
        self.error: Exception | None = None
        self.child: subprocess.Popen[str] | None = None
        self._stopped = False

    def run(self) -> None:
        try:
            with contextlib.suppress(OSError):
                self._compile_in_child()
            if not (self._stopped or is_warm()):  # there is no cache to share, as with a read-only home
                warm_up(lambda share: setattr(self, "share", share))
        except Exception as error:
            self.error = error

    def stop(self) -> None:
        self._stopped = True
        if self.child:
            self.child.kill()

    def _compile_in_child(self) -> None:
        paths.user_cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=paths.user_cache(), buffering=0) as trial:
            trial.write(b"Is there room?")
        with start_warming() as self.child:
            if self._stopped:
                self.child.kill()
            for line in self.child.stdout or ():
                with contextlib.suppress(ValueError):
                    self.share = float(line)
