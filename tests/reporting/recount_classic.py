"""The base game's own figures of whole games."""

from itertools import product

import pandas as pd

from tests.reporting.recount import IN_ALL, SEAT, banded, by_series, round_labels, slope

LINES = range(1, 6)
BONUSES = {"row": "a full row", "column": "a full column", "color": "all five of a color"}
KNOWN_CAUSES = ["no way out", "by choice", "the marker"]


def floor_causes(games):
    seats = games.seats
    totals = {IN_ALL: seats.floor_penalty.mean(), "of that, never charged": seats.floor_forgiven.mean()}
    with_deals = games.floor_by_cause.loc[games.games.index[games.games.has_deals]]
    causes = with_deals[["no way out", "by choice"]].groupby(SEAT).sum().mean()
    return {**causes, "the marker": games.floor_by_cause["the marker"].sum() / len(seats), **totals}


def floor_shares(games):
    costs = games.floor_by_cause.loc[games.games.index[games.games.has_deals]].sum()
    return costs[KNOWN_CAUSES] / costs.sum()


def floor_losses(games):
    costs = games.floor_by_cause
    return costs.groupby(round_labels(costs.index.get_level_values("round_number"))).mean().stack()


def floor_margin(games):
    return {"each point lost on the floor": games.within_pairings(games.seats.floor_penalty)}


def last_turn(games):
    moves = games.moves
    dropped = moves.floor_penalty - moves.marker_penalty
    is_last = ~moves.duplicated([*SEAT, "round_number"], keep="last")
    return {"last turn of a round": dropped[is_last].sum() / dropped.sum()}


def floor_timing(games):
    moves = games.moves
    bands = {"the last move": 0, **{f"{left} to come": left for left in range(1, 9)}, "9+ to come": 9}
    return (moves.floor_penalty - moves.marker_penalty).groupby(banded(moves.moves_left, bands)).mean()


def points_per_move(games):
    points = games.moves.wall_points - games.moves.floor_penalty
    return {**points.groupby(round_labels(games.moves.round_number)).mean(), "all rounds": points.mean()}


def line_points(games):
    moves = games.moves
    lines = moves.line.map({line: f"line {line}" for line in LINES}).fillna("floor")
    return (moves.wall_points - moves.floor_penalty).groupby(lines).mean()


def tile_points(games):
    put, points = games.moves.groupby("line").to_line.sum(), games.tiles.groupby("row").points.sum()
    return {f"line {line}": points[line] / put[line] for line in LINES}


def stranded_tiles(games):
    put, placed = games.moves.groupby("line").to_line.sum(), games.tiles.row.value_counts()
    return {f"line {line}": 1 - line * placed[line] / put[line] for line in LINES}


def wall_heat_map(games):
    filled = games.tiles.value_counts(["row", "column"]) / len(games.seats)
    return {(f"row {row}", f"column {column}"): filled.get((row, column), 0) for row, column in product(LINES, LINES)}


def _middle_tiles(games, last_round):
    """Beyond three in five of the player's tiles, so that the mere number of tiles does not count."""
    early = games.tiles[games.tiles.round_number <= last_round]
    return games.by_seat(early[early.column.between(2, 4)]) - 3 / 5 * games.by_seat(early)


def middle_columns(games):
    return {"an early tile in the middle, not at an edge": games.within_pairings(_middle_tiles(games, 2))}


def first_round(games):
    moves = games.moves[games.moves.round_number == 1]
    traits = {
        "each line filled": games.by_seat(games.tiles[games.tiles.round_number == 1]),
        "a tile in the middle, not at an edge": _middle_tiles(games, 1),
        "each tile put on line 4 or 5": games.by_seat(moves[moves.line >= 4], "to_line"),
        "taking the marker": games.in_round(1, "took_marker"),
        "each point lost on the floor": games.in_round(1, "floor_penalty"),
    }
    return {label: games.within_pairings(trait) for label, trait in traits.items()}


def _tiles_of_each(games, kind, last_round):
    return games.tiles[games.tiles.round_number <= last_round].groupby([*SEAT, kind], observed=True).size()


def _could_end(games):
    """The seats that had the choice in round 5."""

    def has_row(length, last_round):
        rows = _tiles_of_each(games, "row", last_round)
        return games.by_seat(rows[rows == length].reset_index()) > 0

    seats = games.seats.assign(ended=has_row(5, 5), lead=games.in_round(4, "lead"), pairing=games.pairings)
    seats["band"] = banded(seats.lead, {"8+ behind": -999, "1–7 behind": -7, "level": 0, "1–7 ahead": 1, "8+ ahead": 8})
    nobody_else_ended = seats.groupby("game").ended.transform("sum") == seats.ended
    return seats[has_row(4, 4) & nobody_else_ended]


def ending_early(games):
    seats = _could_end(games)
    sides = {"when behind": seats[seats.lead < 0], "when ahead": seats[seats.lead > 0]}
    return {side: slope(own.win_share, own.ended, own.pairing + own.band) for side, own in sides.items()}


def early_finish(games):
    seats = _could_end(games)
    deeds = seats.ended.map({True: "ended the game in round 5", False: "let it go on"})
    return seats.win_share.groupby([seats.band, deeds]).mean()


def bonus_rates(games):
    earned = pd.DataFrame({label: games.seats[f"{kind}_bonus"] > 0 for kind, label in BONUSES.items()})
    return by_series({"winners": games.of_winners(earned), "the others": games.of_the_others(earned)})


def bonuses_earned(games):
    return {kind: (games.seats[f"{kind}_bonus"] > 0).mean() for kind in BONUSES}


def _begun(games, kind):
    counts = _tiles_of_each(games, kind, 3)
    return counts[counts >= 3]


def follow_rates(games):
    last_round = games.games.round_count.max()
    return {
        kind: (_tiles_of_each(games, kind, last_round)[_begun(games, kind).index] == 5).mean()
        for kind in ("column", "color")
    }


def chases(games):
    later_points = games.seats.score - games.score_after(3)
    return {
        f"a {kind}": games.within_pairings(games.by_seat(_begun(games, kind).reset_index()), later_points)
        for kind in ("column", "color")
    }
