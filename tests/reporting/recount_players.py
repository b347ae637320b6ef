"""The figures that rank players, and those that compare their points."""

from itertools import permutations
from math import ceil, log

import numpy as np
import pandas as pd
from scipy import optimize

from tests.reporting.recount import IN_ALL, SEAT, slope

ELO = 400 / log(10)
PRIOR = 600 / ELO


def _results(games):
    """Of everyone's whole games that name a winner, forfeits included."""
    seats = games.tables.players.merge(games.tables.games[["game", "date", "start"]])
    return seats[seats.start.isna() & seats.win_share.notna()].astype({"win_share": float})


def ratings(games):
    """The most probable strengths under Bradley-Terry, where equal places are half a win each."""
    results = _results(games)
    names = sorted(set(results.name))
    results["place"] = results.place.astype(float).fillna(2 - (results.win_share > 0))
    wins = np.zeros((len(names), len(names)))
    for _, table in results.groupby("game"):
        for (name, place), (other, other_place) in permutations(zip(table.name, table.place, strict=True), 2):
            wins[names.index(name), names.index(other)] += (1 + np.sign(other_place - place)) / 2 * 3 / (games.size + 1)

    def surprise(strengths):
        return (wins * np.logaddexp(0, strengths - strengths[:, None])).sum() + (strengths**2).sum() / (2 * PRIOR**2)

    best = optimize.minimize(surprise, np.zeros(len(names)), jac="3-point", tol=1e-10)
    return dict(zip(names, best.x * ELO, strict=True))


def win_rates(games):
    return _results(games).groupby("name").win_share.mean()


def trend(games):
    results = _results(games)
    most_active = results.name.value_counts().index[:4]
    dated = results.dropna(subset="date")
    days = dated.date.dt.normalize()
    if days.nunique() < 2:
        return {}
    length = pd.Timedelta(days=ceil(((days.max() - days.min()).days + 1) / 10))
    starts = days.min() + (days - days.min()) // length * length
    return dated[dated.name.isin(most_active)].groupby([starts.dt.strftime("%Y-%m-%d"), "name"]).win_share.mean()


def _parts(games):
    seats = games.seats
    if not games.is_classic:
        return games.sources.assign(**{IN_ALL: seats.score})
    tiles = games.by_seat(games.tiles)
    floor = games.floor_by_cause.groupby(SEAT).sum().reindex(seats.index)
    parts = {
        "tiles on the wall": tiles,
        "points from adjacent tiles": seats.wall_points - tiles,
        "tiles dropped by choice": -floor["by choice"],
        "tiles dropped with no way out": -floor["no way out"],
        "dropped tiles": floor["the marker"] - seats.floor_penalty,
        "the marker's cost": -floor["the marker"],
        **{f"{kind} bonuses": seats[f"{kind}_bonus"] for kind in ("row", "column", "color")},
        IN_ALL: seats.score,
    }
    return pd.DataFrame(parts).astype(float)


def _compared(games):
    """Of everyone's games: the seats of the player and the rivals, with the opponents that each met."""
    everyone = games.of_everyone
    names = everyone.seats.name
    seats = everyone.seats.assign(is_own=names == games.player, opponents=everyone.opponents.to_numpy())
    return seats[seats.is_own | games.is_rival(names)]


def against_same_opponents(games):
    seats = _compared(games)
    parts = _parts(games.of_everyone).loc[seats.index]
    return {part: slope(parts[part], seats.is_own, seats.opponents) for part in parts}


def _gap(parts, is_first, is_second):
    return (parts[is_first].groupby("g").mean() - parts[is_second].groupby("g").mean()).mean()


def head_to_head(games):
    names = games.seats.name
    return _gap(_parts(games), names == games.player, games.is_rival(names))


def habits(games):
    """Against the same opponents only where the player and the rivals each have ten such games."""
    seats = _compared(games)
    matched = seats.is_own[seats.groupby("opponents").is_own.transform("nunique") == 2]
    has_enough = min(matched.sum(), (~matched).sum()) >= 10
    parts = against_same_opponents(games) if has_enough else head_to_head(games)
    by_cause = ["tiles dropped by choice", "tiles dropped with no way out"]
    hidden = ["dropped tiles"] if games.games.has_deals.all() else by_cause
    return {part: points for part, points in parts.items() if part not in hidden}


def against_each_rival(games):
    names, parts = games.seats.name, _parts(games)

    def gap_to(rival):
        return _gap(parts, names == games.player if games.player else names != rival, names == rival)

    return pd.concat({rival: gap_to(rival) for rival in set(names[games.is_rival(names)])})


def against_the_best(games):
    return against_each_rival(games)[games.guide] if games.guide else {}
