"""One game of a move list, from its rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from azul_records import games
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.handwriting import MovePart
from azul_records.core.notation import from_document
from azul_records.core.record import Document, Record
from azul_records.core.values import whole_number
from azul_records.core.words import listed, quoted
from azul_records.sources.importing import mark_openers
from azul_records.sources.sheets.extras import apply_extras, collapsed, start_in
from azul_records.sources.sheets.fields import ROUNDS, Field, Form, missing_field, nearest_noted
from azul_records.sources.sheets.move_list_words import MOVE, PARTS, TEXTS, columns_of, field_columns
from azul_records.sources.sheets.sheet_values import example_deal
from azul_records.sources.sheets.turns import settle_turns


class Row(NamedTuple):
    """`cells` are by column, and `fault` is what is wrong with the row as CSV, if anything."""

    number: int
    cells: dict[str, str]
    fault: str = ""

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, message: str) -> RecordError:
        return unreadable(message, "schema", line=self.number)

    def whole_number(self, column: str) -> int:
        if not isinstance(value := whole_number(self.get(column)), int):
            raise self.error(f"The {quoted(column)} cell is {quoted(value)}, but must be a whole number.")
        return value

    def letter(self, column: str, part: MovePart) -> str:
        cell = self.get(column)
        word = re.sub(
            r"^(the|factory|display|pattern line|line|row|[flr](?=\d))[\s#]*", "", str(whole_number(cell)).lower()
        )
        if word not in part.letters:
            hint = " Everything counts from 1, not from 0." if word == "0" else ""
            raise self.error(f"The {quoted(column)} cell is {quoted(cell)}, but must be {part.wanted}.{hint}")
        return part.letters[word]

    @property
    def factories(self) -> list[str]:
        cell = self.get("factories").removeprefix("'")
        return [word.strip('-"').upper() for word in re.findall(r"[^\s,;/|]+", cell)]


class ListedGame:
    """One game's rows, read into `game`. Raises RecordError, with the line, for a cell that is not understood."""

    def __init__(self, all_rows: list[Row], title: games.Title, remark: Callable[[str], None]):
        for row in all_rows:
            if row.fault:
                raise unreadable(row.fault, line=row.number)
        self._title = title
        self._handwriting = title.notation.handwriting
        self._remark = remark
        self._all_rows = all_rows
        self._lines = {"": all_rows[0].number}  # by the JSON pointer of a round or of one of the game's own fields
        self._by_seat: dict[str, dict[int, str]] = {}  # by such a pointer, the cells of each seat
        rows = [row for row in all_rows if self._is_move(row)]
        self._names, self._seats = _seating(rows, remark)
        self.game: Document = {"format": title.format, "players": self._names, "rounds": []}
        self._read_header()
        start = start_in(all_rows[0].get("extra")) or self.game.get("start")
        position = title.notation.set_position(start)
        first = position.first_round if position else 1
        if rows and start is not None and position is None:
            first = rows[0].whole_number("round")  # the fault is the code's, and the referee will name it
        for row in all_rows:
            if self._is_move(row):
                self._read_move(row, self._round_of(row, first))
            self._read_fields(row)
        self._finish_rounds(is_resumed=position is not None and position.is_mid_round)
        for row in all_rows:
            if row.get("extra"):
                apply_extras(self.game, row.get("extra"), row.number)

    def _is_move(self, row: Row) -> bool:
        """A row may have only the set-up, or extra data."""
        given = [field for column, field in field_columns(self._title).items() if row.get(column)]
        if any(map(row.get, ("player", "color", "line", MOVE))) or any(field.holder == ROUNDS for field in given):
            return True
        return not row.get("extra") and (not given or bool(row.get("factories")))

    def _read_header(self) -> None:
        if label := self._all_rows[0].get("game"):
            self.game["id"] = label
        for name in (*TEXTS, "start") if "start" in columns_of(self._title) else TEXTS:
            if text := next((row.get(name) for row in self._all_rows if row.get(name)), None):
                self.game[name] = text

    def _round_of(self, row: Row, first: int) -> Document:
        rounds: list[Document] = self.game["rounds"]
        if row.whole_number("round") == first + len(rounds):
            self._lines[f"/rounds/{len(rounds)}"] = row.number
            rounds.append({"moves": []})
        elif row.whole_number("round") != first + len(rounds) - 1 or not rounds:
            raise row.error(
                f"The round is {row.get('round')}, but rounds count from {first}, in order and without gaps."
            )
        return rounds[-1]

    def _read_move(self, row: Row, round_: Document) -> None:
        spelling = self._handwriting.spelling
        seat = self._seats[row.get("player")]
        factories = row.factories
        if any(tiles.strip(spelling.colors.letters) for tiles in factories):
            cell = quoted(row.get("factories"))
            raise row.error(f'The "factories" cell is {cell}, but must be like {example_deal(spelling)}.')
        if factories and round_.setdefault("factories", factories) != factories:
            raise row.error("This round already has other factories, on an earlier row.")
        round_["moves"].append(self._move(row) | {"player": seat})
        if row.get("count") and "count" in spelling.of_move:
            round_["moves"][-1]["count"] = row.whole_number("count")
        scores = round_.setdefault("scores", [None] * len(self._names))
        if scores[seat - 1] is not None:
            self._remark("a score is read from a player's last row of a round; scores on earlier rows were not checked")
        scores[seat - 1] = row.whole_number("score") if row.get("score") else None

    def _move(self, row: Row) -> Document:
        parts = self._handwriting.move_parts
        spelling = self._handwriting.spelling
        is_in_parts = MOVE not in row.cells or any(map(row.get, PARTS))
        if is_in_parts and parts:
            return {"move": "".join(row.letter(column, part) for column, part in parts.items())}
        text = " ".join(map(row.get, PARTS)).strip() if is_in_parts else row.get(MOVE)
        if spelling.is_move(spelling.move(text)):
            return {"move": spelling.move(text)}
        found = None if parts else self._handwriting.move_at(text, 0)
        if found is None or found.end < len(text):
            subject = "The move" if is_in_parts else 'The "move" cell'
            raise row.error(f"{subject} is {quoted(text)}. {spelling.move_form}")
        return found.move

    def _read_fields(self, row: Row) -> None:
        rounds = self.game["rounds"]
        for column, field in field_columns(self._title).items():
            if not (text := row.get(column).removeprefix("'")):
                continue
            holder = field.holder_in(self.game, rounds[-1] if rounds else {})
            pointer = field.pointer(len(rounds) - 1)
            self._lines.setdefault(pointer, row.number)
            value = field.read(text, self._names)
            if field.form is Form.BY_SEAT and row.get("player") and isinstance(value, list) and len(value) == 1:
                holder[field.name] = self._with_own_cell(row, field, pointer, text)
            elif holder.setdefault(field.name, value) != value:
                raise row.error(f"The {quoted(column)} cell differs from that on line {self._lines[pointer]}.")

    def _with_own_cell(self, row: Row, field: Field, pointer: str, text: str) -> object:
        """Returns a field by seat, with this cell as the part of the row's player."""
        seat = self._seats[row.get("player")]
        cells = self._by_seat.setdefault(pointer, {})
        line = self._lines.setdefault(f"{pointer}/{seat - 1}", row.number)
        if cells.setdefault(seat, text) != text:
            raise row.error(f"This player's {quoted(field.name)} cell differs from that on line {line}.")
        return field.read("\n".join(cells.get(seat, "") for seat in range(1, len(self._names) + 1)))

    def _finish_rounds(self, *, is_resumed: bool) -> None:
        rounds = self.game["rounds"]
        for round_ in rounds:
            if all(score is None for score in round_["scores"]):
                del round_["scores"]
        if not self._handwriting.has_plain_turns:
            settle_turns(self.game, {})
            return
        mark_openers(rounds)
        if rounds and is_resumed:
            del rounds[0]["first"]  # the first row is not the round's first move

    def record(self) -> Record:
        """Returns the game. Raises RecordError where it is no record, with the line if one of its own fields is why."""
        if not self._handwriting.has_field_columns or any(row.get("extra") for row in self._all_rows):
            return from_document(collapsed(self.game))
        if field := missing_field(self._title, self.game):
            message = f"A game of {self._title.title} begins on this row, and needs a {quoted(field.name)} cell."
            raise self._all_rows[0].error(message)
        try:
            record = from_document(collapsed(self.game))
            problem = self._title.referee.shape_problem(record)
            if problem is None or problem.code != "schema":
                return record
        except RecordError as error:
            problem = error.problem
        line = self._lines[nearest_noted(problem, self._lines)]
        raise unreadable(problem.message.replace(' of "setup"', ""), problem.code, line=line)


def _spellings(values: list[str], seats: int, remark: Callable[[str], None]) -> dict[str, str]:
    """Returns each name's first spelling.

    Two that differ only in case are one player, unless the deal has a seat for each.
    """
    first: dict[str, str] = {}
    for value in values:
        first.setdefault(" ".join(value.casefold().split()), value)
    if len(first) == len(values) or len(values) == seats or len(first) < 2:
        return {value: value for value in values}
    remark("names that differ only in letter case were read as one player")
    return {value: first[" ".join(value.casefold().split())] for value in values}


def _seating(rows: list[Row], remark: Callable[[str], None]) -> tuple[list[str], dict[str, int]]:
    """Returns the players' names, and the seat that each value of the `player` column stands for."""
    for row in rows:
        if not row.get("player"):
            raise row.error('The "player" cell is empty, but must be a name or a seat.')
        if whole_number(row.get("player")) == 0:
            raise row.error("The player is 0, but players count from 1, not from 0.")
    values = list(dict.fromkeys(row.get("player") for row in rows))
    dealt_for = min(4, len(rows[0].factories) // 2) if rows else 0
    names: dict[int, str] = {}
    if all(whole_number(value) in (1, 2, 3, 4) for value in values):
        seats = {row.get("player"): row.whole_number("player") for row in rows}
    else:
        spellings = _spellings(values, dealt_for, remark)
        players = list(dict.fromkeys(spellings.values()))
        _check_player_count(rows, players, dealt_for)
        names = dict(enumerate(players, 1))
        seats = {value: players.index(spelling) + 1 for value, spelling in spellings.items()}
    names |= {seats[row.get("player")]: row.get("player_name") for row in rows if row.get("player_name")}
    count = max(2, *seats.values(), dealt_for if len(rows) < dealt_for else 0)
    return [names.get(seat, f"Player {seat}") for seat in range(1, count + 1)], seats


def _check_player_count(rows: list[Row], players: list[str], dealt_for: int) -> None:
    """Raises RecordError at the first row of the rarest name, where there are too many."""
    uses = Counter(row.get("player") for row in rows)
    rarest = min(players, key=uses.__getitem__)
    is_mistyped = 2 <= dealt_for < len(players) and 2 * uses[rarest] < max(uses.values())
    if len(players) > 4 or is_mistyped:
        row = next(row for row in rows if row.get("player") == rarest)
        message = f"This game has {len(players)} players: {listed(map(quoted, players[:6]))}."
        raise row.error(f"{message} Is {quoted(rarest)} mistyped?")
