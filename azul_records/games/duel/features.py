"""What `find` and training data know of a position, and of a move. The stack and the covered chips stay hidden."""

from __future__ import annotations

from azul_records.games.duel.rules.board import LINES, SLOTS, Board
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import (
    CHIPS,
    COLORS,
    DISPLAY_SIZE,
    JOKER,
    SMALL_FACTORIES,
    SPECIAL,
    UNTURNED,
)
from azul_records.games.duel.rules.moves import LARGE, MOON, Lay, Take, parsed
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.tabulation.features import Cells, Feature, Features, Flag, Heap, by_color, numbered

_CELLS = COLORS.letters + JOKER + SPECIAL


def _has_goal(goal: str) -> Feature[DuelPosition]:
    return Flag(lambda position: goal in position.goals)


def _sun(index: int) -> Feature[DuelPosition]:
    return Heap(lambda position: position.factories.suns[index], COLORS)


def _open_chip(index: int) -> Feature[DuelPosition]:
    def read(position: DuelPosition) -> str:
        return position.factories.chips[index] if position.factories.is_bare(index + 1) else ""

    return Heap(read, COLORS)


OF_TABLE: Features[DuelPosition] = {
    **{f"goal_{goal}": _has_goal(goal) for goal in GOALS},
    **by_color("table", lambda position: position.factories.tiles, COLORS),
    "large_sun": Heap(lambda position: position.factories.large_sun, COLORS),
    "large_moon": Heap(lambda position: position.factories.large_moon, COLORS),
    **numbered("sun{}", SMALL_FACTORIES, _sun),
    "moons": Cells(lambda position: position.factories.moons, COLORS.letters, rows=SMALL_FACTORIES, width=3),
    **numbered("chip{}", SMALL_FACTORIES, _open_chip),
    "display": Cells(lambda position: position.plates.display, _CELLS, rows=DISPLAY_SIZE, width=4),
    "stack_plates": Feature(lambda position: len(position.plates.stack)),
}


def _line_color(index: int) -> Feature[Board]:
    return Cells(lambda board: [board.lines[index][:1]], COLORS.letters)


def _line_tiles(index: int) -> Feature[Board]:
    return Feature(lambda board: len(board.lines[index]))


def _chips_of(kind: str) -> Feature[Board]:
    return Feature(lambda board: board.chips.count(kind))


OF_BOARD: Features[Board] = {
    **numbered("line{}_color", len(LINES), _line_color),
    **numbered("line{}_tiles", len(LINES), _line_tiles),
    "printed": Cells(lambda board: board.printed, _CELLS, rows=6, width=6),
    "dome": Cells(lambda board: board.dome, _CELLS, rows=6, width=6),
    "floor_items": Feature(lambda board: len(board.floor)),
    "plates_laid": Feature(lambda board: board.plates_laid),
    "chips_taken": Feature(lambda board: board.chips_taken),
    **{f"chips_{kind.lower()}": _chips_of(kind) for kind in CHIPS},
}

_FACTORY_NUMBERS = "1234"
_TAKES = [
    source + color + line
    for source in _FACTORY_NUMBERS + LARGE + MOON
    for color in COLORS.letters
    for line in "123456F"
]
_FROM_DISPLAY = [f"P{slot}:{plate}" for slot in SLOTS for plate in UNTURNED]
ACTIONS = (*_TAKES, *_FROM_DISPLAY, *(f"D{slot}" for slot in SLOTS), *(f"X{number}" for number in _FACTORY_NUMBERS))


def action_name(move: str) -> str:
    """Returns a take without the order of what it stacks, and a draw without the plates that it finds."""
    found = parsed(move)
    if isinstance(found, Take):
        return move.partition("/")[0]
    if isinstance(found, Lay) and found.is_drawn:
        return f"D{found.slot}"
    return move
