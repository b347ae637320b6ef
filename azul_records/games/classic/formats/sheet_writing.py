"""Write a score sheet. What it has no place for goes in its "Extra:" line."""

from __future__ import annotations

from collections.abc import Iterable

from azul_records.core.words import printable
from azul_records.games.classic.formats.common import numbered_lines
from azul_records.games.classic.formats.extras import expanded, extras_text
from azul_records.games.classic.formats.score_sheet import RESULTS, TEXTS, Sheet
from azul_records.games.classic.formats.sheet_lines import line_of
from azul_records.games.classic.formats.sheet_moves import move_lines
from azul_records.games.classic.formats.sheet_values import BETWEEN_NAMES
from azul_records.games.classic.notation.record import Record, Round
from azul_records.games.classic.notation.start import first_round


def write(record: Record) -> str:
    """Returns the sheet of one game."""
    lines = [f"Players: {', '.join(map(_cell, record.names))}"]
    lines += [f"{key.capitalize()}: {_cell(text, '#')}" for key in TEXTS if (text := getattr(record, key))]
    if record.rules and record.rules.wall:
        lines.append(f"Wall: {record.rules.wall}")
    if record.rules and record.rules.quirks:
        lines.append(f"Quirks: {_words(record.rules.quirks)}")
    if record.start:
        lines.append(f"Start: {_cell(' '.join(record.start.split()), '#')}")
    for number, round_ in enumerate(record.rounds, first_round(record.start)):
        lines += _round_lines(round_, number, len(record.players))
    if result := record.result:
        if result.ending:
            lines.append(f"Ending: {result.ending}")
        lines += [
            f"{key.capitalize()}: {_words(values)}"
            for key, name in RESULTS.items()
            if (values := getattr(result, name)) and (name == "winners" or len(values) == len(record.players))
        ]
    read_back = Sheet([line_of(number, text) for number, text in numbered_lines(lines)]).game
    if extras := extras_text(read_back, expanded(record)):
        lines.append(f"Extra: {extras}")
    return "\n".join(lines) + "\n"


def _round_lines(round_: Round, number: int, seats: int) -> list[str]:
    lines = [f"Round {number}: {_words(tiles or None for tiles in round_.factories or ())}".rstrip()]
    if round_.comment:
        lines.append(f"# {printable(round_.comment)}")
    if round_.first:
        lines.append(f"First: {round_.first}")
    lines += move_lines(round_.moves)
    if round_.columns and len(round_.columns) == seats:
        lines.append(f"Columns: {' / '.join(map(_words, round_.columns))}")
    if round_.scores and len(round_.scores) == seats:
        lines.append(f"Scores: {_words(round_.scores)}")
    return lines


def _cell(text: str, special: str = "#,;") -> str:
    text = printable(text)
    is_plain = text and not any(mark in text for mark in special + '"')
    if is_plain and not ("," in special and BETWEEN_NAMES.search(f" {text}")):
        return text
    return '"' + text.replace('"', '""') + '"'


def _words(values: Iterable[object] | None) -> str:
    return " ".join("-" if value is None else str(value) for value in values or ())
