"""What a report says of the players' results, whichever game they played."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from azul_records.core.record import Document
from azul_records.core.words import listed
from azul_records.reporting.numbers import name_label, points, share, signed_whole
from azul_records.reporting.plot import Plot, Series
from azul_records.reporting.reporter import Focus
from azul_records.reporting.sections import Answer, Section, TextTable, Verdict
from azul_records.reporting.value_tables import cell
from azul_records.reporting.verdicts import (
    TRIFLE_OF_POINTS,
    TRIFLE_OF_SHARE,
    answered,
    better,
    exceeds,
    is_above,
    tops,
    unanswered,
)
from azul_records.stats.estimates import Estimate, errors_needed, estimate_json
from azul_records.stats.roster import MOST_NAMES, MOST_RATED, Roster, Standing

_TRIFLE_OF_RATING = 20
_MOST_LISTED = 60
_MOST_DRAWN = 12


class Rated(Protocol):
    """Games that are pooled. `key` is a named tuple of what they share."""

    focus: Focus
    roster: Roster

    @property
    def key(self) -> NamedTuple: ...

    @property
    def standings(self) -> list[Standing]: ...


def _shown(group: Rated, limit: int) -> list[Standing]:
    """Returns the focus, and the players who are most surely strong; by pool, and best first."""

    def claim(entry: Standing) -> tuple[bool, int, float]:
        return entry.name not in group.focus.names, entry.pool, -entry.rating.low if entry.rating.is_known else 0

    chosen = {entry.name for entry in sorted(group.standings, key=claim)[:limit]}
    return [entry for entry in group.standings if entry.name in chosen]


def _label(group: Rated, entry: Standing) -> str:
    """Returns the name, with its pool where some players never met, not even through others."""
    has_pools = group.standings[-1].pool > 1
    return f"{name_label(entry.name)} (pool {entry.pool})" if has_pools else name_label(entry.name)


def ratings(group: Rated) -> Plot:
    """Returns the plot of the ratings, or of the mean scores where nobody has one."""
    shown = _shown(group, _MOST_DRAWN)
    shown = [entry for entry in shown if entry.rating.has_telling_interval] or shown
    labels = [_label(group, entry) for entry in shown]
    if not any(entry.rating.is_known for entry in shown):
        return Plot("ratings", "Mean score", "Player", labels, [Series("", [e.score for e in shown])], points, "dots")
    series = [Series("", [entry.rating for entry in shown])]
    return Plot("ratings", "Rating, against the average player", "Player", labels, series, signed_whole, "dots")


def _win_rates(group: Rated) -> Plot:
    best_first = sorted(group.standings, key=lambda entry: -entry.win_rate.value)
    series = [Series("", [entry.win_rate for entry in best_first])]
    return Plot("win-rates", "Games won", "Player", [name_label(entry.name) for entry in best_first], series, share)


def _standings_table(group: Rated) -> TextTable:
    rows = [
        [
            _label(group, entry),
            cell(entry.win_rate, share),
            cell(entry.score, points),
            cell(entry.rating, signed_whole),
            f"{entry.win_rate.games:,}",
        ]
        for entry in _shown(group, _MOST_LISTED)
    ]
    return TextTable("Results", ["Player", "Games won", "Mean score", "Rating", "Games"], rows)


def _rivalries_table(group: Rated) -> TextTable:
    rows = [
        [f"{name_label(first)} above {name_label(second)}", cell(found, share), f"{found.games:,}"]
        for first, second, found in group.roster.rivalries(10)
        if found.games > 1
    ]
    return TextTable("The players who met most", ["Placed", "Share", "Games"], rows)


def _ratings_note(group: Rated, plot: Plot) -> str:
    count = group.roster.player_count()
    sentences = ["A player rated 100 above another places above them in 64 games of 100."]
    if len(plot.labels) < count:
        players = f"at least {count:,}" if count >= MOST_NAMES else f"{count:,}"
        sentences.append(f"The chart has {len(plot.labels)} of {players} players: those who are most surely strong.")
    if count > MOST_RATED:
        sentences.append(f"Only the {MOST_RATED} most active are rated.")
    if group.standings[-1].pool > 1:
        sentences.append("Players of different pools never met, even through others. The answer is about pool 1.")
    if group.roster.has_sets:
        sentences.append("Games on the same deals from different seats count together, since their luck cancels.")
    return " ".join(sentences)


def _strongest(plot: Plot, labels: list[str], others: list[Estimate], trifle: float, verb: str) -> Answer:
    if len(labels) < 2:
        return unanswered(0)
    best, second, *_ = labels
    others = [estimate for estimate in others if estimate is not plot.at(best)]
    sentence = f"{best} {verb} {plot.style(plot.at(best).value)}, and {second} {plot.style(plot.at(second).value)}."
    return answered(tops(plot.at(best), others, trifle), sentence, [best, second])


def ratings_sections(group: Rated) -> list[Section]:
    """Returns the question of the strongest player, where there are two names to compare."""
    rated = [entry for entry in group.standings if entry.pool == 1 and entry.rating.is_known]
    if len(rated) < 2:
        return []
    if len(group.standings) <= group.roster.seats:  # all sit at one table, so their wins tell it plainly
        plot = _win_rates(group)
        answer = _strongest(plot, list(plot.labels), [entry.win_rate for entry in rated], TRIFLE_OF_SHARE, "wins")
        note = ""
    else:
        plot = ratings(group)
        in_pool = {_label(group, entry) for entry in rated}
        labels = [label for label in plot.labels if label in in_pool]
        answer = _strongest(plot, labels, [entry.rating for entry in rated], _TRIFLE_OF_RATING, "is rated")
        note = _ratings_note(group, plot)
    tables = [table for table in (_standings_table(group), _rivalries_table(group)) if table.rows]
    return [Section("ratings", "Is one player clearly the strongest?", answer, plot, note, tables=tables)]


def wins_section(plot: Plot) -> Section:
    """Returns the question of a player's wins, given their one row and the even share."""
    assert plot.reference
    (name,) = plot.labels
    even = share(plot.reference.value)
    answer = is_above(
        plot, name, TRIFLE_OF_SHARE, lambda won: f"{name} wins {share(won)}, where {even} is an even share."
    )
    return Section(plot.name, f"Does {name} win more than an even share?", answer, plot)


def weak_spot_section(plot: Plot, name: str, note: str) -> Section:
    """Returns the question of a player's weakest part of the score, given a plot that has the worst first."""
    label, worst = plot.known()[0]
    verdict = exceeds(Estimate(0, 0, 0, worst.games), worst, TRIFLE_OF_POINTS)
    is_worst_by_chance = -worst.value < errors_needed(len(plot.labels) // 2) * worst.error  # only one side counts
    sentence = f"{name} compares least well on {label}, doing {better(worst.value)} a game."
    if verdict is Verdict.YES and is_worst_by_chance:
        verdict = Verdict.TOO_FEW
        sentence += " The worst of so many parts can look this bad by chance."
    question = f"Is there a part of the score where {name} falls behind?"
    return Section(plot.name, question, answered(verdict, sentence, [label]), plot, note)


def everyone_in(focus: Focus) -> str:
    """Returns, for a player's page, whose the figures of all seats are; for any other page nothing."""
    if not focus.names:
        return ""
    return f"All players in the games of {listed(map(name_label, focus.names), 'or')}"


def players_json(group: Rated) -> Iterator[Document]:
    """Yields each entry of the JSON report's "players"."""
    for entry in group.standings:
        figures = {name: estimate_json(getattr(entry, name)) for name in ("rating", "win_rate", "score")}
        yield {"name": entry.name, **group.key._asdict(), "pool": entry.pool, **figures}
