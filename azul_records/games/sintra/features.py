"""What `find` and training data know of a position, and of a move."""

from __future__ import annotations

from azul_records.games.sintra.rules.board import Board
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, JOKER, STRIP_SIZE
from azul_records.games.sintra.rules.moves import RETURN
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.tabulation.features import Cells, Feature, Features, Flag, drafting_features

OF_TABLE: Features[SintraPosition] = {
    "side_b": Flag(lambda position: position.rules.side == "B"),
    "round_color": Cells(lambda position: [position.round_color], COLORS.letters),
    "later_colors": Cells(lambda position: [position.rules.colors[position.round :]], COLORS.letters, width=5),
    **drafting_features(COLORS),
}


def _of_columns(part: str, width: int) -> Feature[Board]:
    def read(board: Board) -> list[str]:
        return [getattr(column, part) for column in board.columns]

    return Cells(read, COLORS.letters + JOKER, rows=len(COLUMNS), width=width)


OF_BOARD: Features[Board] = {
    "glazier": Feature(lambda board: board.glazier),
    "track_steps": Feature(lambda board: board.steps),
    "laps": Feature(lambda board: board.laps),
    "pieces_on_strips": Feature(lambda board: len(board.on_strips)),
    "pieces_in_windows": Feature(lambda board: len(board.in_windows)),
    "strips": _of_columns("face", STRIP_SIZE),
    "strip_backs": _of_columns("back", STRIP_SIZE),
    "pieces": _of_columns("pieces", STRIP_SIZE),
    "windows": _of_columns("window", 2),
}

_TAKES = [source + color + column for source in "123456789C" for color in COLORS.letters for column in "12345678F"]
ACTIONS = (*_TAKES, RETURN)


def action_name(move: str) -> str:
    """Returns a move without the piece that it keeps for a window."""
    return move.partition("=")[0]
