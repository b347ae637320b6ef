"""What follows a heading of a score sheet. Each function raises RecordError in the sheet's own words."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from typing import Any

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.values import whole_number
from azul_records.core.words import listed, quoted
from azul_records.games.classic.formats.sheet_lines import Line
from azul_records.games.classic.rules.tiles import COLORS

# Among names and titles "#" may be a character, as in Ingrid#1234 or "Club night #3".
_BEFORE_COMMENT_IN_TEXT = re.compile(r'(?:"[^"]*"|(?<=\S)#(?=\S)|#(?=\d)|[^#])*+')
_BEFORE_COMMENT_IN_NAMES = re.compile(r'(?:"[^"]*"|(?<=\S)#(?=\S)|[^#])*+')
BETWEEN_NAMES = re.compile(r"\s+(?:and|&|\+|vs?\.?|versus|against|[-–/])\s+", re.IGNORECASE)
_NONE = ("-", "–", "?")


def split_comment(text: str, *, is_text: bool) -> tuple[str, str]:
    """Returns what stands before a comment, and the comment."""
    before = _BEFORE_COMMENT_IN_TEXT.match(text)[0] if is_text else text.partition("#")[0]  # type: ignore[index]
    return before.strip(), text[len(before) + 1 :].strip()


def split_names(text: str) -> tuple[str, str]:
    """Returns the same for a list of names. A "#" after a space is a character only in "Player #1, Player #2"."""
    before = _BEFORE_COMMENT_IN_NAMES.match(text)[0]  # type: ignore[index]
    if len(before) < len(text) and not re.search("[,;]", before) and not BETWEEN_NAMES.search(before):
        return split_comment(text, is_text=True)
    return before.strip(), text[len(before) + 1 :].strip()


def wrong(line: Line, fault: str, example: str) -> RecordError:
    """Returns the error for a line, with the right form."""
    return unreadable(f'{fault} Write it like "{example}".', "schema", line=line.number)


def _cells(line: Line, text: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], skipinitialspace=True, delimiter=delimiter), [])]
    except csv.Error as error:
        raise unreadable(f"This line cannot be read: {error}.", line=line.number) from None


def free_text(line: Line, text: str) -> str:
    """Returns text as typed, without the quotes around a whole value."""
    return _cells(line, text, ",")[0] if re.fullmatch('"([^"]|"")*"', text) else text


def names(line: Line, text: str, seats: int | None) -> list[str]:
    """`seats` is the number of players that the rest of the sheet shows, if it does."""
    found = _cells(line, text, "," if "," in text else ";")
    lacks_a_name = len(found) == 1 or (seats is not None and 0 < len(found) < seats)
    if (lacks_a_name or re.search(r",\s*(and|&)\s", text)) and not text.endswith('"'):
        found[-1:] = BETWEEN_NAMES.split(re.sub(r"^(?:and|&)\s+", "", found[-1]))
    if len(found) == 1 and len(found[0].split()) == seats:
        found = found[0].split()
    if not 2 <= len(found) <= 4:
        raise wrong(line, f"A game has 2 to 4 players, but this line names {len(found)}.", "Players: Ann, Bo")
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;/|]+", text)


def _number(word: str) -> Any:
    """None for a dash, and the word itself where it is no number."""
    if re.fullmatch(r"-?[0-9]{1,4000}", word):
        return int(word)
    return None if word in _NONE else whole_number(word)


def factories(line: Line, text: str) -> list[str]:
    """Returns a typed deal. Raises RecordError with an example of the right form."""
    words = _words(re.sub(r"(?<!\w)\d[:.)=]", " ", text))
    if len(words) % 2 == 0 and words[:1] in (["-"], ["–"], ["—"]):  # a deal has an odd number, so this dash is none
        words = words[1:]
    deal = ["" if word in _NONE else word.strip('"').upper() for word in words]
    for tiles in deal:
        if tiles.strip(COLORS):
            fault = f"{quoted(tiles)} is not a factory: its tiles are the letters {listed(COLORS)}."
            raise wrong(line, fault, "Round 1: BBYR KKWW YYYR BRKW RRKW")
    return deal


def _name_pattern(players: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, players), key=len, reverse=True))) or "(?!)"


def seat_named(name: str, players: Sequence[str]) -> int | None:
    """Returns the one seat of this name, in any letter case."""
    seats = [seat for seat, player in enumerate(players, 1) if player == name]
    seats = seats or [seat for seat, player in enumerate(players, 1) if player.casefold() == name.casefold()]
    return seats[0] if len(seats) == 1 else None


def leading_name(text: str, place: int, players: Sequence[str]) -> tuple[int, int] | None:
    """Returns the seat whose name stands at this place, and the place after it and its colon."""
    found = re.compile(rf"({_name_pattern(players)})(?:\s*:|(?=\s))", re.IGNORECASE).match(text, place)
    seat = seat_named(found[1], players) if found else None
    return (seat, found.end()) if found and seat else None


def seats(line: Line, text: str, players: Sequence[str]) -> list[int]:
    """Each given by its number or its name."""
    by_name = re.compile(rf"(?<!\w)(?!\d+(?!\w))({_name_pattern(players)})(?!\w)", re.IGNORECASE)
    numbered = by_name.sub(lambda found: str(seat_named(found[1], players) or found[1]), text)
    words = [word for word in _words(numbered.rstrip("!. ")) if word.lower() not in ("and", "&", "player", "seat")]
    found = list(map(_number, words))
    for seat in found:
        if seat == 0:
            raise wrong(line, "Players count from 1, not from 0.", f"{line.key.capitalize()}: 1")
        if not isinstance(seat, int) or seat < 0:
            fault = f"{quoted(seat)} is not a seat, nor the name of just one player."
            raise wrong(line, fault, f"{line.key.capitalize()}: 1")
    return found


def points(line: Line, text: str, players: Sequence[str]) -> list[int | None]:
    """A number for each seat: in their order, or each after its name. A dash alone stands for none."""
    example = f"{line.key.capitalize()}: {' '.join(map(str, (12, 9, 15, 7)[: len(players)]))}"
    named = re.findall(rf"(?<!\w)(?!\d+(?!\w))({_name_pattern(players)})[\s:=]+([-−+]?\d+)", text, re.IGNORECASE)
    by_seat = {seat_named(name, players): whole_number(number) for name, number in named}
    if len(named) == len(players) and by_seat.keys() == set(range(1, len(players) + 1)):
        return [by_seat[seat] for seat in range(1, len(players) + 1)]
    words = _words(re.sub(r"(?<=\d)[-–:](?=\d)", " ", text))
    if len(words) == 2 * len(players) - 1 and all(word in ("-", "–", ":", "to") for word in words[1::2]):
        words = words[::2]
    values = list(map(_number, words))
    if strange := [value for value in values if isinstance(value, str)]:
        raise wrong(line, f"{quoted(strange[0])} is not a whole number.", example)
    if len(values) != len(players):
        raise wrong(line, f"This line has {len(values)} numbers for {len(players)} players.", example)
    if None in values and line.key != "scores":
        raise wrong(line, "A number is missing.", example)
    return values


def columns(line: Line, text: str, players: Sequence[str]) -> list[list[int | None]]:
    """Returns a round's typed columns by seat. Raises RecordError with an example of the right form."""
    found = [list(map(_number, _words(part))) for part in text.split("/")]
    is_well_formed = all(len(part) == 5 and not any(isinstance(column, str) for column in part) for part in found)
    if not is_well_formed or len(found) != len(players):
        fault = "Each player needs five columns, with a dash for a line that sends no tile."
        raise wrong(line, fault, f"Columns: {' / '.join(['2 3 - - -'] * len(players))}")
    return found
