"""The grammar of a score sheet's lines.

sheet    = game+
game     = opening* "Players:" (opening | play | rule)*
opening  = title | comment | a heading about the whole game, such as "Date:"
play     = moves | a heading about a round or the result, such as "Round 1:" or "Scores:"
"""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

OF_A_ROUND = ("factories", "first", "scores", "columns", "moves", "bag", "lid")
OF_PLAY = ("round", *OF_A_ROUND, "extra", "result", "bonuses", "winners", "ending")
HEADINGS = ("id", "date", "event", "source", "comment", "wall", "quirks", "start", "players", *OF_PLAY)
# By the words that people write: the heading that may be meant.
_OTHER_WORDS = {
    **dict.fromkeys(("deal", "tiles", "factory"), "factories"),
    **dict.fromkeys(("opener", "first player", "starting player"), "first"),
    **dict.fromkeys(("results", "final", "final score", "final scores", "total", "totals"), "result"),
    "score": "scores",
    "bonus": "bonuses",
    "winner": "winners",
}
_WITHOUT_COLON = re.compile(
    r"(players|date|wall|first player|first|final scores?|scores?|results?|bonuses|winners?|factories|deal)"
    r"(?:\s*[=,]\s*|\s+[-–]\s+|\s+)(\S.*)",
    re.IGNORECASE,
)
_SEVERAL_NAMES = re.compile(r"(?:(?:[^\s,]+ ){0,2}[^\s,]+(?:, ?| (?:and|&|vs?\.?) |$)){2,4}")
_ROUND = re.compile(r"(round|rn?d\.?|r(?=\d{1,2}\s*:))\s*#?(\d{1,4})\b\s*([:\uff1a.)]?)(.*)", re.IGNORECASE)
_HEADING = re.compile(r"([^\W\d]{2,30}(?: [^\W\d]{2,30})?)\s*\d{0,4}\s*[:\uff1a](.*)")
_NUMBERED_MOVE = re.compile(r"move\s*\d{1,3}\s*:", re.IGNORECASE)
_RULE = re.compile(r"([-=_*~–—]\s?){3,}")
NEW_GAME = re.compile(r"[-=*\s]*(game|match|table)\s*#?\d{1,6}\b.*", re.IGNORECASE)
_COLOR_WORD = "blue|yellow|red|black|white"
_LIKE_A_MOVE = re.compile(
    r"(?<!\w)(?:[\dC?](?:[A-Z]|\s?[BYRKW]\s?)[\dF]|[BYRKW]{4})(?![^\W\dxXfF])"
    rf"|(?<!\w)(?:[\dC?]|cent(?:er|re))[\s-]*(?:{_COLOR_WORD})\b",
    re.IGNORECASE,
)
_LIKE_A_TAKE = re.compile(rf"\b(?:{_COLOR_WORD})\b|(?<!\w)[\dC]\s*[a-z]+\s*[\dF](?!\w)", re.IGNORECASE)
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

    A heading with an `otherwise` is a guess, such as "Total:" for "Result:". That is the line if the guess fails.
    """

    number: int
    text: str
    kind: Kind
    key: str = ""
    value: str = ""
    round_number: int | None = None
    otherwise: Line | None = None

    @property
    def is_play(self) -> bool:
        if self.kind is Kind.HEADING and self.key not in HEADINGS:
            return bool(_LIKE_A_MOVE.match(self.value.strip()))  # a player's name, before their moves
        return self.kind is Kind.MOVES or self.key in OF_PLAY

    @property
    def may_be_a_take(self) -> bool:
        """Whether it tries to be a move, if it follows a player's name."""
        return self.is_play or bool(_LIKE_A_TAKE.search(self.value))


def line_of(number: int, text: str) -> Line:
    """Returns a line that is stripped and not blank, with its kind."""
    if text.startswith("#"):
        return Line(number, text, Kind.COMMENT)
    if (found := _ROUND.fullmatch(text)) and _begins_round(found):
        return Line(number, text, Kind.HEADING, "round", found[4], int(found[2]))
    if _RULE.fullmatch(text):
        return Line(number, text, Kind.RULE)
    if NEW_GAME.fullmatch(text):
        return Line(number, text, Kind.NEW_GAME)
    if _NUMBERED_MOVE.match(text):
        return Line(number, text, Kind.MOVES)
    if found := _HEADING.fullmatch(text):
        return _heading(Line(number, text, Kind.HEADING, found[1].lower(), found[2]))
    words = text.partition("#")[0]
    is_title = _WORD.search(words) and not _LIKE_A_MOVE.search(words)
    line = Line(number, text, Kind.TITLE if is_title else Kind.MOVES)
    found = _WITHOUT_COLON.fullmatch(text)
    if not found:
        return line
    key = found[1].lower()
    if key == "players":
        return Line(number, text, Kind.HEADING, key, found[2]) if _are_names(found[2]) else line
    return Line(number, text, Kind.HEADING, _OTHER_WORDS.get(key, key), found[2], otherwise=line)


def _begins_round(found: re.Match[str]) -> bool:
    """A title may start alike: "Round 2 of the cup"."""
    rest = found[4].partition("#")[0]
    is_in_full = found[1].lower() == "round" and found[3] == ":"
    return is_in_full or not _WORD.search(rest) or bool(_LIKE_A_MOVE.search(rest))


def _are_names(text: str) -> bool:
    return len(text) < 200 and bool(_SEVERAL_NAMES.fullmatch(text)) and bool(re.search(r",| (and|&|vs?\.?) ", text))


def _heading(line: Line) -> Line:
    if line.key in _OTHER_WORDS:
        return line._replace(key=_OTHER_WORDS[line.key], otherwise=line)
    return line
