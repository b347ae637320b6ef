"""Reading, writing and judging records."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any

from azul_records.analysis import diagnosis
from azul_records.api.remarks import LogListener, log_remark
from azul_records.core.errors import NoUsableGame, RecordError, UsageError, expect
from azul_records.core.game import AnyGame as Game
from azul_records.core.game import judge_at
from azul_records.core.notation import any_quirks
from azul_records.core.record import AnyRecord, repeated_keys_of
from azul_records.games import BASE
from azul_records.sources.output import Destination, refuse_to_replace
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile
from azul_records.sources.reader import Entry, Source, entries, inputs_of
from azul_records.sources.replacing import Guard, keeps_as_many_games, keeps_every_game
from azul_records.sources.writer import record_file

if TYPE_CHECKING:
    from azul_records.analysis.diagnosis import Diagnosis


def _record_of(entry: Entry) -> AnyRecord:
    if isinstance(entry.game, RecordError):
        raise RecordError(entry.game.problem, entry.place)
    for warning in repeated_keys_of(entry.game):
        log_remark(f"{entry.place}: {warning}")
    return entry.game


def _one(source: Source, game: int | None, reading: Reading) -> Entry:
    with closing(entries(source, reading, log_remark)) as stream:
        found = list(islice(stream, 2) if game is None else islice(stream, max(0, game - 1), max(0, game)))
    if not found:
        raise UsageError(
            "This source holds no game." if game is None else f"This source has no game {game}; they count from 1."
        )
    if len(found) > 1:
        raise UsageError("This source holds several games. Choose one with game=N, or go through all with read().")
    return found[0]


def _judged(entry: Entry, quirks: Iterable[str]) -> Game:
    return judge_at(entry.path, entry.index, entry.game, quirks)


def load(
    source: Source,
    *,
    game: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    wall: str | None = None,
) -> Any:
    """The source's one game, or the one with that number.

    Raises RecordError where it is unreadable; legality is not checked.
    """
    return _record_of(_one(source, game, Reading(format, encoding, wall)))


def read(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    wall: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Any]:
    """Stream the records. An unreadable game raises RecordError, or is passed to `on_error` and skipped."""
    for entry in entries(source, Reading(format, encoding, wall), log_remark):
        try:
            record = _record_of(entry)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def write(source: Source, path: Destination, *, force: bool = False) -> None:
    """Write records as .json, .jsonl, .txt (a score sheet) or .csv (a move list), gzipped if the name ends in .gz.

    Raises RecordError at an unreadable game, and then writes nothing. To skip those, or to name an encoding, pass
    it what `read` yields.

    Without `force` it raises UsageError rather than replace anything but games, or leave fewer games than there were.
    Records from memory may be edited versions; those from other files must hold each game that was there.
    """
    expect(str | os.PathLike, path, "a file's name to write to")

    def checked() -> Iterator[Any]:
        for item in inputs_of(source):
            refuse_to_replace([path], [item])
            yield item

    # Files are listed first, or a folder's listing could meet the half-written output.
    inputs = list(checked()) if isinstance(source, str | os.PathLike | list | tuple) else checked()
    is_from_files = isinstance(inputs, list) and all(isinstance(item, InputFile) for item in inputs)
    guard: Guard = keeps_every_game if is_from_files else keeps_as_many_games
    with record_file(path, force=force, guard=guard) as file:
        for record in read(inputs):
            file.add_record(record)


def replay(
    source: Source,
    *,
    game: int | None = None,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    wall: str | None = None,
) -> Game:
    """Judge one game. A fault of the game never raises: see `.status` and `.problems`."""
    return _judged(_one(source, game, Reading(format, encoding, wall)), any_quirks(quirks))


def validate(
    source: Source,
    *,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    wall: str | None = None,
) -> Iterator[Game]:
    """Judge every game, unreadable ones included, in input order. Raises NoUsableGame where there is none at all."""

    def games(quirks: tuple[str, ...]) -> Iterator[Game]:
        entry = None
        for entry in entries(source, Reading(format, encoding, wall), log_remark):
            yield _judged(entry, quirks)
        if entry is None:
            raise NoUsableGame("No game was found.")

    return games(any_quirks(quirks))


def diagnose(
    source: Source, *, format: str | None = None, encoding: str | None = None, quirks: Iterable[str] = ()
) -> Diagnosis:
    """Infer the rules of the engine that wrote these games. `.findings` has each departure beyond `quirks`.

    Raises NoUsableGame where no game can be read.
    """
    found = entries(source, Reading(format, encoding), log_remark)
    return diagnosis.diagnose(BASE, found, any_quirks(quirks), LogListener())
