"""Why a move is a mistake: a cause that the player could have seen, what it does to the result, and what it costs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from azul_records.analysis.costs import AnyComparison, cost_parts, describe_cost, points_by_subject
from azul_records.analysis.endings import Comparison, Ending, Finding
from azul_records.analysis.outlook import Outlook
from azul_records.analysis.standing import win_share
from azul_records.core.causes import CAUSES, UNEXPLAINED
from azul_records.core.position import Position
from azul_records.core.review import LEAST_LOSSES, CostPart, seat_marks

if TYPE_CHECKING:
    from azul_records.analysis.engine import AnyEngine

LONGEST = 175  # characters, with marks for the names: a phone shows so many whole
_MOST_NAMED = 3  # accounts
_LEAST_WEIGHT = 0.3
_BORNE_OUT = 2  # a cause counts so many times more where its subject is the largest loss, and less where it is a gain
_SUBJECTS = {  # what of the score sheet each cause speaks of; the others tell only in later rounds
    "overflow": "own penalties",
    "stuck": "own penalties",
    "rescue": "rival's penalties",
    "gift": "rival's points",
    "missed": "own points",
    "placement": "own points",
    "unfinished": "own points",
    "marker": "marker",
}
_PENALTY_CAUSES = ("overflow", "stuck", "rescue")  # they are no cause unless the penalty is on the sheet
_LEAST_UNPROVEN_GAP = LEAST_LOSSES["mistake"].chance  # below it, who wins in one line of play says little
_NO_CAUSE = "has no single fault, but does worse in play"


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
    parts = cost_parts(comparison, best.chances, points_lost)
    sums = [describe_cost(comparison, parts, engine.accounts, named) for named in range(_MOST_NAMED, 0, -1)]
    result = _result(comparison, own, best)
    for finding in _by_merit(engine.findings(comparison), parts, comparison.mover):
        lead = f"{finding.clause}. That {result}" if result else finding.clause
        text = _with_sum(lead, sums)
        if len(text) <= LONGEST:
            kind = "ending" if result else CAUSES[finding.cause].kind
            return Reason(kind, finding.cause, text, parts, finding.marked)
    cause = "ending" if result else UNEXPLAINED
    return Reason(CAUSES[cause].kind, cause, _with_sum(result or _NO_CAUSE, sums), parts, [])


def _by_merit(findings: Iterable[Finding], parts: Sequence[CostPart], mover: int) -> list[Finding]:
    """Returns the findings that are worth telling, and first the one that best explains the sum."""
    points = points_by_subject(parts, mover)
    largest_loss = min(points.values(), default=0)
    weighed = []
    for finding in findings:
        shown = points.get(_SUBJECTS.get(finding.cause, ""), 0)
        if finding.weight < _LEAST_WEIGHT or (finding.cause in _PENALTY_CAUSES and shown >= 0):
            continue
        weight = finding.weight
        if shown < 0:
            weight *= 1 + (_BORNE_OUT - 1) * shown / largest_loss
        elif shown > 0:
            weight /= _BORNE_OUT
        weighed.append(finding._replace(weight=weight))
    return sorted(weighed, key=lambda finding: finding.weight, reverse=True)


def _with_sum(lead: str, sums: Sequence[str]) -> str:
    """Returns the lead with the first of the sums that fits, or else with the last."""
    texts = [f"{lead}. {each}" if each else lead for each in sums]
    return next((text for text in texts if len(text) <= LONGEST), texts[-1])


def _result(comparison: AnyComparison, own: Outlook, best: Outlook) -> str | None:
    """Returns a clause such as "loses the game, 63 to 64", or None where the two moves end alike."""
    mover = comparison.mover
    played = comparison.played.scored
    gap = best.chances[mover - 1] - own.chances[mover - 1]
    share = win_share(played, mover)
    if gap > 0 and comparison.played.ends_game and share < 1:
        clause = "only shares the win" if share else _defeat(played, mover)
        if own.is_proven:
            return clause
        if gap >= _LEAST_UNPROVEN_GAP and win_share(comparison.better.scored, mover) > share:
            return f"probably {clause}"
    if own.result(mover) < best.result(mover) == 1:
        return "passes up a sure win"
    return None


def _defeat(final: Position, loser: int) -> str:
    score = final.scores[loser - 1]
    if score == max(final.scores):
        return "loses the game on the tie-break"
    return f"loses the game, {score} to {max(final.scores)}".replace("-", "−")
