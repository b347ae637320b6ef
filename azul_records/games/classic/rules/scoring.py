"""The end of a round, and of the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core.errors import UsageError
from azul_records.core.tiles import MARKER
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.board import end_bonuses, full_rows
from azul_records.games.classic.rules.tiling import Tiling, checked_columns, tile

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

Columns = Sequence[Sequence[int | None]]


def score_round(
    position: ClassicPosition, columns: Columns | None = None
) -> tuple[ClassicPosition, tuple[Tiling, ...]]:
    """Tile every wall and charge every floor. Bonuses are left to `finish`."""
    if position.phase != "tiling" and not (position.phase == "draft" and position.factories is None):
        raise objections.wrong_phase(position)
    rules = position.rules
    boards = position.boards
    if columns is None and not rules.chooses_columns:
        tilings = [tile(board, rules) for board in boards]
    else:
        columns = [[None] * 5] * len(boards) if columns is None or not len(columns) else columns
        if len(columns) != len(boards) or any(len(entries) != 5 for entries in columns):
            raise UsageError(f"Give five columns or None for each of the {len(boards)} players.")
        tilings = [
            tile(board, rules, checked_columns(board, rules, columns[seat - 1], seat, position.names[seat - 1]))
            for seat, board in enumerate(boards, 1)
        ]
    supply = position.supply.discard("".join([tiling.discards for tiling in tilings]))
    scored = replace(
        position,
        boards=tuple([tiling.after for tiling in tilings]),
        supply=supply if rules.has_lid else supply.refilled(),
        phase="deal",
        player=next_opener(position),
    )
    return scored, tuple(tilings)


def next_opener(drafted: ClassicPosition) -> int:
    """Returns who opens the next round, once this one's last move is made."""
    rule = drafted.rules.opener
    holder = drafted.marker_holder
    if rule == "marker":
        return holder or drafted.opener
    if rule == "same":
        return drafted.opener
    if rule == "marker-if-first" and holder and drafted.boards[holder - 1].floor.startswith(MARKER):
        return holder
    return (drafted.player - 2) % len(drafted.boards) + 1


def is_last_round(scored: ClassicPosition) -> bool:
    """Returns whether the round that was just scored ends the game."""
    rules = scored.rules
    if rules.stall_ends_game and not scored.supply.total:
        return True
    return any(map(full_rows, scored.boards)) if rules.last_round is None else scored.round >= rules.last_round


def written_scores(scored: ClassicPosition) -> list[int]:
    """Returns the scores that a record gives for the round that was just scored."""
    if scored.rules.last_scores_have_bonuses and is_last_round(scored):
        return finish(scored).scores
    return scored.scores


def finish(scored: ClassicPosition) -> ClassicPosition:
    """Add the end bonuses."""
    boards = [
        replace(board, score=board.score + sum(bonus.points for bonus in end_bonuses(board, scored.rules)))
        for board in scored.boards
    ]
    return replace(scored, boards=tuple(boards), phase="over")
