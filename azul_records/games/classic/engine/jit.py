"""The ways in which engine functions are compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

from azul_records.games.classic.engine.cache import cache_folder

wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]  # mixed integer types would make numba use floats
F = TypeVar("F", bound=Callable[..., Any])

# No function here allocates, so reference counting (_nrt) would be pure cost in the inner loops.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def helper(function: F) -> F:
    """Returns a function that only compiled code calls."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


def subroutine(function: F) -> F:
    """Returns a helper too large to copy into each caller."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)  # type: ignore[no-any-return]


def entry(function: F) -> F:
    """Returns a function that Python calls, cached on disk."""
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)  # type: ignore[no-any-return]
    finally:
        numba.config.CACHE_DIR = theirs
