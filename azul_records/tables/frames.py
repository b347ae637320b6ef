"""The tables as pandas DataFrames."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa

from azul_records.core.errors import UsageError, expect
from azul_records.games.classic.tabulation.build import ArrowTables
from azul_records.games.classic.tabulation.columns import ALL_SCHEMAS, CATEGORIES, LATER_COLUMNS, SCHEMAS, pandas_dtype


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """Five tidy DataFrames, joined by `game` and `player`. `left_out` counts the games without rows, by reason."""

    games: pd.DataFrame
    players: pd.DataFrame
    rounds: pd.DataFrame
    moves: pd.DataFrame
    placements: pd.DataFrame
    left_out: Mapping[str, int] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Tables: {', '.join(f'{len(getattr(self, name)):,} {name}' for name in SCHEMAS)}>"


def to_frames(parts: Sequence[ArrowTables], left_out: Mapping[str, int]) -> Tables:
    frames = {name: to_frame(name, [part[name] for part in parts]) for name in SCHEMAS}
    return Tables(**frames, left_out=dict(left_out))


def to_frame(name: str, parts: Sequence[pa.Table]) -> pd.DataFrame:
    """Returns the parts of the table of this name as one DataFrame."""
    schema = ALL_SCHEMAS[name]
    table = pa.concat_tables(parts) if parts else schema.empty_table()
    return pd.DataFrame({column.name: _series(table[column.name], column) for column in schema})


def _series(values: pa.ChunkedArray, column: pa.Field) -> pd.Series:
    if pa.types.is_dictionary(column.type):
        return values.to_pandas().cat.set_categories(CATEGORIES[column.name])  # type: ignore[no-any-return]
    dtype = pandas_dtype(column)
    return values.to_pandas(types_mapper=lambda _: dtype and pd.api.types.pandas_dtype(dtype))  # type: ignore[no-any-return]


def from_frames(tables: Tables) -> ArrowTables:
    """Back to Arrow. The caller may have sorted the frames, or kept only some rows of `games`."""
    expect(Tables, tables, "the Tables that azul_records.tables(...) gives")
    order = {
        "games": [],
        "players": ["player"],
        "rounds": ["round_number", "player"],
        "moves": ["round_number", "move_number"],
    }
    converted = {}
    for name, schema in SCHEMAS.items():
        frame = getattr(tables, name)
        frame = frame.assign(**{key: value for key, value in LATER_COLUMNS.get(name, {}).items() if key not in frame})
        if missing := set(schema.names) - set(frame.columns):
            raise UsageError(f"The table {name} lacks the column {min(missing)}.")
        frame = frame[frame["game"].isin(tables.games["game"])].sort_values(
            ["game", *order.get(name, [])], kind="stable"
        )
        converted[name] = pa.Table.from_pandas(frame[schema.names], schema, preserve_index=False).combine_chunks()
    if not _holds_whole_games(converted):
        raise UsageError("The tables must hold whole games, each once. To choose games, drop rows of `games` alone.")
    return converted


def _holds_whole_games(tables: ArrowTables) -> bool:
    games, players = (tables[name].to_pandas() for name in ("games", "players"))
    most_rounds = games["round_count"] * games["player_count"]
    unscored = games["player_count"] * (games["status"] == "unfinished")
    return bool(
        games["game"].is_unique
        and len(players) == games["player_count"].sum()
        and len(tables["moves"]) == games["move_count"].sum()
        and (most_rounds - unscored).sum() <= len(tables["rounds"]) <= most_rounds.sum()
        and players["wall_points"].sum()
        == tables["rounds"]["wall_points"].to_numpy().sum()
        == tables["placements"]["points"].to_numpy().sum()
    )
