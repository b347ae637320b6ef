"""The plots of all the players in a group's games. Each function returns the plot of its name."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.classic.plots.series import figures_of, series_of
from azul_records.games.classic.stats import facts
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.measures import FLOOR_CAUSES, GAPS, LEADS, SAFE_ROUNDS, SOURCES, STANDINGS
from azul_records.reporting.numbers import fine, points, share, signed, signed_whole
from azul_records.reporting.plot import Plot, Reference, Series, well_founded
from azul_records.stats.estimates import UNKNOWN, Estimate

LINES = ("line 1", "line 2", "line 3", "line 4", "line 5")
AFTER_ROUNDS = tuple(f"after round {number}" for number in range(1, SAFE_ROUNDS + 1))
_CAUSES = dict(zip(FLOOR_CAUSES, ("no way out", "by choice", "the marker", "cause unknown"), strict=True))
_FIRST_ROUND = {
    "round-1-tile-margin": "each line filled",
    "round-1-middle-margin": "a tile in the middle, not at an edge",
    "round-1-long-line-margin": "each tile put on line 4 or 5",
    "round-1-floor-margin": "each point lost on the floor",
}
_FINAL_MARGIN = "Points gained on the others by the end"


def round_labels(group: Group) -> list[str]:
    """Returns the names of the rounds that some game reached."""
    names = [*(f"round {number}" for number in range(1, facts.ROUNDS)), f"round {facts.ROUNDS}+"]
    reached = sum(estimate.is_known for estimate in group.series("move-points-by-round"))
    return names[:reached]


def _sources(group: Group) -> Sequence[str]:
    """What the stop at zero spared comes last, and is left out where it would read as nothing."""
    return SOURCES if group.one("floor-forgiven").value >= 0.05 else SOURCES[:-1]


def point_sources(group: Group) -> Plot:
    """Returns the points by source, for winners and for the others."""
    labels = _sources(group)
    winners = series_of(group, "winner-sources", "winners", len(labels))
    others = series_of(group, "other-sources", "the others", len(labels))
    return Plot("point-sources", "Points a game", "Source", labels, [winners, others], points)


def winning_margin(group: Group) -> Plot:
    """Returns the winner's margin by source, and in all."""
    labels = _sources(group)
    series = Series("", [*group.series("margin-sources")[: len(labels)], group.one("winning-margin")])
    measure = "The winner's points over the runner-up"
    return Plot("winning-margin", measure, "Source", [*labels, "in all"], [series], signed)


def leader_wins(group: Group) -> Plot:
    """Returns how often the leader after each round wins."""
    series = [series_of(group, "leader-win-rate")]
    half = Reference(0.5, "half")
    return Plot(
        "leader-wins", "Games that the leader went on to win", "Leading", AFTER_ROUNDS, series, share, "bars", half
    )


def lead_safety(group: Group) -> Plot:
    """Returns the leader's win rate by the size of the lead."""
    rates = well_founded(group.games, group.series("leader-win-rate-by-lead"))
    series = [Series(f"lead of {size}", rates[place :: len(LEADS)]) for place, size in enumerate(LEADS)]
    measure = "Games that the leader went on to win"
    return Plot("lead-safety", measure, "Leading", AFTER_ROUNDS, series[::-1], share, "lines", _even_share(group))


def bonus_flips(group: Group) -> Plot:
    """Returns how often the bonuses change the winner, in all and by the lead before them."""
    labels = ["all games", *(f"lead of {gap}" for gap in GAPS)]
    series = [
        Series("", well_founded(group.games, [group.one("bonus-flip-rate"), *group.series("bonus-flip-rate-by-gap")]))
    ]
    measure = "Games that the leader lost to the bonuses"
    return Plot("bonus-flips", measure, "Before the bonuses", labels, series, share, "bars", Reference(0.1, "1 in 10"))


def _causes_shown(group: Group) -> dict[str, Estimate]:
    """Without deals a cause is unknown, and only then is that shown."""
    costs = dict(zip(FLOOR_CAUSES, group.series("floor-causes"), strict=True))
    if not costs["unknown"].value:
        del costs["unknown"]
    elif not group.one("floor-shares").is_known:
        del costs["forced"], costs["chosen"]
    return costs


def floor_causes(group: Group) -> Plot:
    """Returns the floor's cost by cause, and in all."""
    costs = _causes_shown(group)
    labels = [*(_CAUSES[cause] for cause in costs), "in all"]
    series = [Series("", [*costs.values(), group.one("floor-cost")])]
    return Plot("floor-causes", "Points that the floor costs a player, a game", "Cause", labels, series, points)


def floor_losses(group: Group) -> Plot:
    """Returns the floor's cost by round and cause."""
    labels = round_labels(group)
    series = [
        series_of(group, f"floor-{cause}-by-round", _CAUSES[cause], len(labels)) for cause in _causes_shown(group)
    ]
    return Plot("floor-losses", "Points that the floor costs a player, a game", "Round", labels, series, fine, "stack")


def last_turn(group: Group) -> Plot:
    """Returns the share of the floor's cost that comes from a round's last turn."""
    series = figures_of(group, ["floor-last-turn-share"])
    measure = "Share of what dropped tiles cost"
    return Plot("last-turn", measure, "Turn", ["last turn of a round"], series, share, "bars", Reference(0.5, "half"))


def floor_timing(group: Group) -> Plot:
    """Returns a move's floor cost, by the moves still to come."""
    labels = [f"{facts.MOVES_LEFT - 1}+", *map(str, range(facts.MOVES_LEFT - 2, 0, -1)), "none"]
    series = [Series("", well_founded(group.games, group.series("floor-by-moves-left")[::-1]))]
    return Plot("floor-timing", "Floor cost a move", "Moves still to come in the round", labels, series, fine)


def marker_value(group: Group) -> Plot:
    """Returns what the marker's taker gains in that round and the next."""
    series = figures_of(group, ["marker-this-round", "marker-next-round", "marker-net"])
    labels = ["that round", "the next round", "both together"]
    return Plot("marker-value", "Points that its taker gains on the others", "When", labels, series, signed, "dots")


def opener_margin(group: Group) -> Plot:
    """Returns what opening the game adds to the margin."""
    series = figures_of(group, ["opener-margin"])
    return Plot("opener-margin", _FINAL_MARGIN, "Turn", ["opening the game"], series, signed, "dots")


def _even_share(group: Group) -> Reference:
    return Reference(1 / group.key.player_count, "an even share")


def turn_order(group: Group) -> Plot:
    """Returns the wins by turn order."""
    labels = ("opens", "second", "third", "fourth")[: group.key.player_count]
    series = [series_of(group, "turn-win-rate")]
    return Plot("turn-order", "Games won", "Turn in round 1", labels, series, share, "bars", _even_share(group))


def points_per_move(group: Group) -> Plot:
    """Returns a move's net points by round."""
    labels = round_labels(group)
    series = [series_of(group, "move-points-by-round", size=len(labels))]
    return Plot("points-per-move", "Points a move, less its floor cost", "Round", labels, series, fine)


def middle_columns(group: Group) -> Plot:
    """Returns what an early tile in a middle column adds to the margin."""
    series = figures_of(group, ["middle-tile-margin"])
    labels = ["an early tile in the middle, not at an edge"]
    return Plot("middle-columns", _FINAL_MARGIN, "Tile", labels, series, signed, "dots")


def wall_heat_map(group: Group) -> Plot:
    """Returns how often each cell is filled at the end."""
    cells = group.series("cell-fill-rate")
    series = [Series(f"column {column}", cells[column - 1 :: 5]) for column in range(1, 6)]
    labels = [f"row {row}" for row in range(1, 6)]
    return Plot("wall-heat-map", "Walls with the cell filled at the end", "Row", labels, series, share, "wall")


def tile_points(group: Group) -> Plot:
    """Returns the wall points for a tile put on each line."""
    series = [series_of(group, "line-points-per-tile")]
    return Plot("tile-points", "Wall points for each tile put on the line", "Line", LINES, series, fine)


def line_points(group: Group) -> Plot:
    """Returns the points a move and a tile, by line."""
    a_move = series_of(group, "move-points-by-line", "a move, less its floor cost")
    a_tile = Series("a tile", [*tile_points(group).series[0].estimates, UNKNOWN])
    return Plot("line-points", "Points", "Put on", [*LINES, "floor"], [a_move, a_tile], fine)


def stranded_tiles(group: Group) -> Plot:
    """Returns the share of each line's tiles that never scored."""
    on_line_1, *others = series_of(group, "line-stranded-rate").estimates
    series = [Series("", [on_line_1._replace(high=on_line_1.low), *others])]  # a full line strands nothing
    return Plot("stranded-tiles", "Tiles put on the line that never scored", "Line", LINES, series, share)


def first_round(group: Group) -> Plot:
    """Returns what each habit of round 1 adds to the margin."""
    series = figures_of(group, list(_FIRST_ROUND))
    return Plot("first-round", _FINAL_MARGIN, "In round 1", list(_FIRST_ROUND.values()), series, signed, "dots")


def ending_early(group: Group) -> Plot:
    """Returns the change in wins for filling a row in round 5."""
    changes = [group.one(f"early-row-{side}").scaled(100) for side in ("behind", "ahead")]
    measure = "Wins in 100 games, gained or lost by finishing a row in round 5"
    series = [Series("", well_founded(group.games, changes))]
    return Plot("ending-early", measure, "After round 4", ["when behind", "when ahead"], series, signed_whole, "dots")


def early_finish(group: Group) -> Plot:
    """Returns the wins of those who filled a row in round 5, and of those who could have."""
    ended = series_of(group, "ended-win-rate", "finished a row in round 5")
    waited = series_of(group, "waited-win-rate", "could have, and did not")
    return Plot("early-finish", "Games won", "After round 4", list(STANDINGS), [ended, waited], share)


def chases(group: Group, kind: str) -> Plot:
    """`kind` is "column" or "color"."""
    series = figures_of(group, [f"{kind}-chase-points"])
    labels = [f"a {kind} with three tiles after round 3"]
    return Plot(f"{kind}-chase", "Points gained on the others from then on", "Having", labels, series, signed, "dots")


def bonus_rates(group: Group) -> Plot:
    """Returns how many winners and others earn each bonus."""
    labels = ("a full row", "a full column", "all five of a color")
    series = [series_of(group, "winner-bonus-rate", "winners"), series_of(group, "other-bonus-rate", "the others")]
    return Plot("bonus-rates", "Players with the bonus", "Bonus", labels, series, share)


def player_counts(groups: Sequence[Group]) -> Plot:
    """Returns the winner's points by source, for each player count."""
    series = [series_of(group, "winner-sources", f"{group.key.player_count} players") for group in groups]
    return Plot("player-counts", "The winner's points a game", "Source", SOURCES, series, points)


def winning_scores(groups: Sequence[Group]) -> Plot:
    """Returns the winner's score for each player count."""
    labels = [f"{group.key.player_count} players" for group in groups]
    series = [Series("", [group.one("winning-score") for group in groups])]
    return Plot("winning-scores", "The winner's score", "Table", labels, series, points)
