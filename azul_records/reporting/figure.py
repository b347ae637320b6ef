"""A figure: a function of the tables, with the words for its chart."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

import pandas as pd

from azul_records.reporting.numbers import Style
from azul_records.reporting.plot import Mark, Reference
from azul_records.reporting.sample import Sample
from azul_records.stats.estimates import FEWEST_GAMES
from azul_records.stats.tally import Piece

if TYPE_CHECKING:
    from azul_records.reporting.group import Group

FEWEST_OF_A_PLAYER = 4  # games, for a row to be shown


@dataclass(frozen=True, eq=False)
class Figure:
    """`measure` says what the values are, and `heading` what the labels are. It has one of the two functions."""

    measure: str
    heading: str
    style: Style
    of_piece: Callable[[Sample], Piece] | None = None
    of_group: Callable[[Group], pd.DataFrame] | None = None
    mark: Mark | None = "bars"  # None where its rows make no chart
    reference: Callable[[int], Reference] | None = None  # by the number of players
    ids: str | Mapping[str, str] | None = None  # in the JSON: a prefix for each label, or the ids of some labels
    is_by_side: bool = False  # its series are the player and the rivals
    needs: Literal["", "player", "reviews"] = ""
    has_every_game: bool = False  # it is also of the games without the report's player
    rows: Literal["", "players", "habits"] = ""  # where its labels are names, which a chart puts in words
    fewest_games: int = FEWEST_GAMES  # for a row to be shown
    is_sparse: bool = False  # a chart leaves out the values that are 0 in every game
    where: str = ""  # a condition for `find` that gives the moves behind it

    @property
    def function(self) -> Callable[[Sample], Piece] | Callable[[Group], pd.DataFrame]:
        function = self.of_piece or self.of_group
        assert function
        return function

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def needs_player(self) -> bool:
        return self.needs == "player"

    def id_of(self, label: str) -> str | None:
        """Returns the id that a row has in the JSON report, if it is there."""
        if isinstance(self.ids, str):
            return "-".join([self.ids, *label.lower().replace("'", "").split()])
        return self.ids.get(label) if self.ids else None


class _Options(TypedDict, total=False):
    mark: Mark | None
    is_sparse: bool
    reference: Callable[[int], Reference]
    ids: str | Mapping[str, str]
    is_by_side: bool
    needs: Literal["player", "reviews"]
    has_every_game: bool
    rows: Literal["players", "habits"]
    fewest_games: int
    where: str


def figure(
    measure: str, heading: str, style: Style, **options: Unpack[_Options]
) -> Callable[[Callable[[Sample], Piece]], Figure]:
    """Returns a decorator that makes a figure of a function of the tables. A large input meets it piece by piece."""
    return lambda function: Figure(measure, heading, style, of_piece=function, **options)


def derived_figure(
    measure: str, heading: str, style: Style, **options: Unpack[_Options]
) -> Callable[[Callable[[Group], pd.DataFrame]], Figure]:
    """Returns a decorator that makes a figure of a function of what all the pieces gave."""
    return lambda function: Figure(measure, heading, style, of_group=function, **options)


def figures_in(namespace: Mapping[str, object]) -> list[Figure]:
    """Returns the figures that a module defines, given its `vars`."""
    return [value for value in namespace.values() if isinstance(value, Figure)]


def half(seats: int) -> Reference:
    """Returns the line at 50%."""
    return Reference(0.5, "half")


def even_share(seats: int) -> Reference:
    """Returns the share of the wins that equal players would each have."""
    return Reference(1 / seats, "an even share")
