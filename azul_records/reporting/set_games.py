"""The section on games that start from a set position."""

from __future__ import annotations

from azul_records.reporting.people import shown
from azul_records.reporting.sections import Section, Table, points, share
from azul_records.stats.set_games import Results
from azul_records.stats.summary import Summary
from azul_records.words import counted

_MOST_SHOWN = 40


def _row(player: Results) -> list[str]:
    gained = "–" if player.points_gained is None else points(player.points_gained)
    return [shown(player.name), share(player.wins / player.games), gained, f"{player.games:,}"]


def results(summary: Summary) -> Section:
    """Returns who won them, by player count and rules."""
    sentences = []
    tables = []
    for key, games in sorted(summary.set_games.items()):
        if not (found := games.results()):
            continue
        subject = next((player for player in found if player.name == summary.focus.player), found[0])
        sentences.append(
            f"With {key}, {shown(subject.name)} wins {subject.wins:,g} of {counted(subject.games, 'game')}."
        )
        tables.append(Table([str(key), "Wins", "Points gained", "Games"], list(map(_row, found[:_MOST_SHOWN]))))
        if len(found) > _MOST_SHOWN:
            sentences.append(f"The table lists the best {_MOST_SHOWN} of {counted(len(found), 'player')}.")
    answer = " ".join(sentences) or "None of them was played to a result."
    note = (
        "Points are those gained from the position on, bonuses included. "
        "These are plain counts, without intervals, since several games may come from one game or one position. "
        "A position may favor one seat, so compare players only where each played it from every seat."
    )
    return Section("Who won from the set positions?", answer, None, None, tables, headline=answer, note=note)
