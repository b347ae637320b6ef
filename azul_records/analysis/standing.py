"""Where a seat stands against the others."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.position import Position


def best_other(scores: Sequence[float], seat: int) -> float:
    """Returns the best score but for a seat's own."""
    return max([*scores[: seat - 1], *scores[seat:]])


def margin_of(scores: Sequence[float], seat: int) -> float:
    """Returns a seat's score less the best of the others'."""
    return scores[seat - 1] - best_other(scores, seat)


def win_share(position: Position, seat: int) -> float:
    """Returns a seat's share of the win: 0 until the game is over."""
    winners = position.winners
    return 1 / len(winners) if seat in winners else 0.0
