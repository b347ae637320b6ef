"""The ways in which engine functions are compiled."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import FunctionCache

from azul_records.games.classic.engine.cache import cache_folder, discard_if_damaged, seal

wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]  # mixed integer types would make numba use floats
F = TypeVar("F", bound=Callable[..., Any])

# No function here allocates, so reference counting (_nrt) would be pure cost in the inner loops.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """A function that only compiled code calls."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


def subroutine(function: F) -> F:
    """A helper too large to copy into each caller."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


class _CheckedCache(FunctionCache):  # type: ignore[misc]
    """Numba would run whatever its files hold."""

    def __init__(self, function: Callable[..., Any]):
        super().__init__(function)
        self._function_name = f"{function.__module__.rpartition('.')[2]}.{function.__qualname__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        return super().load_overload(signature, context) if discard_if_damaged(self._function_name) else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        discard_if_damaged(self._function_name)
        with suppress(OSError):  # a cache that fails costs only time
            super().save_overload(signature, compiled)
        seal(self._function_name)


def entry(function: F) -> F:
    """A function that Python calls, cached on disk."""
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        compiled = numba.njit(**_OPTIONS)(function)
        if not numba.config.DISABLE_JIT:
            compiled._cache = _CheckedCache(function)
        return compiled  # type: ignore[no-any-return]
    finally:
        numba.config.CACHE_DIR = theirs
