"""Azul Duel's greedy bot: it fills lines that can be tiled, lays free plates high up, and tiles for the most points."""

from __future__ import annotations

from azul_records.games.duel.rules.board import CELLS, Board
from azul_records.games.duel.rules.material import JOKER
from azul_records.games.duel.rules.moves import Lay, Take, TakeChip, parsed
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.play.sequel import SequelPlay

_A_DROPPED_TILE = 2
_A_LINE_READY = 2
_A_QUIET_MOVE = 0.5


def _merit(position: DuelPosition, text: str) -> float:
    move = parsed(text)
    board = position.boards[position.player - 1]
    if isinstance(move, Take):
        return _of_take(board, move, position.factories.offers()[move.source].count(move.color))
    if isinstance(move, Lay):
        return _of_plate(board, move)
    if isinstance(move, TakeChip):
        return _A_QUIET_MOVE
    return sum(event.points for event in position.after_move(text)[1])


def _of_take(board: Board, move: Take, count: int) -> float:
    if move.line is None:
        return -_A_DROPPED_TILE * count
    room = move.line - len(board.lines[move.line - 1])
    merit = -_A_DROPPED_TILE * max(0, count - room)
    if not board.open_columns_for(move.line, move.color):
        return merit
    if count >= room:
        merit += _A_LINE_READY
    return merit + min(count, room)


def _of_plate(board: Board, move: Lay) -> float:
    if move.is_drawn:
        return -1 - len(move.under)
    cells = zip(CELLS[move.slot], move.plate, strict=True)
    awaited = sum(1 for (row, _), shown in cells if board.lines[row - 1] and shown in (board.lines[row - 1][0], JOKER))
    return _A_QUIET_MOVE + awaited - move.slot / 100


PLAY = SequelPlay("duel", _merit)
