"""Compiling or loading all the kernels ahead of time. It touches no esper state, so any thread may do it."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import game.simulation.schedule  # noqa: F401  (importing the systems defines every kernel)
from game.physics.compiling import KERNELS
from game.physics.resolving import resolve

_EFFORT = {"resolve": 4, "judge": 6, "find_pairs": 4}  # of the wait for it; any other kernel's is about 1


def is_warm() -> bool:
    """Whether `warm_up` has only to load, which takes under a second."""
    return all(kernel.is_ready for kernel in KERNELS)


def warm_up(report: Callable[[float], None] = lambda share: None) -> None:
    """Before each kernel, `report` is told the share that will be done after it."""
    kernels = sorted(KERNELS, key=lambda kernel: kernel is resolve)
    efforts = [_EFFORT.get(kernel.function.__name__, 1) for kernel in kernels]
    with _resolve_compiling_beside():
        for place, kernel in enumerate(kernels, start=1):
            report(sum(efforts[:place]) / sum(efforts))
            _ = kernel.run


@contextmanager
def _resolve_compiling_beside() -> Iterator[None]:
    """`resolve` takes as long as all the others, so a second process puts it in the cache meanwhile."""
    if resolve.is_ready or (os.cpu_count() or 1) < 2:
        yield
        return
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL):
        yield  # leaving closes the child's input, which ends it


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _ = resolve.run
