"""The decorators that compile the physics: `kernel` for what systems call, `helper` for the rest.

Compiled code allocates nothing and uses only `+ - * / sqrt` on float64, so that it gives the same bits on
every processor, and as plain Python with `NUMBA_DISABLE_JIT=1`.
"""

import functools
import typing
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numba

from game.jit.cache import KernelCache
from game.jit.fingerprint import fingerprint
from game.jit.linking import HelperCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# With nothing allocated there is nothing to count references to, which would cost an atomic add per array.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """A function that only compiled code may call."""
    return _compile_helper(function)


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers: for a hot one whose arguments are many tables.

    It slows compiling, so it is not the rule.
    """
    return _compile_helper(function, forceinline=True)


def in_python(function: Callable[..., Any]) -> Callable[..., Any]:
    """A helper that calls no other, for Python to call, perhaps on whole columns. It gives the same bits."""
    return getattr(function, "py_func", function)


def _compile_helper(function: Function, **options: Any) -> Function:
    compiled = numba.njit(no_cpython_wrapper=True, pipeline_class=HelperCompiler, **options, **_OPTIONS)(
        function
    )
    if not numba.config.DISABLE_JIT:
        # numba would compile it, and all that it calls, again for each constant that it is ever passed.
        template = compiled.get_call_template
        compiled.get_call_template = lambda types, named: template(
            tuple(map(numba.types.unliteral, types)), named
        )
    return typing.cast(Function, compiled)


class Kernel(Generic[Function]):
    """A compiled function, called as `kernel.run(...)`. Its annotations give its only signature."""

    def __init__(self, function: Function) -> None:
        self.function = function

    @functools.cached_property
    def run(self) -> Function:
        """The machine code itself, loaded on first use. It skips numba's dispatch, so it checks no types."""
        if numba.config.DISABLE_JIT:
            return self.function
        signature = tuple(map(_numba_type, self._hints))
        return typing.cast(Function, self._cache.load(signature, _OPTIONS))

    @property
    def is_ready(self) -> bool:
        """Whether `run` can be had without compiling."""
        return bool(numba.config.DISABLE_JIT) or "run" in vars(self) or self._cache.is_filled

    @functools.cached_property
    def _hints(self) -> tuple[Any, ...]:
        hints = typing.get_type_hints(self.function, include_extras=True)
        return tuple(hint for name, hint in hints.items() if name != "return")

    @functools.cached_property
    def _cache(self) -> KernelCache:
        row_types = "".join(str(_numba_type(hint)) for hint in self._hints)
        return KernelCache(self.function, fingerprint(self.function, row_types))


KERNELS: list[Kernel[Any]] = []


def kernel(function: Function) -> Kernel[Function]:
    KERNELS.append(compiled := Kernel(function))
    return compiled


def by_index(helpers: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """One helper that calls `helpers[index](*arguments)`, since compiled code cannot hold a list of them."""
    last, count = helpers[-1], len(helpers)
    if count == 1:
        return inlined(lambda index, arguments: last(*arguments))
    earlier = by_index(helpers[:-1])
    return inlined(
        lambda index, arguments: last(*arguments) if index == count - 1 else earlier(index, arguments)
    )


@functools.cache
def _numba_type(hint: Any) -> Any:
    if hint in (float, int):
        return numba.float64 if hint is float else numba.int64
    if typing.get_origin(hint) is typing.Annotated:
        row_type, dimensions = hint.__metadata__
        return numba.types.Array(numba.from_dtype(row_type), dimensions, "C")
    fields = typing.get_type_hints(hint, include_extras=True).values()
    return numba.types.NamedTuple([_numba_type(field) for field in fields], hint)
