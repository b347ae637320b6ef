"""The tables as pandas DataFrames."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa

from azul_records.core.errors import UsageError, expect
from azul_records.games import BASE, named
from azul_records.tabulation.columns import TABLE_NAMES, ArrowTables, pandas_dtype
from azul_records.tabulation.tabulation import Tabled, tabulation_of


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """Five tidy DataFrames, joined by `game` and `player`. `left_out` counts the games without rows, by reason.

    `game` names the game of the family that they are of.
    """

    games: pd.DataFrame
    players: pd.DataFrame
    rounds: pd.DataFrame
    moves: pd.DataFrame
    placements: pd.DataFrame
    left_out: Mapping[str, int] = field(default_factory=dict)
    game: str = BASE.name

    def __repr__(self) -> str:
        return f"<Tables: {', '.join(f'{len(getattr(self, name)):,} {name}' for name in TABLE_NAMES)}>"


def to_frames(game: str, parts: Sequence[ArrowTables], left_out: Mapping[str, int]) -> Tables:
    """Returns the parts of one game's tables as DataFrames."""
    frames = {name: to_frame(game, name, [part[name] for part in parts]) for name in TABLE_NAMES}
    return Tables(**frames, left_out=dict(left_out), game=game)


def to_frame(game: str, name: str, parts: Sequence[pa.Table]) -> pd.DataFrame:
    """Returns the parts of the table of this name as one DataFrame."""
    tabulation = tabulation_of(game)
    schema = tabulation.schema(name)
    table = pa.concat_tables(parts) if parts else schema.empty_table()
    return pd.DataFrame({column.name: _series(table[column.name], column, tabulation.categories) for column in schema})


def _series(values: pa.ChunkedArray, column: pa.Field, categories: Mapping[str, Sequence[str]]) -> pd.Series:
    if pa.types.is_dictionary(column.type):
        return values.to_pandas().cat.set_categories(categories[column.name])  # type: ignore[no-any-return]
    dtype = pandas_dtype(column)
    return values.to_pandas(types_mapper=lambda _: dtype and pd.api.types.pandas_dtype(dtype))  # type: ignore[no-any-return]


def from_frames(tables: Tables) -> Tabled:
    """Returns Arrow tables. The caller may have sorted the frames, or kept only some rows of `games`.

    Raises UsageError where a column or a part of a game is missing.
    """
    expect(Tables, tables, "the Tables that azul_records.tables(...) gives")
    order = {"players": ["player"], "rounds": ["round_number", "player"], "moves": ["round_number", "move_number"]}
    game = named(tables.game).name
    tabulation = tabulation_of(game)
    converted = {}
    for name, schema in tabulation.schemas.items():
        frame = getattr(tables, name)
        if missing := set(schema.names) - set(frame.columns):
            raise UsageError(f"The table {name} lacks the column {min(missing)}.")
        frame = frame[frame["game"].isin(tables.games["game"])]
        frame = frame.sort_values(["game", *order.get(name, [])], kind="stable")
        converted[name] = pa.Table.from_pandas(frame[schema.names], schema, preserve_index=False).combine_chunks()
    if not tabulation.holds_whole_games(converted):
        raise UsageError("The tables must hold whole games, each once. To choose games, drop rows of `games` alone.")
    return Tabled(game, converted)
