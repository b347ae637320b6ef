"""What `find` does with one chunk: pick the positions, and put them in the form that was asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from azul_records.core.cutting import from_move
from azul_records.core.record import Document, Record
from azul_records.core.review import FAULTY_GRADES
from azul_records.core.words import printable
from azul_records.sources.reader import place_of
from azul_records.sources.writer import Form
from azul_records.tabulation import condition
from azul_records.tabulation.columns import Array
from azul_records.tabulation.tabulation import Tabled, tabulation_of
from azul_records.tabulation.training import TrainingSet, training_sets

_PLACE = ("game", "path", "game_index", "round_number", "move_number", "code")

T = TypeVar("T")


class Query(Struct, frozen=True):
    """`key_pattern` is a regular expression that a hit's key matches. `limit` bounds a chunk's hits."""

    where: str | None
    key_pattern: str | None
    limit: int | None


class Place(NamedTuple):
    path: str | None
    game_index: int
    label: str  # as `--at` takes it


class Hits:
    """The chosen rows of a chunk's positions."""

    def __init__(self, chunk: Tabled, rows: Array):
        assert chunk.positions
        self.chunk = chunk
        self.rows = rows
        self._positions = chunk.positions
        self._tabulation = tabulation_of(chunk.game)
        self.columns: list[str] = self._tabulation.schema("positions").names

    def table(self, *names: str) -> pa.Table:
        """Returns these columns of the hits, or all."""
        return self._positions.table(names or self.columns, self.rows)

    def record_of(self, game: int) -> Record:
        """Returns a hit's game, rebuilt where only its tables are at hand."""
        return self.chunk.record_of(game) or self._tabulation.rebuilt_record(self._stored_tables, game)

    @cached_property
    def _stored_tables(self) -> dict[str, pa.Table]:
        codes = self._positions.table(["game", "code"])
        return {**self.chunk.tables, "positions": codes, "deals": self._positions.deals()}


def place_of_hit(hit: Document) -> Place:
    """Returns the file, the game and the step before a hit's move."""
    return Place(hit["path"], hit["game_index"], f"{hit['round_number']}.{hit['move_number'] - 1}")


def as_text(hits: Hits) -> pa.Array:
    """Returns a line in words for each hit."""
    lines = []
    told_of = [name for name in ("name", "player", "lead", "notation", "grade") if name in hits.columns]
    for hit in hits.table(*_PLACE, *told_of).to_pylist():
        place = place_of_hit(hit)
        name = hit["name"] or f"Player {hit['player']}"
        played = hit["notation"]
        if hit.get("grade") in FAULTY_GRADES:
            played += f" ({hit['grade']})"
        where = place_of(place.path, place.game_index)
        told = f"{where} at {place.label}: {name}, {_standing(hit['lead'])}, plays {played}"
        lines.append(f"{printable(told)}  {hit['code']}\n")
    return pa.array(lines, pa.string())


def _standing(lead: int) -> str:
    if lead > 0:
        return f"{lead} ahead"
    if lead < 0:
        return f"{-lead} behind"
    return "level"


def as_json(hits: Hits) -> pa.ChunkedArray:
    """Returns a line of JSON for each hit."""
    return condition.json_lines(hits.table())


def as_records(form: Form, hits: Hits) -> list[bytes]:
    """Returns, encoded in this form, a record that starts at each hit."""
    records = []
    for hit in hits.table(*_PLACE).to_pylist():
        record = hits.record_of(hit["game"])
        place = place_of_hit(hit)
        id = f"{record.id or place_of(place.path, place.game_index)} at {place.label}"
        records.append(from_move(record, hit["code"], hit["round_number"], hit["move_number"], id))
    return form.encode(records, range(1, len(records) + 1))


def as_games(hits: Hits) -> list[tuple[Record, Place]]:
    """Returns each hit's whole game, with its place."""
    return [(hits.record_of(hit["game"]), place_of_hit(hit)) for hit in hits.table(*_PLACE).to_pylist()]


def as_rows(hits: Hits) -> Tabled:
    """Returns the hits as a chunk with that one table."""
    return Tabled(hits.chunk.game, {"positions": hits.table()})


def as_training_data(hits: Hits) -> list[TrainingSet]:
    """Returns the hits as arrays to learn from, by rule set."""
    return training_sets(hits.chunk, hits.rows)


class Found(NamedTuple, Generic[T]):
    title: str  # its name
    encoded: T
    games: Array  # each hit's game
    first: Place


def search(query: Query, encode: Callable[[Hits], T], chunk: Tabled) -> Found[T] | None:
    """Returns the chunk's hits, if it has any. Raises UsageError where the condition fails on a value."""
    assert chunk.positions
    rows = np.arange(len(chunk.tables["moves"]))
    if query.key_pattern and len(rows):
        keys = chunk.positions.table(["key"])["key"]
        rows = np.flatnonzero(pc.match_substring_regex(keys, query.key_pattern))
    if query.where and len(rows):
        columns = condition.columns_of(query.where, chunk.game)
        table = chunk.positions.table(columns, rows if query.key_pattern else None)
        rows = rows[condition.matches(query.where, table)]
    rows = rows[: query.limit]
    if not len(rows):
        return None
    first = chunk.positions.table(_PLACE[:-1], rows[:1]).to_pylist()[0]
    game_numbers = chunk.tables["moves"]["game"].to_numpy()[rows]
    return Found(chunk.game, encode(Hits(chunk, rows)), game_numbers, place_of_hit(first))
