"""The moves of a score sheet, with their marks and their side lines in brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from azul_records.core import limits
from azul_records.core.errors import unreadable
from azul_records.core.handwriting import WORD, Handwriting
from azul_records.core.record import Document, Entry, entry_of
from azul_records.core.words import printable, quoted
from azul_records.sources.sheets.sheet_values import skip
from azul_records.sources.sheets.words import leading_name

# What may stand between moves: separators and bullets.
_GAP = re.compile(r"(?:[\s,;|]|[-–•*/.](?!\S))*+")
# A move's number, such as "3.", "3)" or "Move 3:". No move is a bare number, so its bracket is not a side line's.
_NUMBER = re.compile(r"(?<!\w)(?:move\s*)?\[?(\d{1,3})(?:(\.?\s?[):\]]|\.+)|\s[\s-]*)", re.IGNORECASE)
_BRACKETED_NUMBER = re.compile(r"\((\d{1,3})\.?\)")
_WORD = re.compile(r"[^\s,;#()]+")
_CLAIMS = {"count": "x", "to_floor": "f", "player": "@"}
WIDTH = 100
_DEEPEST = (limits.NESTING - 3) // 3  # a round is 3 levels of JSON deep, and each bracket adds 3


class _Bracket(NamedTuple):
    moves: list[Document]
    line: int


class MoveReader:
    """Reads one round's moves into `moves`, a line of text at a time. Brackets may span lines.

    `named` has the places of the moves that stand after a name, which gives them their "player".
    """

    def __init__(self, moves: list[Document], names: Sequence[str], handwriting: Handwriting):
        self.named: set[int] = set()
        self._moves = moves
        self._names = names
        self._handwriting = handwriting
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
        while (place := skip(_GAP, text, place)) < len(text):
            if text[place] == "#":
                return text[place + 1 :].strip()
            if (number := _NUMBER.match(text, place)) and (number[2] or self._is_bare_number(number)):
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
            elif found := self._handwriting.move_at(text, place, lambda at: leading_name(text, at, self._names)):
                self._add(found.move, seat, line)
                place = found.end
                seat = None
            elif name := leading_name(text, place, self._names):
                seat, place = name
            else:
                place = self._read_other_word(text, place, line)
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

    def _is_bare_number(self, number: re.Match[str]) -> bool:
        """Returns whether a number without a sign counts the move after it, and is no part of a move."""
        spelling = self._handwriting.spelling
        word = WORD.match(number.string, number.end())
        if word is None or self._handwriting.move_at(number.string, number.start()):
            return False
        is_like_a_take = re.match(f"[1-9C][{spelling.colors.letters}]", word[0], re.IGNORECASE)
        return bool(is_like_a_take or spelling.is_move(spelling.move(word[0].rstrip("!?."))))

    def _add(self, move: Document, seat: int | None, line: int) -> None:
        if seat and not self._open:
            move.setdefault("player", seat)
            self.named.add(len(self._moves))
        self._current.append(move)
        if len(self._moves) > limits.MOVES_A_ROUND:
            raise unreadable(limits.too_many_moves().problem.message, "limit", line=line)

    def _read_other_word(self, text: str, place: int, line: int) -> int:
        word = text[place : skip(_WORD, text, place)]
        if not self._open:
            hint = ' Words of your own go after "#".' if len(word) > 4 and word.isalpha() else ""
            raise unreadable(f"{quoted(word)} is not a move. {self._handwriting.spelling.move_form}{hint}", line=line)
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


def move_lines(moves: Sequence[str | Entry]) -> list[str]:
    """Returns a round's moves as lines of text. A comment ends its line."""
    lines = [""]
    gap = ", " if any(" " in entry_of(move).move for move in moves) else " "
    for word in _words(moves):
        if word.startswith("#"):
            lines[-1] += f"   {word}"
            lines.append("")
        elif not lines[-1] or lines[-1].endswith("(") or word == ")":
            lines[-1] += word
        elif len(lines[-1]) + len(word) >= WIDTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}" if word == "(" else gap + word
    return [line.rstrip() for line in lines if line]


def _words(moves: Sequence[str | Entry]) -> Iterator[str]:
    for entry in map(entry_of, moves):
        if not entry.move:  # a side line's scoring or deal, which has no place in brackets
            return
        word = entry.move
        for key, sign in _CLAIMS.items():
            if (claim := getattr(entry, key, None)) is not None:
                word += f"{sign}{min(claim, 9999)}"
        yield word + (entry.mark or "")
        if entry.comment is not None:
            yield f"# {printable(entry.comment)}"
        for line in entry.variations or ():
            yield "("
            yield from _words(line)
            yield ")"
