"""Ask the engine about a position: moves with their values, and their lines to the end of the round."""

from __future__ import annotations

from typing import NamedTuple

from azul_records.analysis.chances import stage_of, win_chances
from azul_records.analysis.obstacles import obstacle
from azul_records.engine.layout import TABLE, Array
from azul_records.engine.searcher import thread_searcher
from azul_records.engine.state import after, move_code, move_of, pack
from azul_records.engine.thought import Searcher
from azul_records.errors import UsageError
from azul_records.notation.review import Loss
from azul_records.rules.moves import CENTER, Move
from azul_records.rules.position import Position

_LINE_SHARE = 50  # each missing move of a line gets this fraction of the budget


class BestMove(NamedTuple):
    """`margin` is the mover's expected final margin over the best opponent; `line` is best play to the round's end."""

    move: Move
    margin: float
    line: list[Move]
    exact: bool


class Outlook(NamedTuple):
    choice: BestMove
    chances: list[float]  # by seat
    is_proven: bool  # the chances are a result, not an estimate
    strengths: list[float]  # with `stage`, what the chances were made of
    stage: str


def searched_form(position: Position, move: Move) -> Move:
    """The move as the search lists it: from the first of equal factories, and to the floor for a full line."""
    factories = position.factories or ()
    source = move.source if move.source == CENTER else str(factories.index(factories[int(move.source) - 1]) + 1)
    is_full = move.line and len(position.boards[position.player - 1].lines[move.line - 1]) == move.line
    return Move(source + move.color + ("F" if is_full else move[2]))


def as_played(played: Move, line: list[Move]) -> list[str]:
    """The line with the factory that was really used, where the search used its twin."""
    twins = {line[0].source: played.source, played.source: line[0].source}
    return [twins.get(move.source, move.source) + move[1:] for move in line]


def outlooks(position: Position, nodes: int, *, ranked: int = 1, also: Move | None = None) -> list[Outlook]:
    """Returns the best moves, best first, and then `also` unless it is among them."""
    searcher = thread_searcher(len(position.boards))
    start = pack(position)
    wanted = move_code(searched_form(position, also)) if also else -1
    thought = searcher.think(start, nodes, ranked=ranked, wanted=wanted)
    beginnings = [searcher.line(start, scored.code) for scored in thought.moves]  # before another search replaces them
    found = []
    for scored, beginning in zip(thought.moves, beginnings, strict=True):
        line, end = _played_out(searcher, start, beginning, nodes // _LINE_SHARE + 1)
        is_proven = scored.shares is not None
        choice = BestMove(line[0], round(scored.margins[position.player - 1], 2), line, is_proven and thought.is_whole)
        stage = stage_of(start, end)
        chances = scored.shares or win_chances(scored.strengths, stage)
        found.append(Outlook(choice, chances, is_proven, scored.strengths, stage))
    return found


def _played_out(searcher: Searcher, state: Array, beginning: list[int], nodes: int) -> tuple[list[Move], Array]:
    codes = list(beginning)
    for code in beginning:
        state = after(state, code)
    while state[TABLE]:
        codes.append(searcher.think(state, nodes).moves[0].code)
        state = after(state, codes[-1])
    return list(map(move_of, codes)), state


def loss_of(own: Outlook, best: Outlook, seat: int) -> Loss:
    """Returns what the mover gives up. Neither part is negative, though the best move may trade one for the other."""
    points = max(0.0, best.choice.margin - own.choice.margin)
    chance = max(0.0, best.chances[seat - 1] - own.chances[seat - 1])
    return Loss(round(points, 2), round(chance, 3))


def best_moves(position: Position, count: int, nodes: int) -> list[BestMove]:
    """Returns up to `count` moves, best first. Raises UsageError for a position that the engine cannot search."""
    if reason := obstacle(position.rules, position.factories is not None):
        raise UsageError(f"This position cannot be searched: {reason}.")
    return [outlook.choice for outlook in outlooks(position, nodes, ranked=count)] if position.phase == "draft" else []
