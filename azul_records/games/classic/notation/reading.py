"""From parsed JSON to a typed record."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import msgspec

from azul_records.core import limits
from azul_records.core.dates import is_iso
from azul_records.core.errors import unreadable
from azul_records.core.words import quoted
from azul_records.games.classic.notation.normalize import normalize
from azul_records.games.classic.notation.record import FORMAT, Record, RecordWithStrays
from azul_records.games.classic.notation.schema import explain
from azul_records.games.classic.notation.writing import as_json_values, to_document
from azul_records.games.classic.rules.tiles import COLORS, FACTORY_SIZE


def from_document(document: Any) -> Record:
    """The record that a JSON value holds. Raises RecordError with the place and cause where it holds none."""
    limits.check_parsed(document)
    if not isinstance(document, dict):
        raise unreadable(f"A game is a JSON object, but this is {quoted(document)}.", "schema", pointer="")
    _check_format(document)
    _check_size(document.get("rounds"))
    normal, strays = normalize(document)
    oversized = _take_oversized_factories(normal.get("rounds"))
    try:
        record = msgspec.convert(normal, Record)
    except msgspec.ValidationError as error:
        raise explain(normal, strays, str(error)) from None
    for (round_index, place), tiles in oversized.items():
        factories = record.rounds[round_index].factories
        assert factories
        factories[place] = tiles
    return RecordWithStrays(**msgspec.structs.asdict(record), strays=tuple(strays)) if strays else record


def _take_oversized_factories(rounds: Any) -> dict[tuple[int, int], str]:
    """Empty and return the factories of over four tiles: they break a rule, but the decoder's list lacks them."""
    taken = {}
    for round_index, round_ in enumerate(rounds if isinstance(rounds, list) else ()):
        factories = round_.get("factories") if isinstance(round_, dict) else None
        if not isinstance(factories, list):
            continue
        for place, tiles in enumerate(factories):
            if isinstance(tiles, str) and FACTORY_SIZE < len(tiles) <= limits.FACTORY_TILES and not tiles.strip(COLORS):
                taken[round_index, place] = tiles
                factories[place] = ""
    return taken


def from_python(record: Record | dict[str, Any]) -> Record:
    """A record that was built in Python, where no decoder has seen its fields. Raises RecordError."""
    try:
        document = to_document(record) if isinstance(record, Record) else as_json_values(record)
    except RecursionError:
        raise limits.too_deep() from None
    except TypeError as error:
        raise unreadable(f"{error}.", "schema", pointer="") from None
    if type(record) is Record:
        with suppress(msgspec.ValidationError, UnicodeError):
            typed = msgspec.convert(document, Record)
            if typed.date is None or is_iso(typed.date):
                return typed
    return from_document(document)


def _check_format(document: dict[str, Any]) -> None:
    stated = document.get("format")
    if not isinstance(stated, str):
        raise unreadable(f'A record needs "format": "{FORMAT}".', "schema", pointer="/format" if stated else "")
    if stated.strip().lower() != FORMAT:
        message = f"The format {quoted(stated)} is not supported: this version reads {FORMAT}."
        raise unreadable(message, "unsupported", pointer="/format")


def _check_size(rounds: Any) -> None:
    if not isinstance(rounds, list):
        return
    if len(rounds) > limits.ROUNDS:
        raise limits.too_many_rounds()
    for index, round_ in enumerate(rounds):
        moves = round_.get("moves") if isinstance(round_, dict) else None
        if isinstance(moves, list) and len(moves) > limits.MOVES_A_ROUND:
            raise limits.too_many_moves(f"/rounds/{index}/moves")
