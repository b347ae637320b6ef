"""Write a score sheet. What it has no place for goes in its "Extra:" line."""

from __future__ import annotations

from collections.abc import Iterable

from azul_records import games
from azul_records.core.record import AnyRound, Document, Record
from azul_records.core.words import printable
from azul_records.sources.importing import numbered_lines
from azul_records.sources.sheets.extras import expanded, extras_text
from azul_records.sources.sheets.fields import ROUNDS, Field, Form, fields_of
from azul_records.sources.sheets.score_sheet import RESULTS, TEXTS, Sheet
from azul_records.sources.sheets.sheet_lines import line_of
from azul_records.sources.sheets.sheet_moves import WIDTH, move_lines
from azul_records.sources.sheets.sheet_values import BETWEEN_NAMES


def write(record: Record) -> str:
    """Returns the sheet of one game."""
    title = games.of(record)
    game = expanded(record)
    seats = len(record.players)
    lines = [f"Players: {', '.join(map(_cell, record.names))}"]
    lines += [f"{key.capitalize()}: {_cell(text, '#')}" for key in TEXTS if (text := getattr(record, key))]
    lines += _field_lines((field for field in fields_of(title) if field.holder != ROUNDS), game, {}, seats)
    if record.start:
        lines.append(f"Start: {_cell(' '.join(record.start.split()), '#')}")
    of_rounds = [field for field in fields_of(title) if field.holder == ROUNDS]
    first = title.notation.first_round(record.start)
    for number, (round_, written) in enumerate(zip(record.rounds, game["rounds"], strict=True), first):
        of_deal = _field_lines((field for field in of_rounds if not field.follows_moves), game, written, seats)
        of_scoring = _field_lines((field for field in of_rounds if field.follows_moves), game, written, seats)
        lines += [*_opening_lines(round_, number), *of_deal, *move_lines(round_.moves), *of_scoring]
        if round_.scores and len(round_.scores) == seats:
            lines.append(f"Scores: {_words(round_.scores)}")
    if result := record.result:
        if result.ending:
            lines.append(f"Ending: {result.ending}")
        lines += [
            f"{key.capitalize()}: {_words(values)}"
            for key, name in RESULTS.items()
            if (values := getattr(result, name)) and (name == "winners" or len(values) == seats)
        ]
    read_back = Sheet([line_of(number, text, title) for number, text in numbered_lines(lines)], title).game
    extras = extras_text(read_back, game)
    if title is not games.BASE:
        lines.insert(0, f"Game: {title.title}")
        if not extras and title.referee.shape_problem(record):
            extras = "{}"  # which tells the reader that the fault is the record's, and no slip of the pen
    if extras:
        lines.append(f"Extra: {extras}")
    return "\n".join(lines) + "\n"


def _opening_lines(round_: AnyRound, number: int) -> list[str]:
    lines = [f"Round {number}: {_words(tiles or None for tiles in getattr(round_, 'factories', None) or ())}".rstrip()]
    if round_.comment:
        lines.append(f"# {printable(round_.comment)}")
    if round_.first:
        lines.append(f"First: {round_.first}")
    return lines


def _field_lines(fields: Iterable[Field], game: Document, round_: Document, seats: int) -> list[str]:
    lines = []
    for field in fields:
        value = field.value_in(game, round_)
        text = field.text(value)
        by_seat = value if field.form is Form.BY_SEAT and isinstance(value, list) else None
        if text is None or (by_seat and len(by_seat) != seats):
            continue
        if by_seat and field.may_continue and len(text) > WIDTH:
            lines += [f"{field.heading} {seat}: {field.text([own])}" for seat, own in enumerate(by_seat, 1)]
        else:
            lines.append(f"{field.heading}: {text}")
    return lines


def _cell(text: str, special: str = "#,;") -> str:
    text = printable(text)
    is_plain = text and not any(mark in text for mark in special + '"')
    if is_plain and not ("," in special and BETWEEN_NAMES.search(f" {text}")):
        return text
    return '"' + text.replace('"', '""') + '"'


def _words(values: Iterable[object] | None) -> str:
    return " ".join("-" if value is None else str(value) for value in values or ())
