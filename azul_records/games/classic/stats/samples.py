"""Single games and moves that a report shows beside its figures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from azul_records.core.record import Record
from azul_records.games.classic.stats.choices import CHOICES, HABITS, Moves
from azul_records.games.classic.stats.facts import Facts
from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.stats.estimates import Array
from azul_records.stats.game_rows import GameRows, Row, RowFinder
from azul_records.tabulation.columns import ArrowTables
from azul_records.tabulation.tabulation import RecordOf

MOST_EXAMPLES = 3


class Telling(NamedTuple):
    """A game worth a look, for what the player in `seat` did. The greatest `rank` is kept, or the first of equals."""

    rank: float
    points: int
    seat: int
    rows: GameRows


class Example(NamedTuple):
    """A move that shows a habit. A mistake found by a review outranks any other move."""

    is_mistake: bool
    size: float
    name: str
    game: Row
    move: Row
    record: Record | None


def most_striking(examples: Iterable[Example]) -> list[Example]:
    """Returns the few largest, and the first among equals."""
    return sorted(examples, key=lambda example: (not example.is_mistake, -example.size))[:MOST_EXAMPLES]


class Sampler:
    """Picks from one chunk's tables. A game is named by its place in the games table."""

    def __init__(self, tables: ArrowTables, record_of: RecordOf):
        self._tables = tables
        self._record_of = record_of
        self._finder = RowFinder(tables, record_of)
        self._numbers = to_numpy(tables["games"], "game").tolist()

    def game(self, place: int) -> GameRows:
        """Returns all that is known of one game."""
        return self._finder.numbered(self._numbers[place])

    def telling(self, facts: Facts, seats: Array) -> dict[str, Telling]:
        """Returns the closest of these games, and the biggest comeback and the worst floor of the flagged seats."""
        has_won = facts["win_share"] > 0
        deficit = -facts["round_lead"].min(axis=2)
        floor = facts["floor_penalty"]
        kinds = {
            "closest": (facts["score"] / 1000 - facts["margin"], facts["margin"], has_won),  # then the higher score
            "comeback": (deficit, deficit, has_won & seats & (deficit > 0)),
            "floor": (floor, floor, seats & (floor > 0)),
        }
        telling = {}
        for kind, (ranks, points, is_eligible) in kinds.items():
            if is_eligible.any():
                best = np.unravel_index(np.where(is_eligible, ranks, -np.inf).argmax(), ranks.shape)
                rows = self.game(int(facts["row"][best[0]]))
                telling[kind] = Telling(float(ranks[best]), int(points[best]), int(best[1]) + 1, rows)
        return telling

    def examples(self, moves: Moves, is_reviewed: Array, is_unreviewed: Array) -> dict[str, list[Example]]:
        """Returns moves for each habit: the mistakes among those `is_reviewed`, or else those `is_unreviewed`."""
        examples = {}
        has_reviews = is_reviewed.any()
        has_others = is_unreviewed.any()
        for name, habit in HABITS.items():
            found = []
            if has_reviews and habit.blame:
                is_blamed = is_reviewed & moves.is_mistake & (habit.blame(moves) > 0)
                found = self._largest(moves, is_blamed, moves["points_lost"], is_mistake=True)
            if has_others and not found and habit.choice and habit.direction > 0:
                made = CHOICES[habit.choice].made(moves)
                found = self._largest(moves, is_unreviewed, made, is_mistake=False)
            examples[name] = found
        return examples

    def _largest(self, moves: Moves, flags: Array, sizes: Array, *, is_mistake: bool) -> list[Example]:
        """Returns the flagged moves of the largest size, each from another game."""
        left = np.where(flags, sizes + 1, 0) if is_mistake else sizes * flags  # a mistake may lose no point
        examples: list[Example] = []
        while len(examples) < MOST_EXAMPLES and left[row := int(left.argmax())]:
            place = int(moves.game[row])
            start, stop = np.searchsorted(moves.game, [place, place + 1])
            left[start:stop] = 0
            (game,) = self._finder.rows("games", self._numbers[place])
            (move,) = self._tables["moves"].slice(row, 1).to_pylist()
            name = self._finder.rows("players", game["game"])[move["player"] - 1]["name"]
            examples.append(Example(is_mistake, float(sizes[row]), name, game, move, self._record_of(game["game"])))
        return examples
