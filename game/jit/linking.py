"""A helper's code is only ever copied into kernels, so it needs no machine code of its own.

numba would make some for each, and for all that it calls, which is a fifth of the time that compiling takes.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unloaded:
    """Stands for numba's code generator, which holds no variables of a library that it has not loaded."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None: ...


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    @property
    def codegen(self) -> _Unloaded:
        return _Unloaded(self._codegen)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class HelperCompiler(Compiler):  # type: ignore[misc]
    """numba's usual pipeline, as far as the optimised LLVM module."""

    def __init__(self, *details: Any, **named: Any) -> None:
        super().__init__(*details, **named)
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), "helper")
