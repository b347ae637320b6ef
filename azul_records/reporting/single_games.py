"""What a report tells of a single game, whichever of the family it is. A file goes by its name alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import fmean

from azul_records.core.review import LEAST_LOSSES, Loss, is_outdated
from azul_records.core.words import counted, listed, seat_labels, sentence_case
from azul_records.reporting.numbers import fine, name_label, points
from azul_records.reporting.outline import file_name
from azul_records.reporting.plot import Plot, Series
from azul_records.reporting.reporter import Reporter
from azul_records.reporting.sections import Card, Replay, TextTable
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN
from azul_records.stats.game_rows import GameRows, Row

_MOST_MISTAKES = 3
TOO_FEW = f"Statistics need {FEWEST_GAMES} games with the same number of players, so here is what happened in each."


def names_of(rows: GameRows) -> tuple[str, ...]:
    """Returns a name for each seat, no two alike."""
    return seat_labels(name_label(player["name"]) for player in rows.players)


def step_of(move: Row) -> str:
    """Returns the label of a move's step in a replay."""
    return f"{move['round_number']}.{move['move_number']}"


def card_of(reporter: Reporter, rows: GameRows, title: str = "") -> Card:
    """Returns one game's result, turning points and score sheet."""
    place = sentence_case(game_place(rows.game))
    mistakes = _worst_mistakes(rows)
    told = [reporter.example_told(rows, move) for move in mistakes]
    return Card(
        title=title or listed(names_of(rows)),
        result=_result(rows, reporter.tie_break),
        place=f"{place}, {rows.game['date']:%Y-%m-%d}" if rows.game["date"] else place,
        events=[*_lead_story(rows), *reporter.story(rows), *told, *_accuracy(rows)],
        race=score_race(rows),
        sheet=reporter.sheet(rows),
        replay=Replay(rows.record, next(map(step_of, mistakes), "")) if rows.record else None,
        game=rows.game,
        of=reporter.game,
    )


def score_race(rows: GameRows) -> Plot:
    """Returns a line for each seat, from the start to the final score."""
    labels = ["start", *dict.fromkeys(str(row["round_number"]) for row in rows.rounds)]
    if rows.is_finished:
        labels.append("end")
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


def game_place(game: Row) -> str:
    """Returns words such as "game 3 of club.jsonl"."""
    place = f"game {game['game_index']:,}"
    return f"{place} of {file_name(game['path'])}" if game["path"] else place


def _winners(rows: GameRows) -> list[str]:
    return [name for name, player in zip(names_of(rows), rows.players, strict=True) if player["win_share"]]


def _result(rows: GameRows, tie_break: str) -> str:
    """Returns who won, with the scores. `tie_break` is a sentence on what decides between equal ones."""
    scores = listed(f"{name} {player['score']}" for name, player in zip(names_of(rows), rows.players, strict=True))
    winners = _winners(rows)
    if not rows.is_finished:
        stop = f"The game stops early, at {scores}."
        return f"{stop} The record gives the win to {listed(winners)}." if winners else stop
    result = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}: {scores}."
    if [player["margin"] for player in rows.players].count(0) > len(winners):
        return f"{result} {tie_break}"
    return result


def by_round(rows: GameRows) -> dict[int, list[Row]]:
    """Returns the seats' rows of each round, by its number."""
    rounds: dict[int, list[Row]] = {}
    for row in rows.rounds:
        rounds.setdefault(row["round_number"], []).append(row)
    return rounds


def _lead_story(rows: GameRows) -> Iterator[str]:
    """Yields sentences on who led after each round, and whether the bonuses overturned that."""
    names = names_of(rows)
    spans: dict[str, list[int]] = {}
    leader = ""
    for number, seats in by_round(rows).items():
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


def _graded(rows: GameRows) -> list[Row]:
    if is_outdated(rows.game["review_engine"], len(rows.players)):
        return []
    return [move for move in rows.moves if move["grade"] not in (None, "forced") and move["points_lost"] is not None]


def _worst_mistakes(rows: GameRows) -> list[Row]:
    """Returns a few, in the order of play."""
    faulty = [move for move in _graded(rows) if move["grade"] in ("mistake", "blunder")]
    faulty.sort(key=lambda move: Loss(move["points_lost"], move["chance_lost"] or 0).severity, reverse=True)
    return sorted(faulty[:_MOST_MISTAKES], key=lambda move: (move["round_number"], move["move_number"]))


def by_how_much(move: Row) -> str:
    """Returns words that end a sentence on a reviewed move's better one: ", by 4.2 points"."""
    gains = [f"{points(move['points_lost'])} points"] if move["points_lost"] else []
    if (move["chance_lost"] or 0) >= LEAST_LOSSES["inaccuracy"].chance:
        gains.append(f"{move['chance_lost']:.0%} of win chance")
    return f", by {' and '.join(gains)}" if gains else ""


def _accuracy(rows: GameRows) -> Iterator[str]:
    losses = []
    for seat, name in enumerate(names_of(rows), 1):
        if lost := [move["points_lost"] for move in _graded(rows) if move["player"] == seat]:
            losses.append(f"{name} {fine(fmean(lost))}")
    if losses:
        yield f"Points lost a decision: {listed(losses)}."


def results_table(games: Sequence[GameRows]) -> TextTable:
    """Returns each player's wins and scores in a few finished games."""
    by_name: dict[str, list[dict[str, float]]] = {}
    for game in games:
        for player in game.players:
            by_name.setdefault(player["name"], []).append(player)
    rows = []
    for name, seats in sorted(by_name.items(), key=lambda entry: -sum(seat["win_share"] for seat in entry[1])):
        wins = round(sum(seat["win_share"] for seat in seats), 2)
        rows.append([name_label(name), f"{wins:g} of {len(seats)}", ", ".join(str(seat["score"]) for seat in seats)])
    return TextTable("Results", ["Player", "Won", "Scores"], rows)
