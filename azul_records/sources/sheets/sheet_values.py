"""What follows a heading of a score sheet. Each function raises RecordError in the sheet's own words."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.normalizing import Spelling
from azul_records.core.words import listed, quoted
from azul_records.sources.sheets.sheet_lines import Line
from azul_records.sources.sheets.words import NOTHING, name_pattern, number_in, seat_named

# Among names and titles "#" may be a character, as in Ingrid#1234 or "Club night #3".
_BEFORE_COMMENT_IN_TEXT = re.compile(r'(?:"[^"]*"|(?<=\S)#(?=\S)|#(?=\d)|[^#])*+')
_BEFORE_COMMENT_IN_NAMES = re.compile(r'(?:"[^"]*"|(?<=\S)#(?=\S)|[^#])*+')
BETWEEN_NAMES = re.compile(r"\s+(?:and|&|\+|vs?\.?|versus|against|[-–/])\s+", re.IGNORECASE)


def skip(pattern: re.Pattern[str], text: str, place: int = 0) -> int:
    """Returns the place after what the pattern matches here, if anything."""
    found = pattern.match(text, place)
    return found.end() if found else place


def split_comment(text: str, *, is_text: bool) -> tuple[str, str]:
    """Returns what stands before a comment, and the comment."""
    before = text[: skip(_BEFORE_COMMENT_IN_TEXT, text)] if is_text else text.partition("#")[0]
    return before.strip(), text[len(before) + 1 :].strip()


def split_names(text: str) -> tuple[str, str]:
    """Returns a list of names, and its comment. A "#" after a space is text only in "Player #1, Player #2"."""
    before = text[: skip(_BEFORE_COMMENT_IN_NAMES, text)]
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
    counts = line.title.position.player_counts
    if len(found) not in counts:
        allowed = f"{min(counts)} to {max(counts)}" if len(counts) > 1 else counts[0]
        raise wrong(line, f"A game has {allowed} players, but this line names {len(found)}.", "Players: Ann, Bo")
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;/|]+", text)


def example_deal(spelling: Spelling) -> str:
    """Returns a deal in a game's letters."""
    factories = ["0012", "3344", "1112", "0234", "2234"][: spelling.factory_counts[0]]
    return " ".join(factories).translate(str.maketrans("01234", spelling.colors.letters[:5]))


def factories(line: Line, text: str) -> list[str]:
    """Returns a typed deal. Raises RecordError with an example of the right form."""
    spelling = line.title.notation.spelling
    heading = line.title.notation.round.heaps_key.capitalize()
    if heading != "Factories" and text.strip():
        fault = f'{line.title.title} has no factories. Its tiles go on a line of their own, after "{heading}:".'
        raise unreadable(fault, "schema", line=line.number)
    letters = spelling.colors.letters
    words = _words(re.sub(r"(?<!\w)\d[:.)=]", " ", text))
    is_one_too_many = (len(words) - spelling.factory_counts[0]) % 2 == 1
    if is_one_too_many and words[:1] in (["-"], ["–"], ["—"]):  # then this dash is no factory
        words = words[1:]
    deal = ["" if word in NOTHING else word.strip('"').upper() for word in words]
    for tiles in deal:
        if tiles.strip(letters):
            fault = f"{quoted(tiles)} is not a factory: its {spelling.colors.noun}s are the letters {listed(letters)}."
            raise wrong(line, fault, f"Round 1: {example_deal(spelling)}")
    return deal


def seats(line: Line, text: str, players: Sequence[str]) -> list[int]:
    """Each given by its number or its name."""
    by_name = re.compile(rf"(?<!\w)(?!\d+(?!\w))({name_pattern(players)})(?!\w)", re.IGNORECASE)
    numbered = by_name.sub(lambda found: str(seat_named(found[1], players) or found[1]), text)
    words = [word for word in _words(numbered.rstrip("!. ")) if word.lower() not in ("and", "&", "player", "seat")]
    found = []
    for seat in map(number_in, words):
        if seat == 0:
            raise wrong(line, "Players count from 1, not from 0.", f"{line.key.capitalize()}: 1")
        if not isinstance(seat, int) or seat < 0:
            fault = f"{quoted(seat)} is not a seat, nor the name of just one player."
            raise wrong(line, fault, f"{line.key.capitalize()}: 1")
        found.append(seat)
    return found


def points(line: Line, text: str, players: Sequence[str]) -> list[int | None]:
    """Returns a number for each seat: in their order, or each after its name. A dash alone stands for none."""
    example = f"{line.key.capitalize()}: {' '.join(map(str, (12, 9, 15, 7)[: len(players)]))}"
    name_and_number = rf"(?<!\w)(?!\d+(?!\w))({name_pattern(players)})[\s:=]+([-−+]?\d{{1,4000}})"
    named = re.findall(name_and_number, text, re.IGNORECASE)
    by_seat = {seat_named(name, players): int(number.replace("−", "-")) for name, number in named}
    if len(named) == len(players) and by_seat.keys() == set(range(1, len(players) + 1)):
        return [by_seat[seat] for seat in range(1, len(players) + 1)]
    words = _words(re.sub(r"(?<=\d)[-–:](?=\d)", " ", text))
    if len(words) == 2 * len(players) - 1 and all(word in ("-", "–", ":", "to") for word in words[1::2]):
        words = words[::2]
    values = list(map(number_in, words))
    if strange := [value for value in values if isinstance(value, str)]:
        raise wrong(line, f"{quoted(strange[0])} is not a whole number.", example)
    if len(values) != len(players):
        raise wrong(line, f"This line has {len(values)} numbers for {len(players)} players.", example)
    if None in values and line.key != "scores":
        raise wrong(line, "A number is missing.", example)
    return [value for value in values if not isinstance(value, str)]
