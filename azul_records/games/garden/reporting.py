"""The figures, questions and advice of Queen's Garden."""

from __future__ import annotations

import pandas as pd

from azul_records.games.garden.rules.dealing import ROUNDS
from azul_records.games.garden.tabulation import ACCOUNTS
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import figure, figures_in
from azul_records.reporting.figures.of_games import FINAL_MARGIN
from azul_records.reporting.questions.of_games import MARKER_VALUE
from azul_records.reporting.questions.question import Question
from azul_records.reporting.reporter import Habit
from azul_records.reporting.sample import Sample, labelled
from azul_records.reporting.sequel import SequelReporter, by_result, does_it_pay
from azul_records.stats.slopes import Slope
from azul_records.stats.tally import Tally, amount

_JOKERS = "each joker spent"
_LEFT = "each hexagon left in the store"
_PAVILIONS = "each pavilion"
_GROUPS = "each group that scores"
_PATTERNS = [f"pattern {value}" for value in range(1, 7)]


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids="effect")
def effects(sample: Sample) -> Slope:
    players = sample.players
    traits = {
        _JOKERS: players["jokers_spent"],
        _LEFT: players["left_in_store"],
        _PAVILIONS: players["pavilions"],
        _GROUPS: players["color_groups"] + players["pattern_groups"],
    }
    return sample.effect(players["score"], of=pd.DataFrame(traits))


@figure("Jokers spent in a game", "Players", numbers.points, ids="jokers-spent", where="jokers_spent > 0")
def jokers_spent(sample: Sample) -> Tally:
    return by_result(sample, "jokers_spent")


@figure("Jokers that a placement takes", "Placed", numbers.fine, ids="jokers-by-pattern", where="action = 'place'")
def jokers_by_pattern(sample: Sample) -> Tally:
    placed = sample.placements
    return amount(placed["jokers_spent"], by=labelled(placed["pattern"], _PATTERNS))


@figure("Tiles and expansions left in the store", "Players", numbers.points, ids="left-in-store")
def left_in_store(sample: Sample) -> Tally:
    return by_result(sample, "left_in_store")


@figure("Pavilions at the end", "Players", numbers.points, ids="pavilions")
def pavilions(sample: Sample) -> Tally:
    return by_result(sample, "pavilions")


@figure("Groups that a player scores", "Kind", numbers.fine, ids="groups")
def groups(sample: Sample) -> Tally:
    kinds = {"color_groups": "of a color", "pattern_groups": "of a pattern", "full_groups": "of six hexagons"}
    return amount(sample.players[list(kinds)].rename(columns=kinds))


_QUESTIONS = (
    does_it_pay("Do players who spend more jokers do better?", effects, _JOKERS, jokers_spent),
    Question(
        "Do jokers go mostly to the dearest hexagons?",
        jokers_by_pattern,
        readings.is_greater("pattern 6", "pattern 3", "Placing a 6 takes {} jokers, and placing a 3 takes {}.".format),
    ),
    does_it_pay("Do players with more left in their store do worse?", effects, _LEFT, left_in_store, is_gain=False),
    does_it_pay("Do players who build more pavilions do better?", effects, _PAVILIONS, pavilions),
    Question(
        "Do players score more groups of a color than of a pattern?",
        groups,
        readings.is_greater("of a color", "of a pattern", "A player scores {} of a color, and {} of a pattern.".format),
        "A group scores from three hexagons on. One of six is also counted as of its color or pattern.",
    ),
    MARKER_VALUE,
)
_HABITS = {
    "ignores-the-wheel": Habit(
        "the wheel",
        "scoring little on the wheel",
        "Place what the wheel will score: a hexagon counts in each round that shows its color or its pattern.",
    ),
    "few-pavilions": Habit(
        "pavilions", "building few pavilions", "Lay expansions early: a pavilion scores in every round from then on."
    ),
    "few-color-groups": Habit(
        "color groups",
        "building few color groups",
        "Lay a color's hexagons next to each other: from three on they score their values.",
    ),
    "few-pattern-groups": Habit(
        "pattern groups",
        "building few pattern groups",
        "Line up one pattern in different colors, above all the dear ones.",
    ),
    "keeps-hexagons": Habit(
        "hexagons left in the store",
        "keeping hexagons to the end",
        "In the last round take only what you can place or pay with: the rest costs its value.",
    ),
    "buys-expansions": Habit(
        "bought expansions",
        "buying expansions",
        "Take expansions from the display: one from the supply costs 6 points.",
    ),
    "discards": Habit("discards", "discarding", "Discard less when you pass: a tile can still pay for another."),
}
REPORTER = SequelReporter("garden", ACCOUNTS, figures_in(vars()), _QUESTIONS, _HABITS, rounds=ROUNDS)
