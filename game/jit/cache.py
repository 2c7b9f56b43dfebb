"""Where compiled kernels are kept, and how a damaged one is noticed before it is loaded."""

import functools
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core.caching import UserProvidedCacheLocator

from game.paths import user_cache

_SEAL = "checksum"


@functools.cache
def _fingerprint() -> str:
    """numba misses a change to a helper in another file, so the folder is named after all the sources."""
    target = numba.config.CPU_NAME, numba.config.CPU_FEATURES, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(repr((numba.__version__, sys.version, target)).encode())
    for source in sorted((Path(__file__).parents[1] / "physics").rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _folder_of(function: Callable[..., Any]) -> Path:
    return user_cache() / "kernels" / _fingerprint() / function.__name__


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Tells numba to use that folder, wherever the game is installed and whenever its files were written."""

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)
        self._folder = _folder_of(py_func)

    def get_cache_path(self) -> str:
        return os.fspath(self._folder)

    def get_source_stamp(self) -> str:
        return _fingerprint()

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "Locator":
        return cls(py_func, py_file)


def is_cached(function: Callable[..., Any]) -> bool:
    folder = _folder_of(function)
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def compile_through_cache(function: Callable[..., Any], signature: Any, options: dict[str, Any]) -> Any:
    """The compiled function. With no cache to be had, as on a full disk, it is compiled afresh."""
    folder = _folder_of(function)
    try:
        with ExitStack() as stack:
            if not is_cached(function):
                folder.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder.with_suffix(".lock")))  # others wait, then load
                if not is_cached(function):
                    shutil.rmtree(folder, ignore_errors=True)
            with _our_locator():
                dispatcher = numba.njit(cache=True, **options)(function)
            if is_cached(function):
                _load_without_the_compiler(dispatcher)
            compiled = dispatcher.compile(signature)
            if dispatcher.stats.cache_misses:
                (folder / _SEAL).write_bytes(_checksum(folder))
            return compiled
    except OSError:
        return numba.njit(**options)(function).compile(signature)


def _load_without_the_compiler(dispatcher: Any) -> None:
    """Before it loads anything, numba imports all its compiler, which takes longer than the loading does.

    Our kernels call nothing of numba's. If a later numba has no such method, loading is only slower.
    """
    cache = getattr(dispatcher, "_cache", None)
    if cache is not None and hasattr(cache, "_load_overload"):
        cache.load_overload = cache._load_overload


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(folder.glob("*.nb[ci]")):
        digest.update(file.read_bytes())
    return digest.digest()


@contextmanager
def _our_locator() -> Iterator[None]:
    before = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        yield
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = before
