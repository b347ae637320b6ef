"""Many positions as arrays: the `positions` and `boards` events, seen from the side of whoever is to move."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from azul_records.games.classic.events import FIELDS, Events
from azul_records.games.classic.rules.tiles import COLORS, LINES
from azul_records.tabulation.columns import Array

# By `tiles_number` of up to five tiles: its digits. By that of up to six, as a quirk's factory has: its tiles by color.
_DIGITS = (np.arange(8**5)[:, None] >> np.arange(12, -3, -3)) & 7
_COUNTS_OF_THREE = (_DIGITS[: 8**3, :, None] == np.arange(1, 6)).sum(axis=1).astype(np.int16)
TILE_COUNTS = (_COUNTS_OF_THREE[:, None] + _COUNTS_OF_THREE).reshape(8**6, len(COLORS))
TILE_TOTALS = TILE_COUNTS[: 8**5].sum(axis=1, dtype=np.int16)
CELL_COLORS = np.where(_DIGITS <= 5, _DIGITS, 0).astype(np.int16)  # of a wall row: 1 to 5, and 0 for an empty cell
MOST_LISTED = 6  # of a factory's tiles, in an event
_FLOOR_SIZES = 8 ** np.arange(7)


def _fields(table: Array, event: str, first: str, count: int) -> Array:
    start = FIELDS[event].index(first)
    return table[:, start : start + count]


@dataclass(frozen=True)
class Boards:
    """A board for each position. Where `is_seated` is false the game has too few players, and the rest is arbitrary."""

    events: Array
    seat: Array
    is_seated: Array

    @property
    def score(self) -> Array:
        return self.events[:, FIELDS["boards"].index("score")]

    @property
    def floor(self) -> Array:
        return self.events[:, FIELDS["boards"].index("floor")]

    @property
    def floor_items(self) -> Array:
        return np.searchsorted(_FLOOR_SIZES, self.floor, "right")

    @property
    def lines(self) -> Array:
        return _fields(self.events, "boards", "line1", len(LINES))

    @property
    def rows(self) -> Array:
        return _fields(self.events, "boards", "row1", len(LINES))


@dataclass(frozen=True)
class Snapshots:
    """Every array has a row a position. Tiles are `tiles_number`s, and counts by color have five columns."""

    events: Array
    board_events: Array
    first_board: Array
    seats: Array
    player: Array
    round_number: Array
    is_gray: Array
    unlisted: Array  # by color, the tiles that special factories have heaped up beyond `MOST_LISTED`

    @classmethod
    def of(cls, events: Events, seats: Array, player: Array, round_number: Array, is_gray: Array) -> Snapshots:
        unlisted = np.zeros((len(seats), len(COLORS)), np.int16)
        return cls(
            events.positions, events.boards, np.cumsum(seats) - seats, seats, player, round_number, is_gray, unlisted
        )

    def __len__(self) -> int:
        return len(self.events)

    def only(self, rows: Array) -> Snapshots:
        """Returns the positions in these rows."""
        per_position = (self.first_board, self.seats, self.player, self.round_number, self.is_gray, self.unlisted)
        return Snapshots(self.events[rows], self.board_events, *(values[rows] for values in per_position))

    def field(self, name: str) -> Array:
        return self.events[:, FIELDS["positions"].index(name)]

    def by_color(self, heap: str) -> Array:
        """Returns the counts of the "center", "bag" or "lid"."""
        return _fields(self.events, "positions", f"{heap}_B", len(COLORS))

    @cached_property
    def most_seats(self) -> int:
        return int(self.seats.max(initial=2))

    @property
    def factories(self) -> Array:
        """A column for each factory that any of these games has."""
        return _fields(self.events, "positions", "factory1", 2 * self.most_seats + 1)

    @cached_property
    def table(self) -> Array:
        """The tiles on the factories and in the center, by color."""
        counts = self.by_color("center").astype(np.int16) + self.unlisted
        for factory in self.factories.T:
            counts += TILE_COUNTS.take(factory, axis=0)
        return counts

    def boards_at(self, seat: Array, is_seated: Array) -> Boards:
        return Boards(self.board_events.take(self.first_board + seat - 1, axis=0), seat, is_seated)

    @cached_property
    def boards(self) -> list[Boards]:
        """The mover's, then the others' in the order of their turns, as far as any of these games has players."""
        return [
            self.boards_at((self.player - 1 + place) % self.seats + 1, place < self.seats)
            for place in range(self.most_seats)
        ]
