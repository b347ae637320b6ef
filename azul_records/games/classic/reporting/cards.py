"""Single games: the result, the turning points and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import fmean

from azul_records.core.words import counted, listed, sentence_case
from azul_records.games.classic.notation.review import Loss, is_outdated
from azul_records.games.classic.plots.score_race import names_of, score_race
from azul_records.games.classic.reporting.places import better_move, game_place, move_told, step_of
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.measures import BONUSES
from azul_records.games.classic.stats.samples import GameRows, Row
from azul_records.reporting.numbers import fine
from azul_records.reporting.sections import Card, Replay, Table

_MOST_MISTAKES = 3
_HEAVY_FLOOR = 6  # points in one round


def card_of(rows: GameRows, title: str = "") -> Card:
    """Returns a game's card. Its replay opens on the first mistake that it names, if any."""
    names = names_of(rows)
    mistakes = _mistakes(rows)
    events = [*_lead(rows), *_big_rounds(rows)]
    events += [f"{move_told(names[move['player'] - 1], move)} {better_move(move)}" for move in mistakes]
    events += _accuracy(rows)
    place = sentence_case(game_place(rows.game))
    if rows.game["date"]:
        place += f", {rows.game['date']:%Y-%m-%d}"
    replay = Replay(rows.record, step_of(mistakes[0]) if mistakes else "") if rows.record else None
    return Card(title or listed(names), _result(rows), place, events, score_race(rows), _sheet(rows), replay)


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


def _winners(rows: GameRows) -> list[str]:
    return [name for name, player in zip(names_of(rows), rows.players, strict=True) if player["win_share"]]


def _result(rows: GameRows) -> str:
    scores = listed(f"{name} {player['score']}" for name, player in zip(names_of(rows), rows.players, strict=True))
    winners = _winners(rows)
    if not rows.is_finished:
        stop = f"The game stops early, at {scores}."
        return f"{stop} The record gives the win to {listed(winners)}." if winners else stop
    result = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}: {scores}."
    if [player["margin"] for player in rows.players].count(0) > len(winners):
        return f"{result} Full rows break the tie."
    return result


def _by_round(rows: GameRows) -> dict[int, list[Row]]:
    rounds: dict[int, list[Row]] = {}
    for row in rows.rounds:
        rounds.setdefault(row["round_number"], []).append(row)
    return rounds


def _lead(rows: GameRows) -> Iterator[str]:
    """Who led after each round, and whether the bonuses overturned that."""
    names = names_of(rows)
    spans: dict[str, list[int]] = {}
    leader = ""
    for number, seats in _by_round(rows).items():
        leader = next((names[row["player"] - 1] for row in seats if row["lead"] > 0), "")
        spans.setdefault(leader, []).append(number)
    clauses = []
    for name, numbers in spans.items():
        rounds = f"{'round' if len(numbers) == 1 else 'rounds'} {listed(numbers)}"
        if len(spans) == 1 and len(numbers) > 1:
            rounds = "every round"
        clauses.append(f"{name} led after {rounds}" if name else f"the lead was shared after {rounds}")
    if clauses:
        text = "; ".join(clauses)
        yield f"{text if next(iter(spans)) else sentence_case(text)}."
    if rows.is_finished and leader and leader not in _winners(rows):
        lead = max(row["lead"] for row in rows.rounds[-len(names) :])
        yield f"The bonuses turned the game: {leader} was {counted(lead, 'point')} ahead before them."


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
    """The worst few, in the order of play."""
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


def _sheet(rows: GameRows) -> Table:
    players = rows.players
    sheet = []
    if rows.game["start"]:
        sheet.append(["at the start", *(str(player["start_score"]) for player in players)])
    for number, seats in _by_round(rows).items():
        cells = [f"+{row['wall_points']} −{row['floor_penalty']} → {row['running_score']}" for row in seats]
        sheet.append([f"round {number}", *cells])
    if rows.is_finished:
        sheet += [[f"{kind} bonus", *(f"+{player[f'{kind}_bonus']}" for player in players)] for kind in BONUSES]
    sheet.append(["score", *(str(player["score"]) for player in players)])
    return Table("Score sheet: wall points, floor cost and the running score", ["", *names_of(rows)], sheet)
