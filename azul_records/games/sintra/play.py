"""Sintra's greedy bot: the most points and pieces placed, and the fewest broken."""

from __future__ import annotations

from azul_records.games.sintra.rules.events import Took, TookMarker
from azul_records.games.sintra.rules.moves import RETURN
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.play.sequel import SequelPlay

_A_STEP = 2  # about what a step on the track costs
_A_COLUMN = 0.3  # that the glazier leaves behind
_RETURNING = 0.5


def _merit(position: SintraPosition, move: str) -> float:
    if move == RETURN:
        return _RETURNING
    glazier = position.boards[position.player - 1].glazier
    merit = 0.0
    for event in position.after_move(move)[1]:
        merit += max(0, event.points)
        if isinstance(event, Took):
            merit += event.placed - _A_STEP * event.broken - _A_COLUMN * ((event.column or glazier) - glazier)
        elif isinstance(event, TookMarker):
            merit -= _A_STEP
    return merit


PLAY = SequelPlay("sintra", _merit)
