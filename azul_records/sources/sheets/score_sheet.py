"""The score sheet: a game as it is written at the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.notation import from_document, is_everyday_word
from azul_records.core.problems import Problem
from azul_records.core.record import ENDINGS, Document, Record, Stray, strays_of
from azul_records.core.words import did_you_mean, listed, nearest, quoted
from azul_records.sources.compression import BLOCK
from azul_records.sources.importing import numbered_lines
from azul_records.sources.log import Log
from azul_records.sources.sheets import naming
from azul_records.sources.sheets import sheet_values as values
from azul_records.sources.sheets.extras import apply_extras, collapsed
from azul_records.sources.sheets.fields import (
    LONGEST,
    ROUNDS,
    Field,
    Form,
    fields_of,
    missing_field,
    nearest_noted,
    pointers_in,
)
from azul_records.sources.sheets.sheet_games import games_of
from azul_records.sources.sheets.sheet_guesses import settled
from azul_records.sources.sheets.sheet_lines import HEADINGS, Kind, Line, line_of
from azul_records.sources.sheets.sheet_moves import MoveReader
from azul_records.sources.sheets.sheet_turns import RoundMoves
from azul_records.sources.sheets.turns import settle_turns
from azul_records.sources.sheets.words import leading_name

TEXTS = ("id", "date", "event", "source", "comment")
RESULTS = {"result": "scores", "bonuses": "bonuses", "winners": "winners"}
_NEAR_THE_TOP = 8  # lines


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    lines = list(numbered_lines(head.split("\n")))
    written = [(number, text) for number, text in lines if not text.startswith("#")]
    if not written:
        return len(head) >= BLOCK // 2 and bool(lines)  # only a sheet has so many comments, and it goes on below
    keys = [line_of(number, text[:200], games.BASE).key for number, text in written[:60]]
    has_names = "players" in keys or keys.count("player") > 1
    return "players" in keys[:_NEAR_THE_TOP] or (has_names and "round" in keys)


def read(log: Log) -> Iterator[Record | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    for lines in games_of(numbered_lines(log.lines()), log.remark):
        try:
            yield _record(lines)
        except RecordError as error:
            yield error


def _record(lines: list[Line]) -> Record:
    title, named_at = _game_of(lines)
    own = [line for line in lines if line is not named_at]
    try:
        return Sheet(own, title).record()
    except RecordError as error:
        if named_at:
            raise
        advice = 'add the line "Game: {}" above "Players:".'
        if misspelled := next((line for line in lines if line.game_words), None):
            advice = f'write "Game: {{}}" in line {misspelled.number}, which names no game that is known.'
        raise naming.with_game_hint(error, [line.text for line in lines], advice) from None


def _game_of(lines: list[Line]) -> tuple[games.Title, Line | None]:
    """Returns the game, and the line that names it. Raises RecordError for two such lines."""
    found = [(title, line) for line in lines if (title := line.named_game)]
    if len(found) > 1:
        raise unreadable('"Game:" is given twice for one game.', line=found[1][1].number)
    if not found:
        return games.BASE, None
    title, line = found[0]
    if is_everyday_word(line.game_words) and naming.lead_of(title, [other.text for other in lines]) < 0:
        return games.BASE, None
    return title, line


def _seats_shown(lines: Sequence[Line]) -> int | None:
    """Returns how many players the play has. It tells "Tom and Jerry" from two names."""
    for line in lines:
        text = values.split_comment(line.value, is_text=False)[0]
        if line.key in ("round", "factories") and len(deal := re.findall(r"[A-Za-z]+|(?<!\S)-(?!\S)", text)) >= 5:
            return (len(deal) - 1) // 2
        if line.key == "scores" and re.fullmatch(r"[\d\s,]+", text):
            return len(re.findall(r"\d+", text))
        if line.key == "start" and (position := line.title.notation.set_position(text)):
            return len(position.boards)
    return None


def _as_line_of(title: games.Title, line: Line) -> Line:
    if line.title is title:
        return line
    return line._replace(title=title) if line.key == "players" else line_of(line.number, line.text, title)


class Sheet:
    """One game's lines, read into `game`. Raises RecordError, with the line, for one that is not understood."""

    def __init__(self, lines: Sequence[Line], title: games.Title):
        self.game: Document = {"format": title.format, "rounds": []}
        self._title = title
        self._notation = title.notation
        self._lines: dict[str, Line] = {}  # by the JSON pointer of what they gave
        self._rounds: list[RoundMoves] = []
        self._opener: int | None = None  # of the next round, where turns are plain and the sheet has shown it
        self._first_round: Document = {}  # what stands above its "Round" line
        self._continued: dict[str, list[str]] = {}  # by pointer, each line's text of one of the game's own fields
        self._above: Line | None = None
        self._extras: list[Line] = []
        self._commented: list[Document] = []  # each has its comment as a list of lines, until all are read
        lines = [_as_line_of(title, line) for line in lines]
        players = next((line for line in lines if line.key == "players"), None)
        if players is None:
            number = next(line.number for line in lines if line.key == "round")
            raise unreadable('Round 1 comes again. A new game needs a "Players:" line above it.', line=number)
        self._lines[""] = players
        self._names = values.names(players, values.split_names(players.value)[0], _seats_shown(lines))
        for line in settled(lines, self._names):
            self._read(line, is_opening=line.number < players.number)
        self._finish_round()
        for holder in self._commented:
            holder["comment"] = "\n".join(holder["comment"])
        if self._first_round and not self._rounds:
            raise self._too_early(self._lines[f"/rounds/0/{next(iter(self._first_round))}"])
        if not self._notation.handwriting.has_plain_turns and any(each.reader.named for each in self._rounds):
            settle_turns(
                self.game, {index: each.own_lines for index, each in enumerate(self._rounds) if each.own_lines}
            )
        for line in self._extras:
            apply_extras(self.game, line.value, line.number)

    @property
    def _moves(self) -> MoveReader | None:
        return self._rounds[-1].reader if self._rounds else None

    def _read(self, line: Line, *, is_opening: bool) -> None:
        above = self._above
        if above and above.field and not line.is_known and above.field.goes_on_with(line.text, self._names):
            line = line.as_heading(above.field.heading.lower(), line.text)
        self._above = line
        is_in_side_line = bool(self._moves and self._moves.is_in_side_line)
        if line.kind is Kind.RULE:
            return
        if line.key == "extra":
            self._extras.append(line)
        elif line.kind is Kind.COMMENT:
            self._comment(line.text[1:].strip(), self._moves.last_move if self._moves and is_in_side_line else None)
        elif line.kind is not Kind.HEADING and (is_opening or self._is_remark(line)):
            self._comment(line.text, self.game)
        elif line.kind is not Kind.HEADING or self._is_named_move(line):
            self._read_moves(line, line.text)
        elif line.key == "moves":
            self._read_moves(line, line.value)
        else:
            if self._moves:
                self._moves.finish()
            text, comment = self._split(line)
            self._heading(line, text)
            self._comment(comment)

    def _is_named_move(self, line: Line) -> bool:
        if line.is_known or not leading_name(line.text, 0, self._names):
            return False
        return line.may_be_a_take if self.game["rounds"] else line.is_play

    def _split(self, line: Line) -> tuple[str, str]:
        """Returns a heading's value, and its comment."""
        if line.key == "players":
            return values.split_names(line.value)
        if line.key in ("first", "scores", *RESULTS):
            return values.split_comment(line.value, is_text="#" in "".join(self._names))
        is_text = not line.is_known or (line.key in TEXTS and line.key != "date")
        return values.split_comment(line.value, is_text=is_text)

    def _is_remark(self, line: Line) -> bool:
        """Returns whether these are words before the first round or after the result."""
        return line.kind is not Kind.MOVES and (not self.game["rounds"] or "result" in self.game)

    def _comment(self, text: str, holder: Document | None = None) -> None:
        if holder is None:
            holder = self.game["rounds"][-1] if self.game["rounds"] else self.game
        if not text:
            return
        if "comment" not in holder:
            holder["comment"] = []
            self._commented.append(holder)
        holder["comment"].append(text)

    def _read_moves(self, line: Line, text: str) -> None:
        if not self._rounds:
            hint = " A position's code must stand on one line." if "start" in self.game else ""
            raise unreadable(f"{quoted(text)} comes before any {self._first_heading} line.{hint}", line=line.number)
        round_ = self._rounds[-1]
        self._comment(round_.read(text, line.number), round_.reader.last_move)

    @property
    def _first_heading(self) -> str:
        return f'"Round {self._notation.first_round(self.game.get("start"))}:"'

    def _too_early(self, line: Line) -> RecordError:
        return unreadable(f'"{line.key.capitalize()}:" comes before any {self._first_heading} line.', line=line.number)

    def _put(self, line: Line, holder: Document, pointer: str, value: object) -> None:
        name = pointer.rpartition("/")[2]
        if name in holder:
            whole = "round" if pointer.startswith("/rounds/") else "game"
            raise unreadable(f'"{line.key.capitalize()}:" is given twice for one {whole}.', line=line.number)
        holder[name] = value
        self._lines[pointer] = line

    def _heading(self, line: Line, text: str) -> None:
        key = line.key
        game = self.game
        if key in ("start", "code", "position") and self._notation.handwriting.is_like_a_code(text):
            if game["rounds"]:
                raise unreadable(
                    'The position that a game starts from belongs above its first "Round" line.', line=line.number
                )
            self._put(line, game, "/start", text)
        elif key == "round":
            self._begin_round(line, text)
        elif key == "players":
            game["players"] = self._names
        elif key == "comment":
            self._comment(values.free_text(line, text), game)
        elif key in TEXTS or (key == "start" and not game["rounds"]):
            self._put(line, game, f"/{key}", values.free_text(line, text))
        elif line.field:
            self._own_field(line, line.field, text)
        elif key in RESULTS or key == "ending":
            self._put(line, game.setdefault("result", {}), f"/result/{RESULTS.get(key, key)}", self._result(line, text))
        elif game["rounds"]:
            self._put(line, game["rounds"][-1], f"/rounds/{len(game['rounds']) - 1}/{key}", self._of_round(line, text))
        elif key in ("format", "rounds", "rules"):
            raise unreadable(f'"{key.capitalize()}:" is not a heading of a score sheet.', line=line.number)
        elif line.is_of_a_round:
            raise self._too_early(line)
        else:
            self._put(line, game, f"/{key}", text)

    def _own_field(self, line: Line, field: Field, text: str) -> None:
        """What lies on the table before the first deal may stand above it. A long field may take several lines."""
        rounds = self.game["rounds"]
        if field.holder == ROUNDS and not rounds and (field.follows_moves or field.form is Form.OTHER):
            raise self._too_early(line)
        holder = field.holder_in(self.game, rounds[-1] if rounds else self._first_round)
        pointer = field.pointer(max(0, len(rounds) - 1))
        texts = self._continued.setdefault(pointer, [])
        texts.append(text)
        if field.may_continue:
            holder.pop(field.name, None)
        if sum(map(len, texts)) + len(texts) > LONGEST:
            message = f'"{field.heading}:" is longer than the limit of {LONGEST:,} characters.'
            raise unreadable(message, "limit", line=line.number)
        value = field.read("\n".join(filter(None, texts)), self._names)
        self._put(line, holder, pointer, value)
        for of_word in pointers_in(value, pointer):
            self._lines.setdefault(of_word, line)
        if objection := self._notation.handwriting.objection(field.name, value, len(self._names)):
            raise values.wrong(line, *objection)

    def _result(self, line: Line, text: str) -> object:
        if line.key == "winners":
            return values.seats(line, text, self._names)
        if line.key != "ending":
            return values.points(line, text, self._names)
        if text.lower() not in ENDINGS:
            raise values.wrong(line, f"The ending is {listed(ENDINGS, 'or')}, not {quoted(text)}.", "Ending: conceded")
        return text

    def _of_round(self, line: Line, text: str) -> object:
        """A heading that is not known keeps its text, and earns a warning."""
        if line.key == "factories":
            return values.factories(line, text)
        if line.key == "scores":
            return values.points(line, text, self._names)
        if line.key != "first":
            return text
        if len(seats := values.seats(line, text, self._names)) != 1:
            raise values.wrong(line, "One player opens a round.", "First: 2")
        return seats[0]

    def _begin_round(self, line: Line, text: str) -> None:
        self._check_round_number(line)
        self._finish_round()
        rounds = self.game["rounds"]
        self._lines[f"/rounds/{len(rounds)}"] = line
        deal = values.factories(line, text)
        rounds.append({"factories": deal, "moves": []} if deal else {"moves": []})
        if len(rounds) == 1:
            rounds[0] |= self._first_round
        self._rounds.append(RoundMoves(rounds[-1], self._names, self._notation.handwriting))

    def _finish_round(self) -> None:
        if not self._rounds:
            return
        self._rounds[-1].finish()
        if self._notation.handwriting.has_plain_turns:
            start = self._notation.set_position(self.game.get("start")) if len(self._rounds) == 1 else None
            is_resumed = start is not None and start.is_mid_round
            self._opener = self._rounds[-1].settle_plain_turns(self._opener, is_resumed=is_resumed)

    def _check_round_number(self, line: Line) -> None:
        game = self.game
        if "start" not in game:
            reason = "rounds count from 1, without gaps"
            if not game["rounds"]:
                reason += '. To begin later, put "Start:" and the position\'s code above this line'
        elif self._notation.set_position(game["start"]):
            reason = "rounds go on from the start's, without gaps"
        else:
            return  # the fault is the code's, and the referee will name it
        expected = self._notation.first_round(game.get("start")) + len(game["rounds"])
        if line.round_number != expected:
            raise unreadable(f"Round {expected} should come next: {reason}.", line=line.number)

    def _error(self, problem: Problem) -> RecordError:
        message = problem.message.replace('needs a "count" of the tiles taken', "needs the tiles taken, as in ?B2x3")
        message = message.replace('"factories"', "factories").replace(' of "setup"', "")
        for field in fields_of(self._title):
            message = message.replace(f'has no "{field.name}".', f'has no "{field.heading}:" line.')
        return unreadable(message, problem.code, line=self._lines[nearest_noted(problem, self._lines)].number)

    def _check_setup(self) -> None:
        if self._extras or not (field := missing_field(self._title, self.game)):
            return
        typed = nearest(field.name, {line.key for line in self._lines.values() if not line.is_known})
        hint = f" Is {quoted(typed[0].capitalize())} meant to be it?" if typed else ""
        message = f'A game of {self._title.title} needs a line "{field.heading}:".{hint}'
        raise unreadable(message, "schema", line=self._lines[""].number)

    def _reworded(self, stray: Stray) -> Stray:
        warning = stray.warning
        if warning.pointer not in self._lines:  # it is from "Extra:", which is JSON
            return stray
        line = self._lines[warning.pointer]
        message = warning.message.replace(f'"{line.key}" is', f"The {line.key} is")
        if warning.code == "unknown-key":
            own = [field.heading for field in fields_of(self._title) if field.name != line.key]
            hint = did_you_mean(line.key, [*map(str.capitalize, HEADINGS), *own])
            message = f"The heading {quoted(line.key.capitalize())} is not known, and is not checked.{hint}"
        warning = replace(warning, message=f"Line {line.number}: {message}", pointer=None, file_line=line.number)
        return replace(stray, warning=warning)

    def record(self) -> Record:
        """Returns the game. Raises RecordError where it cannot be judged."""
        self._check_setup()
        try:
            record = from_document(collapsed(self.game))
        except RecordError as error:
            raise self._error(error.problem) from None
        problem = self._title.referee.shape_problem(record)
        if problem and problem.code == "schema" and not self._extras:
            raise self._error(problem)
        if strays := strays_of(record):
            return replace(record, strays=tuple(map(self._reworded, strays)))
        return record
