"""The questions that players of Summer Pavilion ask."""

from __future__ import annotations

from azul_records.games.pavilion.rules.board import star_name
from azul_records.games.pavilion.tabulation import ACCOUNTS, COST_COLUMNS, STAR_COLUMNS
from azul_records.reporting.numbers import share, signed
from azul_records.reporting.plot import Reference
from azul_records.reporting.sequel import common, questions
from azul_records.reporting.sequel.questions import Frames, Question, Values
from azul_records.reporting.sequel.reporter import sequel_reporter

_STARS_BEGUN = {"up to 4 stars": (0, 4), "5 stars": (5, 5), "6 or 7 stars": (6, 7)}
_HALFWAY = 3


def _full_stars(frames: Frames) -> Values:
    return {star_name(star): frames.players[column] > 0 for star, column in STAR_COLUMNS.items()}


def _full_costs(frames: Frames) -> Values:
    return {f"cost {cost}": frames.players[column] > 0 for cost, column in COST_COLUMNS.items()}


def _spread(frames: Frames) -> Values:
    early = frames.placements[frames.placements["round_number"] <= _HALFWAY]
    begun = early.groupby(["game", "player"])["star"].nunique().reset_index("player")
    return questions.by_range(begun["star"], frames.of_players(begun, "margin"), _STARS_BEGUN)


_QUESTIONS = (
    Question(
        name="stars-begun",
        question="Do players who keep to a few stars for three rounds do better?",
        measure="Final lead over the best opponent",
        heading="Begun by round 3",
        values=_spread,
        style=signed,
        reading=questions.is_greater(
            "up to 4 stars", "6 or 7 stars", "The final lead is {} with up to four, and {} with six or seven."
        ),
        note=questions.NOT_A_CAUSE,
        can_be_negative=True,
    ),
    Question(
        name="star-rate",
        question="Is one star filled more often than the others?",
        measure="Players who fill it",
        heading="Star",
        values=_full_stars,
        style=share,
        reading=questions.stands_out("{label} is filled most: by {value} of the players."),
    ),
    Question(
        name="set-rate",
        question="Do most players fill every space that costs 1?",
        measure="Players who fill every space of a cost",
        heading="Spaces",
        values=_full_costs,
        style=share,
        reading=questions.is_above("cost 1", "{} of the players do."),
        reference=lambda seats: Reference(0.5, "half"),
    ),
    common.do_winners(
        "bonus_tiles",
        "Do winners get more tiles from pillars, statues and windows?",
        "Bonus tiles in a game",
        "A winner gets {} bonus tiles, and another player {}.",
    ),
    common.about_the_marker(ACCOUNTS),
)
REPORTING = sequel_reporter("pavilion", ACCOUNTS, _QUESTIONS)
