"""Single games: the result, the turning points and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import fmean

from azul_records.core.review import Loss, is_outdated
from azul_records.core.words import counted, listed
from azul_records.games.classic.reporting.places import better_move, move_told, step_of
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.measures import BONUSES
from azul_records.reporting.numbers import fine
from azul_records.reporting.sections import Card, Replay, TextTable
from azul_records.reporting.single_games import by_round, lead_story, names_of, place_and_date, result_of, score_race
from azul_records.stats.game_rows import GameRows, Row

_MOST_MISTAKES = 3
_HEAVY_FLOOR = 6  # points in one round


def card_of(rows: GameRows, title: str = "") -> Card:
    """Returns a game's card. Its replay opens on the first mistake that it names, if any."""
    names = names_of(rows)
    mistakes = _mistakes(rows)
    events = [*lead_story(rows), *_big_rounds(rows)]
    events += [f"{move_told(names[move['player'] - 1], move)} {better_move(move)}" for move in mistakes]
    events += _accuracy(rows)
    replay = Replay(rows.record, step_of(mistakes[0]) if mistakes else "") if rows.record else None
    return Card(
        title or listed(names),
        result_of(rows, "Full rows break the tie."),
        place_and_date(rows),
        events,
        score_race(rows),
        _sheet(rows),
        replay,
    )


def telling_cards(group: Group) -> list[Card]:
    """Returns the group's closest game, biggest comeback and worst floor."""
    cards = []
    for kind, telling in sorted(group.telling.items()):
        name = names_of(telling.rows)[telling.seat - 1]
        figure = counted(telling.points, "point")
        titles = {
            "closest": "The closest game",
            "comeback": f"The biggest comeback: {name}, from {figure} behind",
            "floor": f"The worst floor: {name}, {figure}",
        }
        cards.append(card_of(telling.rows, titles[kind]))
    return cards


def _big_rounds(rows: GameRows) -> Iterator[str]:
    if not rows.rounds:
        return
    names = names_of(rows)
    best = max(rows.rounds, key=lambda row: row["wall_points"])
    scored = counted(best["wall_points"], "point")
    yield f"The best round on a wall: {names[best['player'] - 1]}'s {scored} in round {best['round_number']}."
    worst = max(rows.rounds, key=lambda row: row["floor_penalty"])
    if worst["floor_penalty"] >= _HEAVY_FLOOR:
        cost = counted(worst["floor_penalty"], "point")
        yield f"The heaviest floor: {names[worst['player'] - 1]}'s {cost} in round {worst['round_number']}."


def _graded(rows: GameRows) -> list[Row]:
    if is_outdated(rows.game["review_engine"], len(rows.players)):
        return []
    return [move for move in rows.moves if move["grade"] not in (None, "forced")]


def _mistakes(rows: GameRows) -> list[Row]:
    """Returns the worst few, in the order of play."""
    faulty = [move for move in _graded(rows) if move["grade"] in ("mistake", "blunder")]
    faulty.sort(key=lambda move: Loss(move["points_lost"], move["chance_lost"] or 0).severity, reverse=True)
    return sorted(faulty[:_MOST_MISTAKES], key=lambda move: (move["round_number"], move["move_number"]))


def _accuracy(rows: GameRows) -> Iterator[str]:
    losses = []
    for seat, name in enumerate(names_of(rows), 1):
        if lost := [move["points_lost"] for move in _graded(rows) if move["player"] == seat]:
            losses.append(f"{name} {fine(fmean(lost))}")
    if losses:
        yield f"Points lost a decision: {listed(losses)}."


def _sheet(rows: GameRows) -> TextTable:
    players = rows.players
    sheet = []
    if rows.game["start"]:
        sheet.append(["at the start", *(str(player["start_score"]) for player in players)])
    for number, seats in by_round(rows).items():
        cells = [f"+{row['wall_points']} −{row['floor_penalty']} → {row['running_score']}" for row in seats]
        sheet.append([f"round {number}", *cells])
    if rows.is_finished:
        sheet += [[f"{kind} bonus", *(f"+{player[f'{kind}_bonus']}" for player in players)] for kind in BONUSES]
    sheet.append(["score", *(str(player["score"]) for player in players)])
    return TextTable("Score sheet: wall points, floor cost and the running score", ["", *names_of(rows)], sheet)
