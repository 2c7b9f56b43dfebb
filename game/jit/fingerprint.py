"""A name for all that goes into a kernel's machine code. numba itself misses a change to a helper."""

import functools
import hashlib
import sys
from collections.abc import Callable
from enum import EnumType
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_name


def fingerprint(kernel: Callable[..., Any], row_types: str) -> str:
    """It changes with the files of the kernel and its helpers, the constants they use, and its tables.

    Nothing else changes it, so an edit to one mechanic compiles that mechanic again and no other.
    """
    target = numba.config.CPU_NAME or get_host_cpu_name(), numba.config.CPU_FEATURES, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(repr((numba.__version__, sys.hexversion, target, row_types)).encode())
    digest.update(_contents(str(Path(__file__).with_name("decorators.py"))))
    found: list[Any] = [kernel]
    for function in found:  # it grows as helpers turn up
        digest.update(_contents(function.__globals__["__file__"]))
        used = [
            function.__globals__[name] for name in function.__code__.co_names if name in function.__globals__
        ]
        for each in (*used, *(cell.cell_contents for cell in function.__closure__ or ())):
            helper = getattr(each, "py_func", each)
            if isinstance(helper, FunctionType):
                found += [helper] * (helper not in found)
            elif not isinstance(each, ModuleType):
                value = list(each) if isinstance(each, EnumType) else getattr(each, "_fields", each)
                digest.update(repr(value).encode())
    return digest.hexdigest()[:16]


@functools.cache
def _contents(source: str) -> bytes:
    return hashlib.sha256(Path(source).read_bytes()).digest()
