"""Cut a stream of JSON into blocks of whole games, without parsing it."""

from __future__ import annotations

import re
from collections.abc import Iterator

import msgspec

from azul_records.errors import RecordError, unreadable
from azul_records.notation import limits
from azul_records.sources.log import Log

BLOCK_BYTES = 2**18
_GIVE_UP_BYTES = 16 * limits.GAME_BYTES
# No JSON value has "}" and "{" with only white space between, and no string has a line break: always a boundary.
BOUNDARY = re.compile(rb"\}[ \t\r]*\n\s*(?=\{)")
GAME_KEYS = r"format|\$schema|id|date|event|source|players|rules|start|rounds|result"
_LIKELY_BOUNDARY = re.compile(rf'\}}\s*+,?\s*+(?=\{{\s*"(?:{GAME_KEYS})")'.encode())
_NEXT_GAME = re.compile(rb'(?<=\n)\{|\{\s*"format"')
_SKIMMER = msgspec.json.Decoder(msgspec.Raw)


class JsonBlock(msgspec.Struct, frozen=True):
    data: bytes
    line: int
    column: int = 1
    offset: int | None = None  # its place in the file, where the file holds these very bytes
    cut_off: str | None = None  # on the last block of a file that is known to end too soon: why


def as_array(data: bytes) -> bytes:
    """Some games of an array, as an array."""
    return b"[" + data.strip().removeprefix(b"[").removesuffix(b"]").rstrip().removesuffix(b",") + b"]"


def json_blocks(log: Log) -> Iterator[JsonBlock | RecordError]:
    pending, line, column, offset = b"", 1, 1, log._offset
    in_array, skipped, look_at = log._head.lstrip().startswith(b"["), 0, BLOCK_BYTES

    def advance(size: int) -> JsonBlock:
        nonlocal pending, line, column, offset
        block = JsonBlock(pending[:size], line, column, offset)
        pending, offset = pending[size:], None if offset is None else offset + size
        line += size - len(block.data.replace(b"\n", b""))  # several times faster than count
        last_break = block.data.rfind(b"\n")
        column = size - last_break if last_break >= 0 else column + size
        return block

    for data in log._blocks:
        pending += data
        if skipped:
            found = _NEXT_GAME.search(pending)
            skipped += len(advance(found.start() if found else max(0, len(pending) - 64)).data)
            if skipped > _GIVE_UP_BYTES:
                log.remark(f"the rest of the file was not read: one game goes on for over {_GIVE_UP_BYTES >> 20} MB")
                return
            skipped = 0 if found else skipped
        elif len(pending) >= look_at:
            overdue = len(pending) > limits.GAME_BYTES
            if cut := _last_boundary(pending, overdue):
                yield advance(cut)
            elif overdue:
                yield limits.too_large(line)
                skipped = len(advance(len(pending) - len(data)).data)
                if found := _NEXT_GAME.search(pending):
                    advance(found.start())
                    skipped = 0
            look_at = min(max(BLOCK_BYTES, 2 * len(pending)), limits.GAME_BYTES + 1)
    cut_off = log._damage.problem.message if log._damage else None
    if not cut_off and in_array and pending.rstrip().endswith((b"}", b",", b"[")):
        cut_off = None if BOUNDARY.search(pending) else 'The file is cut off: its list of games has no closing "]".'
    if not skipped:
        yield JsonBlock(pending, line, column, offset, cut_off)
    elif cut_off:
        yield unreadable(cut_off)


def _last_boundary(data: bytes, overdue: bool) -> int:
    for window in (2**13, len(data)):
        start = max(0, len(data) - window)
        if sure := [found.end() for found in BOUNDARY.finditer(data, start)]:
            return sure[-1]
        likely = [found.end() for found in _LIKELY_BOUNDARY.finditer(data, start)]
        for cut in likely[:-4:-1]:
            if _is_whole(data[:cut]):
                return cut
    return likely[-1] if likely and overdue else 0


def _is_whole(data: bytes) -> bool:
    try:
        _SKIMMER.decode_lines(as_array(data) if data.rstrip().endswith(b",") else data)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
