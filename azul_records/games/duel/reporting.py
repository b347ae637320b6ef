"""The figures, questions and advice of Azul Duel."""

from __future__ import annotations

import pandas as pd

from azul_records.games.duel.tabulation import ACCOUNTS, GOAL_COLUMNS
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import figure, figures_in
from azul_records.reporting.figures.of_games import FINAL_MARGIN
from azul_records.reporting.questions.of_games import MARKER_VALUE
from azul_records.reporting.questions.question import Question
from azul_records.reporting.reporter import Habit
from azul_records.reporting.sample import Sample, banded
from azul_records.reporting.sequel import SequelReporter, by_result, does_it_pay
from azul_records.stats.slopes import Slope
from azul_records.stats.tally import Tally, mean

_DRAWS = "each plate drawn"
_CHIPS = "each chip spent"
_SPECIAL_TILES = "each special tile"


@figure("Points that a player gets from it, in the games that have it", "Goal", numbers.signed, ids="goal-points")
def goal_points(sample: Sample) -> Tally:
    return mean(pd.DataFrame({goal: sample.players[column] for goal, column in GOAL_COLUMNS.items()}))


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids="effect")
def effects(sample: Sample) -> Slope:
    players = sample.players
    traits = {_DRAWS: players["plates_drawn"], _CHIPS: players["chips_spent"], _SPECIAL_TILES: players["special_tiles"]}
    return sample.effect(players["score"], of=pd.DataFrame(traits))


@figure("Final lead over the opponent", "Plates drawn in a game", numbers.signed, ids="plates-drawn")
def plates_drawn(sample: Sample) -> Tally:
    players = sample.players
    return mean(players["margin"], by=banded(players["plates_drawn"], {"up to 2": 0, "3 to 5": 3, "6 or more": 6}))


@figure("Chips spent in a game", "Players", numbers.points, ids="chips-spent")
def chips_spent(sample: Sample) -> Tally:
    return by_result(sample, "chips_spent")


@figure("Special tiles in a game", "Players", numbers.points, ids="special-tiles")
def special_tiles(sample: Sample) -> Tally:
    return by_result(sample, "special_tiles")


_QUESTIONS = (
    Question(
        "Does one goal pay more than the others?",
        goal_points,
        readings.stands_out("The goal “{}” pays most: {} points.".format),
    ),
    does_it_pay(
        "Do players who draw more plates from the stack do worse?", effects, _DRAWS, plates_drawn, is_gain=False
    ),
    does_it_pay("Do players who spend more of their chips do better?", effects, _CHIPS, chips_spent),
    does_it_pay("Do players who get more special tiles do better?", effects, _SPECIAL_TILES, special_tiles),
    MARKER_VALUE,
)
_HABITS = {
    "thin-dome": Habit(
        "tiles on the dome",
        "scoring little on the dome",
        "Get more from the dome: start only lines whose color has a cell waiting, and lay tiles next to each other.",
    ),
    "few-special-tiles": Habit(
        "special tiles",
        "missing special tiles",
        "Go for special tiles: fill the other three cells of a plate that has one.",
    ),
    "draws-plates": Habit(
        "drawing plates", "drawing plates", "Draw fewer plates from the stack: one from the display costs nothing."
    ),
    "spills": Habit(
        "the floor",
        "dropping tiles",
        "Drop fewer tiles: count what fits on the line, and see that the dome has a cell for it.",
    ),
    "always-marker": Habit(
        "the marker", "paying for the marker", "Leave the first-player marker until it comes with tiles that you want."
    ),
    "ignores-goals": Habit(
        "the goals",
        "neglecting the goals",
        "Read the goals before the first move, and lay your plates and tiles for them.",
    ),
}
REPORTER = SequelReporter(
    "duel",
    ACCOUNTS,
    figures_in(vars()),
    _QUESTIONS,
    _HABITS,
    rounds=5,
    tie_break="The last round's marker breaks the tie.",
)
