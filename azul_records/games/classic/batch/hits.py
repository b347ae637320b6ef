"""What `find` does with one chunk: pick the positions, and put them in the form that was asked for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from azul_records.core.review import FAULTY_GRADES
from azul_records.core.words import printable
from azul_records.games.classic.notation.cutting import from_move
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.tabulation import condition
from azul_records.games.classic.tabulation.arrays import Array
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.games.classic.tabulation.rebuilding import rebuilt_record
from azul_records.sources.reader import place_of
from azul_records.sources.writer import Form
from azul_records.tabulation.tabulation import Tabled

_PLACE = ("game", "path", "game_index", "round_number", "move_number", "code")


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
        self._chunk = chunk
        self._positions = chunk.positions
        self._rows = rows

    def table(self, *names: str) -> pa.Table:
        return self._positions.table(names or POSITION_SCHEMAS["positions"].names, self._rows)

    def record_of(self, game: int) -> Record:
        return self._chunk.record_of(game) or rebuilt_record(self._stored_tables, game)

    @cached_property
    def _stored_tables(self) -> dict[str, pa.Table]:
        codes = self._positions.table(["game", "code"])
        return {**self._chunk.tables, "positions": codes, "deals": self._positions.deals()}


def place_of_hit(hit: dict[str, Any]) -> Place:
    """Returns the file, the game and the step before a hit's move."""
    return Place(hit["path"], hit["game_index"], f"{hit['round_number']}.{hit['move_number'] - 1}")


def as_text(hits: Hits) -> pa.Array:
    """Returns a line in words for each hit."""
    lines = []
    for hit in hits.table(*_PLACE, "name", "player", "lead", "notation", "grade").to_pylist():
        place = place_of_hit(hit)
        name = hit["name"] or f"Player {hit['player']}"
        played = hit["notation"]
        if hit["grade"] in FAULTY_GRADES:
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


class Found(NamedTuple):
    items: Any  # one for each hit, in a sequence that can be sliced
    games: Array  # each hit's game
    first: Place | None


def search(query: Query, encode: Callable[[Hits], Any], chunk: Tabled) -> Found:
    """Returns the chunk's hits. Raises UsageError where the condition fails on a value."""
    assert chunk.positions
    rows = np.arange(len(chunk.tables["moves"]))
    if query.key_pattern and len(rows):
        keys = chunk.positions.table(["key"])["key"]
        rows = np.flatnonzero(pc.match_substring_regex(keys, query.key_pattern))
    if query.where and len(rows):
        table = chunk.positions.table(condition.columns_of(query.where), rows if query.key_pattern else None)
        rows = rows[condition.matches(query.where, table)]
    rows = rows[: query.limit]
    if not len(rows):
        return Found([], rows, None)
    first = chunk.positions.table(_PLACE[:-1], rows[:1]).to_pylist()[0]
    return Found(encode(Hits(chunk, rows)), chunk.tables["moves"]["game"].to_numpy()[rows], place_of_hit(first))
