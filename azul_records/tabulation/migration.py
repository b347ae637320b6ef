"""The migration of `azul-tables/1`: earlier exports have fewer columns."""

from __future__ import annotations

from collections.abc import Callable

import pyarrow as pa

from azul_records.tabulation.columns import ArrowTables
from azul_records.tabulation.reviews import REVIEW_COLUMNS

# By table, each column that they lack, with the value that it has for them.
_MISSING: dict[str, dict[str, int | str | None]] = {
    "games": {"start": None, "review_engine": None, "deal_key": None, "has_deals": True},
    "players": {"start_score": 0, "luck": None},
    "moves": {**dict.fromkeys(REVIEW_COLUMNS), "action": "take", "gained": 0, "lost": 0, "took_marker": None},
    "placements": {"move_number": None},
    "positions": {**dict.fromkeys(REVIEW_COLUMNS), "action": "take", "variant": False},
}


def _running_score(moves: pa.Table, earlier: ArrowTables) -> pa.Array:
    rounds = earlier["rounds"].to_pandas()
    rounds["round_number"] += 1
    movers = moves.select(["game", "round_number", "player"]).to_pandas()
    after_last_round = movers.merge(rounds, how="left")["running_score"]
    return pa.array(after_last_round.fillna(movers.merge(earlier["players"].to_pandas())["start_score"]))


def _moves_left(moves: pa.Table, earlier: ArrowTables) -> pa.Array:
    numbers = moves.select(["game", "round_number", "move_number", "player"]).to_pandas()
    last = numbers.groupby(["game", "round_number"])["move_number"].transform("max")
    is_scored = numbers.merge(earlier["rounds"].to_pandas(), how="left")["lead"].notna()
    return pa.array((last - numbers["move_number"]).where(is_scored))


def _rules(positions: pa.Table, earlier: ArrowTables) -> pa.Array:
    import pyarrow.compute as pc

    games = earlier["games"]  # perhaps only some of them, whose rows alone are then used
    return games["rules"].take(pc.index_in(positions["game"], games["game"].combine_chunks())).fill_null("")


# By table, the columns that follow from its others, and from the tables before it.
_DERIVED: dict[str, dict[str, Callable[[pa.Table, ArrowTables], pa.Array]]] = {
    "moves": {
        "running_score": _running_score,
        "moves_left": _moves_left,
        "taken_from": lambda moves, earlier: moves["source"],
    },
    "positions": {"rules": _rules},
}


def later_columns(name: str) -> set[str]:
    """Returns the columns that a stored table of this name may lack."""
    return {*_MISSING.get(name, ()), *_DERIVED.get(name, ())}


def migrated(name: str, table: pa.Table, schema: pa.Schema, earlier: ArrowTables) -> pa.Table:
    """Returns a stored table with the columns of today's `schema`. Those that it gains are yet to be cast.

    `earlier` has the same part of the tables that come before it.
    """
    lacking = later_columns(name).intersection(schema.names).difference(table.column_names)
    for column in lacking:
        if column in _MISSING[name]:
            table = table.append_column(column, pa.repeat(_MISSING[name][column], len(table)))
        else:
            table = table.append_column(column, _DERIVED[name][column](table, earlier))
    return table
