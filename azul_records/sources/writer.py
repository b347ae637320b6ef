"""Write records in the form that a file's name asks for."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.record import Record
from azul_records.core.words import printable
from azul_records.core.writing import compact_json, readable_json
from azul_records.sources.output import STDOUT, Destination, whole_file
from azul_records.sources.replacing import Guard, earlier_games, keeps_every_game

_SUFFIXES = {".json": "json", ".jsonl": "lines", ".ndjson": "lines", ".txt": "sheet", ".csv": "csv"}


class Form(Struct, frozen=True):
    kind: str = "lines"
    zipped: bool = False

    @classmethod
    def of(cls, destination: Destination) -> Form:
        name = os.fspath(destination).lower()
        suffix = os.path.splitext(name.removesuffix(".gz"))[1]
        if (
            suffix not in _SUFFIXES
            and name != STDOUT
            and not name.startswith("/dev/")
            and not (name.endswith(".gz") and not suffix)
        ):
            wanted = ".json, .jsonl, .txt (a score sheet) or .csv (a move list), with or without .gz"
            raise UsageError(f"{printable(os.fspath(destination))}: the name must end in {wanted}.")
        return cls(_SUFFIXES.get(suffix, "lines"), name.endswith(".gz"))

    @property
    def format(self) -> str:
        """The name by which such a file is read."""
        return {"sheet": "score-sheet", "csv": "move-list"}.get(self.kind, "azul-record")

    def encode(self, records: Sequence[Record], numbers: Sequence[int]) -> list[bytes]:
        """Returns each record's bytes. `numbers` tell the games of a move list apart, and each has its header."""
        if self.kind == "lines":
            return [compact_json(record) + b"\n" for record in records]
        if self.kind == "json":
            return [readable_json(record).encode() for record in records]
        from azul_records.sources.sheets import move_list_writing, sheet_writing

        if self.kind == "sheet":
            return [f"{sheet_writing.write(record)}\n".encode() for record in records]
        return [move_list_writing.write(*pair).encode() for pair in zip(records, numbers, strict=True)]


class RecordFile:
    """Takes encoded games. A .json file holds one game alone, and any other number as an array."""

    def __init__(self, file: BinaryIO | gzip.GzipFile, form: Form):
        self.form = form
        self.count = 0
        self._file = file
        self._first = b""
        self._header = b""

    def add(self, games: Sequence[bytes]) -> None:
        for game in games:
            self.count += 1
            if self.form.kind == "json":
                self._add_to_array(game)
            elif self.form.kind == "csv":
                self._add_rows(game)
            else:
                self._file.write(game)

    def _add_to_array(self, game: bytes) -> None:
        if self.count == 1:
            self._first = game
            return
        if self.count == 2:
            self._file.write(b"[\n" + _indented(self._first))
        self._file.write(b",\n" + _indented(game))

    def _add_rows(self, game: bytes) -> None:
        """A header comes again only where the columns change."""
        header, _, rows = game.partition(b"\n")
        self._file.write(rows if header == self._header else game)
        self._header = header

    def add_record(self, record: Record) -> None:
        self.add(self.form.encode([record], [self.count + 1]))

    def _close(self) -> None:
        if self.form.kind == "json":
            self._file.write({0: b"[]", 1: self._first}.get(self.count, b"\n]") + b"\n")
        elif self.form.kind == "csv" and not self.count:
            from azul_records.sources.sheets.move_list_writing import header_text

            self._file.write(header_text(games.BASE).encode())


def _indented(game: bytes) -> bytes:
    return b"  " + game.replace(b"\n", b"\n  ")


@contextmanager
def record_file(destination: Destination, *, force: bool, guard: Guard = keeps_every_game) -> Iterator[RecordFile]:
    """Yields a file to add records to, which appears only once it is whole.

    Without `force` it raises UsageError where `guard` does, and at once where the file has other things than games.
    """
    form = Form.of(destination)
    if not force:
        next(earlier_games(destination, form.format), None)

    def check(written: Path) -> None:
        if not force:
            guard(destination, form.format, written)

    with whole_file(destination, check) as file:
        target = gzip.GzipFile("", "wb", 4, file, mtime=0) if form.zipped else None
        try:
            yield (records := RecordFile(target or file, form))
            records._close()
        finally:
            if target:
                target.close()
