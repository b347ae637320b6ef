"""Memory settings for a process that builds and drops one chunk after another. Forked workers inherit them."""

from __future__ import annotations

import gc
import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def tune_memory() -> None:
    gc.set_threshold(150_000, 20, 100)  # more than the lists of one chunk, which form no cycles
    if sys.platform == "linux":
        import ctypes

        # glibc would hand each chunk's buffers back to the system, and fault their pages in again for the next.
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 8 * 2**20)
            mallopt(_M_TRIM_THRESHOLD, 32 * 2**20)
