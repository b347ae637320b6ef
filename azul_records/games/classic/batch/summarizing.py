"""The statistics of a whole input, chunk by chunk."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.tabling import Tabled, TableSource, TableStream
from azul_records.games.classic.stats.portion import Focus, Portion, portion_of
from azul_records.games.classic.stats.summary import SeenKeys, Summary
from azul_records.stats.estimates import Array


def _portion(focus: Focus, repeats: Array | None, chunk: Tabled) -> Portion | None:
    return portion_of(chunk.tables, focus, chunk.record_of, repeats) if len(chunk.tables["games"]) else None


def summarize(
    source: TableSource,
    selection: Selection,
    versus: str | None,
    distinct: bool,
    settings: Settings,
    meanwhile: Callable[[], object],
) -> tuple[Summary, Census]:
    """The selection's player is the focus: other players' games serve only as the comparison.

    `meanwhile` is called after each chunk, when this process would otherwise wait for its workers.
    """
    focus = Focus(selection.player, versus)
    everyone = replace(selection, player=None, notes_names=selection.player is not None)
    summary = Summary(focus)
    seen = SeenKeys()
    stream = TableStream(source, everyone, settings)
    stream.wanted_names += focus.names
    with closing(stream.results(partial(_portion, focus, None))) as portions:
        for portion in filter(None, portions):
            meanwhile()
            repeats = seen.repeats(portion.keys)
            summary.duplicates += int((repeats & portion.in_focus).sum())
            if distinct and repeats.any():
                portion = stream.again(partial(_portion, focus, repeats)) or portion
            summary.add(portion)
    census = stream.census
    census.left_out.update(summary.left_out)
    census.used = summary.games
    if summary.lone_game and summary.left_out["unfinished"]:  # one unfinished game still has a story
        census.used = 1
        census.left_out["unfinished"] = 0
    return summary, census
