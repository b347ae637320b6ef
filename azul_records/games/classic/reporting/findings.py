"""The figures that the JSON report lists, by their ids. Programs rely on these, so an id keeps its meaning."""

from __future__ import annotations

from collections.abc import Iterable

from azul_records.games.classic.stats import sides
from azul_records.games.classic.stats.choices import BLAMES, CHOICES
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.measures import BONUSES, SOURCES
from azul_records.stats.estimates import Estimate

# Those whose id is the figure's own name.
_OF_THE_GAMES = (
    "score", "winning-score", "rounds", "winning-margin", "bonus-flip-rate", "floor-cost", "floor-forgiven",
    "floor-point-margin", "floor-last-turn-share", "marker-this-round", "marker-next-round", "marker-net",
    "opener-margin", "move-points", "middle-tile-margin", "round-1-tile-margin", "round-1-middle-margin",
    "round-1-long-line-margin", "round-1-marker-margin", "round-1-floor-margin", "early-row-behind", "early-row-ahead",
    "column-follow-rate", "column-chase-points", "color-follow-rate", "color-chase-points",
)  # fmt: skip
_OF_THE_PLAYER = (
    "player-win-rate", "player-margin", "player-luck", "player-margin-less-luck",
    "rival-luck", "rival-margin-less-luck",
)  # fmt: skip


def _by_bin(prefix: str, bins: Iterable[str], estimates: Iterable[Estimate]) -> dict[str, Estimate]:
    return {f"{prefix}-{name.replace(' ', '-')}": found for name, found in zip(bins, estimates, strict=False)}


def findings_of(group: Group) -> dict[str, Estimate]:
    """Returns the figures that these games give an interval for."""
    found = {name: group.one(name) for name in _OF_THE_GAMES}
    found |= _by_bin("margin", SOURCES[: SOURCES.index("floor")], group.series("margin-sources"))
    found["margin-floor"] = group.one("margin-net-floor")
    found["opener-win-rate"] = group.one("turn-win-rate")
    found |= _by_bin("leader-win-rate-round", "1234", group.series("leader-win-rate"))
    found |= _by_bin("floor-share", ("forced", "chosen", "marker"), group.series("floor-shares"))
    found |= _by_bin("points-per-tile-line", "12345", group.series("line-points-per-tile"))
    found |= _by_bin("stranded-rate-line", "12345", group.series("line-stranded-rate"))
    found |= _by_bin("bonus-rate", BONUSES, group.series("bonus-rate"))
    prefixes = [sides.EVERYONE]
    if group.focus.player is not None:
        prefixes = [sides.PLAYER, sides.RIVALS]
        differences = group.differences()
        found |= {name: group.one(name) for name in _OF_THE_PLAYER}
        found["player-score-difference"] = differences.score
        found |= _by_bin("habit", differences.parts, differences.parts.values())
    of_a_side = ["loss", *(f"choice-{choice}" for choice in CHOICES), *(f"cost-{habit}" for habit in BLAMES)]
    found |= {prefix + name: group.one(prefix + name) for prefix in prefixes for name in of_a_side}
    return {name: estimate for name, estimate in found.items() if estimate.has_interval}
