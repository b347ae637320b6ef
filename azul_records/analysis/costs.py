"""A mistake's cost in parts: what the two lines' score sheets show, and what is left for later."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from azul_records.analysis.endings import Comparison
from azul_records.analysis.standing import best_other
from azul_records.core.review import LATER, CostPart

RIVALS = "rivals"  # the account for the best final score of the others, where that is not one player's in both lines
_LOSS_WEIGHT = 3  # where not all parts can be named, a loss matters more than a gain
AnyComparison = Comparison[Any, Any]


def cost_parts(comparison: AnyComparison, chances: Sequence[float], points_lost: float) -> list[CostPart]:
    """Returns parts that add up to minus `points_lost`, the largest first, and last what the sheets do not show."""
    mover = comparison.mover
    rival = _rival(comparison, chances)
    parts = []
    for seat, account in sorted({*comparison.played.points, *comparison.better.points}):
        swing = comparison.swing(seat, account)
        if seat == mover:
            parts.append(CostPart(seat, account, swing))
        elif seat == rival:
            parts.append(CostPart(seat, account, -swing))
    if rival is None:
        after_played = best_other(comparison.played.scored.scores, mover)
        after_better = best_other(comparison.better.scored.scores, mover)
        parts.append(CostPart(None, RIVALS, after_better - after_played))
    parts.sort(key=lambda part: abs(part.points), reverse=True)
    parts.append(CostPart(None, LATER, round(-points_lost - sum(part.points for part in parts), 1)))
    return [part for part in parts if part.points]


def points_by_subject(parts: Sequence[CostPart], mover: int) -> dict[str, float]:
    """Returns the sums of the parts, as "own points", "rival's penalties" and the like, "marker" and `LATER`."""
    points: dict[str, float] = defaultdict(float)
    for part in parts:
        points[_subject(part, mover)] += part.points
    return dict(points)


def _subject(part: CostPart, mover: int) -> str:
    if part.account == LATER:
        return LATER
    if part.account == "marker_cost":
        return "marker"
    whose = "own" if part.seat == mover else "rival's"
    what = "penalties" if part.account.endswith(("_cost", "_penalty")) else "points"
    return f"{whose} {what}"


def _rival(comparison: AnyComparison, chances: Sequence[float]) -> int | None:
    """Returns the opponent whom the margin is measured against; None where the two lines end with different ones."""
    mover = comparison.mover
    others = [seat for seat in range(1, len(chances) + 1) if seat != mover]
    endings = (comparison.played, comparison.better)
    if not all(ending.ends_game for ending in endings):
        return max(others, key=lambda seat: (chances[seat - 1], comparison.played.scored.scores[seat - 1]))
    for seat in others:
        if all(ending.scored.scores[seat - 1] == best_other(ending.scored.scores, mover) for ending in endings):
            return seat
    return None


def describe_cost(comparison: AnyComparison, parts: Sequence[CostPart], words: Mapping[str, str], named: int) -> str:
    """Returns a sentence without its stop, whose figures add up to the cost. It names at most so many accounts.

    `words` has each account's name, as it stands after "your".
    """
    on_sheet = _merged([part for part in parts if part.account != LATER], words)
    by_weight = sorted(on_sheet, key=lambda part: abs(part.points) * (_LOSS_WEIGHT if part.points < 0 else 1))
    shown = sorted(by_weight[-named:], key=lambda part: part.points)
    amounts = [_amount(comparison, part, words) for part in shown]
    if rest := round(sum(part.points for part in parts) - sum(part.points for part in shown), 1):
        amounts.append(f"{_rest(comparison, is_mixed=len(on_sheet) > named)} {_signed(rest)}")
    return f"Played out, for you: {', '.join(amounts)}" if amounts else ""


def _merged(parts: Sequence[CostPart], words: Mapping[str, str]) -> list[CostPart]:
    """Returns the parts, with one for those of a seat that go by the same name."""
    by_name: dict[tuple[int | None, str | None], CostPart] = {}
    for part in parts:
        name = part.seat, words.get(part.account)
        earlier = by_name.get(name)
        by_name[name] = replace(earlier, points=earlier.points + part.points) if earlier else part
    return [part for part in by_name.values() if part.points]


def _signed(points: float) -> str:
    return f"{points:+g}".replace("-", "−")


def _amount(comparison: AnyComparison, part: CostPart, words: Mapping[str, str]) -> str:
    if part.seat is None:
        return f"the best rival's score {_signed(part.points)}"
    whose = "your" if part.seat == comparison.mover else f"{comparison.name(part.seat)}'s"
    amount = f"{whose} {words[part.account]} {_signed(part.points)}"
    if (part.seat, part.account) in comparison.played.stopped | comparison.better.stopped:
        return f"{amount} (a score stops at {comparison.position.least_score})"
    return amount


def _rest(comparison: AnyComparison, *, is_mixed: bool) -> str:
    if is_mixed:
        return "the rest"
    return "other replies" if comparison.played.ends_game and comparison.better.ends_game else "later rounds"
