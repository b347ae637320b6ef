"""From a typed record to JSON, losing nothing."""

from __future__ import annotations

import json
from datetime import date

import msgspec

from azul_records.core.record import REPEATED_KEY, Document, Record, Stray, strays_of

_WIDTH = 120


def as_json_values(game: Record | Document) -> Document:
    """With dates as text and numpy's values as Python's. Raises TypeError for what JSON cannot hold."""
    document: Document = msgspec.to_builtins(game, enc_hook=_plain)
    return document


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    for kind in (str, int, float):
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"The record holds a value of type {type(value).__name__}, which JSON cannot store")


def to_document(record: Record) -> Document:
    """Returns the record as JSON values, with what was set aside back in its place."""
    if not strays_of(record):
        return as_json_values(record)
    document = as_json_values(msgspec.structs.replace(record, strays=()))
    document.pop("strays", None)
    for stray in strays_of(record):
        if stray.warning.code != REPEATED_KEY:
            holder_of(stray, document).setdefault(str(stray.path[-1]), stray.value)
    return document


def holder_of(stray: Stray, document: Document) -> Document:
    """Returns the object of a record's document in which a stray stood."""
    holder = document
    for step in stray.path[:-1]:
        holder = holder[step]  # type: ignore[index]  # a list on the way takes a number
    return holder


def compact_json(record: Record) -> bytes:
    """Returns the record on one line."""
    if strays_of(record):  # a stray may be NaN, which only the standard library keeps
        return json.dumps(to_document(record), ensure_ascii=False, separators=(",", ":")).encode()
    return msgspec.json.encode(record)


def readable_json(record: Record) -> str:
    """Returns the record laid out for people: a field a line, and a round's moves filled into lines."""
    fields = []
    for key, value in to_document(record).items():
        if key == "rounds" and value:
            fields.append('  "rounds": [\n' + ",\n".join(map(_round, value)) + "\n  ]")
        else:
            fields.append(f"  {_inline(key)}: {_inline(value)}")
    return "{\n" + ",\n".join(fields) + "\n}"


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _round(round_: Document) -> str:
    fields = [
        _moves(value) if key == "moves" else f"      {_inline(key)}: {_inline(value)}" for key, value in round_.items()
    ]
    return "    {\n" + ",\n".join(fields) + "\n    }"


def _moves(moves: list[object]) -> str:
    lines = ['      "moves": [']
    for place, text in enumerate(map(_inline, moves)):
        if place and len(lines[-1]) + len(text) + 4 > _WIDTH:
            lines[-1] += ","
            lines.append(" " * 16 + text)
        elif place:
            lines[-1] += f", {text}"
        else:
            lines[-1] += text
    return "\n".join(lines) + "]"
