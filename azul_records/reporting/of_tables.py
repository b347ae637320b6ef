"""The groups of tables that are at hand, for `azul.figures` and `azul.charts`."""

from __future__ import annotations

from typing import TypedDict, Unpack

from azul_records.core.errors import NoUsableGame, UsageError, expect
from azul_records.core.words import did_you_mean, listed, quoted
from azul_records.games import BY_NAME
from azul_records.reporting.catalog import figures_of
from azul_records.reporting.duplicates import Duplicates, keys_of
from azul_records.reporting.figure import Figure
from azul_records.reporting.group import Group
from azul_records.reporting.pieces import Sorter
from azul_records.reporting.sample import Focus, Sample
from azul_records.reporting.summary import Summary
from azul_records.stats.game_rows import GameRows, RowFinder
from azul_records.tabulation.files import only_games
from azul_records.tabulation.frames import Tables, from_frames


class Which(TypedDict, total=False):
    """The first three choose a group of games. The others are the report's options."""

    player_count: int | None
    wall: str | None
    rules: str | None
    player: str | None
    versus: str | None
    distinct: bool


def _sorter(tables: Tables, which: Which) -> Sorter:
    tabled = from_frames(tables)
    if unknown := which.keys() - Which.__annotations__:
        raise UsageError(f"There is no option {quoted(min(unknown))}. The options are {listed(Which.__annotations__)}.")
    focus = Focus(which.get("player"), which.get("versus"))
    focus.check()
    names = sorted(set(tables.players["name"]))
    for player in focus.names:
        if player not in names:
            raise UsageError(f"No game has a player {quoted(player)}.{did_you_mean(player, names, 3)}")
    if not len(tables.games):
        raise NoUsableGame("These tables hold no finished game.")
    if which.get("distinct", True):
        keys = keys_of(tabled.tables, focus.names)
        is_repeat = Duplicates(keys.play[keys.is_reviewed].tolist()).among(keys)
        tabled = tabled._replace(tables=only_games(tabled.tables, ~is_repeat))
    return Sorter(tabled, focus)


def figure_named(tables: Tables, name: str) -> Figure:
    """Returns a figure of the tables' game. Raises UsageError where only another game has it."""
    expect(Tables, tables, "the Tables that azul_records.tables(...) gives")
    if name not in figures_of(tables.game):
        raise UsageError(
            f"{BY_NAME[tables.game].title} has no figure {name}. It has {listed(figures_of(tables.game))}."
        )
    return figures_of(tables.game)[name]


def summary_of(tables: Tables, figure: Figure, **which: Unpack[Which]) -> Summary:
    """Returns a summary that has this figure. Raises NoUsableGame where no game is finished."""
    sorter = _sorter(tables, which)
    if figure.needs_player and sorter.focus.player is None:
        raise UsageError(f"{figure.name} is about one player: give player=NAME.")
    summary = Summary(tables.game, sorter.focus)
    summary.add(sorter.piece([figure] if figure.of_piece else figures_of(tables.game).values()))
    if not summary.groups:
        kept_out = " Games from a set position are in no figure but score_race." if summary.set_game_count else ""
        raise NoUsableGame(f"These tables hold no finished game.{kept_out}")
    return summary


def group_of(tables: Tables, figure: Figure, **which: Unpack[Which]) -> Group:
    """Returns the largest group that fits. Raises NoUsableGame for none."""
    wanted = {name: value for name in ("player_count", "wall", "rules") if (value := which.get(name)) is not None}
    every = summary_of(tables, figure, **which).groups
    groups = [group for group in every if wanted.items() <= group.key.fields.items()]
    if not groups:
        held = "; ".join(group.title for group in every)
        raise NoUsableGame(f"These tables hold no finished game of that kind. They have: {held}.")
    return max(groups, key=lambda group: group.games)


def sample_of(tables: Tables, **which: Unpack[Which]) -> Sample:
    """Returns the finished games of the group that `group_of` chooses."""
    key = group_of(tables, figure_named(tables, "scores"), **which).key
    sorter = _sorter(tables, which)
    return sorter.finished(dict(sorter.groups())[key])


def game_of(tables: Tables, game: int | str | None) -> GameRows:
    """Returns the first game, or the one with that number or `game_key`. Raises NoUsableGame for none."""
    whole = from_frames(tables).tables
    keys = zip(tables.games["game"], tables.games["game_key"], strict=True)
    numbers = [number for number, key in keys if game in (None, number, key)]
    if not numbers:
        raise NoUsableGame("These tables hold no such game.")
    return RowFinder(whole, lambda game: None).numbered(numbers[0])
