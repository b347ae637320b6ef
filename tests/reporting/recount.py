"""What the recounts share. They follow docs/figures.md in plain pandas, and use no code of the report."""

from functools import cached_property
from math import inf

import numpy as np
import pandas as pd

SEAT = ["game", "player"]
IN_ALL = "in all"
ACCOUNTS = {
    "pavilion": {
        "star_points": "placed tiles",
        "marker_cost": "the marker",
        "discard_cost": "discarded tiles",
        "star_bonus": "full stars",
        "cost_bonus": "full sets of a cost",
        "corner_cost": "tiles left at the end",
    },
    "duel": {
        "dome_points": "tiles on the dome",
        "special_points": "special tiles",
        "draw_cost": "drawing plates",
        "floor_cost": "the floor",
        "marker_cost": "the marker",
        "goal_bonus": "the goals",
        "goal_forgiven": "the last stop at zero",
    },
    "sintra": {
        "window_points": "windows",
        "color_points": "the round's color",
        "lap_cost": "full laps of broken glass",
        "leftover_points": "pieces left on strips",
        "track_cost": "broken glass left at the end",
        "palace_bonus": "the palace's bonus",
    },
    "garden": {
        "wheel_points": "the wheel",
        "pavilion_points": "pavilions",
        "marker_cost": "passing first",
        "discard_cost": "discards",
        "purchase_cost": "bought expansions",
        "joker_bonus": "jokers left at the end",
        "store_cost": "hexagons left in the store",
        "color_group_bonus": "color groups",
        "pattern_group_bonus": "pattern groups",
    },
}


class Games:
    """The finished, whole games of tables that hold one group: all, or those of `player` and `versus`."""

    def __init__(self, tables, player=None, versus=None, guide=None):
        self.tables, self.player, self.versus, self.guide = tables, player, versus, guide
        self.is_classic = tables.game == "classic"
        games = tables.games[(tables.games.status == "valid") & tables.games.start.isna()]
        if player:
            games = games[games.game.isin(tables.players.game[tables.players.name.isin([player, versus])])]
        self.games = games.set_index("game")
        self.size = int(games.player_count.iloc[0])
        self.seats = self._rows(tables.players).set_index(SEAT, drop=False).rename_axis(["g", "p"])
        self.rounds, self.moves, self.tiles = map(self._rows, (tables.rounds, tables.moves, tables.placements))

    def _rows(self, table):
        """With the player's name, and NaN for a null number."""
        rows = table[table.game.isin(self.games.index)]
        rows = rows.astype({name: float for name, kind in rows.dtypes.items() if str(kind) in ("Int32", "Float64")})
        return rows if "name" in rows else rows.merge(self.tables.players[[*SEAT, "name"]])

    @cached_property
    def of_everyone(self):
        return Games(self.tables) if self.player else self

    def is_rival(self, names):
        return names == self.versus if self.versus else ~names.isin([self.player])

    def by_side(self, rows, count):
        """Counts the rows of the player and of the rivals apart, or without a player all together."""
        sides = {"these players": rows}
        if self.player:
            rivals = rows[self.is_rival(rows.name)]
            sides = {self.player: rows[rows.name == self.player], self.versus or "the opponents": rivals}
        return by_series({side: count(own) for side, own in sides.items() if len(own)})

    def by_seat(self, rows, column=None):
        grouped = rows.groupby(SEAT)
        totals = grouped.size() if column is None else grouped[column].sum()
        return totals.reindex(self.seats.index, fill_value=0).astype(float)

    @cached_property
    def _by_round(self):
        return self.rounds.drop(columns="name").set_index([*SEAT, "round_number"]).astype(float).unstack()

    def in_round(self, number, column):
        return self._by_round[column, number].reindex(self.seats.index)

    def score_after(self, number):
        return self.in_round(number, "running_score") if number else self.seats.start_score

    @cached_property
    def sources(self):
        """Each seat's points by source, with losses below 0."""
        seats = self.seats
        if self.is_classic:
            bonuses = {f"{kind} bonus": seats[f"{kind}_bonus"] for kind in ("row", "column", "color")}
            points = {"wall": seats.wall_points, **bonuses, "floor": seats.floor_forgiven - seats.floor_penalty}
        else:
            accounts = ACCOUNTS[self.tables.game].items()
            points = {label: -seats[name] if name.endswith("_cost") else seats[name] for name, label in accounts}
        return pd.DataFrame(points).astype(float)

    @cached_property
    def floor_by_cause(self):
        """For each seat and round. Tiles that a gray wall has no cell for had no way out."""
        keys = [*SEAT, "round_number"]
        rounds = self.rounds.set_index(keys)
        parts = self.moves.groupby(keys)[["marker_penalty", "forced_penalty"]].sum().reindex(rounds.index, fill_value=0)
        parts["forced_penalty"] += rounds.tiling_penalty
        rest = rounds.floor_penalty - parts.marker_penalty - parts.forced_penalty
        has_deals = self.games.has_deals[rounds.index.get_level_values("game")].to_numpy()
        causes = {"no way out": parts.forced_penalty, "by choice": rest * has_deals, "the marker": parts.marker_penalty}
        return pd.DataFrame(causes | {"cause unknown": rest * ~has_deals})

    def of_winners(self, values):
        return values.mul(self.seats.win_share, axis=0).sum() / len(self.games)

    def of_the_others(self, values):
        return values[self.seats.win_share == 0].mean()

    @cached_property
    def opponents(self):
        tables = self.seats.groupby("game").name.agg(list)
        return pd.Series(
            [str(sorted(set(tables[game]) - {name})) for game, name in self.seats[["game", "name"]].values]
        )

    @cached_property
    def pairings(self):
        """A label for each player in each line-up."""
        return self.seats.name + self.opponents.to_numpy()

    def relative(self, values):
        """Less the table's average; NaN for a whole table where one seat has no value."""
        values = values.astype(float)
        return values - np.repeat(values.to_numpy().reshape(-1, self.size).mean(axis=1), self.size)

    def within_pairings(self, trait, outcome=None):
        outcome = self.seats.score if outcome is None else outcome
        return slope(self.relative(outcome), self.relative(trait), self.pairings)


def slope(outcome, trait, levels):
    """By least squares with a dummy for each level. NaN where the trait varies within none."""
    rows = pd.DataFrame({"outcome": np.asarray(outcome, float), "trait": np.asarray(trait, float)})
    rows = rows.assign(level=np.asarray(levels)).dropna()
    if not (rows.groupby("level").trait.nunique() > 1).any():
        return np.nan
    design = np.column_stack([rows.trait, pd.get_dummies(rows.level)]).astype(float)
    return np.linalg.lstsq(design, rows.outcome)[0][0]


def by_series(values):
    return {(label, series): value for series, found in values.items() for label, value in found.items()}


def banded(values, bands):
    """The label of each value, where `bands` has each label's least value."""
    return pd.cut(values, [*bands.values(), inf], labels=list(bands), right=False).astype(object)


def round_labels(numbers):
    return numbers.map(lambda number: f"round {number}" if number < 7 else "round 7+")
