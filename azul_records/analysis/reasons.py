"""Why a move is a mistake: a cause that the player could have seen, what it does to the result, and what it costs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from azul_records.analysis.costs import AnyComparison, cost_parts, describe_cost
from azul_records.analysis.endings import Comparison, Ending, Finding
from azul_records.analysis.outlook import Outlook
from azul_records.core.causes import CAUSES, UNEXPLAINED
from azul_records.core.position import Position
from azul_records.core.review import LEAST_LOSSES, CostPart, seat_marks

if TYPE_CHECKING:
    from azul_records.analysis.engine import AnyEngine

LONGEST = 175  # characters, with marks for the names: a phone shows so many whole
_MOST_NAMED = 3  # accounts
_LEAST_WEIGHT = 0.3
_LEAST_UNPROVEN_GAP = LEAST_LOSSES["mistake"].chance  # below it, who wins in one line of play says little
_NO_CAUSE = "does worse in play, for no one cause"


class Reason(NamedTuple):
    """`text` follows "It", and has a mark such as "{2}" for each player's name."""

    kind: str
    cause: str
    text: str
    parts: list[CostPart]
    marked: list[str]


def explain(engine: AnyEngine, position: Position, own: Outlook, best: Outlook, points_lost: float) -> Reason:
    """Returns why the move of `own` is worse than that of `best`."""
    position = replace(position, names=seat_marks(len(position.boards)))
    played: Ending[Any, Any] = Ending(position, own, engine.sheet_entries)
    better: Ending[Any, Any] = Ending(position, best, engine.sheet_entries)
    comparison = Comparison(position, played, better)
    findings = [finding for finding in engine.findings(comparison) if finding.weight >= _LEAST_WEIGHT]
    finding = max(findings, key=lambda finding: finding.weight, default=None)
    result = _result(comparison, own, best)
    if finding and result:
        lead = f"{finding.clause}. That {result}"
    elif finding:
        lead = finding.clause
    else:
        finding = Finding("ending" if result else UNEXPLAINED, 0, result or _NO_CAUSE, [])
        lead = finding.clause
    parts = cost_parts(comparison, best.chances, points_lost)
    for named in range(_MOST_NAMED, 0, -1):
        text = ". ".join(filter(None, [lead, describe_cost(comparison, parts, engine.accounts, named)]))
        if len(text) <= LONGEST:
            break
    return Reason("ending" if result else CAUSES[finding.cause].kind, finding.cause, text, parts, finding.marked)


def _result(comparison: AnyComparison, own: Outlook, best: Outlook) -> str | None:
    """Returns a clause such as "loses the game, 63 to 64", or None where the two moves end alike."""
    mover = comparison.mover
    played = comparison.played.scored
    gap = best.chances[mover - 1] - own.chances[mover - 1]
    share = _share(played, mover)
    if gap > 0 and comparison.played.ends_game and share < 1:
        clause = "only shares the win" if share else f"loses the game, {_standing(played, mover)}"
        if own.is_proven:
            return clause
        if gap >= _LEAST_UNPROVEN_GAP and _share(comparison.better.scored, mover) > share:
            return f"probably {clause}"
    if own.result(mover) < best.result(mover) == 1:
        return "passes up a sure win"
    return None


def _share(final: Position, seat: int) -> float:
    winners = final.winners
    return 1 / len(winners) if seat in winners else 0


def _standing(final: Position, loser: int) -> str:
    score = final.scores[loser - 1]
    if score == max(final.scores):
        return "on the tie-break"
    return f"{score} to {max(final.scores)}"
