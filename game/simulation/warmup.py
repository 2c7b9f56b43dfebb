"""Compiling or loading all the kernels ahead of time. It touches no esper state, so any thread may do it."""

from collections.abc import Callable

import game.simulation.schedule  # noqa: F401  (importing the systems defines every kernel)
from game.physics.compiling import KERNELS

_EFFORT = {"resolve": 20, "judge": 8, "find_pairs": 4}  # of compiling; any other kernel's is about 1


def is_warm() -> bool:
    """Whether `warm_up` has only to load, which takes under a second."""
    return all(kernel.is_ready for kernel in KERNELS)


def warm_up(report: Callable[[float], None] = lambda share: None) -> None:
    """Before each kernel, `report` is told the share that will be done after it."""
    efforts = [_EFFORT.get(kernel.function.__name__, 1) for kernel in KERNELS]
    for place, kernel in enumerate(KERNELS, start=1):
        report(sum(efforts[:place]) / sum(efforts))
        _ = kernel.run
