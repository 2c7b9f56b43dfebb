"""Where compiled kernels are kept, and how a damaged one is noticed before it is loaded."""

import functools
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, UserProvidedCacheLocator
from numba.core.cpu import CPUContext
from numba.core.registry import cpu_target

from game import paths

_SEAL = "checksum"
_folders: dict[Callable[..., Any], Path] = {}  # for `Locator`, which numba gives only the function


class Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Tells numba to use our folder, wherever the game is installed and whenever its files were written."""

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)
        self._folder = _folders[py_func]

    def get_cache_path(self) -> str:
        return os.fspath(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "Locator":
        return cls(py_func, py_file)


class _LoadingContext(CPUContext):  # type: ignore[misc]
    """A target that can load machine code but not make it. Our kernels call nothing of numba's."""

    def refresh(self) -> None:
        """This would import the whole compiler, which takes longer than loading every kernel."""


class KernelCache:
    """The folder for one version of one kernel."""

    def __init__(self, function: Callable[..., Any], fingerprint: str) -> None:
        self._function = function
        name = f"{function.__name__}-{fingerprint}"
        self._folder = paths.KERNELS / name
        if not self.is_filled:
            self._folder = paths.user_cache() / "kernels" / name
        _folders[function] = self._folder

    @property
    def is_filled(self) -> bool:
        try:
            return (self._folder / _SEAL).read_bytes() == self._checksum()
        except OSError:
            return False

    def load(self, signature: Any, options: dict[str, Any]) -> Any:
        """The compiled function. With no cache to be had, as on a full disk, it is compiled afresh."""
        dispatcher = functools.cache(lambda: numba.njit([signature], **options)(self._function))
        try:
            if not self.is_filled:
                from filelock import FileLock  # slow to import, and seldom needed

                self._folder.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(self._folder.with_suffix(".lock")):  # others wait, then load
                    if not self.is_filled:
                        shutil.rmtree(self._folder, ignore_errors=True)
                        self._files().save_overload(signature, dispatcher().overloads[signature])
                        (self._folder / _SEAL).write_bytes(self._checksum())
                        return dispatcher().overloads[signature].entry_point
            if loaded := self._files().load_overload(signature, _loading_context()):
                return loaded.entry_point
        except OSError:
            pass
        return dispatcher().overloads[signature].entry_point

    def _files(self) -> Any:
        before, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, f"{__name__}.Locator"
        try:
            return FunctionCache(self._function)
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = before

    def _checksum(self) -> bytes:
        digest = hashlib.sha256()
        for file in sorted(self._folder.glob("*.nb[ci]")):
            digest.update(file.read_bytes())
        return digest.digest()


@functools.cache
def _loading_context() -> Any:
    return _LoadingContext(cpu_target.typing_context)
