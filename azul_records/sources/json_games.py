"""From a block of JSON to games. Clean records take the typed decoder; the others are parsed one at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from types import GenericAlias

import msgspec
from msgspec.json import Decoder

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.notation import Notation, from_document, notation_of
from azul_records.core.record import Record, has_steps_between_moves
from azul_records.sources.game_starts import FORMAT_MARK, game_starts, start_before, title_in
from azul_records.sources.json_blocks import BOUNDARY, JsonBlock, as_array
from azul_records.sources.json_faults import explain_json, is_cut_off
from azul_records.sources.registry import as_record
from azul_records.sources.repeated_keys import PARSER, has_every_key, may_repeat_keys, overridden_values, pairs_of
from azul_records.sources.skimmed import Skimmed, Skimmer

Found = Record | RecordError
_RAW_ONE = Decoder(msgspec.Raw)
_RAW_MANY = Decoder(list[msgspec.Raw])
_BETWEEN_GAMES = re.compile(r"(?:\]\s*,\s*\"[^\"]*\"\s*:\s*(?=\[\s*\{)|[\s,\]\ufeff]|\[(?=\s*(?:[{\]]|\Z)))*")
# How a round, a move or a player starts. After a missing comma one of these can look like the next game.
_PART_KEY = (
    r'\s*"(?:first|factories|bag|lid|moves?|columns|scores|player|count|to_floor|name|rating)"(?![^{}]{0,2000}"format")'
)
_BETWEEN_LINES = re.compile(BOUNDARY.pattern + rf'(?!\{{{_PART_KEY}(?!.*"format"))'.encode())
_IN_LIST = re.compile(r"\s*[,\]]")
_LIST_ITEM = r'\s*(?:-?\d+|"[^"]*"|\})\s*[,\]]'
_ANOTHER_KEY = re.compile(r'\s*,?\s*"[^"]*"\s*:')  # after a game that a stray brace has closed too soon
_MOST_FAULTS_IN_A_ROW = 1000
_GROUP = 12  # in a block with a fault, games are first tried this many at a time


def games_in(block: JsonBlock, *, strict: bool = False) -> list[Found]:
    """Returns each game of the block, or why it cannot be read. With `strict`, a record must be as its schema says."""
    return skimmed_games_in(block, None, strict=strict)  # type: ignore[return-value]


def skimmed_games_in(block: JsonBlock, skimmer: Skimmer | None, *, strict: bool) -> list[Found | Skimmed]:
    """Returns what `games_in` does, but with a skimmer a game that has unknown keys may come without them."""
    games: list[Found | Skimmed] = []
    clean = _clean_records(block.data, strict)
    games += _Block(block, skimmer, strict).games() if clean is None else clean
    if block.cut_off:
        last = games[-1] if games else None
        if isinstance(last, RecordError) and is_cut_off(last):
            games[-1] = unreadable(block.cut_off, line=last.problem.file_line)
        else:
            games.append(unreadable(block.cut_off))
    return games


def _is_of_array(data: bytes) -> bool:
    return data[:64].lstrip().startswith(b"[") or data[-64:].rstrip().endswith((b",", b"]"))


@cache
def _decoders(kind: type[Record]) -> tuple[Decoder[Record], Decoder[list[Record]]]:
    return Decoder(kind), Decoder(GenericAlias(list, kind))


def _clean_records(data: bytes, strict: bool) -> list[Record] | None:
    if len(data) > limits.GAME_BYTES:
        return None
    notation: Notation = title_in(data).notation
    one, many = _decoders(notation.record)
    is_of_array = _is_of_array(data)
    values = as_array(data) if is_of_array else data
    try:
        records: list[Record] = many.decode(values) if is_of_array else one.decode_lines(values)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    if not all(map(notation.is_clean, records)):
        return None
    if strict and b'"variations"' in data:
        rounds = (round_ for record in records for round_ in record.rounds)
        if any(has_steps_between_moves(round_.moves) for round_ in rounds):
            return None
    if _may_be_deep(data) and any(limits.is_too_deep(msgspec.to_builtins(record)) for record in records):
        return None
    if not has_every_key(records, data) and may_repeat_keys(values):  # a record also lacks the keys that were null
        return None
    return records


def _may_be_deep(data: bytes) -> bool:
    free_keys = (b'"meta"', b'"review"', b'"variations"')  # nothing else nests freely
    return limits.has_deep_brackets(data) and any(key in data for key in free_keys)


def _objects(data: bytes) -> list[msgspec.Raw] | None:
    """Returns each game's bytes, where all are well-formed objects."""
    if len(data) > limits.GAME_BYTES:
        return None
    try:
        values = _RAW_MANY.decode(as_array(data)) if _is_of_array(data) else _RAW_ONE.decode_lines(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return values if all(memoryview(value)[0] == ord("{") for value in values) else None


class _Block:
    """A block that is not all clean records. Its parts must be read in order."""

    def __init__(self, block: JsonBlock, skimmer: Skimmer | None, strict: bool):
        self._strict = strict
        self._block = block
        needs_every_key = _may_be_deep(block.data) or (strict and b'"variations"' in block.data)
        self._skimmer = None if needs_every_key else skimmer
        self._line = block.line
        self._counted_to = 0

    def games(self) -> Iterator[Found | Skimmed]:
        data = self._block.data
        if (objects := _objects(data)) is not None:
            yield from self._well_formed(objects, 0)
            return
        cuts = [0, *(found.end() for found in _BETWEEN_LINES.finditer(data)), len(data)]
        for first in range(0, len(cuts) - 1, _GROUP):
            group = cuts[first : first + _GROUP + 1]
            if objects := _objects(data[group[0] : group[-1]]):
                yield from self._well_formed(objects, group[0])
                continue
            for start, stop in pairwise(group):
                if objects := _objects(data[start:stop]):
                    yield from self._well_formed(objects, start)
                else:
                    yield from self._parsed(start, stop)

    def _well_formed(self, objects: list[msgspec.Raw], start: int) -> Iterator[Found | Skimmed]:
        skimmer = self._skimmer
        for raw in objects:
            start = self._block.data.find(b"{", start)
            stop = start + len(raw)
            if skimmer and (skimmed := skimmer.skim(raw, partial(_read_again, raw))):
                yield skimmed
            else:
                for game in _clean_records(bytes(raw), self._strict) or self._parsed(start, stop):
                    if skimmer and isinstance(game, Record):
                        skimmer.learn(game)
                    yield game
            start = stop

    def _parsed(self, start: int, stop: int) -> Iterator[Found]:
        data = self._block.data
        self._line += data.count(b"\n", self._counted_to, start)
        self._counted_to = start
        line_start = data.rfind(b"\n", 0, start) + 1
        column = start - line_start + (1 if line_start else self._block.column)
        return _one_by_one(data[start:stop].decode("utf-8", "replace"), self._line, column, self._strict)


def _read_again(raw: msgspec.Raw) -> Found:
    return _game(PARSER.decode(bytes(raw).decode()), 1, strict=False)


def _one_by_one(text: str, line: int, column: int, strict: bool) -> Iterator[Found]:
    """`text` starts at this line and column."""
    place = 0
    counted_to = 0
    faults = 0
    is_in_list = False
    while (place := _BETWEEN_GAMES.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", counted_to, place)
        counted_to = place
        line_start = text.rfind("\n", 0, place) + 1
        here = place - line_start + (1 if line_start else column)
        try:
            document, stop = PARSER.raw_decode(text, place)
            if not isinstance(document, dict | list) and not (_IN_LIST.match(text, stop) and is_in_list):
                raise ValueError
            if _ANOTHER_KEY.match(text, stop) and not _is_before_open_game(text, place, stop):
                raise ValueError
        except (ValueError, RecursionError):
            faults += 1
            is_in_list = False
            stop = _next_game(text, place)
            if faults > _MOST_FAULTS_IN_A_ROW and not FORMAT_MARK.search(text, place, stop):
                stop = next(game_starts(text, stop), len(text))
                last_line = line + text.count("\n", place, len(text[:stop].rstrip()))
                yield unreadable(f"From here to line {last_line} nothing is a game.", line=line)
            else:
                yield explain_json(text[place:stop], line, here)
        else:
            faults = 0
            is_in_list = isinstance(document, dict) and bool(_IN_LIST.match(text, stop))
            if stop - place > limits.GAME_BYTES:
                yield limits.too_large(line)
            else:
                yield from (_game(each, line, strict) for each in _unwrapped(document))
        place = stop


def _is_before_open_game(text: str, start: int, stop: int) -> bool:
    """Returns whether the keys after a whole game are those of the next, which has lost its opening brace."""
    following = FORMAT_MARK.search(text, stop)
    if not following or not FORMAT_MARK.search(text, start, stop):
        return False
    return start_before(text, following.start(), stop) is None


def _unwrapped(document: object) -> list[object]:
    """Returns the games of an object such as {"train": [...], "test": [...]}, or else the value itself."""
    if not isinstance(document, dict) or "format" in document or "rounds" in document:
        return [document]
    lists = [value for _, value in pairs_of(document) if isinstance(value, list) and value]
    games = [game for items in lists if isinstance(items[0], dict) and "format" in items[0] for game in items]
    return games or [document]


def _next_game(text: str, place: int) -> int:
    """Returns where to go on after a broken game: at the next with a format, or a brace indented like this one."""
    before = text[max(0, place - 17) : place].rpartition("\n")[2]
    indent = before if len(before) <= 16 and not before.strip(" \t") else ""
    likely = re.compile(rf"(?<=\n{indent})\{{(?!{_PART_KEY}|{_LIST_ITEM})").search(text, place + 1)
    stop = likely.start() if likely else len(text)
    return place + 1 + next(game_starts(text[place + 1 : stop]), stop - place - 1)


def _game(document: object, line: int, strict: bool) -> Found:
    try:
        translated = as_record(document)
        record = from_document(translated)
        notation = notation_of(record)
        if strict and translated is document and isinstance(document, dict):
            notation.check_spelling(record, document)
    except RecordError as error:
        return unreadable(error.problem.message, error.code, pointer=error.problem.pointer, line=line)
    return notation.adding_strays(record, list(overridden_values(document)))
