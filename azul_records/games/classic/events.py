"""The event arrays that both replays fill, and from which the tables are made.

Each is a 2-D array of int32 with a row an event, in the order of play. `game` is a place in a list of games, from 0.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNKNOWN = -(2**31)
OVERSIZED_FACTORY = 5**5  # a deal's `tiles`, where a factory has over four, are this plus their `tiles_number`
# `source`, `color` and `target` are places in "123456789C?", "BYRKW" and "12345F". A deal's `tiles` are in base 5.
FIELDS = {
    "games": (
        "game", "finished", "seats", "rounds", "scored_rounds", "moves", "opener", "winners", "reviewed", "first_round",
    ),
    "players": (
        "game", "player", "score", "full_rows", "row_bonus", "column_bonus", "color_bonus", "stranded_tiles",
        "start_score",
    ),
    "rounds": (
        "game", "round", "player", "opened", "took_marker", "wall_points", "floor_items", "floor_penalty",
        "tiling_penalty", "floor_forgiven", "running_score",
    ),
    "moves": (
        "game", "round", "move", "player", "source", "color", "target", "taken", "to_line", "fills_line",
        "least_to_floor", "took_marker", "legal_moves", "floor_penalty", "marker_penalty", "forced_penalty",
        "projected_gain",
    ),
    "placements": ("game", "round", "player", "row", "column", "color", "horizontal", "vertical", "points"),
    "deals": ("game", "round", "factory", "tiles", "opener"),
    # These two are filled on request: before each move the position, and a board for each seat. Factories, floors,
    # lines and wall rows are `tiles_number`s. `open_lines` has five bits a color, for the mover's lines with room.
    "positions": (
        "game", "opener", "marker_holder", "open_lines", "is_pooled", *(f"factory{number}" for number in range(1, 10)),
        *(f"{heap}_{color}" for heap in ("center", "bag", "lid") for color in "BYRKW"),
    ),
    "boards": ("game", "score", "floor", *(f"{part}{number}" for part in ("line", "row") for number in range(1, 6))),
}  # fmt: skip


class Events(NamedTuple):
    games: NDArray[np.int32]
    players: NDArray[np.int32]
    rounds: NDArray[np.int32]
    moves: NDArray[np.int32]
    placements: NDArray[np.int32]
    deals: NDArray[np.int32]
    positions: NDArray[np.int32]
    boards: NDArray[np.int32]


def merged(first: Events, second: Events) -> Events:
    """Returns the events of two sets of games, in the order of the games."""
    if not len(first.games) or not len(second.games):
        return first if len(first.games) else second
    return Events(
        *(np.insert(a, np.searchsorted(a[:, 0], b[:, 0]), b, axis=0) for a, b in zip(first, second, strict=True))
    )
