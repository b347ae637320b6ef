"""The columns that reviews add."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from azul_records.events import UNKNOWN
from azul_records.notation.record import Record
from azul_records.tabulation.arrays import Array
from azul_records.tabulation.columns import CATEGORIES

_CATEGORY_KEYS = {"best_move": "best", "grade": "grade", "mistake_kind": "kind"}
_CODES = {column: {label: code for code, label in enumerate(CATEGORIES[column])} for column in _CATEGORY_KEYS}


def _number(value: Any) -> float:
    return float(value) if type(value) in (int, float) and abs(value) < 1e9 else np.nan


def _of_seat(values: Any, seat: int) -> float:
    return _number(values[seat - 1]) if isinstance(values, list) and len(values) >= seat else np.nan


def review_columns(
    records: Sequence[Record], games: dict[str, Array], movers: Array
) -> tuple[dict[str, Array | None], Array | None]:
    """The moves' review columns and the players' luck. None stands for a column of nulls."""
    if not games["reviewed"].any():
        return dict.fromkeys(("points_lost", "win_chance", "exact", *_CATEGORY_KEYS)), None
    columns: dict[str, Any] = {name: np.full(len(movers), UNKNOWN) for name in ("exact", *_CATEGORY_KEYS)}
    columns |= {name: np.full(len(movers), np.nan) for name in ("points_lost", "win_chance")}
    luck = np.full(games["seats"].sum(), np.nan)
    first_moves, first_players = (np.cumsum(games[name]) - games[name] for name in ("moves", "seats"))
    for game in np.flatnonzero(games["reviewed"]).tolist():
        reviews = [getattr(move, "review", None) or {} for round_ in records[game].rounds for move in round_.moves]
        for row, review in enumerate(reviews, first_moves[game]):
            columns["points_lost"][row] = _number(review.get("points_lost"))
            columns["win_chance"][row] = _of_seat(review.get("win_chances"), movers[row])
            columns["exact"][row] = review["exact"] if isinstance(review.get("exact"), bool) else UNKNOWN
            for name, key in _CATEGORY_KEYS.items():
                columns[name][row] = _CODES[name].get(str(review.get(key)), UNKNOWN)
        if deals := [review["deal_luck"] for review in reviews if "deal_luck" in review]:
            for seat in range(1, games["seats"][game] + 1):
                luck[first_players[game] + seat - 1] = round(sum(_of_seat(deal, seat) for deal in deals), 2)
    return columns, luck
