"""Compiling or loading kernels ahead of time. It touches no esper state, so any thread may do it."""

import gc
import multiprocessing
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import game.simulation.schedule  # noqa: F401  (importing the systems defines every kernel)
from game import paths
from game.desktop import give_way, usable_cores
from game.jit.decorators import KERNELS, Kernel
from game.level.model.layout import rigid_cause
from game.level.model.level import Level
from game.physics.resolve import resolve
from game.processes import Child

Kernels = Sequence[Kernel[Any]]


def kernels_for(level: Level | None = None, *, rigid: bool = False) -> Kernels:
    """Those worth waiting for, with the solver's last: the rigid-body one if asked, or if the level needs it.

    A mechanic's own take under a second each, so they are left until they are first run.
    """
    shared = [
        kernel
        for kernel in KERNELS
        if _is_in(kernel, "game.mechanics.goals")
        or not (kernel is resolve or _is_in(kernel, "game.physics.rigid", "game.mechanics"))
    ]
    if rigid or (level and rigid_cause(level)):
        return shared + [kernel for kernel in KERNELS if _is_in(kernel, "game.physics.rigid")]
    return [*shared, resolve]


def is_warm(kernels: Kernels = KERNELS) -> bool:
    """Whether `warm_up` has only to load, which takes under a second."""
    return all(kernel.is_ready for kernel in kernels)


def warm_up(kernels: Kernels = KERNELS) -> None:
    """If there is compiling to do, a second process fills the cache from the far end of the list."""
    cold = [kernel for kernel in kernels if not kernel.is_ready]
    helper = _start_child(cold[::-1]) if len(cold) > 1 and usable_cores() > 1 else None
    try:
        _load(kernels)
    finally:
        if helper:
            helper.close()


def compile_the_rest() -> Child | None:
    """In the background: the mechanics' kernels, then the rigid-body solver's. Close what it returns."""
    cold = [kernel for kernel in KERNELS if not kernel.is_ready]
    cold.sort(key=lambda kernel: _is_in(kernel, "game.physics.rigid"))
    return _start_child(cold, behind=True) if cold else None


class Compiler(threading.Thread):
    """`warm_up` for a window that must go on drawing. Compiling holds the GIL, so children fill the cache."""

    def __init__(self, kernels: Kernels) -> None:
        super().__init__(daemon=True)
        self.share = 0.0  # that will be done after the kernel now in hand
        self.error: Exception | None = None
        self._kernels = cold = [kernel for kernel in kernels if not kernel.is_ready]
        orders = (cold, cold[::-1])[: min(usable_cores(), len(cold))]
        self._children = [child for order in orders if (child := _start_child(order))]
        self._stopped = False

    def run(self) -> None:
        try:
            with suppress(EOFError, OSError):  # the child has ended
                while self._children:
                    self.share = self._children[0].receive()
            if not self._stopped:
                _load(self._kernels, lambda share: setattr(self, "share", share))
        except Exception as error:
            self.error = error

    def stop(self) -> None:
        self._stopped = True
        for child in self._children:
            child.close()


def _is_in(kernel: Kernel[Any], *packages: str) -> bool:
    return _name_of(kernel).startswith(packages)


def _name_of(kernel: Kernel[Any]) -> str:
    return f"{kernel.function.__module__}.{kernel.function.__name__}"


def _load(kernels: Kernels, report: Callable[[float], object] = lambda share: None) -> None:
    """Before each kernel, `report` is told the share that will be done after it."""
    for place, kernel in enumerate(kernels, start=1):
        report(place / len(kernels))
        _ = kernel.run


def _start_child(kernels: Kernels, *, behind: bool = False) -> Child | None:
    """None where there is no cache to share with it, as with a read-only home, or no process to be had."""
    with suppress(OSError):
        paths.user_cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=paths.user_cache(), buffering=0) as trial:
            trial.write(b"Is there room?")
        if not multiprocessing.current_process().daemon:
            return Child(partial(_compile, names=list(map(_name_of, kernels)), behind=behind))
    return None


def _compile(connection: Connection, names: list[str], behind: bool) -> None:
    if behind:
        give_way()
    gc.set_threshold(200_000, 50, 50)  # numba makes millions of objects, and most of them last
    by_name = {_name_of(kernel): kernel for kernel in KERNELS}
    _load([by_name[name] for name in names if name in by_name], connection.send)
