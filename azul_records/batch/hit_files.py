"""`find -o`: the hits as a table, as training data, as records or as a page."""

from __future__ import annotations

import gzip
import shutil
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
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
    refuse_to_replace([output], source if isinstance(source, list) else ())
    if suffix in writers:
        if not settings.force:
            check_dispensable(output)
        return writers[suffix](search, source, output, settings)
    with record_file(output, force=settings.force) as file:
        return search.run(source, settings, partial(hits.as_records, Form.of(output)), file.add, needs_records=True)


def _save_table(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    with ExitStack() as stack:
        file: IO[bytes] | gzip.GzipFile = stack.enter_context(whole_file(output))
        if output.lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        rows: dict[str, IO[bytes]] = defaultdict(lambda: stack.enter_context(TemporaryFile()))

        def add(found: Tabled) -> None:
            rows[found.game].write(files.csv_rows(found.tables["positions"]))

        findings = search.run(source, settings, hits.as_rows, add, for_table=True)
        game = findings.main_game()
        file.write(files.csv_header(tabulation_of(game).schema("positions")))
        rows[game].seek(0)
        shutil.copyfileobj(rows[game], file)
    return findings


def _save_training_data(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    found: list[TrainingSet] = []
    findings = search.run(source, settings, hits.as_training_data, found.extend, for_table=True)
    game = findings.main_game()
    counts: Counter[Kind] = Counter()
    for data in found:
        if data.kind.game == game:
            counts[data.kind] += len(data.arrays["action"])
    notes = findings.census.notes
    if unusable := findings.by_game[game] - counts.total():
        notes.append(f"Training data lacks {counted(unusable, 'position')} of a variant or of a game without deals.")
    if not counts:
        raise NoUsableGame(" ".join(["No position was found for training data, so none was written.", *notes]))
    main, *others = in_order(counts)
    for other in others:
        count = counted(counts[other], "position")
        notes.append(f"It holds one rule set, so it lacks {count}; add rules = '{other.rules}' to the condition.")
    parts = [data.arrays for data in found if data.kind == main]
    arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    with whole_file(output) as file:
        file.write(npz_bytes(TrainingSet(main, arrays)))
    return findings


def _save_page(search: Search, source: TableSource, output: str, settings: Settings) -> Findings:
    asked_for = search.limit
    search.limit = min(asked_for or MOST_GAMES_A_PAGE, MOST_GAMES_A_PAGE)
    shown: list[tuple[Record, Place]] = []
    with whole_file(output) as file:
        findings = search.run(source, settings, hits.as_games, shown.extend, needs_records=True)
        if not shown:
            raise NoUsableGame("No position was found, so no page was written.")
        games = [judge_at(place.path, place.game_index, record) for record, place in shown]
        notices = [f"A page holds {MOST_GAMES_A_PAGE} positions; any later ones are not in it."]
        labels = [place.label for _, place in shown]
        file.write(viewer_html(games, labels, notices if len(games) == MOST_GAMES_A_PAGE else ()).encode())
    if findings.stopped_at not in (None, asked_for):
        findings.census.notes.append(f"A page holds {MOST_GAMES_A_PAGE} positions. A table or records take them all.")
    return findings
