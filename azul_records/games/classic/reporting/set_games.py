"""The chapter on games that start from a set position."""

from __future__ import annotations

from azul_records.core.words import counted
from azul_records.games.classic.stats.set_games import Results
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.numbers import name_label, points, share
from azul_records.reporting.sections import Chapter, TextTable

_MOST_SHOWN = 40
_NOTE = (
    "Points are those gained from the position on, bonuses included. "
    "These are plain counts, since several games may come from one game or one position. "
    "A position may favor one seat, so compare players only where each played it from every seat."
)


def _row(player: Results) -> list[str]:
    gained = "–" if player.points_gained is None else points(player.points_gained)
    return [name_label(player.name), share(player.wins / player.games), gained, f"{player.games:,}"]


def chapter(summary: Summary) -> Chapter:
    """Returns who won them, by player count and rules."""
    tables = []
    for key, games in sorted(summary.set_games.items()):
        found = games.results()
        caption = f"With {key}"
        if len(found) > _MOST_SHOWN:
            caption += f": the best {_MOST_SHOWN} of {counted(len(found), 'player')}"
        if found:
            tables.append(
                TextTable(caption, ["Player", "Wins", "Points gained", "Games"], list(map(_row, found[:_MOST_SHOWN])))
            )
    title = f"From set positions ({counted(summary.set_game_count, 'game')})"
    return Chapter(title, "set-positions", note=_NOTE if tables else "None was played to a result.", tables=tables)
