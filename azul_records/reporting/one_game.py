"""The sections that only the report of a single game has."""

from __future__ import annotations

from statistics import fmean

from azul_records.charts import drawing
from azul_records.charts.drawing import GameRows
from azul_records.reporting import people
from azul_records.reporting.people import shown
from azul_records.reporting.sections import Section, Table, fine
from azul_records.stats.summary import Group
from azul_records.words import counted, listed, seat_labels


def score_sheet(game: GameRows) -> list[Section]:
    players, rounds = game["players"], game["rounds"]
    names = seat_labels(shown(player["name"]) for player in players)
    scores = listed(f"{name} {player['score']}" for name, player in zip(names, players, strict=True))
    winners = [name for name, player in zip(names, players, strict=True) if player["win_share"]]
    answer = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}: {scores}."
    if game["games"][0]["status"] != "valid":
        answer = f"The game stops early, at {scores}." + f" The record gives the win to {listed(winners)}." * bool(
            winners
        )
    elif [player["margin"] for player in players].count(0) > len(winners):
        answer += " Full rows break the tie."
    leaders = [names[row["player"] - 1] for row in rounds if row["lead"] > 0]
    changes = sum(map(str.__ne__, leaders, leaders[1:]))
    answer += (
        f" Between rounds the lead changed hands {counted(changes, 'time')}."
        if changes
        else f" Only {leaders[0]} led between rounds."
        if leaders
        else ""
    )
    sheet = [
        [
            f"round {number}",
            *(
                f"+{row['wall_points']} −{row['floor_penalty']} → {row['running_score']}"
                for row in rounds
                if row["round_number"] == number
            ),
        ]
        for number in dict.fromkeys(row["round_number"] for row in rounds)
    ]
    if game["games"][0]["start"]:
        sheet.insert(0, ["at the start", *(str(player["start_score"]) for player in players)])
    if game["games"][0]["status"] == "valid":
        sheet += [
            [f"{kind} bonus", *(f"+{player[f'{kind}_bonus']}" for player in players)]
            for kind in ("row", "column", "color")
        ]
    sheet.append(["score", *(str(player["score"]) for player in players)])
    note = "The score sheet shows wall points, floor cost and the running score, which stops at zero."
    return [
        Section(
            "How did the game go?",
            answer,
            drawing.score_race,
            game,
            [Table(["Score sheet", *names], sheet)],
            headline=answer,
            note=note,
        )
    ]


def accuracy(group: Group, game: GameRows) -> list[Section]:
    """The usual sections, led by each player's own loss."""
    losses = []
    for seat, name in enumerate(seat_labels(shown(player["name"]) for player in game["players"]), 1):
        graded = [move for move in game["moves"] if move["player"] == seat and move["grade"] not in (None, "forced")]
        losses += [f"{name} {fine(fmean(move['points_lost'] for move in graded))}"] if graded else []
    sections = list(people.accuracy(group))
    if sections:
        sections[0].answer = sections[0].headline = f"Points lost a decision: {listed(losses)}."
        sections[0].note += " The chart and the table are of all players together."
    return sections
