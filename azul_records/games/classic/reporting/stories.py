"""Single games and moves in words: the turning points and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.words import counted, spelled
from azul_records.games.classic.rules.moves import Move, source_name, target_name
from azul_records.games.classic.rules.tiles import COLOR_NAMES
from azul_records.reporting.sections import TextTable
from azul_records.reporting.single_games import by_how_much, by_round, names_of
from azul_records.stats.game_rows import GameRows, Row

_HEAVY_FLOOR = 6  # points in one round


def _take(notation: str) -> str:
    move = Move(notation)
    return f"{COLOR_NAMES[move.color]} from {source_name(move.source)} to {target_name(move[2])}"


def move_told(rows: GameRows, move: Row) -> str:
    """Returns what a player did in a costly move, and what was better: by its review, or else for the floor."""
    name = names_of(rows)[move["player"] - 1]
    text = f"Round {move['round_number']}, move {move['move_number']}: {name} took {spelled(move['taken'])} "
    text += _take(move["notation"])
    if move["to_line"] and move["to_floor"]:
        text += f", dropping {spelled(move['to_floor'])}"
    if move["points_lost"] is None:
        saved = counted(move["floor_penalty"] - move["marker_penalty"] - move["forced_penalty"], "point")
        return f"{text}. Another move would have cost {saved} less on the floor."
    if move["best_move"] is None:
        return f"{text}."
    return f"{text}. Better was {_take(move['best_move'])}{by_how_much(move)}."


def story(rows: GameRows) -> list[str]:
    """Returns sentences on a game's biggest rounds."""
    return list(_big_rounds(rows))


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


def sheet(rows: GameRows) -> TextTable:
    """Returns a game's points round by round."""
    players = rows.players
    lines = []
    if rows.game["start"]:
        lines.append(["at the start", *(str(player["start_score"]) for player in players)])
    for number, seats in by_round(rows).items():
        cells = [f"+{row['wall_points']} −{row['floor_penalty']} → {row['running_score']}" for row in seats]
        lines.append([f"round {number}", *cells])
    if rows.is_finished:
        lines += [
            [f"{kind} bonus", *(f"+{player[f'{kind}_bonus']}" for player in players)]
            for kind in ("row", "column", "color")
        ]
    lines.append(["score", *(str(player["score"]) for player in players)])
    return TextTable("Score sheet: wall points, floor cost and the running score", ["", *names_of(rows)], lines)
