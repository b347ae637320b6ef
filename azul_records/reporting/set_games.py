"""The section on games that start from a set position."""

from __future__ import annotations

from azul_records.reporting.people import shown
from azul_records.reporting.sections import Section, points, said, share, table
from azul_records.stats.summary import Summary
from azul_records.words import counted

_MOST_SHOWN = 40


def results(summary: Summary) -> Section:
    """Returns who won them, by player count and rules."""
    sentences = []
    tables = []
    for key, games in sorted(summary.set_games.items()):
        if not (found := games.results()):
            continue
        names, wins, gains = zip(*found[:_MOST_SHOWN], strict=True)
        subject = next((entry for entry in found if entry[0] == summary.focus.player), found[0])
        sentences.append(f"With {key}, {shown(subject[0])} wins {said(subject[1], share)}.")
        tables.append(table(str(key), map(shown, names), {"Wins": (wins, share), "Points gained": (gains, points)}))
        if len(found) > _MOST_SHOWN:
            sentences.append(f"The table lists the best {_MOST_SHOWN} of {counted(len(found), 'player')}.")
    answer = " ".join(sentences) or "None of them was played to a result."
    note = (
        "Points are those gained from the position on, bonuses included. "
        "A position may favor one seat, so compare players only where each played it from every seat."
    )
    return Section("Who won from the set positions?", answer, None, None, tables, headline=answer, note=note)
