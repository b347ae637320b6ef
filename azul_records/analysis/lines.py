"""Ask the engine about a position: moves with their values, and their lines to the end of the round."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from azul_records.analysis.obstacles import obstacle
from azul_records.engine.layout import LONGEST, TABLE, Array
from azul_records.engine.searcher import Scored, Searcher, Thought, after, thread_searcher
from azul_records.engine.state import move_code, move_of, pack
from azul_records.engine.value import POINT
from azul_records.errors import UsageError
from azul_records.rules.moves import CENTER, Move
from azul_records.rules.position import Position

CALIBRATION_FILE = Path(__file__).with_name("win_chance.json")
_LINE_SHARE = 40  # each missing move of a line gets this fraction of the budget


class BestMove(NamedTuple):
    """`margin` is the mover's expected final margin over the best opponent; `line` is best play to the round's end."""

    move: Move
    margin: float
    line: list[Move]
    exact: bool


class Outlook(NamedTuple):
    choice: BestMove
    scores: list[float]  # by seat: the expected final scores, up to a constant
    stage: str  # how much is still open, as the calibration names it
    is_settled: bool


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
    """The best moves, best first, and then `also` unless it is among them."""
    searcher, packed = thread_searcher(), pack(position)
    wanted = move_code(searched_form(position, also)) if also else -1
    thought = searcher.think(packed, nodes, ranked=ranked, wanted=wanted)
    chosen = [scored for rank, scored in enumerate(thought.moves) if rank < ranked or scored.code == wanted]
    known = [searcher.line(packed, scored.code) for scored in chosen]  # before another search hides the table
    return [
        _outlook(searcher, position, thought, scored, *line, nodes) for scored, line in zip(chosen, known, strict=True)
    ]


def _outlook(
    searcher: Searcher, position: Position, thought: Thought, scored: Scored, codes: list[int], end: Array, nodes: int
) -> Outlook:
    while end[TABLE]:
        codes.append(searcher.think(end, nodes // _LINE_SHARE + 1).moves[0].code)
        end = after(end, codes[-1])
    margin, seats = scored.value / POINT, len(position.boards)
    scores = searcher.prospects(end) if seats > 2 else [margin * (seat == position.player) for seat in (1, 2)]
    longest = max(int(end[LONGEST]).to_bytes(4, "little"))
    left = len("".join(position.factories or ()) + position.center) / (8 * seats + 4)
    choice = BestMove(
        move_of(scored.code),
        float(round(margin)) if thought.is_exact else margin,
        list(map(move_of, codes)),
        thought.is_exact,
    )
    return Outlook(
        choice, scores, f"{seats} {max(1, longest)} {min(2, int(3 * left))}", thought.is_exact and seats == 2
    )


@cache
def _temperatures() -> dict[str, float]:
    return json.loads(CALIBRATION_FILE.read_text())  # type: ignore[no-any-return]


def chances(scores: Sequence[float], temperature: float) -> list[float]:
    odds = [math.exp((score - max(scores)) / temperature) for score in scores]
    return [odd / sum(odds) for odd in odds]


def win_chances(outlook: Outlook) -> list[float]:
    return chances(outlook.scores, 1e-4 if outlook.is_settled else _temperatures()[outlook.stage])


def best_moves(position: Position, count: int, nodes: int) -> list[BestMove]:
    if reason := obstacle(position.rules, position.factories is not None):
        raise UsageError(f"This position cannot be searched: {reason}.")
    return [outlook.choice for outlook in outlooks(position, nodes, ranked=count)] if position.phase == "draft" else []
