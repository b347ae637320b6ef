"""The questions that players of Azul Duel ask."""

from __future__ import annotations

import math

from azul_records.games.duel.tabulation import ACCOUNTS, GOAL_COLUMNS
from azul_records.reporting.numbers import signed
from azul_records.reporting.sequel import common, questions
from azul_records.reporting.sequel.questions import Frames, Question, Values
from azul_records.reporting.sequel.reporter import sequel_reporter

_DRAWS = {"up to 2": (0, 2), "3 to 5": (3, 5), "6 or more": (6, math.inf)}


def _goals(frames: Frames) -> Values:
    return {goal: frames.players[column] for goal, column in GOAL_COLUMNS.items()}


def _draws(frames: Frames) -> Values:
    return questions.by_range(frames.players["plates_drawn"], frames.players["margin"], _DRAWS)


_QUESTIONS = (
    Question(
        name="goal-points",
        question="Does one goal pay more than the others?",
        measure="Points that a player gets from it, in the games that have it",
        heading="Goal",
        values=_goals,
        style=signed,
        reading=questions.stands_out('The goal "{label}" pays most: {value} points.'),
        can_be_negative=True,
    ),
    Question(
        name="plates-drawn",
        question="Do players who draw few plates from the stack do better?",
        measure="Final lead over the opponent",
        heading="Plates drawn in a game",
        values=_draws,
        style=signed,
        reading=questions.is_greater(
            "up to 2", "6 or more", "The final lead is {} with up to two, and {} with six or more."
        ),
        note=questions.NOT_A_CAUSE,
        can_be_negative=True,
    ),
    common.do_winners(
        "chips_spent",
        "Do winners spend more of their ten chips?",
        "Chips spent in a game",
        "The winner spends {} chips, and the loser {}.",
    ),
    common.do_winners(
        "special_tiles",
        "Do winners get more special tiles?",
        "Special tiles in a game",
        "The winner gets {} special tiles, and the loser {}.",
    ),
    common.about_the_marker(ACCOUNTS),
)
REPORTING = sequel_reporter("duel", ACCOUNTS, _QUESTIONS, "The last round's marker breaks the tie.")
