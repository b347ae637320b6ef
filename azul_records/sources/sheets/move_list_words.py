"""The words that a move list may use for its columns."""

from __future__ import annotations

import csv
import re
from functools import cache
from typing import NamedTuple

from azul_records import games
from azul_records.sources.sheets.fields import ROUNDS, Field, fields_by_heading, fields_of

# Those that any header may have. A game adds its own fields.
COLUMNS = ("game", "round", "player", "player_name", "from", "color", "line", "count", "factories", "score", "extra")
PARTS = ("from", "color", "line")
REQUIRED = ("round", "player", *PARTS)
GAME_NAME = "game_name"
TEXTS = ("date", "event")  # are read, but written in `extra`
MOVE = "move"  # such as 3Y2, in place of three columns
# Each counts only where the header lacks the column's own name, and the earlier before the later.
_OTHER_NAMES = {
    "game": ("game_id", "game_number", "game_no"),
    "round": ("round_number", "round_no", "rnd", "rd"),
    "player": ("seat", "who", "player_name", "name"),
    "from": ("source", "factory", "taken_from", "take_from", "from_factory", "display", "origin"),
    "color": ("tile_color", "tile", "tiles"),
    "line": ("pattern_line", "row", "to", "target", "destination", "to_line", "to_row", "pattern_row"),
    "count": ("taken", "amount", "quantity", "qty", "tile_count", "number_of_tiles"),
    "factories": ("deal",),
    "score": ("scores", "running_score"),
}
TOTAL = re.compile(r"(totals?|sum|final|result)( scores?)?:?", re.IGNORECASE)


class Header(NamedTuple):
    """`names` are the columns that the cells are read as, and `written` the cells themselves."""

    delimiter: str
    names: list[str]
    written: list[str]

    @property
    def missing(self) -> list[str]:
        given = {*self.names, *(PARTS if MOVE in self.names else ())}
        return [name for name in REQUIRED if name not in given]


def plain_name(cell: str) -> str:
    """Returns a header's cell in lower case, with its words joined by "_"."""
    return "_".join(re.findall(r"[^\s\xa0\"'#.:_-]+", cell.lower().replace("colour", "color")))


def _told_apart(cells: list[str]) -> list[str]:
    """Returns the plain names, but "Player #" beside "player" stays another column."""
    exact = [cell.strip().lower() for cell in cells]
    return [name if plain_name(name) in exact else plain_name(name) for name in exact]


def _meant(written: list[str]) -> list[str]:
    names = list(written)
    is_in_our_words = set(REQUIRED) <= set(names)  # then another word is likely to mean another thing
    for name, others in _OTHER_NAMES.items():
        other = next((other for other in others if other in names), None)
        if name not in names and other and (name == "game" or not is_in_our_words):
            names[names.index(other)] = name
    if set(PARTS) & set(names) and GAME_NAME not in names:  # then a "move" column just counts them
        return [f"{name} " if name == MOVE else name for name in names]
    return names


def header_of(line: str) -> Header | None:
    """Returns the header, where the line is one or nearly one."""
    for delimiter in ",;\t|":
        if line.count(delimiter) < 2:
            continue
        try:
            cells = next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        if header := header_in(cells, delimiter):
            return header
    return None


def header_in(cells: list[str], delimiter: str) -> Header | None:
    """Returns the header that a row's cells are, if they are one."""
    written = list(map(plain_name, cells))
    header = Header(delimiter, _meant(_told_apart(cells)), written)
    is_placements = written[:2] == ["game", "round_number"] and "points" in written and header.missing
    is_export = is_placements or {"game_key", "notation", "code"} & set(written)
    return header if len(header.missing) <= 1 and not is_export else None


@cache
def columns_of(title: games.Title) -> list[str]:
    """Returns the columns that a game is written with."""
    if not title.notation.handwriting.has_field_columns:
        return list(COLUMNS)
    of_rounds = [field.name for field in fields_of(title) if field.holder == ROUNDS]
    of_game = [field.name for field in fields_of(title) if field.holder != ROUNDS]
    of_move = ["round", "player", "player_name", MOVE]
    of_deal = ["factories"] if title.notation.round.heaps_key == "factories" else []
    return ["game", GAME_NAME, *of_move, *of_deal, *of_rounds, "score", *of_game, "start", "extra"]


@cache
def field_columns(title: games.Title) -> dict[str, Field]:
    """Returns a game's own fields, by each name that their columns may have."""
    if not title.notation.handwriting.has_field_columns:
        return {}
    return {plain_name(heading): field for heading, field in fields_by_heading(title).items()}
