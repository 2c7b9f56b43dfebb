"""Compiling or loading all the kernels ahead of time. It touches no esper state, so any thread may do it."""

import multiprocessing
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import game.simulation.schedule  # noqa: F401  (importing the systems defines every kernel)
from game import paths
from game.jit.decorators import KERNELS
from game.physics.resolve import resolve
from game.processes import Child, usable_cores


def is_warm() -> bool:
    """Whether `warm_up` has only to load, which takes under a second."""
    return all(kernel.is_ready for kernel in KERNELS)


def warm_up(report: Callable[[float], object] = lambda share: None) -> None:
    """Before each kernel, `report` is told the share that will be done after it."""
    # `resolve` takes as long as all the others, so a second process puts it in the cache meanwhile.
    helper = None if resolve.is_ready or usable_cores() < 2 else _start_child(_compile_resolve)
    try:
        for place, kernel in enumerate(sorted(KERNELS, key=lambda kernel: kernel is resolve), start=1):
            report(place / len(KERNELS))
            _ = kernel.run
    finally:
        if helper:
            helper.close()


class Compiler(threading.Thread):
    """`warm_up` for a window that must go on drawing. Compiling holds the GIL, so a child fills the cache."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.share = 0.0  # that will be done after the kernel now in hand
        self.error: Exception | None = None
        self._child = _start_child(_compile_all)
        self._stopped = False

    def run(self) -> None:
        try:
            with suppress(EOFError, OSError):  # the child has ended
                while self._child:
                    self.share = self._child.connection.recv()
            if not (self._stopped or is_warm()):
                warm_up(lambda share: setattr(self, "share", share))
        except Exception as error:
            self.error = error

    def stop(self) -> None:
        self._stopped = True
        if self._child:
            self._child.close()


def _start_child(serve: Callable[[Connection], None]) -> Child | None:
    """None where there is no cache to share with it, as with a read-only home, or no process to be had."""
    with suppress(OSError):
        paths.user_cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=paths.user_cache(), buffering=0) as trial:
            trial.write(b"Is there room?")
        return None if multiprocessing.current_process().daemon else Child(serve)
    return None


def _compile_all(connection: Connection) -> None:
    warm_up(connection.send)


def _compile_resolve(connection: Connection) -> None:
    _ = resolve.run
