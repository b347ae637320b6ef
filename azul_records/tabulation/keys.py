"""`game_key`: a 64-bit hash of a game's start, deals and moves. Users store it, so its definition must not change."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]


def _mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        values ^= values >> np.uint64(29)
        values *= np.uint64(factor)
    return values ^ (values >> np.uint64(32))


def _sums(games: NDArray[Any], events: Columns, salt: int, fields: dict[str, int]) -> NDArray[np.uint64]:
    """For each game, the sum of its events' hashes. `fields` gives each field's width in bits."""
    packed = np.full(len(events["game"]), salt, np.int64)
    for name, bits in fields.items():
        packed <<= bits
        packed |= events[name]
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(_mixed(packed.view(np.uint64)))])
    starts, stops = np.searchsorted(events["game"], games), np.searchsorted(events["game"], games, "right")
    sums: NDArray[np.uint64] = running[stops] - running[starts]
    return sums


def game_keys(
    games: Columns,
    deals: Columns,
    moves: Columns,
    placements: Columns,
    is_gray: NDArray[Any],
    starts: Sequence[str | None],
) -> NDArray[np.uint64]:
    total = games["seats"].astype(np.uint64)
    total += _sums(games["game"], deals, 1, {"round": 8, "factory": 4, "tiles": 12})
    total += _sums(games["game"], moves, 2, {"round": 8, "move": 10, "source": 4, "color": 3, "target": 3, "taken": 10})
    if is_gray.any():  # there the columns are moves too
        total += _sums(games["game"], placements, 3, {"round": 8, "player": 3, "row": 3, "column": 3}) * is_gray
    if any(starts):
        digests = [hashlib.sha256(code.encode()).digest()[:8] if code else bytes(8) for code in starts]
        total += np.frombuffer(b"".join(digests), ">u8")
    return _mixed(total)


def from_hex(texts: list[str]) -> NDArray[np.uint64]:
    return np.frombuffer(bytes.fromhex("".join(texts)), ">u8").astype(np.uint64)
