"""Write a move list. What it has no place for goes in its `extra` column."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from azul_records.core.drafting import CENTER
from azul_records.core.record import Document
from azul_records.core.words import as_cell, printable
from azul_records.games.classic.formats.extras import expanded, extras_text
from azul_records.games.classic.formats.move_list import parse
from azul_records.games.classic.formats.move_list_words import COLUMNS
from azul_records.games.classic.notation.record import Record, as_entry
from azul_records.games.classic.notation.start import first_round, is_mid_round, rules_of, set_position

_NO_TURN_CLAIMS = {"/rounds/*/moves/*/player": None}


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """Returns rows as CSV."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def write(record: Record, number: int) -> str:
    """The rows of one game, without the header."""
    game = expanded(record)
    movers = _movers(record)
    rows: list[dict[str, str]] = []
    for round_number, (round_, seats) in enumerate(zip(game["rounds"], movers, strict=True), first_round(record.start)):
        if not round_["moves"]:
            break
        last_moves = dict(zip(seats, round_["moves"], strict=True))
        scores = {seat: score for seat, score in enumerate(round_.get("scores", ()), 1) if abs(score or 0) < 10**15}
        for seat, move in zip(seats, round_["moves"], strict=True):
            row = dict(zip(("from", "color", "line"), move["move"][:3], strict=True))
            row |= {"round": round_number, "player": seat, "count": move.get("count")}
            row["player_name"] = as_cell(printable(record.names[seat - 1])).strip()
            row["score"] = scores.get(seat) if last_moves.get(seat) is move else None
            if move is round_["moves"][0]:
                row["factories"] = as_cell(" ".join(tiles or "-" for tiles in round_.get("factories", ())))
            rows.append({key: str(value) for key, value in row.items() if value is not None})
    blank = {**dict.fromkeys(COLUMNS, ""), "game": str(number), "fault": ""}
    rows = [blank | row for row in rows] or [blank | {"extra": "{}"}]
    claims_turns = any("player" in move for round_ in game["rounds"] for move in round_["moves"])
    first_extras: Document = {} if claims_turns else dict(_NO_TURN_CLAIMS)
    if record.start is not None:
        first_extras["/start"] = record.start
        rows[0]["extra"] = json.dumps({"/start": record.start})
    read_back = parse([(0, row) for row in rows], lambda text: None)
    rows[0]["extra"] = extras_text(read_back, game, first_extras) or rows[0]["extra"]
    return csv_text([row[name] for name in COLUMNS] for row in rows)


def _movers(record: Record) -> list[list[int]]:
    """By round, whose turn each move was. The column is required, but these are no claims of the record's."""
    seats = len(record.players)
    start = set_position(record.start)
    opener = start.player if start else 1
    movers = []
    for index, round_ in enumerate(record.rounds):
        opener = round_.first or opener
        due = opener
        holder = None
        if start and index == 0 and is_mid_round(start):
            opener = start.opener
            due = start.player
            holder = start.marker_holder
        turns = []
        for turn, move in enumerate(map(as_entry, round_.moves)):
            turns.append(min(move.player or (due - 1 + turn) % seats + 1, seats))
            if holder is None and move.move[0] == CENTER:
                holder = turns[-1]
        if rules_of(record).opener == "last-mover" and turns:
            opener = turns[-1]
        elif holder and rules_of(record).opener != "same":
            opener = holder
        movers.append(turns)
    return movers
