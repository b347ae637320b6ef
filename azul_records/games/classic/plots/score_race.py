"""One game's scores, round by round."""

from __future__ import annotations

from azul_records.core.words import seat_labels
from azul_records.games.classic.stats.samples import GameRows
from azul_records.reporting.numbers import name_label
from azul_records.reporting.plot import Plot, Series
from azul_records.stats.estimates import UNKNOWN


def names_of(rows: GameRows) -> tuple[str, ...]:
    """Returns a name for each seat, no two alike."""
    return seat_labels(name_label(player["name"]) for player in rows.players)


def score_race(rows: GameRows) -> Plot:
    """Returns a line for each seat, from the start to the bonuses."""
    labels = ["start", *dict.fromkeys(str(row["round_number"]) for row in rows.rounds)]
    if rows.is_finished:
        labels.append("bonuses")
    series = []
    for name, player in zip(names_of(rows), rows.players, strict=True):
        scores = [player["start_score"]]
        scores += [row["running_score"] for row in rows.rounds if row["player"] == player["player"]]
        if rows.is_finished:
            scores.append(player["score"])
        series.append(
            Series(f"{name}: {player['score']}", [UNKNOWN._replace(value=score, games=1) for score in scores])
        )
    return Plot("score-race", "Score", "After round", labels, series, "{:.0f}".format, "lines")
