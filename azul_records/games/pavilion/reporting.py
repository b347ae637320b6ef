"""The figures, questions and advice of Summer Pavilion."""

from __future__ import annotations

import pandas as pd

from azul_records.games.pavilion.rules.board import MIDDLE, OUTER_STARS
from azul_records.games.pavilion.rules.tiles import COLORS
from azul_records.games.pavilion.tabulation import ACCOUNTS, COST_COLUMNS, STAR_COLUMNS
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import figure, figures_in, half
from azul_records.reporting.figures.of_games import FINAL_MARGIN
from azul_records.reporting.questions.of_games import MARKER_VALUE
from azul_records.reporting.questions.question import Question
from azul_records.reporting.reporter import Habit
from azul_records.reporting.sample import Sample, banded
from azul_records.reporting.sequel import SequelReporter, by_result, does_it_pay
from azul_records.stats.slopes import Slope
from azul_records.stats.tally import Tally, mean, share

_STARS = "each star begun by round 3"
_BONUS_TILES = "each bonus tile"
_STAR_NAMES = {MIDDLE: "the middle star", **{star: f"the {COLORS.names[star]} star" for star in OUTER_STARS}}
_STAR_IDS = {_STAR_NAMES[star]: f"star-rate-star-{star.lower()}" for star in OUTER_STARS}
_STAR_IDS[_STAR_NAMES[MIDDLE]] = "star-rate-the-middle-star"


def _stars_begun(sample: Sample) -> pd.Series:
    early = sample.placements[sample.placements["round_number"] <= 3]
    return early.groupby("seat")["star"].nunique().reindex(sample.players.index, fill_value=0)


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids="effect")
def effects(sample: Sample) -> Slope:
    traits = {_STARS: sample.once(_stars_begun), _BONUS_TILES: sample.players["bonus_tiles"]}
    return sample.effect(sample.players["score"], of=pd.DataFrame(traits))


@figure("Final lead over the best opponent", "Begun by round 3", numbers.signed, ids="stars-begun")
def stars_begun(sample: Sample) -> Tally:
    begun = banded(sample.once(_stars_begun), {"up to 4 stars": 0, "5 stars": 5, "6 or 7 stars": 6})
    return mean(sample.players["margin"], by=begun)


@figure("Players who fill it", "Star", numbers.share, ids=_STAR_IDS)
def star_rate(sample: Sample) -> Tally:
    return share(pd.DataFrame({_STAR_NAMES[star]: sample.players[name] > 0 for star, name in STAR_COLUMNS.items()}))


@figure("Players who fill every space of a cost", "Spaces", numbers.share, reference=half, ids="set-rate")
def set_rate(sample: Sample) -> Tally:
    return share(pd.DataFrame({f"cost {cost}": sample.players[name] > 0 for cost, name in COST_COLUMNS.items()}))


@figure("Bonus tiles in a game", "Players", numbers.points, ids="bonus-tiles")
def bonus_tiles(sample: Sample) -> Tally:
    return by_result(sample, "bonus_tiles")


_QUESTIONS = (
    does_it_pay("Do players who spread over many stars early do worse?", effects, _STARS, stars_begun, is_gain=False),
    Question(
        "Is one star filled more often than the others?",
        star_rate,
        readings.stands_out("Most often filled is {}: by {} of the players.".format),
        "On the gray side of the board, a star goes by the color that it has on the other side.",
    ),
    Question(
        "Do most players fill every space that costs 1?",
        set_rate,
        readings.is_above("cost 1", "{} of the players do.".format),
    ),
    does_it_pay(
        "Do players who surround more pillars, statues and windows do better?", effects, _BONUS_TILES, bonus_tiles
    ),
    MARKER_VALUE,
)
_HABITS = {
    "thin-stars": Habit(
        "placed tiles",
        "scoring little for placed tiles",
        "Get more from your tiles: spend them before you pass, and place each next to others on its star.",
    ),
    "always-marker": Habit(
        "the marker",
        "paying for the marker",
        "Be first in the center less often, or take few tiles when you are: each of them costs a point.",
    ),
    "discards": Habit(
        "discarded tiles",
        "discarding tiles",
        "Discard fewer tiles: take colors that you can place, and keep four on your corners.",
    ),
    "few-full-stars": Habit(
        "full stars",
        "leaving stars unfinished",
        "Finish a star: choose its color early, and save wild tiles for its 5 and 6.",
    ),
    "few-full-sets": Habit(
        "full sets of a cost",
        "missing the sets of a cost",
        "Cover the cheap spaces of every star: all the 1s, and then the 2s.",
    ),
    "keeps-tiles": Habit(
        "tiles left at the end",
        "keeping tiles to the end",
        "Spend your tiles in the last round: each one left costs a point.",
    ),
}
REPORTER = SequelReporter("pavilion", ACCOUNTS, figures_in(vars()), _QUESTIONS, _HABITS, rounds=6)
