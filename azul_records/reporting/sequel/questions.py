"""A question to a sequel's tables: which values to average, and how to read the answer off their chart."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from azul_records.core.words import sentence_case
from azul_records.reporting import verdicts
from azul_records.reporting.numbers import Style, share
from azul_records.reporting.plot import Plot, Reference
from azul_records.reporting.sections import Answer
from azul_records.stats.estimates import Array, Estimate, amount, mean, rate, ratio_sums

WINNERS = "the winners"
OTHERS = "the others"
NOT_A_CAUSE = "This shows what goes with winning in these games. It need not be the cause."
# By a chart's label, values that are indexed by their game. NaN stands for a row that does not count.
Values = Mapping[str, pd.Series]
Reading = Callable[[Plot], Answer]


class Frames(NamedTuple):
    """The tables of finished games with one player count and the same rules, each indexed by `game`."""

    games: pd.DataFrame
    players: pd.DataFrame
    rounds: pd.DataFrame
    moves: pd.DataFrame
    placements: pd.DataFrame

    @property
    def seats(self) -> int:
        return int(self.games["player_count"].iloc[0])

    def of_players(self, rows: pd.DataFrame, column: str) -> pd.Series:
        """Returns, for each row of another table, its player's value in a column of `players`."""
        by_seat = self.players.set_index("player", append=True)[column]
        found = by_seat.reindex(pd.MultiIndex.from_arrays([rows.index, rows["player"]]))
        return pd.Series(found.to_numpy(float), rows.index)


@dataclass(frozen=True)
class Question:
    """`measure` and `heading` are those of its plot. `reference` gets the number of players."""

    name: str
    question: str
    measure: str
    heading: str
    values: Callable[[Frames], Values]
    style: Style
    reading: Reading
    note: str = ""
    reference: Callable[[int], Reference] | None = None
    can_be_negative: bool = False

    def estimate(self, sums: Array) -> Estimate:
        """Returns a label's value, with the interval that suits it."""
        if self.style is share:
            return rate(sums)
        return mean(sums) if self.can_be_negative else amount(sums)


def sums_of_values(values: Values) -> dict[str, Array]:
    """Returns the six sums of each label's mean."""
    found = {}
    for label, series in values.items():
        by_game = series.astype(float).groupby(level=0)
        found[label] = ratio_sums(by_game.sum().to_numpy(), by_game.count().to_numpy())[0]
    return found


def by_result(frames: Frames, values: pd.Series) -> Values:
    """Returns a value of each player, for the winners and for the others."""
    has_won = frames.players["win_share"] > 0
    return {WINNERS: values.where(has_won), OTHERS: values.where(~has_won)}


def by_range(keys: pd.Series, values: pd.Series, ranges: Mapping[str, tuple[float, float]]) -> Values:
    """Returns the values whose key lies in each range, both ends included."""
    return {label: values.where(keys.between(*bounds)) for label, bounds in ranges.items()}


def _trifle(plot: Plot) -> float:
    return verdicts.TRIFLE_OF_SHARE if plot.style is share else verdicts.TRIFLE_OF_POINTS


def stands_out(sentence: str) -> Reading:
    """Returns the reading of whether one row tops all others. The sentence has {label} and {value}."""

    def reading(plot: Plot) -> Answer:
        if not plot.known():
            return verdicts.unanswered(0)
        (label, top), *others = sorted(plot.known(), key=lambda row: -row[1].value)
        verdict = verdicts.tops(top, [estimate for _, estimate in others], _trifle(plot))
        said = sentence.format(label=label, value=plot.style(top.value))
        return verdicts.answered(verdict, sentence_case(said), [label])

    return reading


def is_above(label: str, sentence: str) -> Reading:
    """Returns the reading of whether a row lies above the reference, or zero. The sentence has a place for it."""
    return lambda plot: verdicts.is_above(plot, label, _trifle(plot), lambda value: sentence.format(plot.style(value)))


def is_greater(first: str, second: str, sentence: str) -> Reading:
    """Returns the reading of whether one row lies above another. The sentence has places for the two."""

    def reading(plot: Plot) -> Answer:
        def say(one: float, other: float) -> str:
            return sentence.format(plot.style(one), plot.style(other))

        return verdicts.row_is_greater(plot, first, second, _trifle(plot), say)

    return reading
