"""What a game gives for making tables of its records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.record import Record
from azul_records.core.tiles import Colors
from azul_records.tabulation.columns import Array, ArrowTables

RecordOf = Callable[[int], Record | None]  # by the `game` column; None where only tables are at hand


class Positions(Protocol):
    """A row for each of a chunk's moves. `rows` chooses some of them, and None all."""

    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table:
        """Returns these columns of the positions table."""

    def deals(self) -> pa.Table:
        """Returns the deals table."""

    def training_arrays(self, rows: Array | None) -> dict[str, Array]:
        """Returns `observation`, `legal` and `action`, and any further arrays that only this game has."""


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

    def note_stale_review(self) -> None:
        """Count a game that has changed since its review."""

    def record_of(self, game: int) -> Record:
        """Returns the whole record with this number in the `game` column."""


class Tabulation:
    """`schemas` are those of the five tables, and `on_request` those of the positions and the deals."""

    game: str
    colors: Colors
    schemas: Mapping[str, pa.Schema]
    on_request: Mapping[str, pa.Schema]
    categories: Mapping[str, Sequence[str]] = {}
    training_format: str
    actions: Sequence[str]  # by their numbers in training data
    observed: Sequence[str] = ()  # a name for each number of an observation, unless the docs have its layout

    def schema(self, name: str) -> pa.Schema:
        """Returns the schema of any of its tables. Raises KeyError for another name."""
        return {**self.schemas, **self.on_request}[name]

    def tabulate(self, records: Records, with_positions: bool) -> Tabled:
        """Returns the tables of the games that have no error."""
        raise NotImplementedError

    def action_of(self, move: str) -> int:
        """Returns a move's place among the `actions`. Raises UsageError where it has none."""
        raise NotImplementedError

    def observation(self, position: Position) -> Array:
        """Returns the row of training data for a position with a move to make. Raises UsageError where it has none."""
        raise NotImplementedError

    def training_obstacles(self, games: pa.Table) -> list[str | None]:
        """Returns for each row of `games` why it gives no training data, if it gives none."""
        return [None] * len(games)

    def key_pattern(self, position: Position) -> str:
        """Returns a regular expression for the keys of the positions that are like this one."""
        return f"^{position.key}$"

    def rebuilding_obstacles(self, table: pa.Table) -> list[str | None]:
        """Returns for each row of the table `games` why tables do not hold its record, if they do not."""
        return [f"of {games.BY_NAME[self.game].title} (its tables hold no whole record)"] * len(table)

    def rebuilt_record(self, tables: ArrowTables, game: int) -> Record:
        """Returns a game without such an obstacle, from its rows of all tables."""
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
