"""Ways to read a verdict and its sentence off a plot. Each gets a function that makes the sentence of the values."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from azul_records.core.words import counted
from azul_records.reporting import numbers
from azul_records.reporting.plot import IN_ALL, Plot
from azul_records.reporting.sections import Answer, Verdict
from azul_records.stats.estimates import FEWEST_GAMES, Estimate

Reading = Callable[[Plot], Answer]
Say = Callable[..., str]
Cell = str | tuple[str, str]  # a label, or a label and a series
# Differences too small to matter to a player, by the style of the values.
_TRIFLES: dict[numbers.Style, float] = {
    numbers.share: 0.03,
    numbers.in_100: 0.03,
    numbers.fine: 0.1,
    numbers.signed_whole: 20,
}
_TRIFLE_OF_POINTS = 0.5


def exceeds(first: Estimate, second: Estimate, trifle: float, fewest: int = FEWEST_GAMES) -> Verdict:
    """Returns no where the first is at best a trifle above the second, and else yes where its range lies above."""
    if min(first.games, second.games) < fewest or not first.has_interval or not second.has_interval:
        return Verdict.LACKING
    if first.high < second.low + trifle:
        return Verdict.NO
    if first.low > second.high:
        return Verdict.YES
    return Verdict.CLOSE


def _answer(plot: Plot, compared: Sequence[Estimate], labels: Sequence[str], sentence: str) -> Answer:
    """Returns whether the first value lies above each of the others."""
    first, *others = compared
    games = min(estimate.games for estimate in compared)
    bearing = (
        f"Only {counted(games, 'game bears', 'games bear')} on it." if games else "None of these games bears on it."
    )
    if games and len(compared) > 2:
        bearing = f"One of the rows rests on only {counted(games, 'game')}."
    if not all(estimate.is_known for estimate in compared):
        return Answer(Verdict.LACKING, bearing)
    trifle = 0 if plot.reference else _TRIFLES.get(plot.style, _TRIFLE_OF_POINTS)
    verdicts = {exceeds(first, other, trifle, plot.fewest_games) for other in others}
    if Verdict.NO in verdicts:
        return Answer(Verdict.NO, sentence, labels)
    if Verdict.LACKING in verdicts:
        return Answer(Verdict.LACKING, f"{sentence} {bearing}", labels)
    if Verdict.CLOSE in verdicts:
        return Answer(Verdict.CLOSE, f"{sentence} These games are too few, or too uneven, to settle it.", labels)
    return Answer(Verdict.YES, sentence, labels)


def _against_line(label: str, say: Say, write: numbers.Style | None, *, is_above: bool) -> Reading:
    def reading(plot: Plot) -> Answer:
        found = plot.at(label)
        value = plot.reference.value if plot.reference else 0
        line = Estimate(value, value, value, found.games)
        sentence = say((write or plot.style)(found.value)) if found.is_known else ""
        return _answer(plot, [found, line] if is_above else [line, found], [label], sentence)

    return reading


def is_above(label: str, say: Say, write: numbers.Style | None = None) -> Reading:
    """Returns the reading of whether a row lies above the plot's reference, or without one above zero."""
    return _against_line(label, say, write, is_above=True)


def is_below(label: str, say: Say, write: numbers.Style | None = None) -> Reading:
    """Returns the reading of whether a row lies below the plot's reference, or without one below zero."""
    return _against_line(label, say, write, is_above=False)


def is_greater(first: Cell, second: Cell, say: Say, write: numbers.Style | None = None) -> Reading:
    """Returns the reading of whether one value lies above another."""
    cells = [(cell, None) if isinstance(cell, str) else cell for cell in (first, second)]

    def reading(plot: Plot) -> Answer:
        compared = [plot.at(label, series) for label, series in cells]
        sentence = say(*((write or plot.style)(found.value) for found in compared))
        return _answer(plot, compared, [label for label, _ in cells], sentence)

    return reading


def stands_out(say: Say) -> Reading:
    """Returns the reading of whether one row tops all others. `say` gets the label and value of the top two."""

    def reading(plot: Plot) -> Answer:
        is_of_players = plot.figure is not None and plot.figure.rows == "players"
        known = {label: found for label, found in plot.known().items() if label != IN_ALL or is_of_players}
        ranked = sorted(known, key=lambda label: -known[label].value)
        if len(ranked) < 2:
            return Answer(Verdict.LACKING, "These games give nothing to compare.")
        first, second, *_ = ranked
        sentence = say(first, plot.style(known[first].value), second, plot.style(known[second].value))
        return _answer(plot, [known[label] for label in ranked], [first, second], sentence)

    return reading
