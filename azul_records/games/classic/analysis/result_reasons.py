"""What a move does to a game's result or to its length, in words."""

from __future__ import annotations

from azul_records.core.review import LEAST_LOSSES
from azul_records.core.words import counted
from azul_records.games.classic.analysis.differences import Ending
from azul_records.games.classic.analysis.lines import Outlook
from azul_records.games.classic.rules.board import full_rows

_LEAST_UNPROVEN_GAP = LEAST_LOSSES["mistake"].chance  # below it, who wins in one line of play says little


def result_reason(played: Ending, better: Ending, own: Outlook, best: Outlook, mover: int) -> str | None:
    """Returns a clause such as "loses the game, 63 to Bo's 64, ...", or None where the two moves end alike."""
    gap = best.chances[mover - 1] - own.chances[mover - 1]
    if gap > 0 and played.ends_game and _share(played, mover) < 1:
        outcome = "only shares the win" if _share(played, mover) else "loses the game"
        clause = f"{outcome}, {_standing(played, mover)}, {_other_way(better, best, mover)}"
        if own.is_proven:
            return clause
        if gap >= _LEAST_UNPROVEN_GAP and _share(better, mover) > _share(played, mover):
            return f"probably {clause}"
    if own.result(mover) < best.result(mover) == 1:
        return f"passes up a sure win, {_standing(better, mover)}"
    if played.ends_game and not better.ends_game:
        return f"lets the game end this round, {_standing(played, mover)}"
    if better.ends_game and not played.ends_game:
        return f"passes up ending the game this round, {_standing(better, mover)}"
    return None


def _share(ending: Ending, seat: int) -> float:
    winners = ending.scored.winners
    return 1 / len(winners) if seat in winners else 0


def _other_way(better: Ending, best: Outlook, mover: int) -> str:
    if not better.ends_game:
        return "when it could have gone on"
    if not _share(better, mover):
        return "when there was still a chance"
    outcome = "wins" if _share(better, mover) == 1 else "shares the win"
    if not best.is_proven:
        outcome = f"probably {outcome}"
    return f"where the better move {outcome}, {_standing(better, mover)}"


def _standing(ending: Ending, mover: int) -> str:
    rivals = list(zip(ending.scored.names, ending.scored.boards, strict=True))
    _, own = rivals.pop(mover - 1)
    name, other = max(rivals, key=lambda rival: (rival[1].score, full_rows(rival[1])))
    standing = f"{own.score} to {name}'s {other.score}"
    if own.score == other.score and full_rows(own) != full_rows(other):
        standing += f" on the tie-break ({counted(full_rows(own), 'full row')} to {full_rows(other)})"
    return standing
