"""`find -o`: the hits as a table, as training data, as records or as a page."""

from __future__ import annotations

import gzip
import shutil
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from azul_records.batch import hits
from azul_records.batch.finding import Findings, Search
from azul_records.batch.hits import Place
from azul_records.batch.run import Settings
from azul_records.batch.table_sources import TableSource
from azul_records.core.errors import NoUsableGame
from azul_records.core.game import judge_at
from azul_records.core.record import Record
from azul_records.core.words import counted
from azul_records.sources.output import STDOUT, refuse_to_replace, suffix_of, whole_file
from azul_records.sources.replacing import check_dispensable
from azul_records.sources.writer import Form, record_file
from azul_records.tabulation import files
from azul_records.tabulation.tabulation import Tabled, tabulation_of
from azul_records.tabulation.training import Kind, TrainingSet, in_order, npz_bytes
from azul_records.view.page import viewer_html
from azul_records.view.saving import MOST_GAMES_A_PAGE

_TEXT_SUFFIXES = (".csv", ".json", ".jsonl", ".ndjson", ".txt")


def save_hits(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    """Write the hits in the form that the file's name asks for. Raises UsageError for a file that must be kept."""
    if output == STDOUT:
        suffix = ".jsonl"
    elif output.lower().endswith(".gz"):
        suffix = suffix_of(output[:-3], _TEXT_SUFFIXES)
    else:
        suffix = suffix_of(output, (*_TEXT_SUFFIXES, ".npz", ".html", ".htm"))
    writers = {".csv": _save_table, ".npz": _save_training_data, ".html": _save_page, ".htm": _save_page}
    if suffix in writers:
        _check_output(output, source, settings)
        return writers[suffix](search, source, output, settings)
    refuse_to_replace([output], source if isinstance(source, list) else ())
    with record_file(output, force=settings.force) as file:
        return search.run(source, settings, partial(hits.as_records, Form.of(output)), file.add)


def _check_output(output: str | Path, source: TableSource, settings: Settings) -> None:
    refuse_to_replace([output], source if isinstance(source, list) else ())
    if not settings.force:
        check_dispensable(output)


def _paths(
    output: str, counts: Mapping[Kind, int], findings: Findings, source: TableSource, settings: Settings
) -> dict[Kind, Path]:
    """The main kind of hits gets the output itself, and each other a file beside it, which the findings tell of."""
    main, *others = in_order(counts)
    paths = {main: Path(output)}
    ending = "".join(Path(output).suffixes[-2:]) if output.lower().endswith(".gz") else Path(output).suffix
    for kind in others:
        paths[kind] = Path(f"{output.removesuffix(ending)}-{kind.slug(main)}{ending}")
        _check_output(paths[kind], source, settings)
        findings.census.notes.append(
            f"The {counted(counts[kind], 'position')} from games {kind} went to {paths[kind]}."
        )
    return paths


def _save_table(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    counts: Counter[Kind] = Counter()
    with ExitStack() as stack:
        rows: dict[str, IO[bytes]] = defaultdict(lambda: stack.enter_context(TemporaryFile()))

        def add(found: Tabled) -> None:
            counts[Kind(found.game)] += len(found.tables["positions"])
            rows[found.game].write(files.csv_rows(found.tables["positions"]))

        findings = search.run(source, settings, hits.as_rows, add)
        no_rows = {Kind(name): 0 for name in findings.census.games_in_order()[:1]}
        for kind, path in _paths(output, counts or no_rows, findings, source, settings).items():
            file: IO[bytes] | gzip.GzipFile = stack.enter_context(whole_file(path))
            if output.lower().endswith(".gz"):
                file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
            file.write(files.csv_header(tabulation_of(kind.game).schema("positions")))
            rows[kind.game].seek(0)
            shutil.copyfileobj(rows[kind.game], file)
    return findings


def _save_training_data(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    found: list[TrainingSet] = []
    findings = search.run(source, settings, hits.as_training_data, found.extend)
    counts: Counter[Kind] = Counter()
    for data in found:
        counts[data.kind] += len(data.arrays["action"])
    if not counts:
        raise NoUsableGame("No position was found that training data can hold, so none was written.")
    if unusable := findings.positions - counts.total():
        findings.census.notes.append(
            f"{counted(unusable, 'is', 'are')} of a variant or without deals, and not written."
        )
    for kind, path in _paths(output, counts, findings, source, settings).items():
        parts = [data.arrays for data in found if data.kind == kind]
        arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        with whole_file(path) as file:
            file.write(npz_bytes(TrainingSet(kind, arrays)))
    return findings


def _save_page(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    asked_for = search.limit
    search.limit = min(asked_for or MOST_GAMES_A_PAGE, MOST_GAMES_A_PAGE)
    shown: list[tuple[Record, Place]] = []
    with whole_file(output) as file:
        findings = search.run(source, settings, hits.as_games, shown.extend)
        if not shown:
            raise NoUsableGame("No position was found, so no page was written.")
        games = [judge_at(place.path, place.game_index, record) for record, place in shown]
        notices = [f"A page holds {MOST_GAMES_A_PAGE} positions; any later ones are not in it."]
        labels = [place.label for _, place in shown]
        file.write(viewer_html(games, labels, notices if len(games) == MOST_GAMES_A_PAGE else ()).encode())
    if findings.stopped_at not in (None, asked_for):
        findings.census.notes.append(f"A page holds {MOST_GAMES_A_PAGE} positions. A table or records take them all.")
    return findings
