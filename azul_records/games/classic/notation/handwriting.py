"""The base game's moves as people write them: with counts, without a source, or in three cells."""

from __future__ import annotations

import re
from collections.abc import Callable

import msgspec

from azul_records.core.drafting import CENTER
from azul_records.core.handwriting import Found, Handwriting, MovePart
from azul_records.core.record import Document, Record
from azul_records.games.classic.notation.record import ClassicRecord, Columns, as_entry
from azul_records.games.classic.notation.start import is_mid_round, rules_of, set_position
from azul_records.games.classic.rules.code_reading import looks_like_code
from azul_records.games.classic.rules.moves import FLOOR
from azul_records.games.classic.rules.tiles import COLOR_NAMES

_COLOR_WORD = "|".join(COLOR_NAMES.values())
_MOVE = re.compile(
    rf"(?:factory\s*)?(?P<source>cent(?:er|re)|[1-9C?])[\s-]*(?P<color>{_COLOR_WORD}|[BYRKW])[\s>-]*"
    r"(?:to\s+)?(?:the\s+|line\s*|row\s*)?(?P<target>floor|[1-5F])"
    r"(?P<spread>/(?:[BYRKW][1-9])++)?(?P<early_mark>[!?]{1,2})?"
    r"(?:\s*[X×*]\s*(?P<count>\d{1,4}))?(?:F(?P<to_floor>\d{1,4}))?(?:@(?P<player>\d{1,4}))?"
    r"(?:\s*(?P<mark>[!?]{1,2})(?!\s*[BYRKW]))?(?=[\s,;|#()]|\.(?!\S)|$)",
    re.IGNORECASE | re.ASCII,
)
_LIKE_PLAY = re.compile(
    r"(?<!\w)(?:[\dC?](?:[A-Z]|\s?[BYRKW]\s?)[\dF]|[BYRKW]{4})(?![^\W\dxXfF])"
    rf"|(?<!\w)(?:[\dC?]|cent(?:er|re))[\s-]*(?:{_COLOR_WORD})\b",
    re.IGNORECASE,
)
_LIKE_A_TAKE = re.compile(rf"\b(?:{_COLOR_WORD})\b|(?<!\w)[\dC]\s*[a-z]+\s*[\dF](?!\w)", re.IGNORECASE)
_SOURCES = {
    **{digit: digit for digit in "123456789?"},
    **dict.fromkeys(("c", "center", "centre", "middle", "mid", "m", "table", "pool"), CENTER),
    "": "?",
}
_COLORS = {
    **{letter.lower(): letter for letter in COLOR_NAMES},
    **{name: letter for letter, name in COLOR_NAMES.items()},
    **dict.fromkeys(("teal", "cyan", "turquoise", "light blue", "ice", "aqua"), "W"),
    **dict.fromkeys(("orange", "gold"), "Y"),
    **dict.fromkeys(("dark blue", "navy"), "B"),
}
_TARGETS = {
    **{digit: digit for digit in "12345"},
    **dict.fromkeys(("f", "floor", "floor line", "floorline", "penalty", "discard", "drop"), FLOOR),
}
_MOVE_PARTS = {
    "from": MovePart(_SOURCES, "a factory from 1 to 9, C for the center, or ?"),
    "color": MovePart(_COLORS, "B, Y, R, K, W or a color's name"),
    "line": MovePart(_TARGETS, "a line from 1 to 5, or F for the floor"),
}


class ClassicHandwriting(Handwriting):
    has_plain_turns = True
    move_parts = _MOVE_PARTS
    has_field_columns = False
    has_loose_headings = False  # a sheet that names no game may have such words in its titles
    without_heading = ("floor", "tiles", "lost_tiles")

    def move_at(self, text: str, place: int, is_name: Callable[[int], object] = lambda place: False) -> Found | None:
        found = _MOVE.match(text, place)
        if found is None:
            return None
        plain = found["source"][0] + _COLORS[found["color"].lower()] + found["target"][0]
        move: Document = {"move": (plain + (found["spread"] or "")).upper()}
        move |= {key: int(found[key]) for key in ("count", "to_floor", "player") if found[key]}
        if mark := (found["early_mark"] or "") + (found["mark"] or ""):
            move["mark"] = mark
        return Found(move, found.end())

    def starts_like_play(self, text: str) -> bool:
        return bool(_LIKE_PLAY.match(text))

    def has_play(self, text: str) -> bool:
        return bool(_LIKE_PLAY.search(text))

    def tries_a_move(self, text: str) -> bool:
        return bool(_LIKE_A_TAKE.search(text))

    def is_like_a_code(self, text: str) -> bool:
        return looks_like_code(text)

    def objection(self, key: str, value: object, seats: int) -> tuple[str, str] | None:
        if key != "columns" or _are_columns(value, seats):
            return None
        fault = "Each player needs five columns, with a dash for a line that sends no tile."
        return fault, f"Columns: {' / '.join(['2 3 - - -'] * seats)}"

    def plain_movers(self, record: Record) -> list[list[int]]:
        assert isinstance(record, ClassicRecord)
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


def _are_columns(value: object, seats: int) -> bool:
    try:
        return len(msgspec.convert(value, Columns)) == seats
    except msgspec.ValidationError:
        return False
