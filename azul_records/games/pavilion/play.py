"""Summer Pavilion's greedy bot: the most tiles, then the most points, and it passes only when it must."""

from __future__ import annotations

from azul_records.core.drafting import CENTER, sources
from azul_records.games.pavilion.rules.board import SIDES
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.play.sequel import SequelPlay

_ABOVE_ANY_PASS = 10
_A_WILD = 0.1


def _merit(position: PavilionPosition, text: str) -> float:
    move = parsed(text)
    if isinstance(move, Take):
        return _tiles_gained(position, move)
    if isinstance(move, Placement):
        run = SIDES[position.side].run_through(move.space, position.boards[position.player - 1].star(move.space[0]))
        return _ABOVE_ANY_PASS + len(run) + len(move.bonus) - _A_WILD * move.wilds
    assert isinstance(move, Pass)
    return len(move.kept)


def _tiles_gained(position: PavilionPosition, move: Take) -> float:
    offer = sources(position.factories, position.center)[move.source]
    tiles = 0 if move.color == position.wild else offer.count(move.color)
    if position.wild in offer:
        tiles += 1
    costs_points = move.source == CENTER and position.marker_holder is None
    return tiles / 2 if costs_points else tiles


PLAY = SequelPlay("pavilion", _merit)
