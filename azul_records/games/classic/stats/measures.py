"""What is measured in each game, of all its players. docs/report.md defines each figure."""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.stats.facts import Facts
from azul_records.stats.estimates import Array, Measures, amount, mean, measure, rate

BONUSES = ("row", "column", "color")
SOURCES = ("wall", "row bonus", "column bonus", "color bonus", "floor", "floor not charged")
FLOOR_CAUSES = ("forced", "chosen", "marker", "unknown")
# Each band's name and its lowest value.
LEADS = {"1–3": 1, "4–7": 4, "8 or more": 8}
GAPS = {"1–2": 1, "3–5": 3, "6–10": 6, "11–15": 11, "16+": 16}
STANDINGS = {"8+ behind": -(10**6), "1–7 behind": -7, "level": 0, "1–7 ahead": 1, "8+ ahead": 8}
SAFE_ROUNDS = 4  # the rounds after which no game is over yet


def band_of(values: Array, bands: dict[str, int]) -> Array:
    """Returns the number of each value's band, or -1 below the first."""
    return np.searchsorted(list(bands.values()), values, "right") - 1


def _in_bands(values: Array, bands: dict[str, int]) -> Array:
    """Returns a flag for each band, on a new last axis."""
    return band_of(values, bands)[..., None] == np.arange(len(bands))  # type: ignore[no-any-return]


def by_game(values: Array) -> Array:
    """Returns values added up over their second axis. On so short an axis `sum` is several times slower."""
    return np.einsum("gs...->g...", np.asarray(values, float))  # type: ignore[no-any-return]


def over_seats(values: Array, weights: Array) -> Array:
    """Returns values by game, seat and bin, added up over the seats with these weights."""
    return np.einsum("gsb,gs->gb", np.asarray(values, float), np.asarray(weights, float))  # type: ignore[no-any-return]


def seats_in(flags: Array) -> Array:
    """Returns the number of flagged seats, as a column."""
    return by_game(flags)[:, None]


def describe(facts: Facts) -> Measures:
    """Returns the figures that describe a set of finished games of one player count."""
    return _points(facts) | _moves(facts) | _leads(facts) | _floor(facts) | _wall(facts) | _endings(facts)


def _points(facts: Facts) -> Measures:
    score = facts["score"]
    won = facts["win_share"]
    seats = score.shape[1]
    bonuses = [facts[f"{kind}_bonus"] for kind in BONUSES]
    sources = np.stack([facts["wall_points"], *bonuses, -facts["floor_penalty"], facts["floor_forgiven"]], axis=2)
    has_lost = won == 0
    is_runner_up = facts["place"] == np.where(has_lost, facts["place"], np.inf).min(axis=1, keepdims=True)
    of_winner = over_seats(sources, won)
    of_runner_up = over_seats(sources, is_runner_up) / np.maximum(1, seats_in(is_runner_up))
    gaps = np.where(seats_in(has_lost) > 0, of_winner - of_runner_up, 0)
    has_turn = facts["turn_order"][..., None] == np.arange(1, seats + 1)
    return {
        "score": measure(amount, by_game(score), seats),
        "winning-score": measure(amount, by_game(score * won)),
        "rounds": measure(amount, facts["round_count"]),
        "winner-sources": measure(mean, of_winner),
        "other-sources": measure(mean, over_seats(sources, has_lost), seats_in(has_lost)),
        "margin-sources": measure(mean, gaps),
        "margin-net-floor": measure(mean, by_game(gaps[:, SOURCES.index("floor") :])),
        "winning-margin": measure(amount, by_game(gaps)),
        "turn-win-rate": measure(rate, over_seats(has_turn, won)),
    }


def _moves(facts: Facts) -> Measures:
    moves = by_game(facts["round_moves"])
    net = by_game(facts["round_net"])
    return {
        "move-points": measure(mean, by_game(net), by_game(moves)),
        "move-points-by-round": measure(mean, net, moves),
        "move-points-by-line": measure(mean, facts["line_net"], facts["line_moves"]),
    }


def _leads(facts: Facts) -> Measures:
    won = facts["win_share"]
    lead = facts["round_lead"][:, :, :SAFE_ROUNDS]
    leads_by = _in_bands(lead, LEADS).reshape(*won.shape, -1)
    before_bonuses = facts["round_gain"].sum(axis=2)
    ordered = np.sort(before_bonuses, axis=1)
    gap = ordered[:, -1] - ordered[:, -2]
    leaders_share = won[np.arange(len(won)), before_bonuses.argmax(axis=1)]
    is_flipped = (gap > 0) & (leaders_share == 0)
    gaps = _in_bands(gap, GAPS)
    return {
        "leader-win-rate": measure(rate, over_seats(lead > 0, won), by_game(lead > 0)),
        "leader-win-rate-by-lead": measure(rate, over_seats(leads_by, won), by_game(leads_by)),
        "bonus-flip-rate": measure(rate, is_flipped),
        "bonus-flip-rate-by-gap": measure(rate, gaps & is_flipped[:, None], gaps),
    }


def _floor(facts: Facts) -> Measures:
    seats = facts["score"].shape[1]
    has_deals = facts["has_deals"][:, None]
    total = by_game(facts["round_floor"])
    marker = by_game(facts["round_marker_cost"])
    forced = by_game(facts["round_forced"])
    by_cause = {
        "forced": forced,
        "chosen": np.where(has_deals, total - marker - forced, 0),
        "marker": marker,
        "unknown": np.where(has_deals, 0, total - marker),
    }
    causes = np.stack([by_game(by_cause[cause]) for cause in FLOOR_CAUSES], axis=1)
    with_deals = np.where(has_deals, causes[:, : FLOOR_CAUSES.index("unknown")], 0)
    late = facts["late_floor"]
    return {
        "floor-cost": measure(amount, by_game(total), seats),
        "floor-forgiven": measure(amount, by_game(facts["floor_forgiven"]), seats),
        "floor-causes": measure(amount, causes, seats),
        # A round counts as 0 in a game that never reached it, so that the rounds add up to the game's cost.
        **{f"floor-{cause}-by-round": measure(amount, costs, seats) for cause, costs in by_cause.items()},
        "floor-shares": measure(rate, with_deals, with_deals.sum(axis=1, keepdims=True)),
        "floor-by-moves-left": measure(amount, late, facts["late_moves"]),
        "floor-last-turn-share": measure(rate, by_game(late[:, :seats]), by_game(late)),
    }


def _wall(facts: Facts) -> Measures:
    seats = facts["score"].shape[1]
    tiles = facts["cell_tiles"]
    put_on_lines = facts["line_tiles"][:, :5]
    stranded = put_on_lines - tiles.sum(axis=2) * np.arange(1, 6)
    return {
        "cell-fill-rate": measure(rate, tiles.reshape(-1, 25), seats),
        "tile-points-by-column": measure(amount, by_game(facts["cell_points"]), by_game(tiles)),
        "line-points-per-tile": measure(amount, facts["line_points"][:, :5], put_on_lines),
        "line-stranded-rate": measure(rate, stranded, put_on_lines),
    }


def _endings(facts: Facts) -> Measures:
    won = facts["win_share"]
    has_lost = won == 0
    earned = np.stack([facts[f"{kind}_bonus"] > 0 for kind in BONUSES], axis=2)
    could_end = _in_bands(facts["round_lead"][:, :, SAFE_ROUNDS - 1], STANDINGS) & facts["could_end"][..., None]
    ended = could_end & facts["did_end"][..., None]
    waited = could_end & ~facts["did_end"][..., None]
    measures = {
        "bonus-rate": measure(rate, by_game(earned), won.shape[1]),
        "winner-bonus-rate": measure(rate, over_seats(earned, won)),
        "other-bonus-rate": measure(rate, over_seats(earned, has_lost), seats_in(has_lost)),
        "ended-win-rate": measure(rate, over_seats(ended, won), by_game(ended)),
        "waited-win-rate": measure(rate, over_seats(waited, won), by_game(waited)),
    }
    for kind in ("column", "color"):
        followed = by_game(facts[f"{kind}s_followed"])
        measures[f"{kind}-follow-rate"] = measure(rate, followed, by_game(facts[f"{kind}s_begun"]))
    return measures
