"""From a block of JSON to games. Clean records take the typed decoder; the others are parsed one at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import msgspec

from azul_records.errors import RecordError, unreadable
from azul_records.notation import limits
from azul_records.notation.dates import is_iso
from azul_records.notation.reading import from_document
from azul_records.notation.record import Record
from azul_records.sources.formats import faience
from azul_records.sources.json_blocks import BOUNDARY, GAME_KEYS, JsonBlock, as_array
from azul_records.sources.json_faults import explain_json, is_cut_off
from azul_records.sources.log import decode

_ONE = msgspec.json.Decoder(Record)
_MANY = msgspec.json.Decoder(list[Record])
_PARSER = json.JSONDecoder()
_BETWEEN_GAMES = re.compile(r"(?:[\s,\]\ufeff]|\[(?=\s*(?:[{\]]|\Z)))*")
# How a round, a move or a player starts. After a missing comma one of these can look like the next game.
_PART_KEY = (
    r'\s*"(?:first|factories|bag|lid|moves?|columns|scores|player|count|to_floor|name|rating)"(?![^{}]{0,2000}"format")'
)
_BETWEEN_LINES = re.compile(BOUNDARY.pattern + rf'(?!\{{{_PART_KEY}(?!.*"format"))'.encode())
_IN_LIST = re.compile(r"\s*[,\]]")
_BRACKETS = bytes.maketrans(b"{[}]", b"(())")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{[}]"))
_MOST_FAULTS_IN_A_ROW = 1000
_GROUP = 12  # in a block with a fault, games are first tried this many at a time


def games_in(block: JsonBlock, remark: Callable[[str], None]) -> list[Record | RecordError]:
    clean = _clean_records(block.data)
    games = list(_around_faults(block, remark) if clean is None else clean)
    if block.cut_off:
        last = games[-1] if games else None
        if isinstance(last, RecordError) and is_cut_off(last):
            games[-1] = unreadable(block.cut_off, line=last.problem.file_line)
        else:
            games.append(unreadable(block.cut_off))
    return games


def _around_faults(block: JsonBlock, remark: Callable[[str], None]) -> Iterator[Record | RecordError]:
    data, line, counted_to = block.data, block.line, 0
    cuts = [0, *(found.end() for found in _BETWEEN_LINES.finditer(data)), len(data)]
    for first in range(0, len(cuts) - 1, _GROUP):
        group = cuts[first : first + _GROUP + 1]
        if clean := _clean_records(data[group[0] : group[-1]]):
            yield from clean
            continue
        for start, stop in pairwise(group):
            if clean := _clean_records(data[start:stop]):
                yield from clean
                continue
            line, counted_to = line + data.count(b"\n", counted_to, start), start
            column = start - data.rfind(b"\n", 0, start) if start else block.column
            yield from _parsed_one_by_one(decode(data[start:stop], remark), line, column)


def _clean_records(data: bytes) -> list[Record] | None:
    if len(data) > limits.GAME_BYTES:
        return None
    try:
        in_array = data[:64].lstrip().startswith(b"[") or data[-64:].rstrip().endswith((b",", b"]"))
        records: list[Record] = _MANY.decode(as_array(data)) if in_array else _ONE.decode_lines(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if not all(map(is_iso, {record.date for record in records if record.date is not None})):
        return None
    if _may_be_deep(data) and any(limits.is_too_deep(msgspec.to_builtins(record)) for record in records):
        return None
    return records


def _may_be_deep(data: bytes) -> bool:
    if not any(key in data for key in (b'"meta"', b'"review"', b'"variations"')):  # nothing else nests freely
        return False
    brackets = data.translate(_BRACKETS, _NOT_BRACKETS)
    for _ in range(limits.NESTING // 2):
        brackets = brackets.replace(b"()", b"")
    return bool(brackets)


def _parsed_one_by_one(text: str, line: int, column: int) -> Iterator[Record | RecordError]:
    text = " " * min(column - 1, limits.GAME_BYTES) + text  # so that columns in messages are the file's
    place = counted_to = faults = 0
    is_in_list = False
    while (place := _BETWEEN_GAMES.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        line, counted_to = line + text.count("\n", counted_to, place), place
        try:
            document, stop = _PARSER.raw_decode(text, place)
            if not isinstance(document, dict | list) and not (_IN_LIST.match(text, stop) and is_in_list):
                raise ValueError
        except (ValueError, RecursionError):
            faults, is_in_list = faults + 1, False
            if faults > _MOST_FAULTS_IN_A_ROW:
                yield unreadable(f"Over {_MOST_FAULTS_IN_A_ROW} games in a row are broken.", "limit", line=line)
                return
            stop = _next_game(text, place)
            yield explain_json(text[place:stop], line, place - text.rfind("\n", 0, place))
        else:
            is_in_list = isinstance(document, dict) and bool(_IN_LIST.match(text, stop))
            yield limits.too_large(line) if stop - place > limits.GAME_BYTES else _game(document, line)
        place = stop


def _next_game(text: str, place: int) -> int:
    """Where to go on after a broken game: at a record's first key, or at a brace as far indented as this one."""
    before = text[max(0, place - 17) : place].rpartition("\n")[2]
    indent = before if len(before) <= 16 and not before.strip(" \t") else ""
    starts = re.compile(
        r'(?P<sure>\{\s*"format"\s*:\s*"(?:azul-record|faience-game)/)'
        rf"|(?<=\n{indent})(?:(?P<likely>\{{(?!{_PART_KEY}))|\{{)"
        rf'|\{{(?=\s*"(?:{GAME_KEYS})")'
    )
    for found in starts.finditer(text, place + 1):
        if found.lastgroup or _is_game(text, found.start()):
            return found.start()
    return len(text)


def _is_game(text: str, place: int) -> bool:
    """Parses a slice, since an error counts the lines of all the text before it."""
    try:
        return {"format", "players"} <= _PARSER.raw_decode(text[place : place + 2**16])[0].keys()  # type: ignore[no-any-return]
    except (ValueError, RecursionError):
        return False


def _game(document: Any, line: int) -> Record | RecordError:
    try:
        if faience.is_faience(document):
            limits.check_parsed(document)
            document = faience.translate(document)
        return from_document(document)
    except RecordError as error:
        return unreadable(error.problem.message, error.code, pointer=error.problem.pointer, line=line)
