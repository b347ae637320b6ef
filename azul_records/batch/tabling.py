"""From a chunk of games, or a part of an exported folder, to its tables."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import pyarrow as pa
from msgspec import Struct

from azul_records.batch.chunks import Loaded
from azul_records.batch.run import Run, Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.workers import start_workers
from azul_records.core.errors import RecordError, UsageError
from azul_records.core.words import printable
from azul_records.games.classic.batch import compiled
from azul_records.games.classic.events import merged
from azul_records.games.classic.notation.record import Record, RecordWithStrays, with_quirks, without_strays
from azul_records.games.classic.notation.start import rules_of
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.replay import judge
from azul_records.games.classic.referee.rescoring import WRONG_CLAIMS, without_wrong_claims
from azul_records.games.classic.tabulation.arrays import Array
from azul_records.games.classic.tabulation.build import ArrowTables, build_tables
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.games.classic.tabulation.from_steps import events_of
from azul_records.sources.reader import Input, Source, inputs_of, place_of
from azul_records.tables import files

T = TypeVar("T")
TableSource = (
    list[Input] | Iterator[Input] | Path | tuple[ArrowTables, Mapping[str, int]]
)  # the last: with what they left out
RecordOf = Callable[[int], Record | None]  # by the `game` column; None where only tables are at hand
_POSITIONS_CHUNK_BYTES = 2**20  # a game's positions take some fifty times the room of its record


class Positions(Protocol):
    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table: ...

    def deals(self) -> pa.Table: ...


class Tabled(NamedTuple):
    """A chunk of games. `positions` is there where it was asked for, and has a row for each of `tables["moves"]`."""

    tables: ArrowTables
    record_of: RecordOf = lambda game: None
    positions: Positions | None = None


Use = Callable[[Tabled], T]


def tables_of(
    loaded: Loaded, selection: Selection, quirks: tuple[str, ...], with_positions: bool
) -> tuple[Tabled, Census]:
    census = Census(skipped=loaded.skipped)
    places = loaded.places()

    def as_asked(game: Record | RecordError, counts: Census) -> Record | RecordError | None:
        if not isinstance(game, Record):
            return game
        chosen = selection.choose(game, counts) if selection.is_active else game
        return chosen and with_quirks(chosen, quirks)

    games: list[Any] = list(loaded.games)
    if selection.is_active or quirks:
        games = [as_asked(game, census) for game in games]

    def whole(index: int) -> Any:
        if index in loaded.skimmed:
            games[index] = as_asked(loaded.skimmed.pop(index).whole(), Census())
        return games[index]

    # Tables show no warnings, so an unknown key need not send its game to the referee.
    plain = [without_strays(game) if type(game) is RecordWithStrays else game for game in games]
    found = compiled.replay(plain, quirks, with_events=True, with_positions=with_positions)

    def judged(indices: Iterable[int]) -> Iterator[tuple[int, Game]]:
        for index in indices:
            if games[index] is None:
                continue
            if not (game := judge(whole(index), to_first_error=True)).errors:
                yield index, game
                continue
            is_misclaimed = game.errors[0].code in WRONG_CLAIMS
            if is_misclaimed and selection.true_scores and (rescored := without_wrong_claims(games[index])):
                games[index] = rescored.record
                census.rescored += 1
                yield index, rescored
                continue
            if is_misclaimed and not selection.true_scores:
                census.misclaimed += 1
            census.left_out[game.status] += 1
            if path := places[index][0]:
                census.faults[path, game.status] += 1
            census.first_fault = census.first_fault or f"{printable(place_of(*places[index]))} ({game.errors[0].code})"

    doubted = (~found.accepted).nonzero()[0].tolist() if found else range(len(games))
    events = events_of(judged(doubted), with_positions=with_positions)
    events = merged(found.events, events) if found else events
    census.used = len(events.games)
    tables = build_tables(events, games, places, loaded.first_game)
    positions = None
    if with_positions:
        from azul_records.games.classic.tabulation.positions import ReplayedPositions

        positions = ReplayedPositions(events, tables, [rules_of(games[index]) for index in events.games[:, 0].tolist()])
    return Tabled(tables, lambda game: whole(game - loaded.first_game), positions), census


def select(tables: ArrowTables, selection: Selection) -> tuple[ArrowTables, Census]:
    """Apply a selection to tables that are built already."""
    census = Census(used=len(tables["games"]))
    if not selection.is_active:
        return tables, census
    players = tables["players"]
    census.meet(names := players["name"].to_pylist())
    names, ratings = [selection.aliases.get(name, name) for name in names], players["rating"].to_pylist()
    column = players.schema.get_field_index("name")
    tables = {**tables, "players": players.set_column(column, players.field(column), pa.array(names, pa.string()))}
    keep, start = [], 0
    for seats, date in zip(
        tables["games"]["player_count"].to_pylist(), tables["games"]["date"].to_pylist(), strict=True
    ):
        keep.append(selection.accepts(names[start : start + seats], ratings[start : start + seats], date))
        start += seats
    census.used, census.left_out["filtered"] = sum(keep), keep.count(False)
    return files.only_games(tables, keep), census


class OnTables(Struct, Generic[T], frozen=True):
    use: Use[T]
    selection: Selection
    quirks: tuple[str, ...]
    with_positions: bool
    skims: ClassVar[bool] = True

    def __call__(self, source: Loaded | tuple[Path, str] | ArrowTables) -> tuple[T, Census]:
        if isinstance(source, Loaded):
            chunk, census = tables_of(source, self.selection, self.quirks, self.with_positions)
            return self.use(chunk), census
        tables, census = select(source if isinstance(source, dict) else files.read_part(*source), self.selection)
        chunk = Tabled(tables)
        if self.with_positions and isinstance(source, tuple):
            from azul_records.games.classic.tabulation.stored_positions import StoredPositions

            chunk = Tabled(tables, positions=StoredPositions(*source, tables))
        return self.use(chunk), census


def keep_tables(chunk: Tabled) -> ArrowTables:
    return chunk.tables


def keep_positions(chunk: Tabled) -> pa.Table:
    assert chunk.positions
    return chunk.positions.table(POSITION_SCHEMAS["positions"].names)


def keep_deals(chunk: Tabled) -> pa.Table:
    assert chunk.positions
    return chunk.positions.deals()


def table_source(source: Source) -> TableSource:
    """An exported folder as such, and anything else as inputs."""
    items: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
    if exports := [Path(item) for item in items if isinstance(item, str | os.PathLike) and files.is_export(Path(item))]:
        if len(items) > 1:
            raise UsageError(f"{printable(str(exports[0]))} is an exported folder, and must be the only input.")
        return exports[0]
    return (
        inputs_of(source) if isinstance(source, Iterator) and not hasattr(source, "read") else list(inputs_of(source))
    )


class TableStream:
    """Tables chunk by chunk, from records, an exported folder, or tables at hand."""

    def __init__(self, source: TableSource, selection: Selection, settings: Settings, *, with_positions: bool = False):
        if settings.quirks and isinstance(source, Path | tuple):
            raise UsageError("Tables are scored already, so a quirk cannot be applied. Give the records themselves.")
        if selection.true_scores and isinstance(source, Path | tuple):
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
        self._again: Callable[[Any], Any] = lambda task: None
        self.census = Census()
        self.wanted_names = [selection.player, selection.opponent]

    def _task(self, use: Use[T]) -> OnTables[T]:
        return OnTables(use, self._selection, self._settings.quirks, self._with_positions)

    def again(self, use: Use[T]) -> T:
        """Use the last chunk's tables in another way."""
        return self._again(self._task(use))[0]  # type: ignore[no-any-return]

    def results(self, use: Use[T], *, numbers_games: bool = False) -> Generator[T, None, None]:
        """Close the iterator to end the workers early."""
        with closing(self._raw(self._task(use), numbers_games)) as raw:
            for result, census in raw:
                self.census.add(census, self.wanted_names)
                yield result

    def _raw(self, task: OnTables[T], numbers_games: bool) -> Generator[tuple[T, Census], None, None]:
        source, settings = self._source, self._settings
        if isinstance(source, tuple):
            self.census.left_out.update(source[1])
            self._again = partial(_apply, source[0])
            yield task(source[0])
        elif isinstance(source, Path):
            names, left_out = files.export_parts(source)
            self.census.left_out.update(left_out)
            parts = [(source.resolve(), name) for name in names]
            with closing(start_workers(settings.jobs, settings.scheduler, len(parts))) as workers:
                for done, (part, result) in enumerate(zip(parts, workers.in_order(task, parts), strict=True), 1):
                    self._again = partial(_apply, part)
                    yield result
                    settings.listener.progress(self.census.used, done / len(parts))
        else:
            most_bytes = _POSITIONS_CHUNK_BYTES if self._with_positions else None
            with Run(source, settings, most_chunk_bytes=most_bytes) as run:
                self._again = run.again
                yield from run.results(task, numbers_games=numbers_games)


def _apply(source: Any, task: Callable[[Any], T]) -> T:
    return task(source)
