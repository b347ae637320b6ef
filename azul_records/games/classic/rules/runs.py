"""Measuring and scoring the runs through a wall tile."""

from __future__ import annotations

from functools import lru_cache

from azul_records.games.classic.rules.tiles import EMPTY


@lru_cache(maxsize=8192)
def unbroken_run(cells: str, place: int) -> tuple[int, ...]:
    """Returns the places in a row or column that hold the unbroken run through `place`."""
    first = cells.rfind(EMPTY, 0, place) + 2
    gap = cells.find(EMPTY, place)
    return tuple(range(first, (gap if gap >= 0 else len(cells)) + 1))


def run_across_gaps(cells: str, place: int) -> tuple[int, ...]:
    """Returns all the filled places of a row or a column, as if they were one run."""
    return tuple(number for number, cell in enumerate(cells, 1) if cell != EMPTY)


def both_runs(horizontal: int, vertical: int) -> int:
    """Returns a tile's points by the official rule."""
    if horizontal > 1 and vertical > 1:
        return horizontal + vertical
    return max(horizontal, vertical)


def corner_once(horizontal: int, vertical: int) -> int:
    """Returns a tile's points where it counts in only one of its runs."""
    return horizontal + vertical - 1
