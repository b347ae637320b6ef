"""Cut the input into chunks that any worker can load."""

from __future__ import annotations

import io
import os
import stat
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from azul_records.errors import AzulError, RecordError
from azul_records.notation.record import Record
from azul_records.sources.json_blocks import JsonBlock
from azul_records.sources.json_games import games_in
from azul_records.sources.paths import STDIN, InputFile
from azul_records.sources.reader import Input, Part, Remark, Skipped, first_index_of, parts_of, path_of
from azul_records.words import printable

CHUNK_BYTES = 2**22
_SMALL_FILE = 2**16
_FILE_WEIGHT, _GAME_WEIGHT = 2**14, 2**12  # what opening a file and holding a decoded game count for, in bytes


class FileRange(Struct, frozen=True):
    """A block of JSON that the worker reads from the file itself."""

    file: str
    size: int
    block: JsonBlock


class Piece(Struct, frozen=True):
    path: str | None
    starts_input: bool
    content: Part | FileRange | InputFile | None
    first_index: int  # of its input


class Chunk(Struct):
    """`first_game` and `first_index` are guesses from counting lines, which the runner checks."""

    pieces: list[Piece]
    format: str | None
    size: int = 0  # bytes of input, for progress
    games: int = 0
    last_index: int = 0
    first_game: int = 1
    first_index: int = 1
    is_whole_input: bool = False


class Loaded(Struct):
    games: list[Record | RecordError]
    spans: list[tuple[str | None, int, int]]  # path, first index, number of games
    remarks: list[str]
    skipped: list[str]
    first_game: int
    is_whole_input: bool = False

    def places(self) -> list[tuple[str | None, int]]:
        return [(path, index) for path, first, count in self.spans for index in range(first, first + count)]


def file_size(item: Input) -> int | None:
    """The size of a regular file; None for anything else, such as a pipe."""
    try:
        status = os.stat(item.path) if isinstance(item, InputFile) and item.path != STDIN else None
    except OSError:
        return None
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None


def _pieces(item: Input, format: str | None) -> Iterator[tuple[Part | FileRange | InputFile, int, int, int]]:
    """Each piece of an input, with its weight, its share of the input's bytes, and a guess at its number of games."""
    size = file_size(item)
    if isinstance(item, InputFile) and size is not None and size <= _SMALL_FILE:
        yield item._replace(path=os.path.abspath(item.path)), max(size, _FILE_WEIGHT), size, 1
        return
    progress = [0]
    reported = 0
    for part in parts_of(item, format, progress):
        read, reported = progress[0] - reported, progress[0]
        if not isinstance(part, JsonBlock):
            yield part, _GAME_WEIGHT, read, isinstance(part, Record | RecordError)
            continue
        games = bytes([line[0] for line in io.BytesIO(part.data)]).count(b"{")
        games = part.data.count(b'"rounds"') if games < 2 else games
        weight = max(len(part.data), 64 * games)
        if isinstance(item, InputFile) and size is not None and part.offset is not None:
            yield FileRange(os.path.abspath(item.path), len(part.data), replace(part, data=b"")), weight, read, games
        else:
            yield part, weight, read, games


def plan(inputs: Iterable[Input], format: str | None, chunk_bytes: int) -> Iterator[Chunk]:
    chunk, weight, was_loose = Chunk([], format), 0, False
    for item in inputs:
        path = path_of(item)
        first_index = 1 if path is None else first_index_of(item)
        starts = not (path is None and was_loose)  # records and nameless streams are numbered as one input
        was_loose = path is None
        for content, heft, size, games in _pieces(item, format):
            if weight >= chunk_bytes:
                yield chunk
                chunk, weight = Chunk([], format), 0
            chunk.pieces.append(Piece(path, starts, content, first_index))
            chunk.size, chunk.games, weight = chunk.size + size, chunk.games + games, weight + heft
            chunk.last_index = games + (first_index - 1 if starts else chunk.last_index)
            starts = False
    yield chunk


def load(chunk: Chunk) -> Loaded:
    loaded = Loaded([], [], [], [], chunk.first_game, chunk.is_whole_input)
    index = chunk.first_index
    for piece in chunk.pieces:
        before, name = len(loaded.games), piece.path or "input"
        remarks: list[str] = []
        for part in _parts(piece, chunk.format):
            if isinstance(part, JsonBlock):
                loaded.games += games_in(part, remarks.append)
            elif isinstance(part, Remark):
                remarks.append(part.text)
            elif isinstance(part, Skipped):
                loaded.skipped.append(name)
            else:
                loaded.games.append(part)
        index = piece.first_index if piece.starts_input else index
        loaded.spans.append((piece.path, index, len(loaded.games) - before))
        loaded.remarks += [f"{name}: {text}" for text in dict.fromkeys(remarks)]
        index += len(loaded.games) - before
    return loaded


def _parts(piece: Piece, format: str | None) -> Iterable[Part]:
    content = piece.content
    if not isinstance(content, FileRange | InputFile):
        return [content] if content else []
    file = content.file if isinstance(content, FileRange) else content.path
    if not os.path.exists(file):
        raise AzulError(
            f"{printable(file)} is not there for a worker. On a cluster all workers need it under this path."
        )
    if isinstance(content, InputFile):
        return parts_of(content, format)
    with open(file, "rb") as stream:
        stream.seek(content.block.offset or 0)
        data = stream.read(content.size)
    if len(data) != content.size:
        raise AzulError(f"{printable(file)} changed while it was being read.")
    return [replace(content.block, data=data)]
