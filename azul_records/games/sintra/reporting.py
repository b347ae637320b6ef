"""The figures, questions and advice of Sintra."""

from __future__ import annotations

import pandas as pd

from azul_records.games.sintra.rules.material import COLUMNS
from azul_records.games.sintra.tabulation import ACCOUNTS
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import figure, figures_in
from azul_records.reporting.figures.of_games import FINAL_MARGIN
from azul_records.reporting.questions.question import Question
from azul_records.reporting.reporter import Habit
from azul_records.reporting.sample import Sample, at_table, banded, labelled
from azul_records.reporting.sequel import SequelReporter, by_result, does_it_pay
from azul_records.stats.slopes import Slope
from azul_records.stats.tally import Tally, amount, mean, share

_WINDOWS = [f"window {number}" for number in COLUMNS]
_TO_THE_RIGHT = "each column that the first full strip lies further right"
_RETURNS = "each return of the glazier"
_BROKEN = "each broken piece"


def _first_column(sample: Sample) -> pd.Series:
    """Missing for a player who completes no strip."""
    return sample.placements.groupby("seat")["column"].first().reindex(sample.players.index)


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids="effect")
def effects(sample: Sample) -> Slope:
    players = sample.players
    traits = {_RETURNS: players["returns"], _BROKEN: players["pieces_broken"]}
    return sample.effect(players["score"], of=pd.DataFrame(traits))


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids={_TO_THE_RIGHT: "effect-first-window"})
def first_window_effect(sample: Sample) -> Slope:
    column = sample.once(_first_column).rename(_TO_THE_RIGHT)
    all_have_one = at_table(column.notna(), "min")
    return sample.effect(sample.players["score"][all_have_one], of=column[all_have_one])


@figure("Final lead over the best opponent", "First strip completed", numbers.signed, ids="first-window")
def first_window(sample: Sample) -> Tally:
    third = banded(sample.once(_first_column), {"columns 1 to 3": 1, "columns 4 and 5": 4, "columns 6 to 8": 6})
    return mean(sample.players["margin"], by=third)


@figure("Points for a completed strip, with the windows to its right", "Window", numbers.points, ids="strip-points")
def strip_points(sample: Sample) -> Tally:
    return amount(sample.placements["points"], by=labelled(sample.placements["column"], _WINDOWS))


@figure("Players who give it both pieces", "Window", numbers.share, ids="finished-rate")
def finished_rate(sample: Sample) -> Tally:
    pieces = sample.placements
    return share(sample.crosstab(pieces["is_second"], by=labelled(pieces["column"], _WINDOWS)))


@figure("Returns in a game", "Players", numbers.points, ids="returns")
def returns(sample: Sample) -> Tally:
    return by_result(sample, "returns")


@figure("Pieces broken in a game", "Players", numbers.points, ids="pieces-broken")
def pieces_broken(sample: Sample) -> Tally:
    return by_result(sample, "pieces_broken")


_QUESTIONS = (
    does_it_pay(
        "Do players who complete a strip on the right first do better?",
        first_window_effect,
        _TO_THE_RIGHT,
        first_window,
    ),
    Question(
        "Does one window pay more for a strip than the others?",
        strip_points,
        readings.stands_out("A strip pays most under {}: {} points.".format),
    ),
    Question(
        "Is one window finished more often than the others?",
        finished_rate,
        readings.stands_out("Most often finished is {}: by {} of the players.".format),
    ),
    does_it_pay("Do players who return the glazier more often do better?", effects, _RETURNS, returns),
    does_it_pay("Do players who break more glass do worse?", effects, _BROKEN, pieces_broken, is_gain=False),
)
_HABITS = {
    "few-strips": Habit(
        "windows",
        "scoring little for windows",
        "Complete more strips, on the right first: a window scores again with each strip to its left.",
    ),
    "ignores-the-color": Habit(
        "the round's color", "missing the round's color", "Complete a strip in the round whose color it has most of."
    ),
    "breaks-glass": Habit(
        "full laps of broken glass",
        "breaking glass",
        "Break less glass: count what fits on the strip, and return the glazier when nothing does.",
    ),
    "breaks-glass-late": Habit(
        "broken glass left at the end",
        "ending far down the broken glass track",
        "Watch the broken glass track: its later steps cost most, and the marker is a step too.",
    ),
    "ignores-the-palace": Habit(
        "the palace's bonus",
        "neglecting the palace's bonus",
        "Plan for the palace's bonus when you choose which strips to complete.",
    ),
}
REPORTER = SequelReporter(
    "sintra", ACCOUNTS, figures_in(vars()), _QUESTIONS, _HABITS, rounds=6, tie_break="Less broken glass breaks the tie."
)
