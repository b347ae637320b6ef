"""What a search finds. This module does not import numba."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from azul_records.games.classic.engine.layout import Array


class Scored(NamedTuple):
    """A move, and by seat what it leads to."""

    code: int
    margins: list[float]  # the expected final margin over the best opponent, in points
    strengths: list[float]  # the win chances are their softmax, at a temperature that calibration finds
    shares: list[float] | None  # of the win, where the result is proven


class Thought(NamedTuple):
    moves: list[Scored]  # the best ones in order, then the wanted one unless it is among them
    nodes: int
    is_whole: bool  # no line was cut short of the round's end


class Searcher(Protocol):
    """One thread's search. Under a node budget a result depends on nothing but its arguments."""

    def think(
        self,
        position: Array,
        nodes: int,
        *,
        seconds: float | None = None,
        ranked: int = 1,
        wanted: int = -1,
        among: Sequence[int] = (),
    ) -> Thought:
        """Returns the best `ranked` moves and the move `wanted`. With `among`, only those moves are open."""

    def line(self, position: Array, first: int) -> list[int]:
        """Returns as much of the last search's best line as is known, from `first`, one of the moves it returned."""

    def margin(self, position: Array, seat: int) -> float:
        """Returns the expected final margin of a seat, from 0, in a position whose table is empty."""
