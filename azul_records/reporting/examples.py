"""Single games and moves that a report shows beside its figures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from azul_records.core.words import counted, sentence_case
from azul_records.reporting.figures.of_games import sources
from azul_records.reporting.figures.of_reviews import lost_by_cause
from azul_records.reporting.reporter import CAUSE_HABITS, Reporter
from azul_records.reporting.sample import Sample
from azul_records.reporting.sections import Replay
from azul_records.reporting.single_games import game_place, names_of, step_of
from azul_records.stats.game_rows import GameRows, Row, RowFinder

_MOST_EXAMPLES = 3


class Telling(NamedTuple):
    """A game worth a look. The greatest `rank` is kept, or the first of equals."""

    rank: float
    title: str
    rows: GameRows


class Example(NamedTuple):
    """A move in which a habit cost so many points, and a better one was there."""

    cost: float
    move: Row
    rows: GameRows

    @property
    def is_reviewed(self) -> bool:
        return self.move.get("points_lost") is not None

    @property
    def replay(self) -> Replay | None:
        return Replay(self.rows.record, step_of(self.move)) if self.rows.record else None

    def told(self, reporter: Reporter) -> str:
        """Returns sentences on where it happened, what was played, and what was better."""
        return f"{sentence_case(game_place(self.rows.game))}. {reporter.example_told(self.rows, self.move)}"


def costliest(examples: Iterable[Example]) -> list[Example]:
    """Returns the few costliest, and the first among equals. A mistake that a review found outranks any other move."""
    return sorted(examples, key=lambda example: (not example.is_reviewed, -example.cost))[:_MOST_EXAMPLES]


def telling_games(sample: Sample, finder: RowFinder) -> dict[str, Telling]:
    """Returns the closest of these games, and the biggest comeback and the heaviest losses of the report's players."""
    players = sample.players
    has_won = players["win_share"] > 0
    deficit = -sample.rounds["lead"].groupby("seat").min()
    losses = -sample.once(sources).clip(upper=0).sum(axis=1)
    kinds = {
        "The closest game": (players["score"] / 1000 - players["margin"])[has_won],  # then the higher score
        "The biggest comeback: {name}, from {points} behind": deficit[
            (players["win_share"] == 1) & sample.is_own & (deficit > 0)
        ],
        "The heaviest penalties: {name}, {points}": losses[sample.is_own & (losses > 0)],
    }
    telling = {}
    for title, ranks in kinds.items():
        if len(ranks):
            seat = int(ranks.index[int(ranks.argmax())])
            rows = finder.numbered(players["game"][seat])
            name = names_of(rows)[players["player"][seat] - 1]
            points = counted(round(ranks[seat]), "point")
            telling[title] = Telling(ranks[seat], title.format(name=name, points=points), rows)
    return telling


def costliest_moves(sample: Sample, finder: RowFinder) -> dict[str, list[Example]]:
    """Returns, for each habit, the moves of the report's players where it cost most, each from another game."""
    costs = sample.reporter.example_costs(sample)
    if sample.reviews["counts"].any():
        by_cause = sample.once(lost_by_cause)
        costs = costs.assign(**{name: by_cause[habit.about] for name, habit in CAUSE_HABITS.items()})
    places = sample.moves[["game", "round_number", "move_number"]]
    examples = {}
    for habit, cost in costs.items():
        is_costly = cost.notna()
        moves = places[is_costly].assign(cost=cost[is_costly])
        moves = moves[sample.is_own.reindex(moves.index)]
        moves = moves.assign(is_reviewed=sample.reviews["counts"].reindex(moves.index))
        moves = moves.sort_values(["is_reviewed", "cost"], ascending=False, kind="stable").drop_duplicates("game")
        examples[str(habit)] = [example_at(finder, move) for _, move in moves.head(_MOST_EXAMPLES).iterrows()]
    return examples


def example_at(finder: RowFinder, place: pd.Series) -> Example:
    """Returns the move at a `game`, `round_number` and `move_number`, given its `cost` and whether it `is_reviewed`."""
    rows = finder.numbered(place["game"])
    wanted = (place["round_number"], place["move_number"])
    (move,) = (move for move in rows.moves if (move["round_number"], move["move_number"]) == wanted)
    if not place["is_reviewed"]:
        move = {**move, "points_lost": None}  # an outdated review must not speak
    return Example(place["cost"], move, rows)
