"""The move list: a CSV with one row a move."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.values import whole_number
from azul_records.core.words import listed, nearest, quoted
from azul_records.games.classic.formats.common import SizeGuard, document
from azul_records.games.classic.formats.csv_rows import csv_rows
from azul_records.games.classic.formats.extras import apply_extras, collapsed, start_in
from azul_records.games.classic.formats.move_list_words import (
    COLORS,
    COLUMNS,
    MOVE,
    REQUIRED,
    SOURCES,
    TARGETS,
    TEXTS,
    TOTAL,
    Header,
    header_of,
    plain_name,
)
from azul_records.games.classic.formats.sheet_lines import NEW_GAME
from azul_records.games.classic.notation.start import first_round, is_mid_round, set_position
from azul_records.games.classic.rules.moves import MOVE_FORM, MOVES
from azul_records.games.classic.rules.tiles import COLORS as COLOR_LETTERS
from azul_records.sources.importing import each_translated
from azul_records.sources.log import Log

_TITLE_ROWS = 30
_READ = (*COLUMNS, *TEXTS, MOVE)
Row = tuple[int, dict[str, str]]


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    return any(map(header_of, head[:50_000].split("\n")[:_TITLE_ROWS]))


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    return each_translated(_games(log), lambda rows: collapsed(parse(rows, log.remark)))


def _games(log: Log) -> Iterator[list[Row]]:
    game: list[Row] = []
    guard = SizeGuard()
    for number, row in _rows(log):
        if game:
            previous = game[-1][1]
            restarts = "game" not in row and whole_number(row["round"]) == 1 != whole_number(previous["round"])
            if restarts or row.get("game") not in ("", previous.get("game")):
                yield game
                game = []
                guard = SizeGuard()
            else:  # an empty cell repeats the one above it
                row.update({key: previous[key] for key in ("game", "round") if row.get(key) == ""})
        guard.add("".join(row.values()), number)
        game.append((number, row))
    if game:
        yield game


def _find_header(lines: Iterator[str], remark: Callable[[str], None]) -> tuple[int, Header]:
    """The header and its line. Raises RecordError where there is none, or it will not do."""
    for number, line in enumerate(islice(lines, _TITLE_ROWS), 1):
        if not (header := header_of(line)):
            continue
        if header.missing:
            name = header.missing[0]
            near = nearest(name, set(header.names) - set(_READ))
            hint = f" Is {quoted(near[0])} meant as it?" if near else ""
            message = f"The column {quoted(name)} is missing.{hint} A move list needs {listed(REQUIRED)}."
            raise unreadable(message, line=number)
        for name in COLUMNS:
            if header.names.count(name) > 1:
                raise unreadable(f"The column {quoted(name)} is there twice.", line=number)
        for name, written in zip(header.names, header.written, strict=True):
            if name and name not in _READ:
                near = nearest(name, set(COLUMNS) - set(header.names), cutoff=0.75)
                hint = f" Did you mean {quoted(near[0])}?" if near else ""
                remark(f"the column {quoted(written)} was ignored.{hint}".rstrip("."))
        return number, header
    raise unreadable(f"No header row names the columns {listed(REQUIRED)}.")


def _is_total(row: dict[str, str]) -> bool:
    has_move = any(row.get(name) and not TOTAL.fullmatch(row[name]) for name in ("color", "line", MOVE))
    return not has_move and any(TOTAL.fullmatch(cell) for cell in row.values())


def _rows(log: Log) -> Iterator[Row]:
    lines = log.lines()
    header_line, header = _find_header(lines, log.remark)
    names = header.names
    blank = SizeGuard()
    for number, cells, fault in csv_rows(lines, header.delimiter, header_line + 1):
        padded = zip(names, cells + [""] * len(names), strict=False)
        row = {name: cell for name, cell in padded if name in _READ}
        if not (any(cells) or fault) or list(map(plain_name, cells)) == header.written:
            blank.add("", number)
        elif cells and cells[0].startswith("#") and not any(cells[1:]):
            log.remark("comment rows were ignored")
        elif cells and NEW_GAME.fullmatch(cells[0]) and not any(cells[1:]):
            log.remark('title rows such as "Game 2" were passed over')
        elif _is_total(row):
            log.remark("rows of totals were passed over, and their figures are not checked")
        else:
            blank = SizeGuard()
            overflow = "This row has more cells than the header." if any(cells[len(names) :]) else ""
            yield number, {**row, "fault": fault or overflow}


def _move(row: Row) -> str:
    number, cells = row
    if MOVE in cells:
        if (text := "".join(cells[MOVE].split()).upper()) not in MOVES:
            raise unreadable(f'The "move" cell is {quoted(cells[MOVE])}. {MOVE_FORM}', "schema", line=number)
        return text
    source = _choice(row, "from", SOURCES, "a factory from 1 to 9, C for the center, or ?")
    color = _choice(row, "color", COLORS, "B, Y, R, K, W or a color's name")
    return source + color + _choice(row, "line", TARGETS, "a line from 1 to 5, or F for the floor")


def _choice(row: Row, column: str, known: dict[str, str], wanted: str) -> str:
    cell = row[1][column]
    word = re.sub(
        r"^(the|factory|display|pattern line|line|row|[flr](?=\d))[\s#]*", "", str(whole_number(cell)).lower()
    )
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


def _spellings(values: list[str], seats: int, remark: Callable[[str], None]) -> dict[str, str]:
    """Each name's first spelling. Two that differ only in case are one player, unless the deal has a seat for each."""
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(" ".join(value.casefold().split()), value)
    if len(first) == len(values) or len(values) == seats or len(first) < 2:
        return {value: value for value in values}
    remark("names that differ only in letter case were read as one player")
    return {value: first[" ".join(value.casefold().split())] for value in values}


def _seating(rows: list[Row], remark: Callable[[str], None]) -> tuple[list[str], dict[str, int]]:
    """The players' names, and the seat that each value of the `player` column stands for."""
    for number, cells in rows:
        if not cells["player"]:
            raise unreadable('The "player" cell is empty, but must be a name or a seat.', "schema", line=number)
        if whole_number(cells["player"]) == 0:
            raise unreadable("The player is 0, but players count from 1, not from 0.", "schema", line=number)
    values = list(dict.fromkeys(cells["player"] for _, cells in rows))
    dealt_for = min(4, len(_factories(rows[0][1].get("factories", ""))) // 2) if rows else 0
    names: dict[int, str] = {}
    if all(whole_number(value) in (1, 2, 3, 4) for value in values):
        seats = {value: whole_number(value) for value in values}
    else:
        spellings = _spellings(values, dealt_for, remark)
        players = list(dict.fromkeys(spellings.values()))
        _check_player_count(rows, players, dealt_for)
        names = dict(enumerate(players, 1))
        seats = {value: players.index(spelling) + 1 for value, spelling in spellings.items()}
    names |= {seats[cells["player"]]: cells["player_name"] for _, cells in rows if cells.get("player_name")}
    count = max(2, *seats.values(), dealt_for if len(rows) < dealt_for else 0)
    return [names.get(seat, f"Player {seat}") for seat in range(1, count + 1)], seats


def _check_player_count(rows: list[Row], players: list[str], dealt_for: int) -> None:
    """Raises RecordError at the first row of the rarest name, where there are too many."""
    uses = Counter(cells["player"] for _, cells in rows)
    rarest = min(players, key=uses.__getitem__)
    is_mistyped = 2 <= dealt_for < len(players) and 2 * uses[rarest] < max(uses.values())
    if len(players) > 4 or is_mistyped:
        line = next(number for number, cells in rows if cells["player"] == rarest)
        message = f"This game has {len(players)} players: {listed(map(quoted, players[:6]))}."
        raise unreadable(f"{message} Is {quoted(rarest)} mistyped?", "schema", line=line)


def _factories(cell: str) -> list[str]:
    return [word.strip('-"').upper() for word in re.findall(r"[^\s,;/|]+", cell.removeprefix("'"))]


def _deal(row: Row) -> list[str]:
    number, cells = row
    deal = _factories(cells.get("factories", ""))
    if any(tiles.strip(COLOR_LETTERS) for tiles in deal):
        message = f'The "factories" cell is {quoted(cells["factories"])}, but must be like BBYR KKWW YYYR BRKW RRKW.'
        raise unreadable(message, "schema", line=number)
    return deal


def parse(all_rows: list[Row], remark: Callable[[str], None]) -> Document:
    """Returns one game's rows as a record. Raises RecordError, with the line, for a cell that is not understood."""
    for number, cells in all_rows:
        if cells["fault"]:
            raise unreadable(cells["fault"], line=number)
    rows = [
        row
        for row in all_rows
        if any(row[1].get(name) for name in ("player", "color", "line")) or not row[1].get("extra")
    ]
    names, seats = _seating(rows, remark)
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
        round_ = rounds[-1]
        seat = seats[cells["player"]]
        factories = _deal(row)
        if factories and round_.setdefault("factories", factories) != factories:
            raise unreadable("This round already has other factories, on an earlier row.", "schema", line=number)
        round_["moves"].append({"move": _move(row), "player": seat})
        if cells.get("count"):
            round_["moves"][-1]["count"] = _number(row, "count")
        scores = round_.setdefault("scores", [None] * len(names))
        if scores[seat - 1] is not None:
            remark("a score is read from a player's last row of a round; scores on earlier rows were not checked")
        scores[seat - 1] = _number(row, "score") if cells.get("score") else None
    for round_ in rounds:
        if all(score is None for score in round_["scores"]):
            del round_["scores"]
    game = document(names, rounds, **({"id": name} if (name := all_rows[0][1].get("game")) else {}))
    for name in TEXTS:
        if text := next((cells[name] for _, cells in all_rows if cells.get(name)), None):
            game[name] = text
    if rounds and is_mid_round(set_position(start)):
        del rounds[0]["first"]  # the first row is not the round's first move
    for number, cells in all_rows:
        if cells.get("extra"):
            apply_extras(game, cells["extra"], number)
    return game
