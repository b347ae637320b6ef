"""Slopes of an outcome on a trait, with each player set against their own other games in the same line-up."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from azul_records.games.classic.stats.facts import Facts
from azul_records.games.classic.stats.measures import SAFE_ROUNDS, STANDINGS, band_of
from azul_records.games.classic.stats.rows import MOST_SEATS
from azul_records.stats.estimates import Array, Measures, change_in_rate, mean, measure
from azul_records.stats.roster import NAME_BITS
from azul_records.stats.strata import Strata

MOST_LINE_UPS = 50_000
_MIDDLE_SHARE = 0.6  # of the wall's columns
_MARKER_ROUNDS = range(1, SAFE_ROUNDS + 1)


class _Term(NamedTuple):
    trait: str
    outcomes: tuple[str, ...]  # added up


_SLOPES = {
    "floor-point-margin": [_Term("floor", ("score",))],
    "opener-margin": [_Term("opens", ("score",))],
    "middle-tile-margin": [_Term("middle", ("score",))],
    "round-1-tile-margin": [_Term("first-tiles", ("score",))],
    "round-1-middle-margin": [_Term("first-middle", ("score",))],
    "round-1-floor-margin": [_Term("first-floor", ("score",))],
    "round-1-long-line-margin": [_Term("first-long-lines", ("score",))],
    "round-1-marker-margin": [_Term("marker-1", ("score",))],
    "column-chase-points": [_Term("columns-begun", ("late-points",))],
    "color-chase-points": [_Term("colors-begun", ("late-points",))],
    "marker-this-round": [_Term(f"marker-{n}", (f"gain-{n}",)) for n in _MARKER_ROUNDS],
    "marker-next-round": [_Term(f"marker-{n}", (f"gain-{n + 1}",)) for n in _MARKER_ROUNDS],
    "marker-net": [_Term(f"marker-{n}", (f"gain-{n}", f"gain-{n + 1}")) for n in _MARKER_ROUNDS],
}


def traits_of(facts: Facts) -> dict[str, Array]:
    """Returns, by game and seat, the traits and the outcomes that the slopes are made of."""
    gain = facts["round_gain"]
    middle = facts["early_middle"] - _MIDDLE_SHARE * facts["early_tiles"]
    traits = {
        "score": facts["score"],
        "late-points": facts["score"] - gain[:, :, :3].sum(axis=2),
        "floor": facts["floor_penalty"],
        "opens": facts["turn_order"] == 1,
        "middle": middle[:, :, :2].sum(axis=2),
        "first-tiles": facts["early_tiles"][:, :, 0],
        "first-middle": middle[:, :, 0],
        "first-floor": facts["round_floor"][:, :, 0],
        "first-long-lines": facts["round_long_lines"][:, :, 0],
        "columns-begun": facts["columns_begun"],
        "colors-begun": facts["colors_begun"],
        **{f"marker-{number}": facts["round_marker"][:, :, number - 1] for number in _MARKER_ROUNDS},
        **{f"gain-{number}": gain[:, :, number - 1] for number in range(1, SAFE_ROUNDS + 2)},
    }
    return {name: values.astype(np.float32) for name, values in traits.items()}


def endings_of(facts: Facts) -> dict[str, Array]:
    """Returns, by game and seat, what the comparison of ending the game or not needs."""
    return {
        "win_share": facts["win_share"],
        "could_end": facts["could_end"],
        "did_end": facts["did_end"],
        "standing": band_of(facts["round_lead"][:, :, SAFE_ROUNDS - 1], STANDINGS),
    }


def _line_ups(ids: Array) -> Array:
    """Returns one number for each row of ids, in whatever order; -1 where a name is beyond the roster."""
    ordered = np.sort(ids, axis=1)
    packed = (ordered << NAME_BITS * np.arange(ids.shape[1])).sum(axis=1)
    return np.where(ordered[:, 0] < 0, -1, packed)


def _by_player(ids: Array, columns: dict[str, Array]) -> dict[str, Array]:
    """Returns the columns in the order of the players' ids, since a line-up is the same however it is seated."""
    order = np.argsort(ids, axis=1, kind="stable")
    places = order + ids.shape[1] * np.arange(len(ids))[:, None]
    return {name: values.take(places) for name, values in columns.items()}


class Comparisons:
    """Takes games in order, with the roster's id for each seat, and returns what they add to the figures."""

    def __init__(self) -> None:
        self.line_ups = Strata(MOST_LINE_UPS)
        self._endings = Strata(MOST_LINE_UPS * MOST_SEATS)
        self._opponents = Strata(MOST_LINE_UPS)

    def slopes(self, ids: Array, traits: dict[str, Array]) -> Measures:
        """Returns the slopes. Traits and outcomes are taken against the table's average."""
        values = np.stack(list(_by_player(ids, traits).values()), axis=1).astype(float)
        values -= np.einsum("gts->gt", values)[..., None] / ids.shape[1]
        changes = self.line_ups.differences(_line_ups(ids), values.reshape(len(values), -1)).reshape(values.shape)
        change = dict(zip(traits, changes.transpose(1, 0, 2), strict=True))
        measures = {}
        for name, terms in _SLOPES.items():
            top = np.zeros(len(ids))
            bottom = np.zeros(len(ids))
            for trait, outcomes in terms:
                bottom += np.einsum("gs,gs->g", change[trait], change[trait])
                for outcome in outcomes:
                    top += np.einsum("gs,gs->g", change[trait], change[outcome])
            measures[name] = measure(mean, top, bottom)
        return measures

    def endings(self, ids: Array, endings: dict[str, Array]) -> Measures:
        """Returns what finishing a row in round 5 changes for one player, in one line-up and with a like lead."""
        columns = _by_player(ids, endings)
        line_ups = _line_ups(ids)
        games, players = np.nonzero(columns["could_end"] & (line_ups >= 0)[:, None])
        standing = columns["standing"][games, players]
        strata = (line_ups[games] * MOST_SEATS + players) * len(STANDINGS) + standing
        values = np.column_stack([columns["did_end"][games, players], columns["win_share"][games, players]])
        ended, won = self._endings.differences(strata, values).T
        level = list(STANDINGS).index("level")
        measures = {}
        for name, is_chosen in (("early-row-behind", standing < level), ("early-row-ahead", standing > level)):
            top = np.bincount(games, np.where(is_chosen, ended * won, 0), len(ids))
            bottom = np.bincount(games, np.where(is_chosen, ended * ended, 0), len(ids))
            measures[name] = measure(change_in_rate, top, bottom)
        return measures

    def against_same_opponents(self, ids: Array, is_own: Array, is_compared: Array, parts: Array) -> Measures:
        """Returns the points of the seats `is_own`, less those of the seats `is_compared` that met their opponents."""
        opponents = np.stack([_line_ups(np.delete(ids, seat, axis=1)) for seat in range(ids.shape[1])], axis=1)
        games, seats = np.nonzero(is_own | is_compared)
        values = np.column_stack([is_own[games, seats], parts[games, seats]])
        changes = self._opponents.differences(opponents[games, seats], values)
        by_game = np.stack([np.bincount(games, changes[:, 0] * change, len(ids)) for change in changes.T], axis=1)
        return {"parts-matched": measure(mean, by_game[:, 1:], by_game[:, :1])}
