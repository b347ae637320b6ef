"""Stream the games of any input. A game that cannot be read is an item like the others."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import IO, Any, Protocol, runtime_checkable

from msgspec import Struct

from azul_records.errors import RecordError, UsageError, unreadable
from azul_records.notation.reading import from_document, from_python
from azul_records.notation.record import Record
from azul_records.sources import registry
from azul_records.sources.json_blocks import JsonBlock, json_blocks
from azul_records.sources.json_games import games_in
from azul_records.sources.log import Log
from azul_records.sources.paths import STDIN, InputFile, find_files


class Remark(Struct, frozen=True):
    text: str


class Skipped(Struct, frozen=True):
    """A file in a folder that is of no known format."""


Part = JsonBlock | Record | RecordError | Remark | Skipped


class Entry(Struct, frozen=True):
    path: str | None
    index: int
    game: Record | RecordError

    @property
    def place(self) -> str:
        return place_of(self.path, self.index)


@runtime_checkable
class JudgedGame(Protocol):
    path: str | None
    index: int

    def _as_judged(self) -> Record | RecordError: ...


OneSource = InputFile | str | os.PathLike[str] | IO[str] | IO[bytes] | Record | dict[str, Any] | JudgedGame
Source = OneSource | Iterable[OneSource]
Input = InputFile | IO[Any] | Record | dict[str, Any] | Entry


def place_of(path: str | None, index: int) -> str:
    return f"game {index}" if path is None else f"{path}:{index}"


def inputs_of(source: Source) -> Iterator[Input]:
    is_one = (
        isinstance(source, InputFile | str | bytes | dict)
        or hasattr(source, "read")
        or not isinstance(source, Iterable)
    )
    item: Any
    for item in [source] if is_one else source:  # type: ignore[union-attr]
        if isinstance(item, InputFile | Record | dict | Entry) or hasattr(item, "read"):
            yield item
        elif isinstance(item, str | os.PathLike):
            yield from find_files([item])
        elif isinstance(item, JudgedGame):
            yield Entry(item.path, item.index, item._as_judged())
        else:
            raise UsageError(f"Expected paths, streams or records, not {type(item).__name__}.")


def path_of(item: Input) -> str | None:
    """How an input is named in results. Bytes of a file name that are not UTF-8 are spelled out."""
    path = item.path if isinstance(item, InputFile | Entry) else getattr(item, "name", None)
    return (
        path.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace") if isinstance(path, str) else None
    )


def first_index_of(item: Input) -> int:
    """A game that was replayed before keeps its number in its file."""
    return item.index if isinstance(item, Entry) else 1


def parts_of(item: Input, format: str | None = None, progress: list[int] | None = None) -> Iterator[Part]:
    """An input's games, remarks and blocks of JSON that are yet to be decoded. `progress[0]` counts bytes read."""
    try:
        if isinstance(item, Entry):
            yield item.game
        elif isinstance(item, Record | dict):
            yield from_python(item)
        elif not isinstance(item, InputFile):
            yield from _parts(_bytes_reader(item), format, True)
        elif item.path == STDIN:
            yield from _parts(_bytes_reader(getattr(sys.stdin, "buffer", sys.stdin) or io.BytesIO()), format, True)
        else:
            with open(item.path, "rb") as file:
                yield from _parts(_bytes_reader(file, progress), format, item.named)
    except RecordError as error:
        yield error
    except OSError as error:
        yield unreadable(f"The file cannot be read: {error.strerror or error}.")


def _bytes_reader(stream: IO[Any], progress: list[int] | None = None) -> Callable[[int], bytes]:
    def read(size: int) -> bytes:
        data: str | bytes = stream.read(size)
        if progress:
            progress[0] += len(data)
        return data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data

    return read


def _parts(read: Callable[[int], bytes], format: str | None, named: bool) -> Iterator[Part]:
    log = Log(read)
    name = format or registry.detect(log, named)
    is_empty = not log._head.strip(b" \t\r\n[]") and len(log._head) < 64
    if log._damage and (name is None or is_empty):
        yield log._damage
    elif name is None or is_empty:
        what = "holds no game" if is_empty else "is in no known format"
        known = ", ".join(registry.format_names())
        yield unreadable(f"The file {what}. The formats known are: {known}.") if named else Skipped()
    elif name in registry.JSON_FORMATS:
        yield from json_blocks(log)
    else:
        yield from _imported(name, log)
    yield from map(Remark, log._remarks)


def _imported(name: str, log: Log) -> Iterator[Record | RecordError]:
    is_empty = True
    try:
        for document in registry.importer(name).read(log):
            is_empty = False
            try:
                yield document if isinstance(document, Record | RecordError) else from_document(document)
            except RecordError as error:
                yield error
        if is_empty:
            yield unreadable(f"The file holds no game in the format {name}.")
    except RecordError as error:
        yield error
    except Exception as error:  # an importer from another package may raise anything, and the batch must go on
        yield unreadable(f"The {name} importer failed on this file: {type(error).__name__}: {str(error)[:200]}")


def entries(
    source: Source, format: str | None = None, remark: Callable[[str], None] = lambda text: None
) -> Generator[Entry, None, None]:
    """Every game of `source`, in order. `remark` hears of files skipped and of what was assumed."""
    registry.check_format(format)
    loose = 0
    for item in inputs_of(source):
        path, remarks = path_of(item), []
        index = loose if path is None else first_index_of(item) - 1
        for part in parts_of(item, format):
            if isinstance(part, Remark | Skipped):
                remarks.append(part.text if isinstance(part, Remark) else "skipped, being of no known format")
                continue
            for game in games_in(part, remarks.append) if isinstance(part, JsonBlock) else [part]:
                index += 1
                yield Entry(path, index, game)
            remarks[:] = dict.fromkeys(remarks)
        loose = index if path is None else loose
        for text in dict.fromkeys(remarks):
            remark(f"{path or 'input'}: {text}")
