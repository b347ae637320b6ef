"""The summaries of a whole input, chunk by chunk, and game by game."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.batch.chunks import can_read_again
from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.table_sources import TableSource, TableStream
from azul_records.core.listener import Listener
from azul_records.core.words import counted
from azul_records.reporting.duplicates import Duplicates, GameKeys, keys_of
from azul_records.reporting.pieces import ReportPiece, piece_of
from azul_records.reporting.sample import Focus
from azul_records.reporting.summary import Summary
from azul_records.stats.estimates import Array
from azul_records.tabulation.files import only_games
from azul_records.tabulation.tabulation import Tabled


class _Summed(NamedTuple):
    game: str
    keys: GameKeys
    piece: ReportPiece


def _summed(focus: Focus, chunk: Tabled) -> _Summed | None:
    if not len(chunk.tables["games"]):
        return None
    return _Summed(chunk.game, keys_of(chunk.tables, focus.names), piece_of(chunk, focus))


def _piece_of_some(focus: Focus, keep: Array, chunk: Tabled) -> ReportPiece:
    return piece_of(chunk._replace(tables=only_games(chunk.tables, keep)), focus)


def gather(
    source: TableSource,
    selection: Selection,
    versus: str | None,
    distinct: bool,
    settings: Settings,
) -> tuple[list[Summary], Census]:
    """Returns the summary of each game that there is something to say of, the main one first.

    The selection's player is the focus: other players' games serve only as the comparison.
    """
    focus = Focus(selection.player, versus)
    everyone = replace(selection, player=None, notes_names=selection.player is not None)
    duplicates = Duplicates()
    gathered, census = _one_pass(TableStream(source, everyone, settings), focus, duplicates, distinct)
    if distinct and duplicates.late_reviews and can_read_again(source):
        again = TableStream(source, everyone, settings._replace(listener=Listener()))
        gathered, census = _one_pass(again, focus, Duplicates(duplicates.late_reviews), distinct)
    elif distinct and duplicates.late_reviews:
        copies = counted(len(duplicates.late_reviews), "review is", "reviews are")
        settings.listener.remark(f"{copies} not used, being on a later copy of a game. Give the reviewed games first.")
    if distinct and duplicates.under_other_names:
        copies = counted(duplicates.under_other_names, "game has a copy", "games have copies")
        settings.listener.remark(f"{copies} under other names, of which only one set is shown. --alias joins names.")
    worth_telling = [game for game, summary in gathered.items() if summary.count_games(census)]
    census.used = census.by_game.total()
    return [gathered[game] for game in census.games_in_order(worth_telling)], census


def _one_pass(
    stream: TableStream, focus: Focus, duplicates: Duplicates, distinct: bool
) -> tuple[dict[str, Summary], Census]:
    gathered: dict[str, Summary] = {}
    census = stream.census
    stream.wanted_names += focus.names
    with closing(stream.results(partial(_summed, focus))) as results:
        for game, keys, piece in filter(None, results):
            if game not in gathered:
                gathered[game] = Summary(game, focus)
            is_duplicate = duplicates.among(keys)
            of_focus = int((is_duplicate & keys.in_focus).sum())
            gathered[game].duplicates += of_focus
            if not distinct or not is_duplicate.any():
                gathered[game].add(piece)
                continue
            of_others = int(is_duplicate.sum()) - of_focus
            census.left_out.update(duplicate=of_focus, filtered=of_others)
            census.of_other_players += of_others
            if not is_duplicate.all():
                gathered[game].add(stream.again(partial(_piece_of_some, focus, ~is_duplicate)))
    return gathered, census
