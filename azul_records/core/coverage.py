"""The hard rules that the games of the family share, and which of them a game exercised."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from azul_records.core.events import Event
from azul_records.core.game import AnyGame

E = TypeVar("E", bound=Event)
SHARED_RULES = {
    "lid-refill": "the discarded tiles refill the bag",
    "tied-score": "the best score is shared",
    "shared-win": "a win is shared",
}


class HardRule:
    """One of a game's own. A game reaches it with an event of this kind that passes the test."""

    def __init__(self, meaning: str, kind: type[E], test: Callable[[E], bool] = lambda event: True):
        self.meaning = meaning
        self.is_met_by: Callable[[Event], bool] = lambda event: isinstance(event, kind) and test(event)


HardRules = Mapping[str, HardRule]  # by their names


def shared_rules_reached(game: AnyGame) -> Iterator[str]:
    """Yields the names of those of SHARED_RULES that a game reached."""
    positions = [step.position for step in game.steps]
    if any(sum(after.supply.lid) < sum(before.supply.lid) for before, after in pairwise(positions)):
        yield "lid-refill"
    if positions and positions[-1].phase == "over":
        if game.scores.count(max(game.scores)) > 1:
            yield "tied-score"
        if len(game.winners) > 1:
            yield "shared-win"


def mask_of(reached: Collection[str], rules: Iterable[str]) -> int:
    """Returns a number with a bit for each of the rules that was reached."""
    return sum(1 << bit for bit, name in enumerate(rules) if name in reached)
