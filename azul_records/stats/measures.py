"""What is measured in each game. docs/report.md defines each figure."""

from __future__ import annotations

import re

import numpy as np

from azul_records.stats.estimates import Array, ratio_sums
from azul_records.stats.facts import ROUNDS, Facts

Sums = dict[str, Array]
SOURCES = ("wall", "row bonus", "column bonus", "color bonus", "floor")
HABITS = (
    "tiles on the wall", "points from neighbors", "chosen floor losses", "forced floor losses", "marker costs",
    "row bonuses", "column bonuses", "color bonuses", "floor losses",
)  # fmt: skip
NEVER_NEGATIVE = re.compile(r"score|winning-|rounds$|floor-(?!point)|tile-points|line-points|(player-|rival-)?loss")
LEAD_STEPS, LEAD_NAMES = (1, 4, 8), ("1–3", "4–7", "8 or more")
GAP_STEPS, GAP_NAMES = (1, 3, 6, 11, 16), ("1–2", "3–5", "6–10", "11–15", "16+")
STANDING_STEPS, STANDING_NAMES = (-(10**6), -7, 0, 1, 8), ("8+ behind", "1–7 behind", "level", "1–7 ahead", "8+ ahead")
SAFE_ROUNDS = 4  # the rounds after which no game is over yet


def _binned(values: Array, steps: tuple[int, ...]) -> Array:
    """A flag for each bin, on a new last axis. A value below the first step is in no bin."""
    return np.searchsorted(steps, values, "right")[..., None] - 1 == np.arange(len(steps))  # type: ignore[no-any-return]


def _sources(facts: Facts) -> Array:
    floor = facts["floor_forgiven"] - facts["floor_penalty"]
    return np.stack(
        [facts["wall_points"], facts["row_bonus"], facts["column_bonus"], facts["color_bonus"], floor], axis=2
    )


def habits(facts: Facts) -> Array:
    """Points by habit, for each seat. The last is chosen and forced losses together, for games without deals."""
    tiles, marker, floor = (
        facts["early_tiles"].sum(axis=2),
        facts["round_marker_cost"].sum(axis=2),
        facts["floor_penalty"],
    )
    chosen = (floor - marker - facts["round_forced"].sum(axis=2)) * facts["has_deals"][:, None]
    bonuses = [facts[f"{kind}_bonus"] for kind in ("row", "column", "color")]
    return np.stack(
        [tiles, facts["wall_points"] - tiles, -chosen, chosen + marker - floor, -marker, *bonuses, marker - floor],
        axis=2,
    )


def describe(facts: Facts) -> Sums:
    """The figures that describe a set of finished games of one player count."""
    return (
        _points(facts)
        | _leads(facts)
        | _floor(facts)
        | _wall(facts)
        | _endings(facts)
        | accuracy(facts, np.ones_like(facts["score"]), "")
    )


def _points(facts: Facts) -> Sums:
    score, won, sources = facts["score"], facts["win_share"], _sources(facts)
    seats, lost = score.shape[1], won == 0
    of_winner = (sources * won[..., None]).sum(axis=1)
    runner_up = facts["place"] == np.where(lost, facts["place"], 9).min(axis=1, keepdims=True)
    has_loser = lost.any(axis=1, keepdims=True)
    gaps = (
        of_winner - (sources * runner_up[..., None]).sum(axis=1) / np.maximum(1, runner_up.sum(axis=1, keepdims=True))
    ) * has_loser
    turn = facts["turn_order"][..., None] == np.arange(1, seats + 1)
    moves, net = facts["round_moves"].sum(axis=1), facts["round_net"].sum(axis=1)
    return {
        "score": ratio_sums(score.sum(axis=1), seats),
        "winning-score": ratio_sums((score * won).sum(axis=1)),
        "rounds": ratio_sums(facts["round_count"]),
        "winner-sources": ratio_sums(of_winner),
        "other-sources": ratio_sums((sources * lost[..., None]).sum(axis=1), lost.sum(axis=1, keepdims=True)),
        "margin-sources": ratio_sums(gaps),
        "winning-margin": ratio_sums(gaps.sum(axis=1)),
        "turn-win-rate": ratio_sums((turn * won[..., None]).sum(axis=1)),
        "move-points": ratio_sums(net.sum(axis=1), moves.sum(axis=1)),
        "move-points-by-round": ratio_sums(net, moves),
        "move-points-by-line": ratio_sums(facts["line_net"], facts["line_moves"]),
    }


def _leads(facts: Facts) -> Sums:
    won, lead = facts["win_share"], facts["round_lead"][:, :, :SAFE_ROUNDS]
    leads = _binned(lead, LEAD_STEPS).reshape(*won.shape, -1)
    before = facts["round_gain"].sum(axis=2)
    ordered = np.sort(before, axis=1)
    gap = ordered[:, -1] - ordered[:, -2]
    flipped = (gap > 0) & (won[np.arange(len(won)), before.argmax(axis=1)] == 0)
    gaps = _binned(gap, GAP_STEPS)
    return {
        "leader-win-rate": ratio_sums(((lead > 0) * won[..., None]).sum(axis=1), (lead > 0).sum(axis=1)),
        "leader-win-rate-by-lead": ratio_sums((leads * won[..., None]).sum(axis=1), leads.sum(axis=1)),
        "bonus-flip-rate": ratio_sums(flipped),
        "bonus-flip-rate-by-gap": ratio_sums(gaps & flipped[:, None], gaps),
    }


def _floor(facts: Facts) -> Sums:
    seats, dealt = facts["score"].shape[1], facts["has_deals"][:, None]
    played, total, marker, forced = (
        facts[f"round_{name}"].sum(axis=1) for name in ("played", "floor", "marker_cost", "forced")
    )
    causes = {
        "marker": marker,
        "forced": forced,
        "chosen": (total - marker - forced) * dealt,
        "unknown": (total - marker) * ~dealt,
    }
    late, known = facts["late_floor"], total.sum(axis=1, keepdims=True) * dealt
    shares = np.stack([causes[name].sum(axis=1) for name in ("forced", "chosen", "marker")], axis=1)
    return {
        "floor-cost": ratio_sums(total.sum(axis=1), seats),
        "floor-forgiven": ratio_sums(facts["floor_forgiven"].sum(axis=1), seats),
        "floor-by-round": ratio_sums(total, played),
        **{f"floor-{cause}-by-round": ratio_sums(costs, played) for cause, costs in causes.items()},
        "floor-shares": ratio_sums(shares * dealt, known),
        "floor-by-moves-left": ratio_sums(late, facts["late_moves"]),
        "floor-last-turn-share": ratio_sums(late[:, :seats].sum(axis=1), late.sum(axis=1)),
    }


def _wall(facts: Facts) -> Sums:
    seats, tiles, points = facts["score"].shape[1], facts["cell_tiles"], facts["cell_points"]
    stranded = facts["line_tiles"][:, :5] - tiles.sum(axis=2) * np.arange(1, 6)
    return {
        "cell-fill-rate": ratio_sums(tiles.reshape(-1, 25), seats),
        "tile-points-by-column": ratio_sums(points.sum(axis=1), tiles.sum(axis=1)),
        "line-points-per-tile": ratio_sums(facts["line_points"][:, :5], facts["line_tiles"][:, :5]),
        "line-stranded-rate": ratio_sums(stranded, facts["line_tiles"][:, :5]),
    }


def _endings(facts: Facts) -> Sums:
    won = facts["win_share"][..., None]
    earned = np.stack([facts[f"{kind}_bonus"] > 0 for kind in ("row", "column", "color")], axis=2)
    chances = _binned(facts["round_lead"][:, :, 3], STANDING_STEPS) & facts["could_end"][..., None]
    ended, waited = chances & facts["did_end"][..., None], chances & ~facts["did_end"][..., None]
    return {
        "bonus-rate": ratio_sums(earned.sum(axis=1), won.shape[1]),
        "winner-bonus-rate": ratio_sums((earned * won).sum(axis=1)),
        "other-bonus-rate": ratio_sums((earned * (won == 0)).sum(axis=1), (won == 0).sum(axis=1)),
        "ended-win-rate": ratio_sums((ended * won).sum(axis=1), ended.sum(axis=1)),
        "waited-win-rate": ratio_sums((waited * won).sum(axis=1), waited.sum(axis=1)),
        **{
            f"{kind}-follow-rate": ratio_sums(
                facts[f"{kind}s_followed"].sum(axis=1), facts[f"{kind}s_begun"].sum(axis=1)
            )
            for kind in ("column", "color")
        },
    }


def accuracy(facts: Facts, seats: Array, prefix: str) -> Sums:
    """What reviews say of the flagged seats."""
    if "round_lost" not in facts:
        return {}
    lost, choices, kinds = (
        (facts[name] * seats[..., None]).sum(axis=1) for name in ("round_lost", "round_choices", "kind_lost")
    )
    reviewed = seats * (facts["round_choices"].sum(axis=2) > 0)
    luck_known = seats * (facts["luck"] == facts["luck"])
    luck = np.nan_to_num(facts["luck"])
    return {
        f"{prefix}loss": ratio_sums(lost.sum(axis=1), choices.sum(axis=1)),
        f"{prefix}loss-by-round": ratio_sums(lost[:, :ROUNDS], choices[:, :ROUNDS]),
        f"{prefix}loss-by-kind": ratio_sums(kinds, reviewed.sum(axis=1, keepdims=True)),
        f"{prefix}luck": ratio_sums((luck * luck_known).sum(axis=1), luck_known.sum(axis=1)),
        f"{prefix}margin-less-luck": ratio_sums(
            ((facts["margin"] - luck) * luck_known).sum(axis=1), luck_known.sum(axis=1)
        ),
    }


def traits(facts: Facts) -> dict[str, Array]:
    """By game and seat: the habits and outcomes that are compared within pairings."""
    gain, marker, early, middle = (
        facts[name] for name in ("round_gain", "round_marker", "early_tiles", "early_middle")
    )
    return {
        "score": facts["score"],
        "late-points": facts["score"] - gain[:, :, :3].sum(axis=2),
        "floor": facts["floor_penalty"],
        "opens": facts["turn_order"] == 1,
        "middle": (middle - 0.6 * early)[:, :, :2].sum(axis=2),
        "first-tiles": early[:, :, 0],
        "first-middle": (middle - 0.6 * early)[:, :, 0],
        "first-floor": facts["round_floor"][:, :, 0],
        "first-long-lines": facts["round_long_lines"][:, :, 0],
        "columns-begun": facts["columns_begun"],
        "colors-begun": facts["colors_begun"],
        **{f"marker-{number}": marker[:, :, number - 1] for number in range(1, SAFE_ROUNDS + 1)},
        **{f"gain-{number}": gain[:, :, number - 1] for number in range(1, SAFE_ROUNDS + 2)},
    }


_MARKER_ROUNDS = range(1, SAFE_ROUNDS + 1)
# Each association: its pairs of a habit and the outcomes that are added up against it.
ASSOCIATIONS: dict[str, list[tuple[str, tuple[str, ...]]]] = {
    "floor-point-margin": [("floor", ("score",))],
    "opener-margin": [("opens", ("score",))],
    "middle-tile-margin": [("middle", ("score",))],
    "round-1-tile-margin": [("first-tiles", ("score",))],
    "round-1-middle-margin": [("first-middle", ("score",))],
    "round-1-floor-margin": [("first-floor", ("score",))],
    "round-1-long-line-margin": [("first-long-lines", ("score",))],
    "round-1-marker-margin": [("marker-1", ("score",))],
    "column-chase-points": [("columns-begun", ("late-points",))],
    "color-chase-points": [("colors-begun", ("late-points",))],
    "marker-this-round": [(f"marker-{n}", (f"gain-{n}",)) for n in _MARKER_ROUNDS],
    "marker-next-round": [(f"marker-{n}", (f"gain-{n + 1}",)) for n in _MARKER_ROUNDS],
    "marker-net": [(f"marker-{n}", (f"gain-{n}", f"gain-{n + 1}")) for n in _MARKER_ROUNDS],
}
