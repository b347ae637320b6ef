"""The columns that reviews add."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from azul_records.core.record import Document
from azul_records.core.review_entries import reviews_in
from azul_records.games.classic.events import UNKNOWN
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.tabulation.columns import CATEGORIES
from azul_records.tabulation.columns import Array

_NUMBERS = ("points_lost", "chance_lost", "win_chance")
_CATEGORY_KEYS = {"best_move": "best", "grade": "grade", "mistake_kind": "kind"}
_CODES = {column: {label: code for code, label in enumerate(CATEGORIES[column])} for column in _CATEGORY_KEYS}


def _number(value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9:
        return float(value)
    return np.nan


def _of_seat(values: object, seat: int) -> float:
    return _number(values[seat - 1]) if isinstance(values, list) and len(values) >= seat else np.nan


def _reviews(record: ClassicRecord) -> list[Document]:
    return [review or {} for review in reviews_in(record)]


def _dealt_rounds(record: ClassicRecord) -> int:
    return sum(1 for round_ in record.rounds if round_.factories and round_.moves)


def review_engines(records: Sequence[ClassicRecord], games: dict[str, Array]) -> list[str | None] | None:
    """Returns by game the engine that all its reviews name, if there is one. None stands for a column of nulls."""
    if not games["reviewed"].any():
        return None
    engines: list[str | None] = [None] * len(records)
    for game in np.flatnonzero(games["reviewed"]).tolist():
        named = [review.get("engine") for review in _reviews(records[game]) if review]
        if named and isinstance(named[0], str) and named.count(named[0]) == len(named):
            engines[game] = named[0]
    return engines


def review_columns(
    records: Sequence[ClassicRecord], games: dict[str, Array], movers: Array
) -> tuple[Mapping[str, Array | None], Array | None]:
    """Returns the moves' review columns and the players' luck. None stands for a column of nulls."""
    if not games["reviewed"].any():
        return dict.fromkeys((*_NUMBERS, "exact", *_CATEGORY_KEYS)), None
    columns: dict[str, Array] = {name: np.full(len(movers), UNKNOWN) for name in ("exact", *_CATEGORY_KEYS)}
    columns |= {name: np.full(len(movers), np.nan) for name in _NUMBERS}
    luck = np.full(games["seats"].sum(), np.nan)
    first_moves, first_players = (np.cumsum(games[name]) - games[name] for name in ("moves", "seats"))
    for game in np.flatnonzero(games["reviewed"]).tolist():
        reviews = _reviews(records[game])
        for row, review in enumerate(reviews, first_moves[game]):
            columns["points_lost"][row] = _number(review.get("points_lost"))
            columns["chance_lost"][row] = _number(review.get("chance_lost"))
            columns["win_chance"][row] = _of_seat(review.get("win_chances"), movers[row])
            columns["exact"][row] = review["exact"] if isinstance(review.get("exact"), bool) else UNKNOWN
            for name, key in _CATEGORY_KEYS.items():
                columns[name][row] = _CODES[name].get(str(review.get(key)), UNKNOWN)
        deals = [review["deal_luck"] for review in reviews if "deal_luck" in review]
        if deals and len(deals) >= _dealt_rounds(records[game]):
            for seat in range(1, games["seats"][game] + 1):
                luck[first_players[game] + seat - 1] = round(sum(_of_seat(deal, seat) for deal in deals), 2)
    return columns, luck
