"""The grammar of a score sheet's lines, and which game each belongs to.

sheet    = game+
game     = opening* "Players:" (opening | play | rule)*
opening  = title | comment | a heading about the whole game, such as "Date:"
play     = moves | a heading about a round or the result, such as "Round 1:" or "Scores:"
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from azul_records.sources.formats.common import SizeGuard

# By the words that people write: the heading meant.
HEADINGS = {
    **{name: name for name in ("id", "date", "event", "source", "comment", "wall", "quirks", "start", "players")},
    **{name: name for name in ("round", "factories", "first", "scores", "columns", "extra")},
    **{name: name for name in ("result", "bonuses", "winners", "ending")},
    **dict.fromkeys(("deal", "tiles", "factory"), "factories"),
    **dict.fromkeys(("opener", "first player", "starting player"), "first"),
    **dict.fromkeys(("results", "final", "final score", "final scores", "total", "totals"), "result"),
    "score": "scores",
    "bonus": "bonuses",
    "winner": "winners",
    "moves": "moves",
}
_OF_PLAY = (
    "round",
    "factories",
    "first",
    "scores",
    "columns",
    "extra",
    "result",
    "bonuses",
    "winners",
    "ending",
    "moves",
)
_ROUND = re.compile(r"(?:round|rd\.?)\s*#?(\d{1,4})\b\s*[:.)]?(.*)|r(\d{1,2})\s*:(.*)", re.IGNORECASE)
_HEADING = re.compile(r"([^\W\d]{2,30}(?: [^\W\d]{2,30})?)\s*\d{0,4}\s*:(.*)")
_RULE = re.compile(r"([-=_*~–—]\s?){3,}")
_NEW_GAME = re.compile(r"[-=*\s]*(game|match|table)\s*#?\d{1,6}\b.*", re.IGNORECASE)
_LIKE_A_MOVE = re.compile(r"(?<!\w)([\dC?]\s?[A-Z]\s?[\dF]|[BYRKW]{4})(?![^\W\dxXfF])|[()]", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")


class Kind(Enum):
    HEADING = auto()
    MOVES = auto()
    COMMENT = auto()
    TITLE = auto()  # any words
    NEW_GAME = auto()  # a title such as "Game 2"
    RULE = auto()


class Line(NamedTuple):
    """For a heading, `key` is its usual name in lower case, and `value` what follows it."""

    number: int
    text: str
    kind: Kind
    key: str = ""
    value: str = ""
    round_number: int | None = None

    @property
    def is_play(self) -> bool:
        if self.kind is Kind.HEADING and self.key not in HEADINGS:
            return bool(_LIKE_A_MOVE.match(self.value.strip()))  # a player's name, before their moves
        return self.kind is Kind.MOVES or self.key in _OF_PLAY


def line_of(number: int, text: str) -> Line:
    """Returns a line that is stripped and not blank, with its kind."""
    if text.startswith("#"):
        return Line(number, text, Kind.COMMENT)
    if found := _ROUND.fullmatch(text):
        return Line(number, text, Kind.HEADING, "round", found[2] or found[4] or "", int(found[1] or found[3]))
    if _RULE.fullmatch(text):
        return Line(number, text, Kind.RULE)
    if _NEW_GAME.fullmatch(text):
        return Line(number, text, Kind.NEW_GAME)
    if found := _HEADING.fullmatch(text):
        key = found[1].lower()
        return Line(number, text, Kind.HEADING, HEADINGS.get(key, key), found[2])
    words = text.partition("#")[0]
    if _WORD.search(words) and not _LIKE_A_MOVE.search(re.sub(r"\([^\d()]*\)", "", words)):
        return Line(number, text, Kind.TITLE)
    return Line(number, text, Kind.MOVES)


def _next_games_start(game: list[Line], players: Line) -> int:
    """The place among a game's lines from which they belong to the next, whose "Players:" line is given."""
    last_own = max(place for place, line in enumerate(game) if line.is_play or line.key == "players")
    has_play = game[last_own].key != "players"
    keys = {line.key for line in game[: last_own + 1]}
    unclaimed = range(last_own + 1, len(game))
    for place in unclaimed:
        line = game[place]
        stands_apart = has_play and line.number > game[place - 1].number + 1
        is_repeated = line.kind is Kind.HEADING and line.key in keys and line.key != "comment"
        if stands_apart or is_repeated or line.kind in (Kind.RULE, Kind.NEW_GAME):
            return _with_its_block(game, place, last_own) if is_repeated and has_play else place
        keys.add(line.key)
    is_footer = players.number > game[-1].number + 1
    if is_footer or not has_play:
        return len(game)
    return next((place for place in unclaimed if not _is_afterword(game[place])), len(game))


def _is_afterword(line: Line) -> bool:
    """Whether a line right under a game's play is that game's: a comment, or a heading that breaks off."""
    return line.kind is Kind.COMMENT or any(key.startswith(line.text.lower()) for key in _OF_PLAY)


def _with_its_block(game: list[Line], place: int, last_own: int) -> int:
    while place - 1 > last_own and game[place - 1].number + 1 == game[place].number:
        place -= 1
    return place


def games_of(lines: Iterable[tuple[int, str]], remark: Callable[[str], None]) -> Iterator[list[Line]]:
    """Yields each game's lines. Raises RecordError for a game beyond the size limit."""
    game: list[Line] = []
    has_players = False
    guard = SizeGuard()
    for number, text in lines:
        line = line_of(number, text)
        if line.key == "players" and has_players:
            start = _next_games_start(game, line)
            yield game[:start]
            game = game[start:]
            guard = SizeGuard()
            if game and game[0].kind is Kind.HEADING:
                remark('headings just above "Players:" were read as part of that game')
        has_players = has_players or line.key == "players"
        guard.add(text, number)
        game.append(line)
    if has_players:
        yield game
