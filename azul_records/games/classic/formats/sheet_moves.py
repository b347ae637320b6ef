"""The moves of a score sheet, with their marks and their side lines in brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from azul_records.core import limits
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.core.words import printable, quoted
from azul_records.games.classic.formats.sheet_values import leading_name
from azul_records.games.classic.notation.record import MoveEntry, as_entry
from azul_records.games.classic.rules.moves import MOVE_FORM
from azul_records.games.classic.rules.tiles import COLOR_NAMES

_MOVE = re.compile(
    r"(?:factory\s*)?(?P<source>cent(?:er|re)|[1-9C?])[\s-]*(?P<color>blue|yellow|red|black|white|[BYRKW])[\s>-]*"
    r"(?:to\s+)?(?:the\s+|line\s*|row\s*)?(?P<target>floor|[1-5F])"
    r"(?P<spread>/(?:[BYRKW][1-9])++)?(?P<early_mark>[!?]{1,2})?"
    r"(?:\s*[X×*]\s*(?P<count>\d{1,4}))?(?:F(?P<to_floor>\d{1,4}))?(?:@(?P<player>\d{1,4}))?"
    r"(?:\s*(?P<mark>[!?]{1,2})(?!\s*[BYRKW]))?(?=[\s,;|#()]|\.(?!\S)|$)",
    re.IGNORECASE | re.ASCII,
)
# What may stand between moves: separators and bullets.
_GAP = re.compile(r"(?:[\s,;|]|[-–•*/.](?!\S))*+")
# A move's number, such as "3.", "3)" or "Move 3:". No move is a bare number, so its bracket is not a side line's.
_NUMBER = re.compile(r"(?<!\w)(?:move\s*)?\[?(\d{1,3})(?:\.?\s?[):\]]|\.+|(?=\s[\s-]*[1-9C][BYRKW]))", re.IGNORECASE)
_BRACKETED_NUMBER = re.compile(r"\((\d{1,3})\.?\)")
_LETTERS = {name.upper(): letter for letter, name in COLOR_NAMES.items()}
_WORD = re.compile(r"[^\s,;#()]+")
_CLAIMS = {"count": "x", "to_floor": "f", "player": "@"}
_WIDTH = 100
_DEEPEST = (limits.NESTING - 3) // 3  # a round is 3 levels of JSON deep, and each bracket adds 3


class _Bracket(NamedTuple):
    moves: list[Document]
    line: int


class MoveReader:
    """Reads one round's moves into `moves`, a line of text at a time. Brackets may span lines.

    `named` has the places of the moves that stand after a name, which gives them their "player".
    """

    def __init__(self, moves: list[Document], names: Sequence[str]):
        self.named: set[int] = set()
        self._moves = moves
        self._names = names
        self._open: list[_Bracket] = []
        self._has_plain_numbers = False  # then "(2)" opens a side line with move 2
        self._numbers: dict[int, int] = {}  # by a move's place, the number written before it

    @property
    def _current(self) -> list[Document]:
        return self._open[-1].moves if self._open else self._moves

    @property
    def last_move(self) -> Document | None:
        """The move that a comment at this point is about."""
        for bracket in reversed(self._open):
            if bracket.moves:
                return bracket.moves[-1]
        return self._moves[-1] if self._moves else None

    @property
    def is_in_side_line(self) -> bool:
        return bool(self._open)

    def read(self, text: str, line: int) -> str:
        """Returns the line's comment. Raises RecordError for what is neither a move nor a bracket in its place."""
        place = 0
        seat = None
        while (place := _GAP.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            if text[place] == "#":
                return text[place + 1 :].strip()
            if number := _NUMBER.match(text, place):
                self._has_plain_numbers = True
                place = self._read_number(number)
            elif not self._has_plain_numbers and (number := _BRACKETED_NUMBER.match(text, place)):
                place = self._read_number(number)
            elif text[place] == "(":
                self._open_bracket(line)
                place += 1
            elif text[place] == ")":
                self._close_bracket(line)
                place += 1
            elif not _MOVE.match(text, place) and (name := leading_name(text, place, self._names)):
                seat, place = name
            else:
                place = self._read_move(text, place, line, seat)
                seat = None
        return ""

    def finish(self) -> None:
        """Raises RecordError where a bracket is still open, since the game's own moves may be inside it."""
        if self._open:
            raise unreadable('A side line opens with "(" here, and has no ")" in its round.', line=self._open[-1].line)

    def in_numbered_order(self) -> list[Document]:
        """Returns the moves by their numbers where those are one each and leave no gap, as in two columns."""
        numbers = [self._numbers[place] for place in range(len(self._moves)) if place in self._numbers]
        first = min(numbers, default=0)
        if self.named or sorted(numbers) != list(range(first, first + len(self._moves))):
            return self._moves
        by_number = dict(zip(numbers, self._moves, strict=True))
        return [by_number[number] for number in sorted(numbers)]

    def _read_number(self, number: re.Match[str]) -> int:
        if not self._open:
            self._numbers[len(self._moves)] = int(number[1])
        return number.end()

    def _read_move(self, text: str, place: int, line: int, seat: int | None) -> int:
        if found := _MOVE.match(text, place):
            color = found["color"].upper()
            plain = found["source"][0] + _LETTERS.get(color, color) + found["target"][0]
            move: Document = {"move": (plain + (found["spread"] or "")).upper()}
            if seat and not self._open:
                move["player"] = seat
                self.named.add(len(self._moves))
            move |= {key: int(found[key]) for key in _CLAIMS if found[key]}
            if mark := (found["early_mark"] or "") + (found["mark"] or ""):
                move["mark"] = mark
            self._current.append(move)
            return found.end()
        word = _WORD.match(text, place)[0]  # type: ignore[index]
        if not self._open:
            hint = ' Words of your own go after "#".' if len(word) > 4 and word.isalpha() else ""
            raise unreadable(f"{quoted(word)} is not a move. {MOVE_FORM}{hint}", line=line)
        self._current.append({"move": word})  # in a side line it costs only a warning
        return place + len(word)

    def _open_bracket(self, line: int) -> None:
        if not self._current:
            raise unreadable("A side line in brackets must follow the move that it would replace.", line=line)
        if len(self._open) == _DEEPEST:
            raise unreadable(f"Side lines are nested deeper than the limit of {_DEEPEST}.", "limit", line=line)
        self._open.append(_Bracket([], line))

    def _close_bracket(self, line: int) -> None:
        if not self._open:
            raise unreadable('This ")" closes no side line.', line=line)
        moves = [move["move"] if len(move) == 1 else move for move in self._open.pop().moves]
        self._current[-1].setdefault("variations", []).append(moves)


def move_lines(moves: Sequence[str | MoveEntry]) -> list[str]:
    """Returns a round's moves as lines of text. A comment ends its line."""
    lines = [""]
    for word in _words(moves):
        if word.startswith("#"):
            lines[-1] += f"   {word}"
            lines.append("")
        elif not lines[-1] or lines[-1].endswith("(") or word == ")":
            lines[-1] += word
        elif len(lines[-1]) + len(word) >= _WIDTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return [line.rstrip() for line in lines if line]


def _words(moves: Sequence[str | MoveEntry]) -> Iterator[str]:
    for entry in map(as_entry, moves):
        word = entry.move
        for key, sign in _CLAIMS.items():
            if (claim := getattr(entry, key)) is not None:
                word += f"{sign}{min(claim, 9999)}"
        yield word + (entry.mark or "")
        if entry.comment is not None:
            yield f"# {printable(entry.comment)}"
        for line in entry.variations or ():
            yield "("
            yield from _words(line)
            yield ")"
