"""Cut a stream of JSON into blocks of whole games, without parsing it."""

from __future__ import annotations

import re
from collections.abc import Iterator

import msgspec

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.sources.game_starts import FORMAT_MARK, end_of_value, game_starts, start_before
from azul_records.sources.log import Log

BLOCK_BYTES = 2**18
_GIVE_UP_BYTES = 16 * limits.GAME_BYTES
_PATIENCE_BYTES = 2**20  # without a sure cut; then a broken game is to blame, and a likely one will do
# No JSON value has "}" and "{" with only white space between, and no string has a line break: always a boundary.
BOUNDARY = re.compile(rb"\}[ \t\r]*\n\s*(?=\{)")
_NEXT_GAME = re.compile(rb'(?<=\n)\{|\{\s*"format"')
_LIST_OPENS = re.compile(r'"([^"]*)"\s*:\s*(?=\[\s*\{)')
_WRAPPER_CLOSES = re.compile(r"\][^\[\]{}]*\}\s*\Z")
_SKIMMER = msgspec.json.Decoder(msgspec.Raw)


class JsonBlock(msgspec.Struct, frozen=True):
    data: bytes  # in UTF-8
    line: int
    column: int = 1
    offset: int | None = None  # its place in the file, where the file holds these very bytes
    cut_off: str | None = None  # on the last block of a file that is known to end too soon: why


def as_array(data: bytes) -> bytes:
    """Returns some games of an array, as an array."""
    return b"[" + data.strip().removeprefix(b"[").removesuffix(b"]").rstrip().removesuffix(b",") + b"]"


def _as_text(data: bytes) -> str:
    """With a character for each byte, so that places agree."""
    return data.decode("latin-1")


class _Pending:
    """The bytes that are read but not yet cut off, and their place."""

    def __init__(self, log: Log):
        self.data = b""
        self.line = 1
        self._column = 1
        self._offset = log.offset
        self._as_utf8 = log.as_utf8

    def cut(self, size: int, cut_off: str | None = None) -> JsonBlock:
        """Returns the first bytes as a block."""
        data = self.data[:size]
        in_utf8 = self._as_utf8(data)
        offset = self._offset if in_utf8 == data else None
        block = JsonBlock(in_utf8, self.line, self._column, offset, cut_off)
        self.drop(size)
        return block

    def drop(self, size: int) -> None:
        dropped = self.data[:size]
        self.data = self.data[size:]
        if self._offset is not None:
            self._offset += size
        self.line += size - len(dropped.replace(b"\n", b""))  # several times faster than count
        last_break = dropped.rfind(b"\n")
        self._column = size - last_break if last_break >= 0 else self._column + size

    def skip_to_next_game(self) -> int | None:
        """Returns how many bytes were dropped, or None once a game starts."""
        starts = [found.start()] if (found := _NEXT_GAME.search(self.data)) else []
        if (marked := next(game_starts(_as_text(self.data)), None)) is not None:
            starts.append(marked)
        if starts:
            self.drop(min(starts))
            return None
        size = max(0, len(self.data) - BLOCK_BYTES // 4)
        self.drop(size)
        return size


def _wrapper_size(log: Log) -> int:
    """Returns the bytes before the list, in an object such as {"games": [...]}; 0 for any other file."""
    head = _as_text(log.head)
    if not head.lstrip().startswith("{") or not (first := next(game_starts(head), 0)):
        return 0
    if not head[:first].rstrip().endswith(("[", ",")):  # a comma, where the list's first game is broken
        return 0
    root = head.index("{")
    lists = [found for found in _LIST_OPENS.finditer(head, 0, first + 1) if start_before(head, found.start()) == root]
    if not lists or lists[-1][1] in ("players", "rounds"):
        return 0
    if (end := end_of_value(head, root)) and not _is_only_list(head, lists[-1].end(), end):
        return 0  # a game with games in it, or several lists: the whole object is read
    opening = lists[-1]
    log.remark(f'the games are those under "{opening[1]}"; the keys around that list are not read')
    return opening.end()


def _is_only_list(head: str, start: int, wrapper_end: int) -> bool:
    after_list = end_of_value(head, start) or wrapper_end
    return not FORMAT_MARK.search(head, after_list)


def _without_wrappers_end(data: bytes) -> int:
    """Returns the size of the last block, up to the list's closing bracket."""
    text = _as_text(data)
    for start in sorted(game_starts(text))[-1:]:
        end = end_of_value(text, start)
        if end and (closing := re.compile(r"\s*\]").match(text, end)):
            return closing.end()
    if closing := _WRAPPER_CLOSES.search(text, max(0, len(text) - 1000)):  # after a last game that is broken
        return closing.start() + 1
    return len(data)


def json_blocks(log: Log) -> Iterator[JsonBlock | RecordError]:
    """Yields the blocks, and an error in place of a game that is too large."""
    pending = _Pending(log)
    wrapper = _wrapper_size(log)
    pending.data = next(log.blocks)
    pending.drop(wrapper)
    is_array = pending.data.lstrip().startswith(b"[")
    skipped: int | None = None  # of a game that is too large
    look_at = BLOCK_BYTES
    for data in log.blocks:
        pending.data += data
        if skipped is not None:
            dropped = pending.skip_to_next_game()
            skipped = None if dropped is None else skipped + dropped
            if skipped and skipped > _GIVE_UP_BYTES:
                log.remark(f"the rest of the file was not read: one game goes on for over {_GIVE_UP_BYTES >> 20} MB")
                return
        elif len(pending.data) >= look_at:
            if size := _last_boundary(pending.data):
                yield pending.cut(size)
            elif len(pending.data) > limits.GAME_BYTES:
                yield limits.too_large(pending.line)
                pending.drop(len(pending.data) - len(data))
                skipped = pending.skip_to_next_game()
            look_at = min(max(BLOCK_BYTES, 2 * len(pending.data)), limits.GAME_BYTES + 1)
    size = _without_wrappers_end(pending.data) if wrapper else len(pending.data)
    cut_off = log.damage.problem.message if log.damage else None
    is_unclosed = is_array and pending.data[:size].rstrip().endswith((b"}", b",", b"["))
    if is_unclosed and not cut_off and not BOUNDARY.search(pending.data):
        cut_off = 'The file is cut off: its list of games has no closing "]".'
    if skipped is None:
        yield pending.cut(size, cut_off)
    elif cut_off:
        yield unreadable(cut_off)


def _last_boundary(data: bytes) -> int:
    for window in (2**13, len(data)):
        start = max(0, len(data) - window)
        if sure := [found.end() for found in BOUNDARY.finditer(data, start)]:
            return sure[-1]
        likely = [start + place for place in _last_starts(_as_text(data[start:])) if start + place > 1]
        for cut in likely:
            if _is_whole(data[:cut]):
                return cut
    has_game_before = bool(likely) and FORMAT_MARK.search(_as_text(data[: likely[0]]))
    return likely[0] if has_game_before and len(data) > _PATIENCE_BYTES else 0


def _last_starts(text: str) -> list[int]:
    """Of the last few games that follow another, the last first."""
    marks = [found.start() for found in FORMAT_MARK.finditer(text)]
    starts = [start_before(text, mark) for mark in marks[:-4:-1]]
    return [start for start in starts if start and text[max(0, start - 200) : start].rstrip().endswith(("}", ","))]


def _is_whole(data: bytes) -> bool:
    try:
        _SKIMMER.decode_lines(as_array(data) if data.rstrip().endswith(b",") else data)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True
