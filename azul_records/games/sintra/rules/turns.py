"""The moves of a round of Sintra."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import CENTER
from azul_records.core.errors import IllegalMove
from azul_records.core.tiles import with_item
from azul_records.core.turns import Turns
from azul_records.core.words import listed
from azul_records.games.sintra.rules import events
from azul_records.games.sintra.rules.board import EMPTY, NO_PIECES, Board, Column, filled
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, WINDOW_POINTS
from azul_records.games.sintra.rules.moves import RETURN, Take, take_of

if TYPE_CHECKING:
    from azul_records.games.sintra.rules.position import SintraPosition


class SintraTurns(Turns["SintraPosition"]):
    def __init__(self, start: SintraPosition):
        super().__init__(start)
        self._round_color = start.round_color
        self._factories = start.factories
        self._center = start.center
        self._boards = list(start.boards)

    def position(self) -> SintraPosition:
        return replace(super().position(), factories=self._factories, center=self._center, boards=tuple(self._boards))

    def play(self, move: str) -> None:
        if self.phase != "draft":
            raise self.position().no_more_moves()
        seat = self.player
        board = self._boards[seat - 1]
        self._boards[seat - 1] = self._returned(board) if move == RETURN else self._take(board, take_of(move))
        self.player = seat % len(self._boards) + 1

    def _returned(self, board: Board) -> Board:
        home = board.first_strip
        if home is None or home == board.glazier:
            rule = "No strip is left for the glazier to return to."
            if home:
                rule = f"The glazier is at column {board.glazier}, the leftmost strip, already."
            raise IllegalMove("glazier-home", rule, f"{self.start.names[self.player - 1]} must take pieces.")
        self.happened.append(events.Returned(self.player, 0, home))
        return replace(board, glazier=home)

    def _take(self, board: Board, move: Take) -> Board:
        offer = drafting.offer(COLORS, self._factories, self._center, move.source, move.color)
        rest = offer.replace(move.color, "")
        count = len(offer) - len(rest)
        self._factories, self._center = drafting.cleared(COLORS, self._factories, self._center, move.source, rest)
        if not self._center and not any(self._factories):
            self.phase = "scoring"
        pieces = NO_PIECES
        placed = 0
        if move.column:
            column = board.columns[move.column - 1]
            if not column.face or move.column < board.glazier:
                raise _out_of_reach(board, move, column)
            pieces, placed = filled(column.face, column.pieces, move.color, count)
        if not placed and (with_room := board.with_room(move.color)):
            raise _must_place(move, with_room)
        kept = _kept(move, pieces)
        self.happened.append(events.Took(self.player, 0, move.source, move.color, count, move.column, placed))
        if move.source == CENTER and self.marker_holder is None:
            self.marker_holder = self.player
            self.happened.append(events.TookMarker(self.player, 0))
            board = self._stepped(board)
        for piece in move.color * (count - placed):
            self.for_tower += piece
            board = self._stepped(board)
        if not move.column:
            return board
        if kept:
            return self._completed(board, move.column, pieces, kept)
        columns = with_item(board.columns, move.column, Column(column.face, column.back, pieces, column.window))
        return replace(board, glazier=move.column, columns=columns)

    def _stepped(self, board: Board) -> Board:
        """The board, one step further on the broken glass track."""
        rules = self.start.rules
        if board.steps + 2 < len(rules.track):
            return replace(board, steps=board.steps + 1)
        loss = rules.loss(board.score, rules.track[-1])
        self.happened.append(events.Lapped(self.player, loss, rules.track[-1]))
        return replace(board, score=board.score + loss, steps=0, laps=board.laps + 1)

    def _completed(self, board: Board, number: int, pieces: str, kept: str) -> Board:
        column = board.columns[number - 1]
        for_windows = WINDOW_POINTS[number - 1]
        to_the_right: tuple[int, ...] = ()
        for other in COLUMNS[number:]:
            if board.columns[other - 1].window:
                for_windows += WINDOW_POINTS[other - 1]
                to_the_right += (other,)
        self.happened.append(events.Glazed(self.player, for_windows, number, kept, bool(column.window), to_the_right))
        for_color = pieces.count(self._round_color)
        if for_color:
            self.happened.append(events.MatchedColor(self.player, for_color, self._round_color))
        self.for_tower += pieces.replace(kept, "", 1)
        columns = with_item(board.columns, number, Column(column.back, "", NO_PIECES, column.window + kept))
        return replace(board, score=board.score + for_windows + for_color, glazier=number, columns=columns)


def _out_of_reach(board: Board, move: Take, column: Column) -> IllegalMove:
    if not column.face:
        rule = f"The strip of column {move.column} has left the game: its window is finished."
        return IllegalMove("strip-gone", rule, _where_to(board, move))
    rule = f"Column {move.column} is left of the glazier, which stands at column {board.glazier}."
    return IllegalMove("strip-behind", rule, f"{_where_to(board, move)} Returning the glazier (G) takes a turn.")


def _where_to(board: Board, move: Take) -> str:
    name = COLORS.names[move.color]
    if with_room := board.with_room(move.color):
        return f"{name.capitalize()} can go to column {listed(with_room, 'or')}."
    return f"No strip in reach has room for {name}, so all would break: {move.source}{move.color}F."


def _must_place(move: Take, with_room: list[int]) -> IllegalMove:
    name = COLORS.names[move.color]
    rule = f"The strip of column {move.column} has no room for {name}" if move.column else "The move breaks every piece"
    return IllegalMove(
        "must-place", f"{rule}, but {name} fits in reach.", f"It must go to column {listed(with_room, 'or')}."
    )


def _kept(move: Take, pieces: str) -> str:
    """The piece for the window; empty unless the strip is complete."""
    if EMPTY in pieces:
        if move.kept:
            rule = f"The move keeps {COLORS.names[move.kept]} for a window, but completes no strip."
            raise IllegalMove("keep-illegal", rule, f'Leave out the "={move.kept}".')
        return ""
    if move.kept and move.kept in pieces:
        return move.kept
    if not move.kept and len(set(pieces)) == 1:
        return pieces[0]
    fault = f"cannot keep {COLORS.names[move.kept]}" if move.kept else "must say which piece is kept"
    ways = listed((replace(move, kept=color) for color in dict.fromkeys(pieces)), "or")
    raise IllegalMove(
        "keep-illegal", f"The completed strip holds {COLORS.describe(pieces)}, so the move {fault}.", f"Write {ways}."
    )
