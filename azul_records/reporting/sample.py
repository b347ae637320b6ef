"""The games that a figure is made from, as DataFrames."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, cast

import numpy as np
import pandas as pd
import pyarrow as pa

from azul_records.core.errors import UsageError
from azul_records.core.review import is_outdated
from azul_records.reporting.numbers import name_label
from azul_records.stats.estimates import Array, Estimate
from azul_records.stats.estimates import mean as plain_mean
from azul_records.stats.slopes import Slope, slope
from azul_records.stats.tally import MOST_SEATS, Columns, Tally, games_of, ratio, totals
from azul_records.tabulation.columns import ArrowTables

if TYPE_CHECKING:
    from azul_records.reporting.reporter import Reporter

T = TypeVar("T")
C = TypeVar("C", pd.Series, pd.DataFrame)
ROUNDS = (*(f"round {number}" for number in range(1, 7)), "round 7+")
SEAT = "seat"
FIRST_SEAT = "first_seat"
EVERYONE = "these players"


class Focus(NamedTuple):
    """The player whom a report is about, and the one to compare them with."""

    player: str | None = None
    versus: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in self if name is not None]

    @property
    def subject(self) -> str:
        """What a report calls those whom it is about."""
        return EVERYONE if self.player is None else name_label(self.player)

    @property
    def id_prefix(self) -> str:
        """Of their figures in the JSON report."""
        return "" if self.player is None else "player-"

    @property
    def rivals(self) -> str:
        """What a report calls those whom the player is compared with."""
        rivals = "the opponents" if self.versus is None else name_label(self.versus)
        return next(words for words in (rivals, "the others", "the opponents") if words != self.subject)

    def check(self) -> None:
        """Raises UsageError unless `versus` is another than the player."""
        if self.versus is not None and self.player in (None, self.versus):
            raise UsageError("versus compares two different players: give the one as player, and the other as versus.")


def labelled(numbers: pd.Series, labels: Sequence[str]) -> pd.Series:
    """Returns a label for each number from 1. Greater numbers get the last label, and lower or missing ones none."""
    codes = numbers.fillna(0).to_numpy().clip(0, len(labels)).astype(np.int8) - 1
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(labels), validate=False), numbers.index)


def banded(values: pd.Series, lowest: dict[str, float]) -> pd.Series:
    """Returns each value's band, given each band's label and lowest value. Lower values get none."""
    return pd.cut(values, [*lowest.values(), np.inf], right=False, labels=list(lowest))


class Sample:
    """Some games with one player count and the same rules: the five tables, each indexed by seat.

    A seat is one player in one game, so `moves["taken"].groupby("seat").sum()` lines up with `players`. `games` has
    each game's first seat. A missing value is NaN. `rounds`, `moves` and `placements` also have `round`, a label.
    """

    def __init__(self, tables: ArrowTables, chosen: Array, focus: Focus, reporter: Reporter):
        self.focus = focus
        self.reporter = reporter
        self._tables = tables
        self._chosen = chosen  # a flag for each row of the table of games
        self._computed: dict[object, object] = {}

    def _frame(self, name: str) -> pd.DataFrame:
        table = self._tables[name]
        starts = np.searchsorted(table["game"].to_numpy(), self._tables["games"]["game"].to_numpy())
        sizes = np.diff(starts, append=len(table))
        if not self._chosen.all():
            table = table.filter(pa.array(np.repeat(self._chosen, sizes)))
            sizes = sizes[self._chosen]
        names = ["name"] if name == "players" else []
        frame: pd.DataFrame = table.to_pandas(
            categories=names, split_blocks=True, use_threads=False, ignore_metadata=True
        )
        seats = np.repeat(np.arange(len(sizes)) * MOST_SEATS, sizes)
        if "player" in frame:
            seats += frame["player"].to_numpy() - 1
        frame.index = pd.Index(seats, name=FIRST_SEAT if name == "games" else SEAT)
        if "round_number" in frame:
            frame["round"] = labelled(frame["round_number"], ROUNDS)
        return frame

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._frame("games")

    @cached_property
    def players(self) -> pd.DataFrame:
        return self._frame("players")

    @cached_property
    def rounds(self) -> pd.DataFrame:
        return self._frame("rounds")

    @cached_property
    def moves(self) -> pd.DataFrame:
        return self._frame("moves")

    @cached_property
    def placements(self) -> pd.DataFrame:
        return self._frame("placements")

    @cached_property
    def seats(self) -> int:
        """The number of players in each game."""
        return int(self.games["player_count"].iloc[0])

    def once(self, compute: Callable[[Sample], T]) -> T:
        """Returns what a function makes of this sample, which is computed the first time only."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        return cast(T, self._computed[compute])

    def by_seat(self, values: C) -> C:
        """Returns values of rounds, moves or placements, added up for each row of `players`."""
        if isinstance(values, pd.DataFrame):
            return pd.DataFrame({name: self.by_seat(column) for name, column in values.items()}, self.players.index)
        sums = totals(values.index.to_numpy(), values.to_numpy(), len(self.games) * MOST_SEATS)
        return pd.Series(sums[self.players.index], self.players.index, name=values.name)

    def crosstab(self, flags: pd.Series, by: pd.Series) -> pd.DataFrame:
        """Returns how many flagged rows each row of `players` has, with a column for each category of `by`."""
        columns = by.cat.categories
        cells = flags.index.to_numpy() * len(columns) + by.cat.codes.to_numpy()
        counts = totals(cells, flags.to_numpy(), len(self.games) * MOST_SEATS * len(columns)).reshape(-1, len(columns))
        return pd.DataFrame(counts[self.players.index.to_numpy()], self.players.index, columns)

    def of_game(self, column: str) -> pd.Series:
        """Returns a column of `games` for each row of `players`."""
        return self.games[column].repeat(self.seats).set_axis(self.players.index)

    def in_round(self, number: int, column: str) -> pd.Series:
        """Returns a column of `rounds` in that round, for each row of `players`."""
        return self.rounds[column][self.rounds["round_number"] == number].reindex(self.players.index)

    def per_game(self, values: Columns, kind: Callable[[Array], Estimate] = plain_mean) -> Tally:
        """Returns the mean of each game's total, of values for each row of `players`."""
        return ratio(values, self.players["player"] == 1, kind=kind)

    def effect(self, outcomes: pd.Series, *, of: C) -> Slope:
        """Returns what a unit of a trait adds to an outcome, within pairings, with both taken against the table's mean.

        So each player is set against their own other games with the same opponents. The rows are of whole games.
        """
        pairing = self.pairing.reindex(outcomes.index)
        return slope(against_table(outcomes, self.seats), on=against_table(of, self.seats), within=pairing)

    @cached_property
    def _name_keys(self) -> pd.Series:
        return pd.util.hash_pandas_object(self.players["name"], index=False)

    @cached_property
    def line_up(self) -> pd.Series:
        """For each row of `players`, a number for its game's players, however they are seated."""
        return at_table(self._name_keys, "sum")

    @cached_property
    def opponents(self) -> pd.Series:
        """For each row of `players`, a number for the others at the table."""
        return self.line_up - self._name_keys

    @cached_property
    def pairing(self) -> pd.Series:
        """For each row of `players`, a number for that player against those opponents."""
        return pd.util.hash_pandas_object(self.opponents, index=False) + self._name_keys

    @cached_property
    def is_own(self) -> pd.Series:
        """Flags the rows of `players` that the report is about: the player's, or without a player all."""
        if self.focus.player is None:
            return pd.Series(True, self.players.index)
        return self.players["name"] == self.focus.player

    @cached_property
    def is_rival(self) -> pd.Series:
        """Flags the rows of `players` that the player is compared with."""
        return ~self.is_own if self.focus.versus is None else self.players["name"] == self.focus.versus

    @cached_property
    def side(self) -> pd.Series:
        """For each row of `players`, what the report calls its side, if it has one."""
        numbers = pd.Series(np.select([self.is_own, self.is_rival], [1, 2]), self.players.index)
        return labelled(numbers, [self.focus.subject, self.focus.rivals])

    @cached_property
    def reviews(self) -> pd.DataFrame:
        """For each row of `players`, whether its game's review `counts`, or `is_outdated`."""
        flags = pd.DataFrame(False, self.players.index, ["counts", "is_outdated"])
        if "points_lost" not in self.moves or not self.moves["points_lost"].count():
            return flags
        graded = at_table(self.by_seat(self.moves["points_lost"].notna()), "sum")
        engine = self.of_game("review_engine")
        is_partial = engine.notna() & (graded < self.of_game("move_count"))
        is_untrusted = engine.isna() & is_outdated(None, self.seats)
        flags["is_outdated"] = (graded > 0) & (is_partial | is_untrusted)
        flags["counts"] = (graded > 0) & ~flags["is_outdated"]
        return flags

    @cached_property
    def is_reviewed(self) -> pd.Series:
        """Flags the rows of `moves` in the games whose review counts."""
        return self.reviews["counts"].reindex(self.moves.index)


def at_table(values: C, how: Literal["sum", "mean", "min", "max"]) -> C:
    """Returns for each row the total, mean, least or greatest of its game's rows."""
    return values.groupby(games_of(values), sort=False).transform(how)


def against_table(values: C, seats: int) -> C:
    """Returns each value less its table's mean, where each table has so many rows in a run."""
    tables = values.to_numpy(float).reshape(len(values) // seats, seats, *values.shape[1:])
    means = sum(tables[:, seat] for seat in range(seats)) / seats
    return values - np.repeat(means, seats, axis=0)
