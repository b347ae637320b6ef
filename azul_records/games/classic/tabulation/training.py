"""Positions as arrays to learn from: the format `azul-training/1`. docs/training.md has the layout."""

from __future__ import annotations

import numpy as np

from azul_records.core.errors import UsageError
from azul_records.games.classic.rules.actions import ACTIONS
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.tabulation.from_steps import events_at
from azul_records.games.classic.tabulation.snapshots import CELL_COLORS, TILE_COUNTS, Snapshots
from azul_records.tabulation.columns import Array

# Where each part of an observation starts, and each part of a board within its own.
_FACTORIES = 0
_CENTER = 45
_BAG = 50
_LID = 55
_IS_POOLED = 60
_MARKER_FREE = 61
_ROUND = 62
_SEATS = 63
_IS_GRAY = 64
_BOARDS = 65
_BOARD_WIDTH = 54
_LINES = 0
_WALL = 25
_FLOOR_ITEMS = 50
_SCORE = 51
_HAS_MARKER = 52
_IS_SEATED = 53
OBSERVATION_WIDTH = _BOARDS + 4 * _BOARD_WIDTH
# By a color's five bits of `open_lines`: its six targets, the floor last.
_TARGETS = np.array([[bits >> line & 1 for line in range(5)] + [1] for bits in range(32)], bool)


def observations(positions: Snapshots) -> Array:
    """Returns a row of int16 for each position, from the mover's side."""
    count = len(positions)
    rows = np.zeros((count, OBSERVATION_WIDTH), np.int16)
    factory_counts = TILE_COUNTS.take(positions.factories, axis=0).reshape(count, 5 * positions.factories.shape[1])
    rows[:, _FACTORIES : _FACTORIES + factory_counts.shape[1]] = factory_counts
    for start, heap in ((_CENTER, "center"), (_BAG, "bag"), (_LID, "lid")):
        rows[:, start : start + 5] = positions.by_color(heap)
    rows[:, _IS_POOLED] = positions.field("is_pooled")
    rows[:, _MARKER_FREE] = positions.field("marker_holder") == 0
    rows[:, _ROUND] = positions.round_number
    rows[:, _SEATS] = positions.seats
    rows[:, _IS_GRAY] = positions.is_gray
    for place, boards in enumerate(positions.boards):
        start = _BOARDS + place * _BOARD_WIDTH
        part = rows[:, start : start + _BOARD_WIDTH]
        part[:, _LINES:_WALL] = TILE_COUNTS.take(boards.lines, axis=0).reshape(count, 25)
        part[:, _WALL:_FLOOR_ITEMS] = CELL_COLORS.take(boards.rows, axis=0).reshape(count, 25)
        part[:, _FLOOR_ITEMS] = boards.floor_items
        part[:, _SCORE] = boards.score
        part[:, _HAS_MARKER] = positions.field("marker_holder") == boards.seat
        part[:, _IS_SEATED] = 1
        part[~boards.is_seated] = 0
    return rows


def _legal_masks(positions: Snapshots, observation: Array) -> Array:
    on_offer = observation[:, _FACTORIES:_BAG] > 0  # by source, then color
    open_lines = (positions.field("open_lines")[:, None] >> np.arange(0, 25, 5)) & 31
    targets = _TARGETS.take(open_lines, axis=0).reshape(len(positions), 1, 30)
    legal = np.repeat(on_offer, 6, axis=1).reshape(len(positions), 10, 30) & targets
    return legal.reshape(len(positions), len(ACTIONS))  # type: ignore[no-any-return]


def training_arrays(positions: Snapshots, played: Array, best: Array) -> dict[str, Array]:
    """Returns the arrays of positions with deals. `played` and `best` are the categories of the tables' moves."""
    observation = observations(positions)
    # Actions are numbered as those categories are. A review may name a move without its source.
    return {
        "observation": observation,
        "legal": _legal_masks(positions, observation),
        "action": played.astype(np.int16),
        "best_action": np.where(best < len(ACTIONS), best, -1).astype(np.int16),
    }


def observation_of(position: ClassicPosition) -> Array:
    """Returns one position's row. Raises UsageError for a variant."""
    if variants := position.rules.variants:
        raise UsageError(f"Training data has no place for the variant: {variants[0]}.")
    facts = (len(position.boards), position.player, position.round, position.rules.chooses_columns)
    snapshots = Snapshots.of(events_at(position), *(np.array([value]) for value in facts))
    return observations(snapshots)[0]  # type: ignore[no-any-return]
