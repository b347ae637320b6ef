"""Each figure of the report as a DataFrame: `azul.figures.floor_causes(tables, player_count=2)`.

It has `estimate`, the 95% interval from `low` to `high`, and the `games` that bear on it. Games of different player
counts or rules are never pooled: `player_count`, `wall` and `rules` choose a group, and else it is the largest.
`player`, `versus` and `distinct` are as in the report. Each function raises UsageError for an option that cannot work,
and NoUsableGame where the tables lack such games.
"""

from __future__ import annotations

from functools import cache
from typing import Protocol, Unpack

import pandas as pd

from azul_records.reporting import single_games
from azul_records.reporting.catalog import every_figure
from azul_records.reporting.of_tables import Which, figure_named, game_of, group_of
from azul_records.reporting.of_tables import sample_of as sample
from azul_records.reporting.own_figures import mean, ratio, share
from azul_records.tabulation.frames import Tables

__all__ = ["mean", "ratio", "sample", "score_race", "share"]


class _FigureFunction(Protocol):
    def __call__(self, tables: Tables, **which: Unpack[Which]) -> pd.DataFrame: ...


def score_race(tables: Tables, *, game: int | str | None = None) -> pd.DataFrame:
    """Returns one game's scores, by round and player: the first game's, or those of the one with that number or key."""
    rows = game_of(tables, game)
    race = single_games.score_race(rows)
    scores = [[estimate.value for estimate in series.estimates] for series in race.series]
    return pd.DataFrame(scores, single_games.names_of(rows), list(race.labels)).T


@cache  # so that each is one object, which can be pickled
def __getattr__(name: str) -> _FigureFunction:
    if name not in every_figure():
        raise AttributeError(f"module 'azul_records.figures' has no attribute {name!r}")

    def figure(tables: Tables, **which: Unpack[Which]) -> pd.DataFrame:
        found = figure_named(tables, name)
        return group_of(tables, found, **which).frame(found)

    figure.__name__ = figure.__qualname__ = name
    figure.__doc__ = f"Returns: {every_figure()[name].measure}. Raises NoUsableGame where no game is finished."
    figure.__wrapped__ = every_figure()[name].function  # type: ignore[attr-defined]  # so that `??` shows the pandas
    return figure


def __dir__() -> list[str]:
    return [*__all__, *every_figure()]
