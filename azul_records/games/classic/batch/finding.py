"""`find`: the positions that meet a condition, streamed to where the user wants them."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
from msgspec import Struct

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.table_sources import TableSource, TableStream
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.game import judge_at
from azul_records.games.classic.batch import hits
from azul_records.games.classic.batch.hits import Hits, Place, Query
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.rules import key
from azul_records.games.classic.rules.code_reading import parse_code
from azul_records.games.classic.tabulation import condition
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.sources.output import STDOUT, refuse_to_replace, suffix_of, whole_file
from azul_records.sources.replacing import check_dispensable
from azul_records.sources.writer import Form, record_file
from azul_records.tabulation import files
from azul_records.view.page import viewer_html
from azul_records.view.saving import MOST_GAMES_A_PAGE

_LINES_AT_ONCE = 1000
_SUFFIXES = (".csv", ".json", ".jsonl", ".ndjson", ".txt", ".html", ".htm")


class Findings(Struct):
    census: Census
    positions: int = 0
    games: int = 0
    first: Place | None = None
    stopped_at: int | None = None  # the limit, where there are more hits than that


class _Output(NamedTuple):
    encode: Callable[[Hits], Any]  # runs in the workers
    add: Callable[[Any], object]


def _key_pattern(code: str) -> str:
    position = parse_code(code)
    if position.phase != "draft":
        raise UsageError("Nobody is to move in this position, and find searches the positions before moves.")
    in_sight = position.key[: key.DIGITS_IN_SIGHT]
    if position.supply.is_pooled:
        return f"^{in_sight}"
    return f"^{in_sight}({position.key[key.DIGITS_IN_SIGHT :]}|0000)"  # a game whose bag is unknown matches too


def _suffix(output: str) -> str:
    if output.lower().endswith(".gz"):
        return suffix_of(output[:-3], _SUFFIXES[:-2])
    return suffix_of(output, _SUFFIXES)


def _show_lines(show: Callable[[str], None], lines: pa.Array) -> None:
    for start in range(0, len(lines), _LINES_AT_ONCE):
        show("".join(lines.slice(start, _LINES_AT_ONCE).to_pylist()))


@contextmanager
def _csv_output(output: str) -> Iterator[_Output]:
    with ExitStack() as stack:
        file: BinaryIO | gzip.GzipFile = stack.enter_context(whole_file(output))
        if output.lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        file.write(files.csv_header(POSITION_SCHEMAS["positions"]))

        def add(table: pa.Table) -> None:
            file.write(files.csv_rows(table))

        yield _Output(Hits.table, add)


@contextmanager
def _records_output(output: str, force: bool) -> Iterator[_Output]:
    with record_file(output, force=force) as file:
        yield _Output(partial(hits.as_records, Form.of(output)), file.add)


@contextmanager
def _page_output(output: str) -> Iterator[_Output]:
    shown: list[tuple[Record, Place]] = []
    with whole_file(output) as file:
        yield _Output(hits.as_games, shown.extend)
        if not shown:
            raise NoUsableGame("No position was found, so no page was written.")
        games = [judge_at(place.path, place.game_index, record) for record, place in shown]
        notices = [f"A page holds {MOST_GAMES_A_PAGE} positions; any later ones are not in it."]
        labels = [place.label for _, place in shown]
        file.write(viewer_html(games, labels, notices if len(games) == MOST_GAMES_A_PAGE else ()).encode())


def find(
    source: TableSource,
    selection: Selection,
    settings: Settings,
    *,
    where: str | None,
    like: str | None,
    limit: int | None,
    output: str | None,
    as_json: bool,
    show: Callable[[str], None],
) -> Findings:
    """Write the hits to `output`, or else give their lines to `show`. Raises UsageError for a wrong query."""
    if where is not None:
        condition.check(where)
    key_pattern = None if like is None else _key_pattern(like)
    suffix = None if output in (None, STDOUT) else _suffix(output or "")
    if suffix in (".html", ".htm"):
        limit = min(limit or MOST_GAMES_A_PAGE, MOST_GAMES_A_PAGE)
    refuse_to_replace([output] if output else [], source if isinstance(source, list) else ())
    if output and suffix in (".csv", ".html", ".htm") and not settings.force:
        check_dispensable(output)
    stream = TableStream(source, selection, settings, with_positions=True)
    with ExitStack() as stack:
        if output is None:
            sink = _Output(hits.as_json if as_json else hits.as_text, partial(_show_lines, show))
        elif suffix == ".csv":
            sink = stack.enter_context(_csv_output(output))
        elif suffix in (".html", ".htm"):
            sink = stack.enter_context(_page_output(output))
        else:
            sink = stack.enter_context(_records_output(output, settings.force))
        # One hit beyond the limit shows that the limit was needed.
        query = Query(where, key_pattern, None if limit is None else limit + 1)
        findings = _gather(stream, query, limit, sink)
        if findings.stopped_at is None:
            stream.census.check(selection)
    return findings


def _gather(stream: TableStream, query: Query, limit: int | None, sink: _Output) -> Findings:
    findings = Findings(stream.census)
    with closing(stream.results(partial(hits.search, query, sink.encode), numbers_games=True)) as results:
        for found in results:
            wanted = len(found.games)
            if limit is not None and findings.positions + wanted > limit:
                wanted = limit - findings.positions
                findings.stopped_at = limit
            if wanted:
                sink.add(found.items[:wanted])
                findings.positions += wanted
                findings.games += len(np.unique(found.games[:wanted]))
                findings.first = findings.first or found.first
            if findings.stopped_at:
                break
    return findings
