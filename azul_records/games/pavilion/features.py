"""What `find` and training data know of a position, and of a move."""

from __future__ import annotations

from itertools import combinations_with_replacement

from azul_records.games.pavilion.rules.board import MOST_KEPT, SIDES, SPACES, STARS, Board
from azul_records.games.pavilion.rules.moves import Pass, Placement, parsed
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.games.pavilion.rules.tiles import COLORS
from azul_records.tabulation.features import Cells, Features, Flag, by_color, drafting_features

OF_TABLE: Features[PavilionPosition] = {
    "gray_side": Flag(lambda position: not SIDES[position.side].has_colors),
    "wild": Cells(lambda position: [position.wild], COLORS.letters),
    **by_color("supply", lambda position: position.face_up, COLORS),
    **drafting_features(COLORS),
}
OF_BOARD: Features[Board] = {
    "has_passed": Flag(lambda board: board.has_passed),
    **by_color("hand", lambda board: board.hand, COLORS),
    "stars": Cells(lambda board: board.stars, COLORS.letters, rows=len(STARS), width=6),
}

_TAKES = [source + color for source in "123456789C" for color in COLORS.letters]
_PLACEMENTS = [
    str(Placement(space, color, wilds))
    for space in SPACES
    for color in COLORS.letters
    for wilds in range(max(side.costs[space] for side in SIDES.values()))
]
_PASSES = [
    str(Pass("".join(kept)))
    for count in range(MOST_KEPT + 1)
    for kept in combinations_with_replacement(COLORS.letters, count)
]
ACTIONS = (*_TAKES, *_PLACEMENTS, *_PASSES)


def action_name(move: str) -> str:
    """Returns a move with its tile's color, and without its bonus tiles and the supply's refill."""
    found = parsed(move)
    if isinstance(found, Placement):
        star = found.space[0]
        return str(Placement(found.space, found.color or star, found.wilds))
    if isinstance(found, Pass):
        return str(Pass(found.kept))
    return move
