"""Games as DataFrames, and reports on them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from azul_records import games as family
from azul_records.api.remarks import LogListener, log_remark
from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Filters, selection_of
from azul_records.core.notation import any_quirks
from azul_records.sources.output import Destination
from azul_records.sources.parts import Reading
from azul_records.sources.reader import Source

if TYPE_CHECKING:
    import pandas as pd

    from azul_records.batch.chunk_tables import Use
    from azul_records.tabulation.frames import Tables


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
    from azul_records.batch.table_sources import keep_tables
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
    from azul_records.batch.table_sources import keep_positions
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
    from azul_records.batch.table_sources import keep_deals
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
    from azul_records.batch.table_sources import TableStream, table_source

    selection = selection_of(**filters)
    settings = Settings(reading, any_quirks(quirks), jobs, None, LogListener())
    stream = TableStream(table_source(source), selection, settings, with_positions=with_positions)
    parts = list(stream.results(keep, numbers_games=True))
    stream.census.check_names(selection)
    return parts, stream.census


def _tell_left_out(census: Census) -> None:
    if summary := census.summary():
        log_remark(summary)


def report(
    source: Source | Tables,
    path: Destination,
    *,
    versus: str | None = None,
    distinct: bool = True,
    true_scores: bool = False,
    figures: Destination | None = None,
    figure_format: str = "png",
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = 1,
    force: bool = False,
    **filters: Unpack[Filters],
) -> None:
    """Write a report as .html, .pdf or .json.

    The filters are those of `tables`; `player` is also the report's subject. A game that repeats another counts
    only with `distinct=False`. Without `force`, raises UsageError rather than replace a file that cannot be made again.
    """
    from azul_records.batch.table_sources import AtHand, table_source
    from azul_records.reporting.writing import Options, write_report
    from azul_records.tabulation.frames import Tables, from_frames

    games = AtHand(from_frames(source), source.left_out) if isinstance(source, Tables) else table_source(source)
    settings = Settings(Reading(format, encoding), any_quirks(quirks), jobs, None, LogListener(), force)
    options = Options(versus, distinct, true_scores, figures, figure_format)
    write_report(games, path, selection_of(**filters), settings, options)
