"""Each player's reviewed mistakes, counted by cause."""

from __future__ import annotations

from typing import NamedTuple

from azul_records.core.causes import UNEXPLAINED
from azul_records.reporting.examples import Example, example_at
from azul_records.reporting.figures.of_reviews import has_causes, lost_by_cause
from azul_records.reporting.sample import Sample
from azul_records.stats.game_rows import RowFinder


class Weakness(NamedTuple):
    """A player's mistakes of one cause. The `example` is the costliest, and the first among equals."""

    cause: str
    mistakes: int
    points: float
    example: Example

    def joined(self, later: Weakness) -> Weakness:
        example = max(self.example, later.example, key=lambda each: each.cost)
        return Weakness(self.cause, self.mistakes + later.mistakes, self.points + later.points, example)


class Pupil(NamedTuple):
    """A player's weaknesses by cause, in so many reviewed games."""

    games: int
    weaknesses: dict[str, Weakness]

    def joined(self, later: Pupil) -> Pupil:
        weaknesses = dict(self.weaknesses)
        for cause, found in later.weaknesses.items():
            weaknesses[cause] = weaknesses[cause].joined(found) if cause in weaknesses else found
        return Pupil(self.games + later.games, weaknesses)

    @property
    def costliest_first(self) -> list[Weakness]:
        """The mistakes without a single cause come last, since they give nothing to work on."""
        found = self.weaknesses.values()
        return sorted(found, key=lambda each: (each.cause == UNEXPLAINED, -round(each.points, 2), each.cause))


def pupils_in(sample: Sample, finder: RowFinder) -> dict[str, Pupil]:
    """Returns the report's players by name, as far as their reviews give causes, in the order in which they come."""
    names = sample.players["name"].astype(object)[sample.once(has_causes) & sample.is_own]
    pupils = {str(name): Pupil(len(seats), {}) for name, seats in names.groupby(names, sort=False)}
    places = sample.moves[["game", "round_number", "move_number"]]
    places = places.assign(name=names.reindex(places.index), is_reviewed=True)
    for cause, lost in sample.once(lost_by_cause).items():
        mistakes = places.assign(cost=lost).dropna()
        for name, own in mistakes.groupby("name"):
            example = example_at(finder, own.iloc[int(own["cost"].argmax())])
            found = Weakness(str(cause), len(own), float(own["cost"].sum()), example)
            pupils[str(name)].weaknesses[found.cause] = found
    return pupils
