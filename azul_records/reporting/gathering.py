"""The sums of a whole input, chunk by chunk, and game by game."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from msgspec.structs import replace

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.tabling import TableSource, TableStream
from azul_records.reporting.reporter import Focus, Gathered, reporter_of
from azul_records.stats.repeats import SeenKeys
from azul_records.tabulation.tabulating import Tabled


def _portion(focus: Focus, repeats: Any, chunk: Tabled) -> tuple[str, Any] | None:
    if not len(chunk.tables["games"]):
        return None
    return chunk.game, reporter_of(chunk.game).portion(chunk, focus, repeats)


def gather(
    source: TableSource,
    selection: Selection,
    versus: str | None,
    distinct: bool,
    settings: Settings,
    meanwhile: Callable[[], object],
) -> tuple[dict[str, Gathered], Census]:
    """Returns the sums of each game that there is something to say of, the main one first.

    The selection's player is the focus: other players' games serve only as the comparison. `meanwhile` is called after
    each chunk, when this process would otherwise wait for its workers.
    """
    focus = Focus(selection.player, versus)
    everyone = replace(selection, player=None, notes_names=selection.player is not None)
    gathered: dict[str, Gathered] = {}
    seen = SeenKeys()
    stream = TableStream(source, everyone, settings)
    stream.wanted_names += focus.names
    with closing(stream.results(partial(_portion, focus, None))) as portions:
        for game, portion in filter(None, portions):
            meanwhile()
            if game not in gathered:
                gathered[game] = reporter_of(game).gathered(focus)
            repeats = seen.repeats(portion.keys)
            gathered[game].duplicates += int((repeats & portion.in_focus).sum())
            if distinct and repeats.any():
                _, portion = stream.again(partial(_portion, focus, repeats)) or (game, portion)
            gathered[game].add(portion)
    census = stream.census
    worth_telling = [game for game, sums in gathered.items() if sums.settle(census)]
    census.used = census.by_game.total()
    return {game: gathered[game] for game in census.games_in_order(worth_telling)}, census
