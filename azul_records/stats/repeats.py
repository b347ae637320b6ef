"""A set of 64-bit keys that stays small."""

from __future__ import annotations

import numpy as np

from azul_records.stats.estimates import Array

_LONGEST_MERGED = 2**19  # keys; merging longer runs would double the memory for a moment


def from_hex(texts: list[str]) -> Array:
    """Returns a table's keys, of 16 hexadecimal digits each, as numbers."""
    return np.frombuffer(bytes.fromhex("".join(texts)), ">u8").astype(np.uint64)


class SeenKeys:
    """Sorted runs of keys, at 8 bytes each."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def repeats(self, keys: Array) -> Array:
        """Returns a flag for the keys met before, here or in an earlier call, and remembers the others."""
        fresh, places = np.unique(keys, return_index=True)
        for run in self._runs:
            is_new = run[np.minimum(np.searchsorted(run, fresh), len(run) - 1)] != fresh
            fresh = fresh[is_new]
            places = places[is_new]
        while self._runs and len(self._runs[-1]) <= min(len(fresh), _LONGEST_MERGED):
            fresh = np.sort(np.concatenate([self._runs.pop(), fresh]))
        if len(fresh):
            self._runs.append(fresh)
        flags = np.ones(len(keys), bool)
        flags[places] = False
        return flags
