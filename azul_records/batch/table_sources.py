"""Tables chunk by chunk: from records, from an exported folder, or from tables at hand."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from azul_records.batch.chunk_tables import OnTables, StoredPart, Use
from azul_records.batch.run import Run, Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.workers import start_workers
from azul_records.core.errors import UsageError
from azul_records.core.words import printable
from azul_records.sources.reader import Input, Source, inputs_of
from azul_records.tabulation import files
from azul_records.tabulation.tabulation import Tabled, tabulation_of

T = TypeVar("T")
_POSITIONS_CHUNK_BYTES = 2**20  # a game's positions take some fifty times the room of its record


class AtHand(NamedTuple):
    """Tables that are built already, with what they left out."""

    tabled: Tabled
    left_out: Mapping[str, int]


TableSource = list[Input] | Iterator[Input] | Path | AtHand


def keep_tables(chunk: Tabled) -> Tabled:
    """Returns a chunk's five tables."""
    return Tabled(chunk.game, chunk.tables)


def keep_positions(chunk: Tabled) -> Tabled:
    """Returns a chunk with its positions as its only table."""
    assert chunk.positions
    columns = tabulation_of(chunk.game).schema("positions").names
    return Tabled(chunk.game, {"positions": chunk.positions.table(columns)})


def keep_deals(chunk: Tabled) -> Tabled:
    """Returns a chunk with its deals as its only table."""
    assert chunk.positions
    return Tabled(chunk.game, {"deals": chunk.positions.deals()})


def table_source(source: Source) -> TableSource:
    """Returns an exported folder as such, and anything else as inputs. Raises UsageError for both at once."""
    items: list[object] = list(source) if isinstance(source, list | tuple) else [source]
    if exports := [Path(item) for item in items if isinstance(item, str | os.PathLike) and files.is_export(Path(item))]:
        if len(items) > 1:
            raise UsageError(f"{printable(str(exports[0]))} is an exported folder, and must be the only input.")
        return exports[0]
    is_lazy = isinstance(source, Iterator) and not hasattr(source, "read")
    return inputs_of(source) if is_lazy else list(inputs_of(source))


class TableStream:
    """The games of one title are never in the same tables as another's."""

    def __init__(self, source: TableSource, selection: Selection, settings: Settings, *, with_positions: bool = False):
        if settings.quirks and isinstance(source, Path | AtHand):
            raise UsageError("Tables are scored already, so a quirk cannot be applied. Give the records themselves.")
        if selection.true_scores and isinstance(source, Path | AtHand):
            raise UsageError("Tables lack the games with wrong scores. For true scores, give the records themselves.")
        if with_positions and isinstance(source, Path) and not files.has_positions(source):
            raise UsageError(
                f"{printable(str(source))} was exported without positions. "
                "Give the records themselves, or export them with --positions --format parquet."
            )
        self._source = source
        self._selection = selection
        self._settings = settings
        self._with_positions = with_positions
        self._last: Run | StoredPart | Tabled | None = None  # where the latest tables came from
        self._game = ""
        self.census = Census()
        self.wanted_names = [selection.player, selection.opponent]

    def _task(self, use: Use[T]) -> OnTables[T]:
        return OnTables(use, self._selection, self._settings.quirks, self._with_positions)

    def again(self, use: Use[T]) -> T:
        """Returns the result of another use of the tables whose result came last."""
        of_this_game = replace(self._task(use), selection=replace(self._selection, game=self._game))
        assert self._last
        by_game, _ = self._last.again(of_this_game) if isinstance(self._last, Run) else of_this_game(self._last)
        return by_game[self._game]

    def results(self, use: Use[T], *, numbers_games: bool = False) -> Generator[T, None, None]:
        """Yields a result for each game of each chunk. Close the iterator to end the workers early."""
        with closing(self._raw(self._task(use), numbers_games or bool(self._selection.number))) as raw:
            for by_game, census in raw:
                self.census.add(census, self.wanted_names)
                for game, result in by_game.items():
                    self._game = game
                    yield result

    def _raw(self, task: OnTables[T], numbers_games: bool) -> Generator[tuple[dict[str, T], Census], None, None]:
        source = self._source
        settings = self._settings
        if isinstance(source, AtHand):
            self.census.left_out.update(source.left_out)
            self._last = source.tabled
            yield task(source.tabled)
        elif isinstance(source, Path):
            found, left_out = files.export_parts(source)
            self.census.left_out.update(left_out)
            parts = [StoredPart(*part) for part in found]
            with closing(start_workers(settings.jobs, settings.scheduler, len(parts))) as workers:
                for done, (part, result) in enumerate(zip(parts, workers.in_order(task, parts), strict=True), 1):
                    self._last = part
                    yield result
                    settings.listener.progress(self.census.used, done / len(parts))
        else:
            most_bytes = _POSITIONS_CHUNK_BYTES if self._with_positions else None
            with Run(source, settings, most_chunk_bytes=most_bytes) as run:
                self._last = run
                yield from run.results(task, numbers_games=numbers_games)
