"""Every reason of 50 reviewed games is true of its position. `facts` has the checkers."""

from collections import Counter
from typing import NamedTuple

import msgspec
import pytest

import azul_records as azul
from azul_records.analysis import grading
from tests.analysis.facts.cases import cases_of, mistakes_of, record_from
from tests.analysis.facts.whole import check_reason


class Setup(NamedTuple):
    """With `from_round`, the game starts from that round's position: a slow search gets only the end."""

    players: int
    wall: str = "standard"
    special_factories: bool = False
    from_round: int = 1


class Plan(NamedTuple):
    """The floors are about half to two thirds of what is met, since that varies with the engine's weights."""

    nodes: int
    setups: list[Setup]
    least_reasons: int
    least_patterns: int


VARIANTS = [
    *(Setup(players, wall) for wall in ("gray", "crystal-1", "crystal-2") for players in (2, 2, 3, 4)),
    *(Setup(players, wall, special_factories=True) for wall in ("standard", "gray") for players in (2, 3, 4)),
]
PLANS = {
    "classic": Plan(200, [Setup(2)] * 14 + [Setup(3)] * 6 + [Setup(4)] * 3 + VARIANTS, 600, 18),
    "duel": Plan(5, [Setup(2), Setup(2, from_round=3)], 25, 6),
    "pavilion": Plan(5, [Setup(2), Setup(3, "gray", from_round=6)], 20, 4),
    "sintra": Plan(5, [Setup(2, "A"), Setup(3, "B"), Setup(4, "B", from_round=5)], 45, 6),
    "garden": Plan(5, [Setup(2, from_round=2), Setup(3, from_round=4)], 25, 5),
}


def played_game(game, setup, seed):
    """Returns the record of a game between bots. Every other game has a player who moves at random."""
    bots = ["greedy"] * setup.players
    if seed % 2 == 0 and not setup.wall.startswith("crystal"):  # there random moves can block every row for good
        bots[1] = "random"
    rules = {"game": game, "wall": setup.wall, "special_factories": setup.special_factories}
    record = azul.simulate(bots, 1, seed=seed, paired=False, **rules).records[0]
    if setup.from_round == 1:
        return record
    first, *later = msgspec.to_builtins(record)["rounds"][setup.from_round - 1 :]
    scoring = {"tiling": first["tiling"]} if "tiling" in first else None
    shortened = record_from(azul.replay(record).at(setup.from_round, 0), first["moves"], scoring)
    shortened["rounds"] += later
    return shortened


def patterns_in(record, nodes):
    """Reviews a game, checks its reasons, and returns the pattern of each."""
    patterns = []
    for case in cases_of(list(mistakes_of(azul.review(record, nodes=nodes, jobs=1).record))):
        try:
            patterns.append(check_reason(case))
        except Exception as error:
            error.add_note(f"It {case.text}.\n{case.position.code}\n{case.review}")
            raise
    return patterns


def test_there_are_50_games():
    assert sum(len(plan.setups) for plan in PLANS.values()) == 50


@pytest.mark.parametrize("game", PLANS)
def test_every_reason_is_true(game, monkeypatch):
    monkeypatch.setattr(grading, "OTHER_DEALS", 1)  # luck takes long, and is no part of a reason
    plan = PLANS[game]
    met = Counter()
    for seed, setup in enumerate(plan.setups):
        met.update(patterns_in(played_game(game, setup, seed), plan.nodes))
    assert met.total() >= plan.least_reasons
    assert len(met.keys() - {None}) >= plan.least_patterns
    assert met[None] < met.total() / 2, "most reasons name a cause"
