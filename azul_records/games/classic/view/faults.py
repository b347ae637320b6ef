"""What is drawn for an error of the base game."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.games.classic.notation.start import round_at
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.half_tiled import Pause, first_pause
from azul_records.games.classic.referee.miswritten import is_miswritten
from azul_records.games.classic.referee.narration import describe_instead
from azul_records.games.classic.rules.dealing import start_round
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import sort_tiles
from azul_records.games.classic.view.layout import cell_part, take_part, target_part
from azul_records.games.classic.view.text import draw_board, draw_position
from azul_records.view.frame import Frame
from azul_records.view.marks import Styles, in_style
from azul_records.view.pieces import source_panel_name

_ABOUT_THE_TABLE = (
    "no-such-factory",
    "color-absent",
    "count-mismatch",
    "round-incomplete",
    "move-after-round",
    "spread-illegal",
)
_ABOUT_CLAIMS = ("wrong-player", "count-mismatch", "spread-illegal")


def pause_at(game: Game, problem: Problem) -> Pause | None:
    """Returns, for a wrong column, the walls as they stood when it was due."""
    if problem.code != "column-illegal" or not game.record or not problem.round:
        return None
    round_ = round_at(game.record, problem.round)
    return first_pause(game.at("end"), round_.columns) if round_ and game.at("end").rules.chooses_columns else None


def position_of(game: Game, problem: Problem) -> ClassicPosition | None:
    """Returns the position in which a problem arose."""
    if problem.code == "score-mismatch" and problem.round:
        return game.at(problem.round, "end")
    if pause := pause_at(game, problem):
        return pause.position
    return game.steps[-1].position if game.steps else None


def picture_of(game: Game, problem: Problem, color: bool) -> list[str]:
    """Returns the table or the board that an error is about."""
    if is_miswritten(problem) or not (position := position_of(game, problem)):
        return []
    if problem.code in _ABOUT_THE_TABLE:
        return draw_position(position, color=color)
    return (
        draw_board(position, problem.player, color=color) if problem.player and problem.code != "wrong-player" else []
    )


def _as_dealt(position: ClassicPosition, factories: list[str] | None) -> ClassicPosition:
    """Returns a round that failed at its start, with its tiles on the table.

    An impossible deal leaves the bag as it was.
    """
    try:
        return replace(start_round(position, factories), phase="deal")
    except IllegalMove:
        table = None if factories is None else tuple(map(sort_tiles, factories[:9]))
        return replace(position, factories=table, round=position.round + 1, marker_holder=None)


def _legal_instead(position: ClassicPosition, move: str) -> tuple[str, ...]:
    """Returns the legal moves nearest to a refused one."""
    legal = list(map(str, position.legal_moves()))
    same_take = [other for other in legal if other[:2] == move[:2]]
    same_color = [other for other in legal if other[1] == move[1]]
    return tuple(same_take or same_color or legal)


def fault_styles(move: str, line: int | None, legal: Sequence[str] = ()) -> Styles:
    """Returns the styles of a refused move's source, of the line at fault, and of the moves to offer instead."""
    styles = [(part, "option") for other in legal for part in (take_part(other), target_part(other))]
    if move:
        is_absent = legal and not any(other[:2] == move[:2] for other in legal)
        styles.append((f"{source_panel_name(move[0])}/plate", "wrong" if is_absent else "source"))
    if line:
        styles.append((f"line{line}", "wrong"))
    return tuple(styles)


def with_fault_shown(game: Game, error: Problem, frame: Frame) -> Frame:
    """Returns the frame of an error, with the legal moves or cells that come nearest."""
    assert game.record and isinstance(frame.position, ClassicPosition)
    position = frame.position
    text = frame.text
    move = frame.entry.move if frame.entry else ""
    legal = _legal_instead(position, move) if move and error.code not in _ABOUT_CLAIMS else ()
    styles = fault_styles(move, error.line, legal)
    if legal:
        text = [*text, f"Legal instead: {describe_instead(legal)}."]
    if not move and (pause := pause_at(game, error)):
        position = pause.position
        if (pause.seat, pause.row) == (error.player, error.line):
            styles += in_style("option", (cell_part(pause.row, column) for column in pause.legal))
    next_round = round_at(game.record, position.round + 1)
    if next_round and error.round == position.round + 1 and position.phase == "deal":
        position = _as_dealt(position, next_round.factories)
    return replace(frame, position=position, text=text, marks=replace(frame.marks, styles=styles))
