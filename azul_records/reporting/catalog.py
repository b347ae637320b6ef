"""Every figure of a game, by name."""

from __future__ import annotations

from functools import cache

from azul_records.games import TITLES
from azul_records.reporting.figure import Figure, figures_in
from azul_records.reporting.figures import of_games, of_players, of_reviews, over_time
from azul_records.reporting.reporter import reporter_of


@cache
def figures_of(game: str) -> dict[str, Figure]:
    """Returns the figures that every game has, and this game's own."""
    common = [found for module in (of_players, of_reviews, over_time, of_games) for found in figures_in(vars(module))]
    return {found.name: found for found in (*common, *reporter_of(game).figures)}


def every_figure() -> dict[str, Figure]:
    """Returns the figures of all the games. Where several have one name, it is the first game's."""
    return {name: found for title in reversed(TITLES) for name, found in figures_of(title.name).items()}
