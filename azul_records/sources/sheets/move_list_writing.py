"""Write a move list. What it has no place for goes in its `extra` column."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterator

from azul_records import games
from azul_records.core.record import Document, Record
from azul_records.core.words import as_cell, printable
from azul_records.sources.sheets.extras import expanded, extras_text
from azul_records.sources.sheets.fields import ROUNDS, Field, Form
from azul_records.sources.sheets.move_list_games import ListedGame, Row
from azul_records.sources.sheets.move_list_words import GAME_NAME, MOVE, columns_of, field_columns
from azul_records.sources.sheets.turns import movers_of

_NO_TURN_CLAIMS = {"/rounds/*/moves/*/player": None}
Cells = dict[str, str]


def header_text(title: games.Title) -> str:
    """Returns the first line of a game's move list."""
    return ",".join(columns_of(title)) + "\n"


def write(record: Record, number: int) -> str:
    """Returns the header and the rows of one game."""
    title = games.of(record)
    columns = columns_of(title)
    game = expanded(record)
    of_game = {"game": str(number), GAME_NAME: title.title}
    found = list(_rows(record, game, title)) or [{"extra": "{}"}]
    rows = [{column: (of_game | row).get(column, "") for column in columns} for row in found]
    claims_turns = any("player" in move for round_ in game["rounds"] for move in round_["moves"])
    first_extras: Document = {} if claims_turns else dict(_NO_TURN_CLAIMS)
    start = title.notation.set_position(record.start)
    if "start" in columns and start and start.code == record.start:
        rows[0]["start"] = game["start"]
    elif record.start is not None:
        first_extras["/start"] = record.start
        rows[0]["extra"] = json.dumps({"/start": record.start})
    read_back = ListedGame([Row(0, row) for row in rows], title, lambda text: None).game
    rows[0]["extra"] = extras_text(read_back, game, first_extras) or rows[0]["extra"]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(row.values() for row in rows)
    return header_text(title) + text.getvalue()


def _rows(record: Record, game: Document, title: games.Title) -> Iterator[Cells]:
    """The `player` column is required, but its seats are no claims of the record's."""
    first = title.notation.first_round(record.start)
    fields = [field for column, field in field_columns(title).items() if column == field.name]
    for number, (round_, seats) in enumerate(zip(game["rounds"], movers_of(record), strict=True), first):
        if not seats:
            break
        rows = []
        for seat, move in zip(seats, round_["moves"], strict=True):
            row = {"round": str(number), "player": str(seat), MOVE: move["move"], "count": str(move.get("count", ""))}
            row["player_name"] = as_cell(printable(record.names[seat - 1])).strip()
            rows.append(row | dict(zip(title.notation.handwriting.move_parts, move["move"], strict=False)))
        rows[0]["factories"] = as_cell(" ".join(tiles or "-" for tiles in round_.get("factories", ())))
        last_rows = dict(zip(seats, rows, strict=True))
        for seat, score in enumerate(round_.get("scores", ()), 1):
            if seat in last_rows and score is not None and abs(score) < 10**15:
                last_rows[seat]["score"] = str(score)
        first_rows = dict(zip(reversed(seats), reversed(rows), strict=True))
        for field in fields:
            if field.holder == ROUNDS or number == first:
                own_rows = last_rows if field.follows_moves else first_rows
                _add_field(field, field.value_in(game, round_), rows[0], own_rows)
        yield from rows


def _add_field(field: Field, value: object, first_row: Cells, own_rows: dict[int, Cells]) -> None:
    """A field by seat goes on a row of each player, where all have one."""
    text = field.text(value)
    if text is None:
        return
    if field.form is Form.BY_SEAT and isinstance(value, list) and len(value) == max(own_rows) == len(own_rows):
        for seat, own in enumerate(value, 1):
            own_rows[seat][field.name] = as_cell(field.text([own]) or "")
    else:
        first_row[field.name] = as_cell(text)
