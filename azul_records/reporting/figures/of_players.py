"""How players differ: their results, their points by part of the score, and their choices."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from azul_records.reporting import numbers
from azul_records.reporting.figure import FEWEST_OF_A_PLAYER, derived_figure, even_share, figure
from azul_records.reporting.plot import IN_ALL
from azul_records.reporting.sample import Sample, at_table
from azul_records.stats.estimates import FEWEST_GAMES, Estimate
from azul_records.stats.slopes import Slope, slope
from azul_records.stats.tally import Tally, frame_of, mean

if TYPE_CHECKING:
    from azul_records.reporting.group import Group

_BETTER_OR_WORSE = "Points a game by which {name} does better or worse"
_MOST_FOLLOWED = 4
_ERRORS_BEHIND = 1.645  # which an equal player is once in twenty times


def _by_name(group: Group, field: str) -> pd.DataFrame:
    return frame_of({(entry.name, ""): getattr(entry, field) for entry in group.results.standings})


@derived_figure(
    "Rating, against the average player",
    "Player",
    numbers.signed_whole,
    mark="dots",
    fewest_games=1,
    rows="players",
    has_every_game=True,
)
def ratings(group: Group) -> pd.DataFrame:
    """Bradley-Terry ratings, from how often each player placed above each other."""
    return _by_name(group, "rating")


@derived_figure(
    "Games won", "Player", numbers.share, reference=even_share, fewest_games=1, rows="players", has_every_game=True
)
def win_rates(group: Group) -> pd.DataFrame:
    """Each player's mean `win_share`, forfeits included."""
    return _by_name(group, "win_rate").sort_values("estimate", ascending=False, kind="stable")


@derived_figure(
    "Games won",
    "Period, by its first day",
    numbers.share,
    mark="lines",
    fewest_games=FEWEST_OF_A_PLAYER,
    has_every_game=True,
)
def trend(group: Group) -> pd.DataFrame:
    """The most active players' mean `win_share`, in up to ten equal periods."""
    return frame_of(group.results.trend(_MOST_FOLLOWED))


def _parts(sample: Sample) -> pd.DataFrame:
    return sample.reporter.parts(sample).assign(**{IN_ALL: sample.players["score"]})


@figure(_BETTER_OR_WORSE, "Part of the score", numbers.better_or_worse, mark=None, needs="player", has_every_game=True)
def against_same_opponents(sample: Sample) -> Slope:
    is_compared = sample.is_own | sample.is_rival
    parts = sample.once(_parts)[is_compared]
    return slope(parts, on=sample.is_own[is_compared], within=sample.opponents[is_compared])


@figure(_BETTER_OR_WORSE, "Part of the score", numbers.better_or_worse, mark=None, needs="player")
def head_to_head(sample: Sample) -> Tally:
    parts = sample.once(_parts)
    own = at_table(parts.where(sample.is_own), "mean")
    rivals = at_table(parts.where(sample.is_rival), "mean")
    return mean(own - rivals, among=sample.players["player"] == 1)


def _matched_games(group: Group) -> int:
    """Returns the player's games or the rivals', whichever are fewer, against opponents whom both have met."""
    matched = group.pieces.get(against_same_opponents.name)
    return matched.rows_of_rarer_side() if isinstance(matched, Slope) else 0


def is_matched(group: Group) -> bool:
    """Returns whether the player is compared with others against the same opponents, and not with the rivals."""
    fewest = FEWEST_GAMES if group.estimate(head_to_head, IN_ALL).is_known else 1
    return _matched_games(group) >= fewest


@derived_figure(
    _BETTER_OR_WORSE,
    "Part of the score",
    numbers.better_or_worse,
    mark="dots",
    ids="player-parts",
    has_every_game=True,
    needs="player",
    fewest_games=1,
)
def habits(group: Group) -> pd.DataFrame:
    """The player's points less those of others against the same opponents, or else of the rivals in the same games."""
    parts = group.frame(head_to_head)
    if is_matched(group):
        parts = group.frame(against_same_opponents).assign(games=_matched_games(group))
    hidden = group.reporter.hidden_parts(has_all_deals=not group.counts["without deals"])
    parts = parts.drop(hidden, errors="ignore")
    worst_first = parts.drop(IN_ALL, errors="ignore").sort_values("estimate", kind="stable")
    return pd.concat([worst_first, parts[parts.index == IN_ALL]])


@figure(_BETTER_OR_WORSE, "Player", numbers.better_or_worse, mark=None, needs="player", rows="players")
def against_each_rival(sample: Sample) -> Tally:
    """The player's points less each rival's in the same games. Without a player, each one's opponents' less theirs."""
    parts = sample.once(_parts)
    own = parts.where(sample.is_own, 0)
    others = at_table(sample.is_own, "sum") - sample.is_own
    lead = (at_table(own, "sum") - own).div(others, axis=0) - parts
    is_compared = sample.is_own if sample.focus.player is None else sample.is_rival
    return mean(lead, among=is_compared, by=sample.players["name"])


class Guide(NamedTuple):
    """Those whose ways the report's players are set against: one rival, or all. `lead` is of the players over them."""

    name: str | None
    lead: Estimate

    @property
    def is_better(self) -> bool:
        return self.lead.value < -_ERRORS_BEHIND * self.lead.error

    @property
    def is_worse(self) -> bool:
        return self.lead.value > self.lead.error


def guide_of(group: Group) -> Guide:
    """Returns the rivals together where they do better, or else one who clearly does, or else them together.

    Without a player it can only be the one with the best rating.
    """
    together = Guide(None, group.estimate(habits, IN_ALL))
    leads = group.estimates(against_each_rival).items()
    rivals = [Guide(name, lead) for (name, part), lead in leads if part == IN_ALL and lead.games >= FEWEST_GAMES]
    better = [rival for rival in rivals if rival.lead.scaled(-1).is_clearly_positive(len(rivals))]
    if group.focus.player is None:  # a wide lead may only mean weak opponents
        regulars = [entry.name for entry in group.results.standings if entry.score.games >= FEWEST_GAMES]
        better = [rival for rival in better if rival.name in regulars[:1]]
    if together.is_better or not better:
        return together
    return min(better, key=lambda rival: rival.lead.high)


@derived_figure(
    "Points a game better or worse than the best rival",
    "Part of the score",
    numbers.better_or_worse,
    mark="dots",
    ids="against-the-best",
)
def against_the_best(group: Group) -> pd.DataFrame:
    """The player's points, or without a player the others', less those of a rival who clearly does better."""
    guide = guide_of(group)
    if guide.name is None:
        return frame_of({})
    return group.frame(against_each_rival).loc[[guide.name]].droplevel("label").rename_axis("label")
