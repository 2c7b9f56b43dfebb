"""Compiling or loading all the kernels ahead of time. It touches no esper state, so any thread may do it."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext

import game.simulation.schedule  # noqa: F401  (importing the systems defines every kernel)
from game.jit.decorators import KERNELS
from game.physics.resolve import resolve

_EFFORT = {"resolve": 4, "judge": 6, "find_pairs": 4}  # of the wait for it; any other kernel's is about 1


def is_warm() -> bool:
    """Whether `warm_up` has only to load, which takes under a second."""
    return all(kernel.is_ready for kernel in KERNELS)


def warm_up(report: Callable[[float], None] = lambda share: None) -> None:
    """Before each kernel, `report` is told the share that will be done after it."""
    kernels = sorted(KERNELS, key=lambda kernel: kernel is resolve)
    efforts = [_EFFORT.get(kernel.function.__name__, 1) for kernel in kernels]
    # `resolve` takes as long as all the others, so a second process puts it in the cache meanwhile.
    with nullcontext() if resolve.is_ready or (os.cpu_count() or 1) < 2 else start_warming("resolve"):
        for place, kernel in enumerate(kernels, start=1):
            report(sum(efforts[:place]) / sum(efforts))
            _ = kernel.run


def start_warming(kernel: str = "") -> "subprocess.Popen[str]":
    """A child that fills the cache with one kernel, or with all, printing the shares that `warm_up` reports.

    It ends when its input closes: on leaving a `with`, or when this process ends, even by being killed.
    """
    command = [sys.executable, "-P", "-m", "game.simulation.warmup", kernel]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=nowhere, text=True)


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_input, daemon=True).start()
    if sys.argv[1]:
        _ = next(kernel for kernel in KERNELS if kernel.function.__name__ == sys.argv[1]).run
    else:
        warm_up(lambda share: print(share, flush=True))
