"""Small helpers for sentences, and for keeping users' text harmless."""

from __future__ import annotations

import difflib
import json
import re
import shlex
import unicodedata
from collections.abc import Iterable

MAKERS_MARK = "Made by azul-records"  # in pictures and PDFs, so that a later run knows them for its own
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Controls, line separators, direction overrides, lone surrogates and the two characters that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with each control character spelled out, so that it cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found.group())[1:-1], text)


def shorten(text: str, width: int) -> str:
    """Returns text of at most so many characters, with "…" where it is cut."""
    return text if len(text) <= width else text[: width - 1] + "…"


def quoted(value: object) -> str:
    """Returns a user's value as it would stand in JSON, short enough for a message."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    return printable(shorten(json.dumps(value, ensure_ascii=False, default=lambda _: "?"), 60))


def seat_labels(names: Iterable[str]) -> tuple[str, ...]:
    """Printable names that tell the seats apart, also where two players share a name or have none."""
    shown = [fitted(printable(name), 60, "…").strip() for name in names]
    return tuple(
        f"Player {seat}" if not name else f"{name} (seat {seat})" if shown.count(name) > 1 else name
        for seat, name in enumerate(shown, 1)
    )


def spelled(number: int) -> str:
    """Returns a small number as a word, and any other in digits."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Returns words such as "1 tile" or "1,200 tiles"."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Returns words such as "a, b and c"."""
    parts = [str(item) for item in items]
    return "".join(parts) if len(parts) < 2 else f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}"


def sentence_case(text: str) -> str:
    """Returns text with its first letter a capital, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def nearest(word: str, known: Iterable[str], limit: int = 1, cutoff: float = 0.6) -> list[str]:
    """Returns the known words that are spelled most like this one, in any letter case."""
    by_folded = {name.casefold(): name for name in known}
    return [by_folded[name] for name in difflib.get_close_matches(word[:200].casefold(), by_folded, limit, cutoff)]


def did_you_mean(word: str, known: Iterable[str], limit: int = 1) -> str:
    """Returns a sentence that offers the nearest known words, with a leading space; empty where none is near."""
    close = nearest(word, known, limit)
    return f" Did you mean {listed(map(quoted, close), 'or')}?" if close else ""


FORMULA_STARTS = "=+-@\t\r"


def as_cell(text: str) -> str:
    """`text` for a CSV cell: one that a spreadsheet would run as a formula gets a leading apostrophe."""
    return "'" + text if text.lstrip(" ")[:1] in tuple(FORMULA_STARTS) else text


def as_argument(path: str, on_windows: bool) -> str:
    """Returns a path as it is typed in a command."""
    if not on_windows:
        return shlex.quote(path)
    if re.fullmatch(r"[\w.:/\\-]+", path):
        return path
    if "$" in path or "`" in path:  # PowerShell acts on these between double quotes
        return "'" + path.replace("'", "''") + "'"
    return f'"{path}"'  # cmd.exe knows no other quotes


def width_of(text: str) -> int:
    """Returns how many columns text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(mark) in "WF" else 1 for mark in text if not unicodedata.combining(mark)
    )


def fitted(text: str, width: int, ellipsis: str = "~") -> str:
    """Returns a name padded to so many columns, or cut in its middle, since names often differ at their ends."""
    if width_of(text) > width:
        head = text[: 4 * width]
        tail = text[-4 * width :]
        while tail and width_of(tail) > (width - 1) // 2:
            tail = tail[1:]
        while head and width_of(head + tail) > width - 1:
            head = head[:-1]
        text = head + ellipsis + tail
    return text + " " * (width - width_of(text))
