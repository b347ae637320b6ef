"""The public functions.

A source is a path, folder or glob, an open stream, a record or its dict, a replayed game, or a list of these.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any, Unpack

from azul_records import games as family
from azul_records.batch.run import Listener, Settings
from azul_records.batch.selection import Census, Filters, selection_of
from azul_records.batch.workers import job_total
from azul_records.core.errors import AzulError, NoUsableGame, RecordError, UsageError, expect, positive
from azul_records.core.game import AnyGame as Game
from azul_records.core.game import judge_at
from azul_records.core.notation import any_quirks
from azul_records.core.record import AnyRecord
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import known_quirks
from azul_records.sources.output import Destination, refuse_to_replace
from azul_records.sources.parts import Reading
from azul_records.sources.reader import Entry, Source, entries, inputs_of
from azul_records.sources.writer import record_file

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from azul_records.batch.chunk_tables import Use
    from azul_records.games.classic.analysis.lines import BestMove
    from azul_records.games.classic.analysis.review import Review
    from azul_records.games.classic.diagnosis.findings import Diagnosis
    from azul_records.play.entrants import Player
    from azul_records.play.results import MatchResult
    from azul_records.tabulation.frames import Tables

_remark = logging.getLogger("azul_records").warning


class _Logger(Listener):
    def remark(self, text: str) -> None:
        _remark(text)


def _record_of(entry: Entry) -> AnyRecord:
    if isinstance(entry.game, RecordError):
        raise RecordError(entry.game.problem, entry.place)
    return entry.game


def _one(source: Source, game: int | None, reading: Reading) -> Entry:
    with closing(entries(source, reading, _remark)) as stream:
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
    for entry in entries(source, Reading(format, encoding, wall), _remark):
        try:
            record = _record_of(entry)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def write(source: Source, path: Destination) -> None:
    """Write records as .json, .jsonl, .txt (a score sheet) or .csv (a move list), gzipped if the name ends in .gz.

    Raises RecordError at an unreadable game, and then writes nothing. To skip those, or to name an encoding, pass
    it what `read` yields.
    """
    expect(str | os.PathLike, path, "a file's name to write to")

    def checked() -> Iterator[Any]:
        for item in inputs_of(source):
            refuse_to_replace([path], [item])
            yield item

    # Files are listed first, or a folder's listing could meet the half-written output.
    inputs = list(checked()) if isinstance(source, str | os.PathLike | list | tuple) else checked()
    with record_file(path) as file:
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
        for entry in entries(source, Reading(format, encoding, wall), _remark):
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
    from azul_records.games.classic.batch import diagnosing

    return diagnosing.diagnose(entries(source, Reading(format, encoding), _remark), known_quirks(quirks), _Logger())


def tables(
    source: Source,
    *,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    **filters: Unpack[Filters],
) -> Tables:
    """The five DataFrames, from records or a Parquet export. Bad games are left out and counted in `.left_out`.

    The filters are player, opponent, player_count, since, until, min_rating, max_rating, aliases and game. Tables are
    of one game: the one named, or else the base game, or without any of it the most played.
    """
    from azul_records.batch.tabling import keep_tables
    from azul_records.tabulation.frames import to_frames

    reading = Reading(format, encoding)
    parts, census = _tabulated(source, keep_tables, quirks, reading, jobs, filters, with_positions=False)
    main, *others = census.games_in_order() or [family.named(filters.get("game")).name]
    for other in others:
        census.left_out[f"of {family.BY_NAME[other].title}"] += census.by_game[other]
        census.notes.append(f'For its tables, give game="{other}".')
    _tell_left_out(census)
    return to_frames(main, [part.tables for part in parts if part.game == main], +census.left_out)


def positions(
    source: Source,
    *,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    **filters: Unpack[Filters],
) -> pd.DataFrame:
    """A row for each decision, with the position before it. Takes what `tables` takes, and raises what it raises."""
    from azul_records.batch.tabling import keep_positions
    from azul_records.tabulation.frames import to_frame

    parts, census = _tabulated(
        source, keep_positions, quirks, Reading(format, encoding), jobs, filters, with_positions=True
    )
    _tell_left_out(census)
    return to_frame(family.BASE.name, "positions", parts)


def deals(
    source: Source,
    *,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    **filters: Unpack[Filters],
) -> pd.DataFrame:
    """A row for each deal. Takes what `tables` takes, and raises what it raises."""
    from azul_records.batch.tabling import keep_deals
    from azul_records.tabulation.frames import to_frame

    parts, census = _tabulated(
        source, keep_deals, quirks, Reading(format, encoding), jobs, filters, with_positions=True
    )
    _tell_left_out(census)
    return to_frame(family.BASE.name, "deals", parts)


def _tabulated(
    source: Source,
    keep: Use[Any],
    quirks: Iterable[str],
    reading: Reading,
    jobs: int | None,
    filters: Filters,
    *,
    with_positions: bool,
) -> tuple[list[Any], Census]:
    """What `keep` takes from each chunk, and the games left out."""
    from azul_records.batch.tabling import TableStream, table_source

    selection = selection_of(**filters)
    settings = Settings(reading, any_quirks(quirks), jobs, None, _Logger())
    stream = TableStream(table_source(source), selection, settings, with_positions=with_positions)
    parts = list(stream.results(keep, numbers_games=True))
    stream.census.check_names(selection)
    return parts, stream.census


def _tell_left_out(census: Census) -> None:
    if summary := census.summary():
        _remark(summary)


def _expect_base_game(position: Position) -> None:
    sequel = family.BY_NAME.get(getattr(position, "game", ""), family.BASE)
    if sequel is not family.BASE:
        raise UsageError(f"The engine and its training data are for the base game, and not for {sequel.title}.")
    expect(Position, position, "a Position, such as game.at(3, 4)")


def observation(position: Position) -> NDArray[np.int16]:
    """A position as a row of `export --format npz` has it. Raises UsageError where nobody is to move."""
    from azul_records.games.classic.tabulation.training import observation_of

    _expect_base_game(position)
    if variants := position.rules.variants:
        raise UsageError(f"Training data has no place for the variant: {variants[0]}.")
    return observation_of(position)


def report(
    source: Source | Tables,
    path: Destination,
    *,
    versus: str | None = None,
    distinct: bool = False,
    true_scores: bool = False,
    figures: Destination | None = None,
    figure_format: str = "png",
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    **filters: Unpack[Filters],
) -> None:
    """Write a report as .html, .pdf or .json.

    The filters are those of `tables`; `player` is also the report's subject.
    """
    from azul_records.batch.tabling import AtHand, table_source
    from azul_records.reporting.writing import Options, write_report
    from azul_records.tabulation.frames import Tables, from_frames

    games = AtHand(from_frames(source), source.left_out) if isinstance(source, Tables) else table_source(source)
    settings = Settings(Reading(format, encoding), any_quirks(quirks), jobs, None, _Logger())
    options = Options(versus, distinct, true_scores, figures, figure_format)
    write_report(games, path, selection_of(**filters), settings, options)


def review(
    source: Source,
    *,
    game: int | None = None,
    nodes: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
) -> Review:
    """Grade every move of one game. A review saved in the record is used if its budget was at least `nodes`."""
    from azul_records.games.classic.analysis.obstacles import why_not
    from azul_records.games.classic.analysis.reviewer import Reviewer

    replayed = replay(source, game=game, format=format, encoding=encoding)
    if reason := why_not(replayed):
        raise NoUsableGame(f"This game cannot be reviewed: {reason}.")
    with closing(Reviewer(nodes, job_total(jobs), _remark)) as reviewer:
        return reviewer.review(replayed)


def best_moves(position: Position, count: int = 3, *, nodes: int | None = None) -> list[BestMove]:
    """The best moves, each with `.move`, `.margin`, `.line` and `.exact`. Equal factories count as one.

    The search stops after `nodes` positions, by default a million.
    """
    from azul_records.games.classic.analysis import lines
    from azul_records.games.classic.engine.cache import prepare_search

    _expect_base_game(position)
    count = positive("count", count)
    nodes = 1_000_000 if nodes is None else positive("nodes", nodes)
    prepare_search(len(position.boards), _remark)
    return lines.best_moves(position, count, nodes)


def _code_of(start: Position | str) -> str:
    return start if isinstance(start, str) else start.code


def simulate(
    players: Sequence[Player] | Mapping[str, Player],
    games: int | None = None,
    *,
    path: Destination | None = None,
    seed: int = 0,
    sprt: bool | tuple[float, ...] = False,
    openings: Iterable[Position | str] = (),
    wall: str = "standard",
    quirks: Iterable[str] = (),
    paired: bool = True,
    move_seconds: float = 10,
    jobs: int | None = 1,
    game: str | None = None,
    special_factories: bool = False,
) -> MatchResult:
    """Play a match, and return its result. A player is a bot's name, or a function from a Position to a move.

    The games are written to `path`, or else kept in `.records`. `sprt` is True, or (elo0, elo1), or those with alpha
    and beta. After Ctrl-C the games so far are returned. Raises UsageError for a wrong argument, and AzulError where
    every game is forfeited.
    """
    from azul_records.batch import simulating
    from azul_records.games.classic.play.openings import checked_openings
    from azul_records.play import planning
    from azul_records.play.entrants import entrants_of
    from azul_records.play.match import Match
    from azul_records.play.results import forfeit_text
    from azul_records.stats.sequential import sequential_test

    match = Match(
        entrants_of(players),
        seed,
        wall,
        any_quirks(quirks),
        paired,
        move_seconds,
        (),
        family.named(game).name,
        special_factories,
    )
    listed = [openings] if isinstance(openings, str | Position) else openings
    codes = [(f"opening {number}", _code_of(start)) for number, start in enumerate(listed, 1)]
    starts = checked_openings(codes, match.entrants, None if wall == "standard" else wall, match.quirks)
    match = planning.with_openings(match, starts, _remark)
    test = sequential_test(sprt)
    length = planning.match_length(match, None if games is None else positive("games", games), bool(test), _remark)
    plan = simulating.Plan(match, length, test, path, keeps_records=path is None)
    result = simulating.simulate(
        plan, Settings(jobs=jobs, listener=_Logger()), lambda _: _remark("Interrupted. The finished games are kept.")
    )
    if result.stopped == "forfeits":
        raise AzulError(f"Every game was forfeited. {forfeit_text(result)}")
    if result.first_forfeit:
        _remark(forfeit_text(result))
    return result
