"""What a game gives for making tables of its records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.tabulation.columns import ArrowTables

RecordOf = Callable[[int], Any]  # by the `game` column; None where only tables are at hand


class Positions(Protocol):
    def table(self, names: Sequence[str], rows: Any = None) -> pa.Table: ...

    def deals(self) -> pa.Table: ...


def _no_record(game: int) -> None:
    """No lambda, since tables are pickled on their way from a worker."""


class Tabled(NamedTuple):
    """A chunk's games of one title. `positions` is there where it was asked for, with a row for each move."""

    game: str
    tables: ArrowTables
    record_of: RecordOf = _no_record
    positions: Positions | None = None


class Records(Protocol):
    """A chunk's records. `games` has None in place of those that are filtered out, or are of another title."""

    games: list[Any]
    places: list[tuple[str | None, int]]
    first_game: int

    def judged(self, indices: Iterable[int]) -> Iterator[tuple[int, AnyGame]]:
        """Yields those of these games that have no error, each with its place. The others are counted."""

    def leave_out(self, index: int, reason: str) -> None:
        """Count a game as left out, and drop it."""

    def note_stale_review(self) -> None:
        """Count a game that has changed since its review."""

    def record_of(self, game: int) -> Any:
        """Returns the whole record with this number in the `game` column."""


class Tabulation:
    """It has the five tables; `on_request` are its further ones, with the positions."""

    schemas: Mapping[str, pa.Schema]
    on_request: Mapping[str, pa.Schema] = {}
    categories: Mapping[str, Sequence[str]] = {}

    def schema(self, name: str) -> pa.Schema:
        """Returns the schema of any of its tables. Raises KeyError for another name."""
        return {**self.schemas, **self.on_request}[name]

    def tabulate(self, records: Records, with_positions: bool) -> Tabled:
        """Returns the tables of the games that have no error."""
        raise NotImplementedError

    def stored_positions(self, folder: Path, part: str, tables: ArrowTables) -> Positions:
        """Returns the positions of one part of an export, for the games in `tables`."""
        raise NotImplementedError

    def holds_whole_games(self, tables: ArrowTables) -> bool:
        """Returns whether tables that have been through a user's hands still have each game whole, and once."""
        games, players = (tables[name].to_pandas() for name in ("games", "players"))
        has_every_row = (
            len(players) == games["player_count"].sum() and len(tables["moves"]) == games["move_count"].sum()
        )
        return bool(games["game"].is_unique and has_every_row)


def tabulation_of(game: str) -> Tabulation:
    """Returns the tabulation of the game with this name."""
    return games.BY_NAME[game].tabulation
