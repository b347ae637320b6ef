"""What is measured of some seats: everyone's, one player's, or their rivals'. Each side has its prefix."""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.stats.choices import BLAMES, CHOICES
from azul_records.games.classic.stats.facts import Facts
from azul_records.games.classic.stats.measures import BONUSES, by_game, over_seats, seats_in
from azul_records.stats.estimates import Array, Measures, amount, mean, measure, rate

EVERYONE = ""
PLAYER = "player-"
RIVALS = "rival-"
# The parts of a score. "floor losses" is the chosen and the forced ones together, for games without deals.
PARTS = (
    "tiles on the wall", "points from neighbors", "chosen floor losses", "forced floor losses", "marker costs",
    "row bonuses", "column bonuses", "color bonuses", "floor losses", "score",
)  # fmt: skip


def score_parts(facts: Facts) -> Array:
    """Returns points by game, seat and each of `PARTS`. Losses are negative."""
    tiles = facts["early_tiles"].sum(axis=2)
    marker = facts["round_marker_cost"].sum(axis=2)
    dropped = facts["floor_penalty"] - marker
    chosen = np.where(facts["has_deals"][:, None], dropped - facts["round_forced"].sum(axis=2), 0)
    bonuses = [facts[f"{kind}_bonus"] for kind in BONUSES]
    parts = [tiles, facts["wall_points"] - tiles, -chosen, chosen - dropped, -marker, *bonuses, -dropped]
    return np.stack([*parts, facts["score"]], axis=2)


def of_side(facts: Facts, seats: Array, prefix: str) -> Measures:
    """Returns the choices of the flagged seats, and what reviews say of them."""
    measures = _choices(facts, seats)
    if "round_lost" in facts:
        measures |= _accuracy(facts, seats)
    return {prefix + name: found for name, found in measures.items()}


def head_to_head(facts: Facts, own: Array, rivals: Array) -> Measures:
    """Returns the margin of the seats `own`, and their points less those of `rivals` in the same games."""
    parts = score_parts(facts)
    have_met = (seats_in(own) > 0) & (seats_in(rivals) > 0)
    ours = over_seats(parts, own) / np.maximum(1, seats_in(own))
    theirs = over_seats(parts, rivals) / np.maximum(1, seats_in(rivals))
    return {
        "player-margin": measure(mean, _total(facts["margin"], own), by_game(own)),
        "parts-head-to-head": measure(mean, np.where(have_met, ours - theirs, 0), have_met),
    }


def reviewed_seats(facts: Facts, seats: Array) -> Array:
    """Returns those of the flagged seats that have a reviewed decision."""
    return seats & (facts["round_choices"].sum(axis=2) > 0)  # type: ignore[no-any-return]


def _total(values: Array, seats: Array) -> Array:
    return by_game(np.where(seats, values, 0))


def _choices(facts: Facts, seats: Array) -> Measures:
    measures = {}
    for name, choice in CHOICES.items():
        made = _total(facts[f"made {name}"], seats)
        if choice.among:
            measures[f"choice-{name}"] = measure(rate, made, _total(facts[f"among {name}"], seats))
        else:
            measures[f"choice-{name}"] = measure(amount, made, by_game(seats & facts["has_deals"][:, None]))
    return measures


def _accuracy(facts: Facts, seats: Array) -> Measures:
    lost = over_seats(facts["round_lost"], seats)
    decisions = over_seats(facts["round_choices"], seats)
    reviewed = reviewed_seats(facts, seats)
    has_luck = seats & ~np.isnan(facts["luck"])
    measures = {
        "loss": measure(amount, by_game(lost), by_game(decisions)),
        "loss-by-round": measure(amount, lost, decisions),
        "loss-by-kind": measure(amount, over_seats(facts["kind_lost"], seats), seats_in(reviewed)),
        "luck": measure(mean, _total(facts["luck"], has_luck), by_game(has_luck)),
        "margin-less-luck": measure(mean, _total(facts["margin"] - facts["luck"], has_luck), by_game(has_luck)),
    }
    for name in BLAMES:
        measures[f"cost-{name}"] = measure(mean, _total(facts[f"lost {name}"], seats), by_game(reviewed))
        measures[f"mistakes-{name}"] = measure(mean, _total(facts[f"mistakes {name}"], seats), by_game(reviewed))
    return measures
