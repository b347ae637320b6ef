"""The columns that reviews add."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from azul_records.core.review_entries import reviews_in
from azul_records.games.classic.events import UNKNOWN
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.tabulation.columns import CATEGORIES
from azul_records.tabulation.columns import Array
from azul_records.tabulation.reviews import (
    REVIEW_COLUMNS,
    REVIEW_NUMBERS,
    REVIEW_WORDS,
    luck_of,
    review_engine,
    review_row,
)

_CODES = {
    column: {label: code for code, label in enumerate(CATEGORIES[column])} for column in ("best_move", *REVIEW_WORDS)
}


def review_engines(records: Sequence[ClassicRecord], games: dict[str, Array]) -> list[str | None] | None:
    """Returns by game the engine that all its reviews name, if there is one. None stands for a column of nulls."""
    if not games["reviewed"].any():
        return None
    pairs = zip(records, games["reviewed"].tolist(), strict=True)
    return [review_engine(record) if is_reviewed else None for record, is_reviewed in pairs]


def review_columns(
    records: Sequence[ClassicRecord], games: dict[str, Array], movers: Array
) -> tuple[Mapping[str, Array | None], Array | None]:
    """Returns the moves' review columns and the players' luck. None stands for a column of nulls."""
    if not games["reviewed"].any():
        return dict.fromkeys(REVIEW_COLUMNS), None
    columns = {name: np.full(len(movers), np.nan if name in REVIEW_NUMBERS else UNKNOWN) for name in REVIEW_COLUMNS}
    luck = np.full(games["seats"].sum(), np.nan)
    first_moves, first_players = (np.cumsum(games[name]) - games[name] for name in ("moves", "seats"))
    for game in np.flatnonzero(games["reviewed"]).tolist():
        for row, review in enumerate(reviews_in(records[game]), first_moves[game]):
            for name, value in review_row(review or {}, movers[row]).items():
                if value is not None:
                    columns[name][row] = _code(name, value) if name in _CODES else value
        for seat in range(1, games["seats"][game] + 1):
            luck[first_players[game] + seat - 1] = luck_of(records[game], seat)
    return columns, luck


def _code(column: str, label: str) -> int:
    """As in `notation`, a move is without what a special factory sends on."""
    return _CODES[column].get(label.partition("/")[0], UNKNOWN)
