"""Headings in other words than ours, or without a colon. Each counts only where it makes sense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from azul_records.core.dates import as_iso
from azul_records.core.errors import RecordError
from azul_records.games.classic.formats import sheet_values as values
from azul_records.games.classic.formats.sheet_lines import OF_A_ROUND, Kind, Line
from azul_records.games.classic.rules.walls import WALLS


def settled(lines: Sequence[Line], names: Sequence[str]) -> list[Line]:
    """Returns the lines, with each guess that fails replaced by what it is otherwise."""
    places = []  # by line: its heading, and the round that it is about
    rounds = 0
    for line in lines:
        if line.key == "round":
            rounds += 1
        places.append((line.key, rounds if line.key in OF_A_ROUND else None))
    given = Counter(places)
    found = []
    for line, place in zip(lines, places, strict=True):
        is_before_play = place[1] == 0
        if line.otherwise and (is_before_play or given[place] > 1 or not _makes_sense(line, names)):
            found.append(line.otherwise)
        else:
            found.append(line)
    return found


def _makes_sense(line: Line, names: Sequence[str]) -> bool:
    text = values.split_comment(line.value, is_text=True)[0]
    if line.key == "date":
        return as_iso(text) is not None
    if line.key == "wall":
        return text.lower() in (*WALLS, "grey")
    try:
        if line.key == "factories":
            values.factories(line, text)
        elif line.key in ("first", "winners"):
            values.seats(line, text, names)
        else:
            values.points(line, text, names)
    except RecordError:
        # "Winner: Bob" is meant as a claim, even where nobody is called Bob.
        return line.key == "winners" and line.otherwise is not None and line.otherwise.kind is Kind.HEADING
    return True
