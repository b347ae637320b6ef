"""A verdict and its sentence, both read off the plot that stands under them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from azul_records.core.words import counted
from azul_records.reporting.numbers import points
from azul_records.reporting.plot import Plot
from azul_records.reporting.sections import Answer, Verdict
from azul_records.stats.estimates import FEWEST_GAMES, Estimate

# Differences too small to matter to a player.
TRIFLE_OF_POINTS = 0.5
TRIFLE_A_MOVE = 0.1
TRIFLE_OF_SHARE = 0.03
_UNSETTLED = "More games are needed to be sure."


def exceeds(first: Estimate, second: Estimate, trifle: float, fewest: int = FEWEST_GAMES) -> Verdict:
    """Returns no where the first is at best a trifle above the second, and else yes where its range lies above."""
    if min(first.games, second.games) < fewest or not first.has_interval or not second.has_interval:
        return Verdict.TOO_FEW
    if first.high < second.low + trifle:
        return Verdict.NO
    if first.low > second.high:
        return Verdict.YES
    return Verdict.TOO_FEW


def answered(verdict: Verdict, sentence: str, labels: Sequence[str]) -> Answer:
    """Returns the answer, with a warning where the sentence's figures settle nothing."""
    if verdict is Verdict.TOO_FEW:
        return Answer(verdict, f"So far: {sentence} {_UNSETTLED}", labels)
    return Answer(verdict, sentence, labels)


def unanswered(games: int) -> Answer:
    """Returns the answer to a question that only so many games bear on."""
    if not games:
        return Answer(Verdict.TOO_FEW, "None of these games bears on it.")
    return Answer(Verdict.TOO_FEW, f"Only {counted(games, 'game bears', 'games bear')} on it.")


def _reference(plot: Plot, estimate: Estimate) -> Estimate:
    value = plot.reference.value if plot.reference else 0
    return Estimate(value, value, value, estimate.games)


def is_above(plot: Plot, label: str, trifle: float, say: Callable[[float], str]) -> Answer:
    """Returns whether a row lies above the plot's reference, or without one above zero."""
    found = plot.at(label)
    if not found.is_known:
        return unanswered(found.games)
    return answered(exceeds(found, _reference(plot, found), trifle), say(found.value), [label])


def is_below(plot: Plot, label: str, trifle: float, say: Callable[[float], str]) -> Answer:
    """Returns whether a row lies below the plot's reference, or without one below zero."""
    found = plot.at(label)
    if not found.is_known:
        return unanswered(found.games)
    return answered(exceeds(_reference(plot, found), found, trifle), say(found.value), [label])


def is_greater(
    first: Estimate,
    second: Estimate,
    labels: Sequence[str],
    trifle: float,
    say: Callable[[float, float], str],
    fewest: int = FEWEST_GAMES,
) -> Answer:
    """Returns whether one value of a plot lies above another. `labels` are their rows."""
    if not first.is_known or not second.is_known:
        return unanswered(min(first.games, second.games))
    return answered(exceeds(first, second, trifle, fewest), say(first.value, second.value), labels)


def row_is_greater(plot: Plot, first: str, second: str, trifle: float, say: Callable[[float, float], str]) -> Answer:
    """Returns whether one row of a plot lies above another."""
    return is_greater(plot.at(first), plot.at(second), [first, second], trifle, say)


def tops(first: Estimate, others: Sequence[Estimate], trifle: float) -> Verdict:
    """Returns whether a value lies above each of the others."""
    verdicts = {exceeds(first, other, trifle) for other in others}
    if Verdict.NO in verdicts:
        return Verdict.NO
    return Verdict.YES if verdicts == {Verdict.YES} else Verdict.TOO_FEW


def better(value: float) -> str:
    """Returns words such as "1.2 points better" or "0.4 points worse"."""
    size = points(abs(value))
    if size == points(0):
        return "no better or worse"
    return f"{size} points {'better' if value > 0 else 'worse'}"
