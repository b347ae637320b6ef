"""The move list: a CSV with one row a move."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from azul_records.errors import RecordError, unreadable
from azul_records.notation.normalize import whole_number
from azul_records.notation.record import Record, as_entry
from azul_records.notation.start import first_round, is_mid_round, rules_of, set_position
from azul_records.rules.moves import CENTER
from azul_records.rules.tiles import COLOR_NAMES
from azul_records.sources.formats.common import Document, SizeGuard, document, each_translated
from azul_records.sources.formats.csv_rows import csv_rows
from azul_records.sources.formats.extras import apply_extras, collapsed, expanded, extras_text, start_in
from azul_records.sources.log import Log
from azul_records.words import as_cell, did_you_mean, listed, printable, quoted

COLUMNS = ("game", "round", "player", "player_name", "from", "color", "line", "count", "factories", "score", "extra")
_REQUIRED = ("round", "player", "from", "color", "line")
_COLORS = {
    **{letter.lower(): letter for letter in COLOR_NAMES},
    **{name: letter for letter, name in COLOR_NAMES.items()},
    **dict.fromkeys(("teal", "cyan", "turquoise", "light blue"), "W"),
}
_SOURCES = {**{digit: digit for digit in "123456789?"}, "": "?", **dict.fromkeys(("c", "center", "centre"), CENTER)}
_TARGETS = {**{digit: digit for digit in "12345"}, "f": "F", "floor": "F"}
_TITLE_ROWS = 30
_NO_TURN_CLAIMS = {"/rounds/*/moves/*/player": None}
Row = tuple[int, dict[str, str]]


def _column_name(cell: str) -> str:
    return "_".join(cell.strip(" \xa0\"'").lower().replace("colour", "color").split())


def _header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and column names, where `line` is a header or nearly one."""
    for delimiter in ",;\t|":
        names = [_column_name(name) for name in line[:5000].split(delimiter)]
        if (
            len(set(_REQUIRED) & set(names)) >= len(_REQUIRED) - 1
            and "game_key" not in names
            and "notation" not in names
        ):
            cells = next(csv.reader([line[:5000]], delimiter=delimiter, skipinitialspace=True))
            return delimiter, list(map(_column_name, cells))
    return None


def recognizes(head: str) -> bool:
    return any(map(_header, head[:50_000].split("\n")[:_TITLE_ROWS]))


def read(log: Log) -> Iterator[Document | RecordError]:
    return each_translated(_games(log), lambda rows: collapsed(_parse(rows, log.remark)))


def _games(log: Log) -> Iterator[list[Row]]:
    game: list[Row] = []
    guard = SizeGuard()
    for number, row in _rows(log):
        if game:
            previous = game[-1][1]
            restarts = "game" not in row and whole_number(row["round"]) == 1 != whole_number(previous["round"])
            if restarts or row.get("game") not in ("", previous.get("game")):
                yield game
                game, guard = [], SizeGuard()
            else:  # an empty cell repeats the one above it
                row.update({key: previous[key] for key in ("game", "round") if row.get(key) == ""})
        guard.add("".join(row.values()), number)
        game.append((number, row))
    if game:
        yield game


def _rows(log: Log) -> Iterator[Row]:
    lines = log.lines()
    found = next(
        ((n, header) for n, line in zip(range(1, _TITLE_ROWS + 1), lines, strict=False) if (header := _header(line))),
        None,
    )
    if not found:
        raise unreadable(f"No header row names the columns {listed(_REQUIRED)}.")
    header_line, (delimiter, names) = found
    for name in _REQUIRED:
        if name not in names:
            raise unreadable(
                f"The column {quoted(name)} is missing. A move list needs {listed(_REQUIRED)}.", line=header_line
            )
    for name in COLUMNS:
        if names.count(name) > 1:
            raise unreadable(f"The column {quoted(name)} is there twice.", line=header_line)
    for name in names:
        if name and name not in COLUMNS:
            log.remark(
                f"the column {quoted(name)} was ignored.{did_you_mean(name, set(COLUMNS) - set(names))}".rstrip(".")
            )
    blank = SizeGuard()
    for number, cells, fault in csv_rows(lines, delimiter, header_line + 1):
        if not (any(cells) or fault) or list(map(_column_name, cells)) == names:
            blank.add("", number)
        elif cells and cells[0].startswith("#") and not any(cells[1:]):
            log.remark("comment rows were ignored")
        else:
            blank = SizeGuard()
            row = {name: cell for name, cell in zip(names, cells + [""] * len(names), strict=False) if name in COLUMNS}
            overflow = "This row has more cells than the header." if any(cells[len(names) :]) else ""
            yield number, {**row, "fault": fault or overflow}


def _choice(row: Row, column: str, known: dict[str, str], wanted: str) -> str:
    cell = row[1][column]
    word = re.sub(r"^(factory|line|f(?=\d))\s*", "", str(whole_number(cell)).lower())
    if word not in known:
        hint = " Everything counts from 1, not from 0." if word == "0" else ""
        raise unreadable(
            f"The {quoted(column)} cell is {quoted(cell)}, but must be {wanted}.{hint}", "schema", line=row[0]
        )
    return known[word]


def _number(row: Row, column: str) -> int:
    if not isinstance(value := whole_number(row[1][column]), int):
        raise unreadable(
            f"The {quoted(column)} cell is {quoted(value)}, but must be a whole number.", "schema", line=row[0]
        )
    return value


def _seating(rows: list[Row]) -> tuple[list[str], dict[str, int]]:
    """The players' names, and the seat that each value of the `player` column stands for."""
    for number, cells in rows:
        if not cells["player"] or whole_number(cells["player"]) == 0:
            message = (
                "The player is 0, but players count from 1, not from 0."
                if cells["player"]
                else "The player is missing."
            )
            raise unreadable(message, "schema", line=number)
    values = list(dict.fromkeys(cells["player"] for _, cells in rows))
    by_seat = all(whole_number(value) in (1, 2, 3, 4) for value in values)
    seats = {value: whole_number(value) if by_seat else seat for seat, value in enumerate(values, 1)}
    if len(values) > 4 and not by_seat:
        raise unreadable(
            f"This game has {len(values)} players: {listed(map(quoted, values[:6]))}.", "schema", line=rows[0][0]
        )
    names = {} if by_seat else {seat: value for value, seat in seats.items()}
    names |= {seats[cells["player"]]: cells["player_name"] for _, cells in rows if cells.get("player_name")}
    dealt_for = min(4, len(_factories(rows[0][1].get("factories", ""))) // 2) if rows else 0
    count = max(2, *seats.values(), dealt_for if len(rows) < dealt_for else 0)
    return [names.get(seat, f"Player {seat}") for seat in range(1, count + 1)], seats


def _factories(cell: str) -> list[str]:
    return [word.strip('-"').upper() for word in re.findall(r"[^\s,;/|]+", cell.removeprefix("'"))]


def _parse(all_rows: list[Row], remark: Callable[[str], None]) -> Document:
    for number, cells in all_rows:
        if cells["fault"]:
            raise unreadable(cells["fault"], line=number)
    rows = [
        row for row in all_rows if any(row[1][name] for name in ("player", "color", "line")) or not row[1].get("extra")
    ]
    names, seats = _seating(rows)
    start = start_in(all_rows[0][1].get("extra", ""))
    first = first_round(start)
    if rows and start is not None and set_position(start) is None:
        first = _number(rows[0], "round")  # the fault is the code's, and the referee will name it
    rounds: list[Document] = []
    for row in rows:
        number, cells = row
        if _number(row, "round") == first + len(rounds):
            rounds.append({"moves": []})
        elif _number(row, "round") != first + len(rounds) - 1 or not rounds:
            message = f"The round is {cells['round']}, but rounds count from {first}, in order and without gaps."
            raise unreadable(message, "schema", line=number)
        round_, seat = rounds[-1], seats[cells["player"]]
        factories = _factories(cells.get("factories", ""))
        if factories and round_.setdefault("factories", factories) != factories:
            raise unreadable("This round already has other factories, on an earlier row.", "schema", line=number)
        text = _choice(row, "from", _SOURCES, "a factory from 1 to 9, C for the center, or ?")
        text += _choice(row, "color", _COLORS, "B, Y, R, K, W or a color's name")
        text += _choice(row, "line", _TARGETS, "a line from 1 to 5, or F for the floor")
        round_["moves"].append(
            {"move": text, "player": seat, **({"count": _number(row, "count")} if cells.get("count") else {})}
        )
        scores = round_.setdefault("scores", [None] * len(names))
        if scores[seat - 1] is not None:
            remark("a score is read from a player's last row of a round; scores on earlier rows were not checked")
        scores[seat - 1] = _number(row, "score") if cells.get("score") else None
    for round_ in rounds:
        if all(score is None for score in round_["scores"]):
            del round_["scores"]
    game = document(names, rounds, **({"id": name} if (name := all_rows[0][1].get("game")) else {}))
    if rounds and is_mid_round(set_position(start)):
        del rounds[0]["first"]  # the first row is not the round's first move
    for number, cells in all_rows:
        if cells.get("extra"):
            apply_extras(game, cells["extra"], number)
    return game


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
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
            row = dict(zip(("from", "color", "line"), move["move"], strict=True))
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
    read_back = _parse([(0, row) for row in rows], lambda text: None)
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
