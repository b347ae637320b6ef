"""Headings in other words than ours, or without a colon. Each counts only where it makes sense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from azul_records.core.dates import as_iso
from azul_records.core.errors import RecordError
from azul_records.core.values import word
from azul_records.sources.sheets import sheet_values as values
from azul_records.sources.sheets.fields import Form
from azul_records.sources.sheets.sheet_lines import Kind, Line


def settled(lines: Sequence[Line], names: Sequence[str]) -> list[Line]:
    """Returns the lines, with each guess that fails replaced by what it is otherwise."""
    places = []  # by line: its heading, and the round that it is about
    rounds = 0
    for line in lines:
        if line.key == "round":
            rounds += 1
        places.append((line.key, rounds if line.is_of_a_round else None))
    given = Counter(places)
    players = next(line for line in lines if line.key == "players")
    found = []
    for line, place in zip(lines, places, strict=True):
        is_before_play = place[1] == 0
        is_repeated = given[place] > 1 and not (line.field and line.field.form is Form.BY_SEAT)
        is_opening = line.number < players.number
        if line.otherwise and (is_before_play or is_repeated or not _makes_sense(line, names, is_opening)):
            found.append(line.otherwise)
        else:
            found.append(line)
    return found


def _makes_sense(line: Line, names: Sequence[str], is_opening: bool) -> bool:
    text = values.split_comment(line.value, is_text=True)[0]
    if line.key == "date":
        return as_iso(text) is not None
    if line.field:
        return word(text) in line.field.choices if line.field.choices else not is_opening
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
