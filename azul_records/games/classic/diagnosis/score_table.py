"""Every score of some games as a row of arrays, so that a scoring rule is tried on all of them at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.diagnosis.traces import RoundTrace, SeatRound, Trace
from azul_records.games.classic.rules.tiles import COLORS, EMPTY
from azul_records.stats.estimates import Array

NO_MARKER = -1


class _Row(NamedTuple):
    """A player's round, or with `is_final` their final score. A wall has a bit a cell, row by row from the lowest."""

    trace: int
    seat: int
    round: int
    claim: int | None
    start: int | None  # the score before it, where the log gives that
    wall: int
    wall_before: int
    colors: int  # complete ones
    colors_before: int
    is_final: bool = False
    is_last_round: bool = False
    floor_tiles: int = 0
    overflow: int = 0
    marker_at: int = NO_MARKER
    center_takes: int = 0
    opened: bool = False
    took_last_from_center: bool = False
    earlier_floor_items: int = 0


@lru_cache(maxsize=2**16)
def wall_bits(wall: tuple[str, ...]) -> int:
    """Returns a bit for each filled cell, row by row."""
    return sum(1 << bit for bit, cell in enumerate("".join(wall)) if cell != EMPTY)


@lru_cache(maxsize=2**16)
def complete_colors(wall: tuple[str, ...]) -> int:
    """Returns how many colors have all five tiles on a wall."""
    return sum(1 for color in COLORS if "".join(wall).count(color) == 5)


def _bounded(score: int) -> int:
    return max(-(10**9), min(score, 10**9))


def _rows_by(numbers: Array) -> list[Array]:
    return [np.flatnonzero(numbers == number) for number in range(numbers.max(initial=0) + 1)]


class ScoreTable:
    """A player's rows follow each other in the order of play. Tiles count rows and columns from 0."""

    def __init__(self, traces: Sequence[Trace]):
        self.traces = traces
        self._rows: list[_Row] = []
        self._tiles: list[tuple[int, int, int]] = []
        for index, trace in enumerate(traces):
            for seat in range(1, len(trace.case.start.boards) + 1):
                self._add_player(index, trace, seat)
        self.trace = self._column("trace")
        self.seat = self._column("seat")
        self.round = self._column("round")
        self.wall = self._column("wall")
        self.wall_before = self._column("wall_before")
        self.colors = self._column("colors")
        self.colors_before = self._column("colors_before")
        self.floor_tiles = self._column("floor_tiles")
        self.overflow = self._column("overflow")
        self.marker_at = self._column("marker_at")
        self.center_takes = self._column("center_takes")
        self.earlier_floor_items = self._column("earlier_floor_items")
        self.is_final = self._column("is_final", bool)
        self.is_last_round = self._column("is_last_round", bool)
        self.opened = self._column("opened", bool)
        self.took_last_from_center = self._column("took_last_from_center", bool)
        self.has_marker = self.marker_at != NO_MARKER
        self.is_claimed = np.array([row.claim is not None for row in self._rows], bool)
        self.claim = np.array([_bounded(row.claim or 0) for row in self._rows], np.int64)
        self.start = np.array([_bounded(row.start or 0) for row in self._rows], np.int64)
        self.game = np.array([trace.case.number for trace in traces], np.int64)[self.trace]
        self.tile_owner, self.tile_row, self.tile_column = np.array(self._tiles, np.int64).reshape(-1, 3).T
        # A stretch is the rows from one known score to the next claim.
        has_start = np.array([row.start is not None for row in self._rows], bool)
        self.stretch = np.cumsum(has_start) - 1
        self.depth = np.arange(len(self)) - np.flatnonzero(has_start)[self.stretch]
        self.rows_by_depth = _rows_by(self.depth)
        _, first_rows, player = np.unique(self.trace * 4 + self.seat, return_index=True, return_inverse=True)
        self.first_row = first_rows[player]  # of the same player in the same game
        self.rows_by_turn = _rows_by(np.arange(len(self)) - self.first_row)

    def __len__(self) -> int:
        return len(self._rows)

    def _column(self, name: str, kind: type = np.int64) -> Array:
        return np.array([getattr(row, name) for row in self._rows], kind)

    def games_of(self, rows: Array) -> frozenset[int]:
        """Returns the numbers of the games that have these flagged rows."""
        return frozenset(self.game[rows].tolist())

    def _add_player(self, index: int, trace: Trace, seat: int) -> None:
        score: int | None = trace.case.start.boards[seat - 1].score
        floor_items = 0
        row = None
        for round_ in trace.rounds:
            if not round_.is_scored:
                break
            own = round_.seats[seat - 1]
            self._tiles += [(len(self), line - 1, column - 1) for line, column in own.placed]
            row = _round_row(index, seat, round_, own, score)._replace(
                is_last_round=trace.is_complete and round_ is trace.rounds[-1], earlier_floor_items=floor_items
            )
            self._rows.append(row)
            score = own.claim
            floor_items += len(own.floor) + (own.marker_at is not None)
        if row is None or trace.result is None or not trace.is_complete:
            return
        final = _Row(index, seat, row.round, None, score, row.wall, row.wall, row.colors, row.colors, is_final=True)
        if trace.result.scores:
            self._rows.append(final._replace(claim=trace.result.scores[seat - 1]))
        elif trace.result.bonuses:
            self._rows.append(final._replace(claim=trace.result.bonuses[seat - 1], start=0))


def _round_row(index: int, seat: int, round_: RoundTrace, own: SeatRound, start: int | None) -> _Row:
    return _Row(
        trace=index,
        seat=seat,
        round=round_.number,
        claim=own.claim,
        start=start,
        wall=wall_bits(own.wall),
        wall_before=wall_bits(own.wall_before),
        colors=complete_colors(own.wall),
        colors_before=complete_colors(own.wall_before),
        floor_tiles=len(own.floor),
        overflow=own.overflow,
        marker_at=NO_MARKER if own.marker_at is None else own.marker_at,
        center_takes=own.center_takes,
        opened=round_.opener == seat,
        took_last_from_center=round_.last_center_taker == seat,
    )
