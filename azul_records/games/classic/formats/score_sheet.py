"""The score sheet: a game as it is written at the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.notation import from_document
from azul_records.core.problems import Problem
from azul_records.core.record import ENDINGS, Document, Stray
from azul_records.core.words import did_you_mean, listed, quoted
from azul_records.games.classic.formats import sheet_values as values
from azul_records.games.classic.formats.common import numbered_lines
from azul_records.games.classic.formats.extras import apply_extras, collapsed
from azul_records.games.classic.formats.sheet_games import games_of
from azul_records.games.classic.formats.sheet_guesses import settled
from azul_records.games.classic.formats.sheet_lines import HEADINGS, OF_A_ROUND, Kind, Line, line_of
from azul_records.games.classic.formats.sheet_moves import MoveReader
from azul_records.games.classic.formats.sheet_turns import RoundMoves
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import FORMAT, Record, RecordWithStrays
from azul_records.games.classic.notation.start import first_round, is_mid_round, set_position
from azul_records.games.classic.rules.code_reading import looks_like_code
from azul_records.sources.compression import BLOCK
from azul_records.sources.log import Log

TEXTS = ("id", "date", "event", "source", "comment")
RESULTS = {"result": "scores", "bonuses": "bonuses", "winners": "winners"}
_NEAR_THE_TOP = 8  # lines


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    lines = list(numbered_lines(head.split("\n")))
    written = [(number, text) for number, text in lines if not text.startswith("#")]
    if not written:
        return len(head) >= BLOCK // 2 and bool(lines)  # only a sheet has so many comments, and it goes on below
    keys = [line_of(number, text[:200]).key for number, text in written[:60]]
    has_names = "players" in keys or keys.count("player") > 1
    return "players" in keys[:_NEAR_THE_TOP] or (has_names and "round" in keys)


def read(log: Log) -> Iterator[Record | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    for lines in games_of(numbered_lines(log.lines()), log.remark):
        try:
            yield Sheet(lines).record()
        except RecordError as error:
            yield error


def _seats_shown(lines: Sequence[Line]) -> int | None:
    """How many players the play has. It tells "Tom and Jerry" from two names."""
    for line in lines:
        text = values.split_comment(line.value, is_text=False)[0]
        if line.key in ("round", "factories") and len(deal := re.findall(r"[A-Za-z]+|(?<!\S)-(?!\S)", text)) >= 5:
            return (len(deal) - 1) // 2
        if line.key == "scores" and re.fullmatch(r"[\d\s,]+", text):
            return len(re.findall(r"\d+", text))
        if line.key == "start" and (position := set_position(text)):
            return len(position.boards)
    return None


class Sheet:
    """One game's lines, read into `game`. Raises RecordError, with the line, for one that is not understood."""

    def __init__(self, lines: Sequence[Line]):
        self.game: Document = {"format": FORMAT, "rounds": []}
        self._lines: dict[str, Line] = {}  # by the JSON pointer of what they gave
        self._round: RoundMoves | None = None
        self._extras: list[Line] = []
        self._commented: list[Document] = []  # each has its comment as a list of lines, until all are read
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
        for line in self._extras:
            apply_extras(self.game, line.value, line.number)

    @property
    def _moves(self) -> MoveReader | None:
        return self._round.reader if self._round else None

    def _read(self, line: Line, *, is_opening: bool) -> None:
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
        if line.key in HEADINGS or not values.leading_name(line.text, 0, self._names):
            return False
        return line.may_be_a_take if self.game["rounds"] else line.is_play

    def _split(self, line: Line) -> tuple[str, str]:
        """A heading's value, and its comment."""
        if line.key == "players":
            return values.split_names(line.value)
        if line.key in ("first", "scores", *RESULTS):
            return values.split_comment(line.value, is_text="#" in "".join(self._names))
        is_text = line.key not in HEADINGS or (line.key in TEXTS and line.key != "date")
        return values.split_comment(line.value, is_text=is_text)

    def _is_remark(self, line: Line) -> bool:
        """Whether these are words before the first round or after the result."""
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
        if self._round is None:
            hint = " A position's code must stand on one line." if "start" in self.game else ""
            raise unreadable(f"{quoted(text)} comes before any {self._first_heading} line.{hint}", line=line.number)
        self._comment(self._round.read(text, line.number), self._round.reader.last_move)

    @property
    def _first_heading(self) -> str:
        return f'"Round {first_round(self.game.get("start"))}:"'

    def _put(self, line: Line, holder: Document, pointer: str, value: Any) -> None:
        name = pointer.rpartition("/")[2]
        if name in holder:
            whole = "round" if "moves" in holder else "game"
            raise unreadable(f'"{line.key.capitalize()}:" is given twice for one {whole}.', line=line.number)
        holder[name] = value
        self._lines[pointer] = line

    def _heading(self, line: Line, text: str) -> None:
        key = line.key
        game = self.game
        if key in ("start", "code", "position") and looks_like_code(text):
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
        elif key in ("wall", "quirks"):
            words = text if key == "wall" else re.findall(r"[^\s,;]+", text)
            self._put(line, game.setdefault("rules", {}), f"/rules/{key}", words)
        elif key in RESULTS or key == "ending":
            self._put(line, game.setdefault("result", {}), f"/result/{RESULTS.get(key, key)}", self._result(line, text))
        elif game["rounds"]:
            self._put(line, game["rounds"][-1], f"/rounds/{len(game['rounds']) - 1}/{key}", self._of_round(line, text))
        elif key in ("format", "rounds", "rules"):
            raise unreadable(f'"{key.capitalize()}:" is not a heading of a score sheet.', line=line.number)
        elif key in OF_A_ROUND:
            raise unreadable(f'"{key.capitalize()}:" comes before any {self._first_heading} line.', line=line.number)
        else:
            self._put(line, game, f"/{key}", text)

    def _result(self, line: Line, text: str) -> Any:
        if line.key == "winners":
            return values.seats(line, text, self._names)
        if line.key != "ending":
            return values.points(line, text, self._names)
        if text.lower() not in ENDINGS:
            raise values.wrong(line, f"The ending is {listed(ENDINGS, 'or')}, not {quoted(text)}.", "Ending: conceded")
        return text

    def _of_round(self, line: Line, text: str) -> Any:
        """A heading that is not known keeps its text, and earns a warning."""
        if line.key == "factories":
            return values.factories(line, text)
        if line.key == "scores":
            return values.points(line, text, self._names)
        if line.key == "columns":
            return values.columns(line, text, self._names)
        if line.key != "first":
            return text
        if len(seats := values.seats(line, text, self._names)) != 1:
            raise values.wrong(line, "One player opens a round.", "First: 2")
        return seats[0]

    def _begin_round(self, line: Line, text: str) -> None:
        self._check_round_number(line)
        opener = self._finish_round()
        rounds = self.game["rounds"]
        self._lines[f"/rounds/{len(rounds)}"] = line
        deal = values.factories(line, text)
        rounds.append({"factories": deal, "moves": []} if deal else {"moves": []})
        is_resumed = len(rounds) == 1 and is_mid_round(set_position(self.game.get("start")))
        self._round = RoundMoves(rounds[-1], self._names, opener, is_resumed=is_resumed)

    def _finish_round(self) -> int | None:
        """Returns who opens the next round, where the sheet shows it."""
        return self._round.finish() if self._round else None

    def _check_round_number(self, line: Line) -> None:
        game = self.game
        if "start" not in game:
            reason = "rounds count from 1, without gaps"
            if not game["rounds"]:
                reason += '. To begin later, put "Start:" and the position\'s code above this line'
        elif set_position(game["start"]):
            reason = "rounds go on from the start's, without gaps"
        else:
            return  # the fault is the code's, and the referee will name it
        expected = first_round(game.get("start")) + len(game["rounds"])
        if line.round_number != expected:
            raise unreadable(f"Round {expected} should come next: {reason}.", line=line.number)

    def _line_at(self, pointer: str | None) -> Line:
        pointer = pointer or ""
        while pointer not in self._lines:
            pointer = pointer.rpartition("/")[0]
        return self._lines[pointer]

    def _error(self, problem: Problem) -> RecordError:
        message = problem.message.replace('needs a "count" of the tiles taken', "needs the tiles taken, as in ?B2x3")
        return unreadable(
            message.replace('"factories"', "factories"), problem.code, line=self._line_at(problem.pointer).number
        )

    def _reworded(self, stray: Stray) -> Stray:
        warning = stray.warning
        if warning.pointer not in self._lines:  # it is from "Extra:", which is JSON
            return stray
        line = self._lines[warning.pointer]
        message = warning.message.replace(f'"{line.key}" is', f"The {line.key} is")
        if warning.code == "unknown-key":
            hint = did_you_mean(line.key, [key.capitalize() for key in HEADINGS])
            message = f"The heading {quoted(line.key.capitalize())} is not known, and is not checked.{hint}"
        warning = replace(warning, message=f"Line {line.number}: {message}", pointer=None, file_line=line.number)
        return replace(stray, warning=warning)

    def record(self) -> Record:
        """Returns the game. Raises RecordError where it cannot be judged."""
        try:
            record = from_document(collapsed(self.game))
        except RecordError as error:
            raise self._error(error.problem) from None
        problem = shape_problem(record)
        if problem and problem.code == "schema" and not self._extras:
            raise self._error(problem)
        if isinstance(record, RecordWithStrays):
            return replace(record, strays=tuple(map(self._reworded, record.strays)))
        return record  # type: ignore[no-any-return]
