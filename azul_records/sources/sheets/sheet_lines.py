"""The grammar of a score sheet's lines.

sheet    = game+
game     = opening* "Players:" (opening | play | rule)*
opening  = title | comment | a heading about the whole game, such as "Game:" or "Date:"
play     = moves | a heading about a round or the result, such as "Round 1:" or "Scores:"
"""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from azul_records import games
from azul_records.sources.sheets.fields import ROUNDS, Field, Form, fields_by_heading, fields_of

OF_A_ROUND = ("factories", "first", "scores", "moves")
OF_PLAY = ("round", *OF_A_ROUND, "extra", "result", "bonuses", "winners", "ending")
HEADINGS = ("id", "date", "event", "source", "comment", "start", "players", *OF_PLAY)
# By the words that people write: the heading that may be meant.
_OTHER_WORDS = {
    **dict.fromkeys(("deal", "tiles", "factory"), "factories"),
    **dict.fromkeys(("opener", "first player", "starting player"), "first"),
    **dict.fromkeys(("results", "final", "final score", "final scores", "total", "totals"), "result"),
    "score": "scores",
    "bonus": "bonuses",
    "winner": "winners",
}
_NO_COLON = r"(?:\s*[=,]\s*|\s+[-–]\s+|\s+)(\S.*)"
_WITHOUT_COLON = re.compile(
    r"(players|date|first player|first|final scores?|scores?|results?|bonuses|winners?|factories|deal)" + _NO_COLON,
    re.IGNORECASE,
)
_GAME_WITHOUT_COLON = re.compile(f"game{_NO_COLON}", re.IGNORECASE)
_SEVERAL_NAMES = re.compile(r"(?:(?:[^\s,]+ ){0,2}[^\s,]+(?:, ?| (?:and|&|vs?\.?) |$)){2,4}")
_ROUND = re.compile(r"(round|rn?d\.?|r(?=\d{1,2}\s*:))\s*#?(\d{1,4})\b\s*([:\uff1a.)]?)(.*)", re.IGNORECASE)
_HEADING = re.compile(r"([^\W\d]{2,30}(?: [^\W\d]{2,30})?)\s*\d{0,4}\s*[:\uff1a](.*)")
_NUMBERED_MOVE = re.compile(r"move\s*\d{1,3}\s*:", re.IGNORECASE)
_RULE = re.compile(r"([-=_*~–—]\s?){3,}")
NEW_GAME = re.compile(r"[-=*\s]*(game|match|table)\s*#?\d{1,6}\b.*", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")


class Kind(Enum):
    HEADING = auto()
    MOVES = auto()
    COMMENT = auto()
    TITLE = auto()  # any words
    NEW_GAME = auto()  # a title such as "Game 2"
    RULE = auto()


class Line(NamedTuple):
    """For a heading, `key` is its usual name in lower case, and `value` what follows it.

    `title` is the game as whose line it was read, and `field` that game's own field which a heading gives.
    A heading with an `otherwise` is a guess, such as "Total:" for "Result:". That is the line if the guess fails.
    """

    number: int
    text: str
    title: games.Title
    kind: Kind
    key: str = ""
    value: str = ""
    round_number: int | None = None
    otherwise: Line | None = None
    field: Field | None = None

    @property
    def is_known(self) -> bool:
        return self.key in HEADINGS or self.field is not None

    @property
    def is_of_a_round(self) -> bool:
        return self.field.holder == ROUNDS if self.field else self.key in OF_A_ROUND

    @property
    def is_play(self) -> bool:
        if self.kind is Kind.HEADING and not self.is_known:  # a player's name, before what they did?
            value = self.value.strip()
            is_of_field = any(field.goes_on_with(value) for field in fields_of(self.title) if field.holder == ROUNDS)
            return is_of_field or self.title.notation.handwriting.starts_like_play(value)
        return self.kind is Kind.MOVES or self.key in OF_PLAY or self.is_of_a_round

    @property
    def may_be_a_take(self) -> bool:
        """Whether it tries to be a move, if it follows a player's name."""
        return self.is_play or self.title.notation.handwriting.tries_a_move(self.value)

    @property
    def game_words(self) -> str:
        """What a "Game:" line says, without its comment."""
        return self.value.partition("#")[0].strip() if self.key == "game" else ""

    @property
    def named_game(self) -> games.Title | None:
        return games.meant_by(self.game_words) if self.game_words else None

    def as_heading(self, key: str, value: str, otherwise: Line | None = None) -> Line:
        field = fields_by_heading(self.title).get(key)
        if field and field.may_be(value):
            return Line(self.number, self.text, self.title, Kind.HEADING, field.name, value, None, otherwise, field)
        return Line(self.number, self.text, self.title, Kind.HEADING, key, value, None, otherwise)


def line_of(number: int, text: str, title: games.Title) -> Line:
    """Returns a line of this game's sheet that is stripped and not blank, with its kind."""
    handwriting = title.notation.handwriting
    if text.startswith("#"):
        return Line(number, text, title, Kind.COMMENT)
    if (found := _ROUND.fullmatch(text)) and _begins_round(found, title):
        return Line(number, text, title, Kind.HEADING, "round", found[4], int(found[2]))
    if _RULE.fullmatch(text):
        return Line(number, text, title, Kind.RULE)
    if NEW_GAME.fullmatch(text):
        return Line(number, text, title, Kind.NEW_GAME)
    line = Line(number, text, title, Kind.MOVES)
    if _NUMBERED_MOVE.match(text) or handwriting.move_at(text, 0):
        return line
    if (found := _GAME_WITHOUT_COLON.fullmatch(text)) and games.meant_by(found[1]) not in (None, games.BASE):
        return line.as_heading("game", found[1])
    if heading := _of_one_seat(line) or _with_colon(line):
        return heading
    words = text.partition("#")[0]
    if _WORD.search(words) and not handwriting.has_play(words):
        line = line._replace(kind=Kind.TITLE)
    return _without_colon(line) or line


def _begins_round(found: re.Match[str], title: games.Title) -> bool:
    """A title may start alike: "Round 2 of the cup"."""
    rest = found[4].partition("#")[0]
    is_in_full = found[1].lower() == "round" and found[3] == ":"
    return is_in_full or not _WORD.search(rest) or title.notation.handwriting.has_play(rest)


@cache
def _loose_headings(title: games.Title, form: Form | None = None) -> str:
    """Returns a pattern for the game's own headings, of this form if any, that may be written in looser ways."""
    is_loose = title.notation.handwriting.has_loose_headings
    fields = fields_by_heading(title).items()
    loose = (key for key, field in fields if form in (None, field.form) and (is_loose or field.choices))
    return "|".join(sorted(loose, key=len, reverse=True)) or "(?!)"


def _of_one_seat(line: Line) -> Line | None:
    """Returns a heading such as "Strips Ann:" or "Ann's strips:". The name goes into its value."""
    keys = _loose_headings(line.title, Form.BY_SEAT)
    if not re.search(keys, line.text, re.IGNORECASE):
        return None
    text = " ".join(line.text.split())  # a run of spaces would make these patterns slow
    if found := re.fullmatch(rf"({keys})\s+(?:of\s+|for\s+)?\(?([^:]{{1,60}}?)\)?\s*:\s(.*)", text, re.IGNORECASE):
        return line.as_heading(found[1].lower(), f"{found[2]}: {found[3]}")
    if found := re.fullmatch(rf"([^:]{{1,60}}?)(?:['’]s)?\s+({keys})\s*:(.*)", text, re.IGNORECASE):
        return line.as_heading(found[2].lower(), f"{found[1]}: {found[3]}")
    if found := re.fullmatch(rf"({keys})\s+([^:]*\d:\d.*)", text, re.IGNORECASE):
        return line.as_heading(found[1].lower(), found[2])  # its only colons are in its words
    return None


def _with_colon(line: Line) -> Line | None:
    found = _HEADING.fullmatch(line.text)
    if not found:
        return None
    heading = line.as_heading(found[1].lower(), found[2])
    if heading.key in _OTHER_WORDS and not heading.field:
        return line.as_heading(_OTHER_WORDS[heading.key], heading.value, otherwise=heading)
    return heading


def _without_colon(line: Line) -> Line | None:
    found = _WITHOUT_COLON.fullmatch(line.text)
    found = found or re.fullmatch(f"({_loose_headings(line.title)}){_NO_COLON}", line.text, re.IGNORECASE)
    if not found:
        return None
    key = found[1].lower()
    if key == "players":
        return line.as_heading(key, found[2]) if _are_names(found[2]) else None
    return line.as_heading(_OTHER_WORDS.get(key, key), found[2], otherwise=line)


def _are_names(text: str) -> bool:
    return len(text) < 200 and bool(_SEVERAL_NAMES.fullmatch(text)) and bool(re.search(r",| (and|&|vs?\.?) ", text))
