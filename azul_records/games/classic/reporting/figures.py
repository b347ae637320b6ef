"""The base game's own figures. The page shows each function under its chart."""

from __future__ import annotations

import math

import pandas as pd

from azul_records.reporting import numbers
from azul_records.reporting.figure import figure, half
from azul_records.reporting.figures.of_games import FINAL_MARGIN
from azul_records.reporting.plot import IN_ALL
from azul_records.reporting.sample import Sample, at_table, banded, labelled
from azul_records.stats import estimates
from azul_records.stats.slopes import Slope, slope
from azul_records.stats.tally import Tally, amount, mean, ratio, share

FORCED = "no way out"
CHOSEN = "by choice"
MARKER = "the marker"
UNKNOWN = "cause unknown"
MIDDLE_TILE = "an early tile in the middle, not at an edge"
_LINES = [f"line {number}" for number in range(1, 6)]
_ROWS = [f"row {number}" for number in range(1, 6)]
_COLUMNS = [f"column {number}" for number in range(1, 6)]
_BONUSES = {"row_bonus": "a full row", "column_bonus": "a full column", "color_bonus": "all five of a color"}
_STANDINGS = {"8+ behind": -1e9, "1–7 behind": -7, "level": 0, "1–7 ahead": 1, "8+ ahead": 8}
_FLOOR_COST = "Points that the floor costs a player"
_DROPS = "to_floor > 0"
_COULD_END = "round_number = 5 and longest_row = 4 and move_number <= player_count"
_FIRST_ROUND = {
    "each line filled": "round-1-tile-margin",
    "a tile in the middle, not at an edge": "round-1-middle-margin",
    "each tile put on line 4 or 5": "round-1-long-line-margin",
    "taking the marker": "round-1-marker-margin",
    "each point lost on the floor": "round-1-floor-margin",
}


def _charges(sample: Sample) -> pd.DataFrame:
    """Returns the moves that cost points on the floor, and each round's first, by which the rounds are counted."""
    moves = sample.moves[["round", "move_number", "moves_left", "floor_penalty", "marker_penalty", "forced_penalty"]]
    moves = moves[(moves["floor_penalty"] > 0) | (moves["move_number"] == 1)]
    return moves.assign(dropped=moves["floor_penalty"] - moves["marker_penalty"])


def _all_charges(sample: Sample) -> pd.DataFrame:
    """Returns those, and the full lines that fell for want of a cell on the gray wall, as tiles with no way out."""
    rounds = sample.rounds[["round", "tiling_penalty"]]
    fallen = rounds[rounds["tiling_penalty"] > 0]
    cost = fallen["tiling_penalty"]
    return pd.concat([sample.once(_charges), fallen[["round"]].assign(dropped=cost, forced_penalty=cost)])


def floor_by_cause(sample: Sample) -> pd.DataFrame:
    """Returns what the floor cost each player, by cause. Only a game with its deals shows what was forced."""
    charged = sample.by_seat(sample.once(_all_charges)[["marker_penalty", "forced_penalty"]])
    dropped = sample.players["floor_penalty"] - charged["marker_penalty"]
    forced = charged["forced_penalty"]
    chosen = (dropped - forced).where(sample.of_game("has_deals"), 0)
    return pd.DataFrame(
        {FORCED: forced, CHOSEN: chosen, MARKER: charged["marker_penalty"], UNKNOWN: dropped - forced - chosen}
    )


@figure(
    f"{_FLOOR_COST}, a game",
    "Cause",
    numbers.points,
    ids={IN_ALL: "floor-cost", "of that, never charged": "floor-forgiven"},
    where=_DROPS,
)
def floor_causes(sample: Sample) -> Tally:
    players = sample.players
    totals = {IN_ALL: players["floor_penalty"], "of that, never charged": players["floor_forgiven"]}
    causes = sample.once(floor_by_cause)
    shown_by_deals = amount(causes[[FORCED, CHOSEN]], among=sample.of_game("has_deals"))
    return shown_by_deals + amount(causes[[MARKER]].assign(**totals))


@figure(
    "Share of the floor's cost, in games with deals",
    "Cause",
    numbers.share,
    ids={FORCED: "floor-share-forced", CHOSEN: "floor-share-chosen", MARKER: "floor-share-marker"},
    where=_DROPS,
)
def floor_shares(sample: Sample) -> Tally:
    costs = sample.once(floor_by_cause).drop(columns=UNKNOWN)[sample.of_game("has_deals")]
    return ratio(costs, costs.sum(axis=1), kind=estimates.rate)


@figure(f"{_FLOOR_COST} in a round", "Round", numbers.fine, is_sparse=True, where=_DROPS)
def floor_losses(sample: Sample) -> Tally:
    moves = sample.once(_all_charges)
    dropped = moves["dropped"]
    forced = moves["forced_penalty"]
    costs = {
        FORCED: forced,
        CHOSEN: dropped - forced,
        MARKER: moves["marker_penalty"],
        UNKNOWN: dropped.where(forced.isna()),
    }
    players_in_round = pd.Series(sample.seats, moves.index).where(moves["move_number"] == 1, 0)
    return ratio(pd.DataFrame(costs), players_in_round, by=moves["round"], kind=estimates.amount)


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids={"each point lost on the floor": "floor-point-margin"})
def floor_margin(sample: Sample) -> Slope:
    players = sample.players
    return sample.effect(players["score"], of=players["floor_penalty"].rename("each point lost on the floor"))


@figure(
    "Share of what dropped tiles cost",
    "Turn",
    numbers.share,
    reference=half,
    ids={"last turn of a round": "floor-last-turn-share"},
    where=_DROPS,
)
def last_turn(sample: Sample) -> Tally:
    moves = sample.once(_charges)
    dropped = moves["dropped"]
    on_last_turn = dropped.where(moves["moves_left"] < sample.seats)
    return ratio(on_last_turn.rename("last turn of a round"), dropped, kind=estimates.rate)


@figure(
    "Cost of the tiles that one move drops, by the round's moves still to come",
    "Moves still to come",
    numbers.fine,
    where=_DROPS,
)
def floor_timing(sample: Sample) -> Tally:
    moves = sample.moves
    labels = ["the last move", *(f"{number} to come" for number in range(1, 9)), "9+ to come"]
    return amount(moves["floor_penalty"] - moves["marker_penalty"], by=labelled(moves["moves_left"] + 1, labels))


def _net_points(sample: Sample) -> pd.Series:
    return sample.moves["wall_points"].fillna(0) - sample.moves["floor_penalty"]


@figure("Points a move, less its floor cost", "Round", numbers.fine, ids={"all rounds": "move-points"})
def points_per_move(sample: Sample) -> Tally:
    points = sample.once(_net_points)
    return mean(points, by=sample.moves["round"]) + mean(points.rename("all rounds"))


def _line(sample: Sample) -> pd.Series:
    return labelled(sample.moves["line"], _LINES)


@figure("Wall points for each tile put on the line", "Line", numbers.fine, ids="points-per-tile")
def tile_points(sample: Sample) -> Tally:
    moves = sample.moves
    return ratio(moves["wall_points"], moves["to_line"], by=sample.once(_line), kind=estimates.amount)


@figure("Points a move, less its floor cost", "Put on", numbers.fine)
def line_points(sample: Sample) -> Tally:
    return mean(sample.once(_net_points), by=sample.once(_line).cat.add_categories("floor").fillna("floor"))


@figure("Tiles put on the line that never scored", "Line", numbers.share, ids="stranded-rate")
def stranded_tiles(sample: Sample) -> Tally:
    moves = sample.moves
    scored = moves["line"].where(moves["wall_points"] > 0, 0)  # a full line has as many tiles as its number
    return ratio(moves["to_line"] - scored, moves["to_line"], by=sample.once(_line), kind=estimates.rate)


def _kinds(sample: Sample) -> dict[str, pd.Series]:
    tiles = sample.placements
    return {
        "row": labelled(tiles["row"], _ROWS),
        "column": labelled(tiles["column"], _COLUMNS),
        "color": tiles["color"],
    }


def _tiles_by(sample: Sample, kind: str, after_round: float = math.inf) -> pd.DataFrame:
    """Returns each player's wall tiles in each "row", "column" or "color"."""
    return sample.crosstab(sample.placements["round_number"] <= after_round, by=sample.once(_kinds)[kind])


def _in_the_middle(sample: Sample, after_round: int) -> pd.Series:
    """Returns each player's tiles in columns 2 to 4, beyond the three in five that chance would put there."""
    tiles = sample.placements
    lean = tiles["column"].between(2, 4) - 3 / 5
    return sample.by_seat(lean[tiles["round_number"] <= after_round])


@figure("Walls with the cell filled at the end", "Row", numbers.share, mark="wall", fewest_games=1)
def wall_heat_map(sample: Sample) -> Tally:
    kinds = sample.once(_kinds)
    columns = (share(sample.crosstab(kinds["column"] == name, by=kinds["row"]), series=name) for name in _COLUMNS)
    return sum(columns, Tally({}))


@figure(FINAL_MARGIN, "For", numbers.signed, mark="dots", ids={MIDDLE_TILE: "middle-tile-margin"})
def middle_columns(sample: Sample) -> Slope:
    return sample.effect(sample.players["score"], of=_in_the_middle(sample, after_round=2).rename(MIDDLE_TILE))


@figure(FINAL_MARGIN, "In round 1", numbers.signed, mark="dots", ids=_FIRST_ROUND, where="round_number = 1")
def first_round(sample: Sample) -> Slope:
    moves = sample.moves
    traits = [
        sample.by_seat(sample.placements["round_number"] == 1),
        _in_the_middle(sample, after_round=1),
        sample.by_seat(moves["to_line"][(moves["round_number"] == 1) & (moves["line"] >= 4)]),
        sample.in_round(1, "took_marker"),
        sample.in_round(1, "floor_penalty"),
    ]
    return sample.effect(sample.players["score"], of=pd.concat(traits, axis=1, keys=list(_FIRST_ROUND)))


def _endings(sample: Sample) -> pd.DataFrame:
    """Returns the players who decided whether round 5 was the last: a row lacked a tile, and nobody else filled one."""
    could_end = (_tiles_by(sample, "row", after_round=4) == 4).any(axis=1)
    ended = (_tiles_by(sample, "row", after_round=5) == 5).any(axis=1)
    others_ended = at_table(ended, "sum") > ended
    values = {"ended": ended, "lead": sample.in_round(4, "lead"), "won": sample.players["win_share"]}
    went_on = ended | (sample.of_game("round_count") > 5)  # which other rules may not allow
    return pd.DataFrame(values)[could_end & ~others_ended & went_on]


@figure(
    "Wins in 100 games, gained or lost by ending the game in round 5",
    "After round 4",
    numbers.in_100,
    mark="dots",
    ids={"when behind": "early-row-behind", "when ahead": "early-row-ahead"},
    where=_COULD_END,
)
def ending_early(sample: Sample) -> Slope:
    players = sample.once(_endings)
    ended = {
        "when behind": players["ended"] & (players["lead"] < 0),
        "when ahead": players["ended"] & (players["lead"] > 0),
    }
    standing = banded(players["lead"], _STANDINGS).cat.codes.astype("uint64")
    alike = sample.pairing.reindex(players.index) + standing
    return slope(players["won"], on=pd.DataFrame(ended), within=alike, kind=estimates.change_in_rate)


@figure("Games won", "After round 4", numbers.share, where=_COULD_END)
def early_finish(sample: Sample) -> Tally:
    players = sample.once(_endings)
    choice = players["ended"].map({True: "ended the game in round 5", False: "let it go on"})
    return share(players["won"], by=banded(players["lead"], _STANDINGS), series=choice)


def _well_begun(sample: Sample) -> dict[str, tuple[pd.Series, pd.Series]]:
    """Returns each player's columns, and colors, with three tiles after round 3; and how many were completed."""
    found = {}
    for kind in ("column", "color"):
        is_begun = _tiles_by(sample, kind, after_round=3) >= 3
        is_completed = is_begun & (_tiles_by(sample, kind) == 5)
        found[kind] = is_begun.sum(axis=1), is_completed.sum(axis=1)
    return found


@figure(
    "Points gained on the others after round 3",
    "Having three tiles of",
    numbers.signed,
    mark="dots",
    ids={"a column": "column-chase-points", "a color": "color-chase-points"},
)
def chases(sample: Sample) -> Slope:
    begun = {f"a {kind}": begun for kind, (begun, _) in sample.once(_well_begun).items()}
    later_points = sample.players["score"] - sample.in_round(3, "running_score")
    return sample.effect(later_points, of=pd.DataFrame(begun))


@figure(
    "Completed, of those with three tiles after round 3",
    "Kind",
    numbers.share,
    ids={"column": "column-follow-rate", "color": "color-follow-rate"},
)
def follow_rates(sample: Sample) -> Tally:
    kinds = sample.once(_well_begun)
    begun = pd.DataFrame({kind: begun for kind, (begun, _) in kinds.items()})
    completed = pd.DataFrame({kind: completed for kind, (_, completed) in kinds.items()})
    return ratio(completed, begun, kind=estimates.rate)


@figure("Players with the bonus", "Bonus", numbers.share)
def bonus_rates(sample: Sample) -> Tally:
    has_bonus = sample.players[list(_BONUSES)].rename(columns=_BONUSES) > 0
    won = sample.players["win_share"]
    return share(has_bonus, among=won, series="winners") + share(has_bonus, among=won == 0, series="the others")


@figure("Players with the bonus", "Bonus", numbers.share, ids="bonus-rate")
def bonuses_earned(sample: Sample) -> Tally:
    return share(sample.players[list(_BONUSES)].rename(columns=lambda name: name.removesuffix("_bonus")) > 0)
