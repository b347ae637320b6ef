"""The question of the strongest player."""

from __future__ import annotations

from azul_records.reporting import readings
from azul_records.reporting.figures import of_players
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import name_label, points, share, signed_whole
from azul_records.reporting.plot import Plot
from azul_records.reporting.sections import Section, TextTable
from azul_records.reporting.value_tables import cell
from azul_records.stats.results import MOST_NAMES, MOST_RATED, Standing

_MOST_LISTED = 60
MOST_DRAWN = 12


def _shown(group: Group, limit: int) -> list[Standing]:
    """Returns the focus, and the players who are most surely strong; by pool, and best first."""

    def claim(entry: Standing) -> tuple[bool, int, float]:
        return entry.name not in group.focus.names, entry.pool, -entry.rating.low if entry.rating.is_known else 0

    chosen = {entry.name for entry in sorted(group.results.standings, key=claim)[:limit]}
    return [entry for entry in group.results.standings if entry.name in chosen]


def ratings_plot(group: Group) -> Plot:
    """Returns the ratings of as many players of the largest pool as a chart has room for."""
    shown = [entry for entry in _shown(group, MOST_DRAWN) if entry.pool == 1]
    telling = [entry for entry in shown if entry.rating.has_telling_interval]
    return group.plot(of_players.ratings).only([group.label_of(entry.name) for entry in telling or shown])


def _standings_table(group: Group) -> TextTable:
    has_pools = group.results.standings[-1].pool > 1
    rows = [
        [
            name_label(entry.name) + (f" (pool {entry.pool})" if has_pools else ""),
            cell(entry.win_rate, share),
            cell(entry.score, points),
            cell(entry.rating, signed_whole),
            f"{entry.win_rate.games:,}",
        ]
        for entry in _shown(group, _MOST_LISTED)
    ]
    return TextTable("Results", ["Player", "Games won", "Mean score", "Rating", "Games"], rows)


def _rivalries_table(group: Group) -> TextTable:
    rows = [
        [f"{name_label(first)} above {name_label(second)}", cell(found, share), f"{found.games:,}"]
        for first, second, found in group.results.rivalries(10)
        if found.games > 1
    ]
    return TextTable("The players who met most", ["Placed", "Share", "Games"], rows)


def _ratings_note(group: Group, plot: Plot) -> str:
    count = group.results.player_count
    sentences = ["A player rated 100 above another places above them in 64 games of 100."]
    if len(plot.labels) < count:
        players = f"at least {count:,}" if count >= MOST_NAMES else f"{count:,}"
        sentences.append(f"The chart has {len(plot.labels)} of {players} players: those who are most surely strong.")
    if count > MOST_RATED:
        sentences.append(f"Only the {MOST_RATED} most active are rated.")
    if group.results.standings[-1].pool > 1:
        sentences.append("Players of different pools never met, even through others. The answer is about pool 1.")
    if group.results.has_sets:
        sentences.append("Games on the same deals from different seats count together, since their luck cancels.")
    return " ".join(sentences)


def strongest(group: Group) -> list[Section]:
    """Returns the question of the strongest player, where there are two names to compare."""
    plot = ratings_plot(group)
    if plot.value_count < 2:
        return []
    reading = readings.stands_out("{} is rated {}, and {} {}.".format)
    note = _ratings_note(group, plot)
    if group.results.player_count <= group.key.player_count:  # all sit at one table, so their wins tell it plainly
        plot = group.plot(of_players.win_rates)
        reading = readings.stands_out("{} wins {}, and {} {}.".format)
        note = ""
    tables = [table for table in (_standings_table(group), _rivalries_table(group)) if table.rows]
    return [Section("ratings", "Is one player clearly the strongest?", reading(plot), [plot], note, tables=tables)]
