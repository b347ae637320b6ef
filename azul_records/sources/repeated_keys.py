"""A key that one JSON object has twice. Parsers keep its last value, and say nothing of the others."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

import msgspec

from azul_records.core.normalizing import Path, pointer_to
from azul_records.core.problems import Problem
from azul_records.core.record import REPEATED_KEY, Document, Stray
from azul_records.core.words import quoted

Pairs = list[tuple[str, object]]
_ENCODER = msgspec.json.Encoder()
_DECODER = msgspec.json.Decoder()


class _WithRepeats(Document):
    pairs: Pairs


def _object_of(pairs: Pairs) -> Document:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = _WithRepeats(plain)
    marked.pairs = pairs
    return marked


PARSER = json.JSONDecoder(object_pairs_hook=_object_of)


def pairs_of(parsed: Document) -> Pairs:
    """Returns all the keys and values that an object from `PARSER` was written with."""
    return parsed.pairs if isinstance(parsed, _WithRepeats) else list(parsed.items())


def has_every_key(decoded: Sequence[object], data: bytes) -> bool:
    """Returns whether decoded values have as many keys as their JSON. Colons are counted, which is quick."""
    written = _ENCODER.encode_lines(decoded)
    if written == data:
        return True
    may_escape_colon = b"\\" in data and b"\\u003" in data  # one byte is found far sooner
    return not may_escape_colon and written.count(b":") == data.count(b":")


def may_repeat_keys(data: bytes) -> bool:
    """Returns False where some JSON values surely have no key twice."""
    try:
        return not has_every_key(_DECODER.decode_lines(data), data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return True


def overridden_values(parsed: object, path: Path = ()) -> Iterator[Stray]:
    """Yields each value in a result of `PARSER` that gave way to another for the same key."""
    if isinstance(parsed, list):
        for index, item in enumerate(parsed):
            yield from overridden_values(item, (*path, index))
    elif isinstance(parsed, dict):
        for key, value in pairs_of(parsed):
            place = (*path, key)
            if value is parsed[key]:
                yield from overridden_values(value, place)
            elif json.dumps(value, sort_keys=True) != json.dumps(parsed[key], sort_keys=True):  # 1 is not true
                both = f"as {quoted(value)} and as {quoted(parsed[key])}"
                message = f"The key {quoted(key)} is given twice, {both}. Only the last is used."
                yield Stray(place, value, Problem(REPEATED_KEY, message, pointer=pointer_to(place)))
