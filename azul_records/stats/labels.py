"""The names of bins and rows, shared by charts and tables."""

from __future__ import annotations

from azul_records.stats import facts
from azul_records.stats.roster import Standing
from azul_records.stats.summary import Group

TARGETS = ("line 1", "line 2", "line 3", "line 4", "line 5", "floor")
TURNS = ("opens", "second", "third", "fourth")
BONUSES = ("a full row", "a full column", "all five of a color")
MOVES_LEFT = ("last", *map(str, range(1, facts.MOVES_LEFT - 1)), f"{facts.MOVES_LEFT - 1}+")
MARKER = {"marker-this-round": "this round", "marker-next-round": "next round", "marker-net": "both together"}
FIRST_ROUND = {
    "round-1-tile-margin": "one more wall tile",
    "round-1-middle-margin": "a tile in columns 2–4, not at an edge",
    "round-1-long-line-margin": "one more tile on line 4 or 5",
    "round-1-marker-margin": "taking the marker",
    "round-1-floor-margin": "one more point lost on the floor",
}
MISTAKES = ("floor losses", "helping opponents", "the marker", "wall points", "the ending", "later rounds")


def round_names(group: Group) -> list[str]:
    """The rounds that some game reached."""
    reached = sum(estimate.is_known for estimate in group.series("floor-by-round"))
    return [*map(str, range(1, facts.ROUNDS)), f"{facts.ROUNDS}+"][:reached]


def shown_standings(group: Group, limit: int) -> list[Standing]:
    """The focus, and the players who are most surely strong; by pool, and best first."""

    def claim(entry: Standing) -> tuple[bool, int, float]:
        return entry.name not in group.focus.names, entry.pool, -entry.rating.low if entry.rating.is_known else 0

    chosen = {entry.name for entry in sorted(group.standings, key=claim)[:limit]}
    return [entry for entry in group.standings if entry.name in chosen]


def pool_mark(group: Group, entry: Standing) -> str:
    return f" [pool {entry.pool}]" if group.standings[-1].pool > 1 else ""


def reviewed_sides(group: Group) -> list[tuple[str, str]]:
    """The prefixes of the review figures to show, each with its name."""
    player, versus = group.focus
    return (
        [("", "all players")]
        if player is None
        else [("player-", player), ("rival-", "opponents" if versus is None else versus)]
    )
