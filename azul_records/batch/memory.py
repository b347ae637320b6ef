"""Memory settings for a process that builds and drops one chunk after another."""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress

# from glibc's malloc.h
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3


def tune_memory() -> None:
    """Set the garbage collector and the allocator for large chunks."""
    gc.set_threshold(150_000, 20, 100)  # more than the lists of one chunk, which form no cycles
    if sys.platform == "linux":
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own would keep a second set of buffers
        import ctypes

        # glibc would hand each chunk's buffers back to the system, and fault their pages in again for the next.
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 8 * 2**20)
            mallopt(_M_TRIM_THRESHOLD, 32 * 2**20)
