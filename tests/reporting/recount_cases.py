"""Small seeded sets of games, the options with which they are reported, and each figure's recount of them."""

import gzip
import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from inspect import getmembers, isfunction
from random import Random
from typing import NamedTuple

import pandas as pd

import azul_records as azul
from tests import reviews
from tests.games import EXAMPLES, cut_short, games, games_of, resumed, without_deals
from tests.reporting import (
    recount_choices,
    recount_classic,
    recount_games,
    recount_players,
    recount_reviews,
    recount_sequels,
)
from tests.reporting.recount import Games

MODULES = (recount_games, recount_players, recount_reviews, recount_choices, recount_classic, recount_sequels)


def recounts_in(*modules):
    """A module's public functions are its recounts, under their figures' names."""
    return {
        name: function
        for module in modules
        for name, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


RECOUNTS = recounts_in(*MODULES)


@cache
def _corpus():
    return gzip.decompress((EXAMPLES / "corpus.jsonl.gz").read_bytes()).splitlines()


def _from_corpus(*numbers):
    return [json.loads(_corpus()[number - 1]) for number in numbers]


def _shared_wins(first, last):
    return [json.loads(line) for line in _corpus()[first - 1 : last] if re.search(rb'"winners": ?\[\d,', line)]


def _dated(documents):
    """Out of order, and some on one day."""
    random = Random(0)
    start = datetime(2024, 1, 20)
    return [{**each, "date": (start + timedelta(hours=random.randrange(1000))).isoformat()} for each in documents]


def _outdated(document):
    for round_ in document["rounds"]:
        for move in round_["moves"]:
            del move["review"]["engine"]
    return document


def two_players():
    """With five names, shared wins, long games, and three games that are not whole."""
    *weak, unfinished, forfeit, rest = games(9, "greedy Ján=random")
    forfeit = {**cut_short(forfeit), "result": {"winners": [2], "ending": "conceded"}}
    could_end_early = _from_corpus(13, 25, 33, 51, 64, 69, 100, 125, 168, 372, 486, 557, 671, 1411, 1414, 1429)
    whole = [*_from_corpus(*range(30, 2400, 50)), *could_end_early, *_shared_wins(1, 1000), *weak]
    return _dated([*whole, cut_short(unfinished), forfeit, resumed(rest, "2.3")])


def few_shared_opponents():
    """Both met deep: first lookahead five times, and then quick twelve times."""
    return _from_corpus(*range(1901, 1906), *range(11, 23), *range(1411, 1423))


def reviewed():
    return _dated(_from_corpus(*range(1, 13), *range(1401, 1413)))


def three_players():
    """Most are reviewed, and one review is outdated."""
    first, *others = _from_corpus(*range(2401, 2417), 2506, 2525)
    return [_outdated(first), *others, *_shared_wins(2417, 2500), *games(4, "deep=greedy quick=greedy Ján=random")]


def four_players():
    return [*_from_corpus(*range(2713, 2725)), *_shared_wins(2725, 3000)]


def gray_wall():
    documents = games(24, wall="gray")
    return [*documents[:18], *map(without_deals, documents[18:])]


def pavilion():
    """With players who have begun no star by round 3, and two shared wins."""
    tied = [each for seed in (12, 14) for each in games_of("pavilion", 1, "Ada=greedy Bo=greedy Di=greedy", seed)]
    in_place_of_bo = games_of("pavilion", 2, "Ada=greedy Di=random Cy=random", 1)
    return _dated([*games_of("pavilion", 12, "Ada=greedy Bo=random Cy=random"), *in_place_of_bo, *tied])


def duel():
    with_cy = [*games_of("duel", 2, "Ada=greedy Cy=greedy", 1), *games_of("duel", 2, "Bo=random Cy=greedy", 2)]
    return _dated([*games_of("duel", 10, "Ada=greedy Bo=random"), *with_cy])


def sintra():
    """With a player who completes no strip."""
    in_place_of_ada = games_of("sintra", 2, "Eve=greedy Bo=random Cy=random Di=random", 1)
    return _dated([*games_of("sintra", 12, "Ada=greedy Bo=random Cy=random Di=random"), *in_place_of_ada])


def with_causes():
    """The last game's review is an earlier engine's, which gave none."""
    documents = games_of("sintra", 7, "Ada=greedy Bo=greedy")
    for place, document in enumerate(documents):
        causes = ["gift", "stuck", "gift", "other"] if place < 6 else [None]
        reviews.reviewed(document, ["1.1", "1.2", "1.3", "2.1"][: 4 - place % 3], causes, points_lost=3.5 + place)
    return _dated(documents)


def garden():
    in_place_of_ada = games_of("garden", 2, "Eve=greedy Bo=random Cy=random", 1)
    return _dated([*games_of("garden", 12, "Ada=greedy Bo=random Cy=random"), *in_place_of_ada])


@cache
def tables_of(documents):
    return azul.tables(documents())


class Case(NamedTuple):
    """`guide` is the one rival who clearly scores more, where the rivals together do not."""

    game: str
    documents: Callable
    player: str | None = None
    versus: str | None = None
    guide: str | None = None

    def __str__(self):
        return "-".join(filter(None, [self.documents.__name__, self.player, self.versus]))

    @property
    def tables(self):
        return tables_of(self.documents)

    @property
    def options(self):
        return {name: getattr(self, name) for name in ("player", "versus") if getattr(self, name)}


TWO = Case("classic", two_players)
TWO_AS_QUICK = Case("classic", two_players, "quick", guide="deep")
FEW_SHARED = Case("classic", few_shared_opponents, "lookahead", "quick")
REVIEWED_AS_QUICK = Case("classic", reviewed, "quick", guide="deep")
THREE = Case("classic", three_players)
THREE_VERSUS = Case("classic", three_players, "lookahead", "deep")
FOUR = Case("classic", four_players)
GRAY_AS_JAN = Case("classic", gray_wall, "Ján")
PAVILION = Case("pavilion", pavilion, guide="Ada")
PAVILION_AS_BO = Case("pavilion", pavilion, "Bo")
DUEL = Case("duel", duel, guide="Ada")
DUEL_VERSUS = Case("duel", duel, "Bo", "Cy")
SINTRA = Case("sintra", sintra, guide="Ada")
SINTRA_AS_ADA = Case("sintra", sintra, "Ada")
GARDEN = Case("garden", garden, guide="Ada")
GARDEN_AS_ADA = Case("garden", garden, "Ada")
CAUSES_AS_ADA = Case("sintra", with_causes, "Ada")
CASES = [
    *(TWO, TWO_AS_QUICK, FEW_SHARED, REVIEWED_AS_QUICK, THREE, THREE_VERSUS, FOUR, GRAY_AS_JAN),
    *(PAVILION, PAVILION_AS_BO, DUEL, DUEL_VERSUS, SINTRA, SINTRA_AS_ADA, GARDEN, CAUSES_AS_ADA),
]


@cache
def games_in(case):
    return Games(case.tables, case.player, case.versus, case.guide)


@cache
def recounted(case, figure):
    """The figure's value for each row that some game bears on."""
    return {row: float(value) for row, value in RECOUNTS[figure](games_in(case)).items() if pd.notna(value)}


def differences(found, expected, tolerance=1e-5):
    """Both values of each row that differs, or that one side lacks."""
    pairs = {row: (found.get(row), expected.get(row)) for row in {*found, *expected}}
    return {row: pair for row, pair in pairs.items() if None in pair or not abs(pair[0] - pair[1]) <= tolerance}
