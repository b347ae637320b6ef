"""The moves of a round of Sintra."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core.drafting import CENTER
from azul_records.core.errors import IllegalMove
from azul_records.core.record import AnyRound
from azul_records.core.turns import DraftTurns
from azul_records.core.words import listed
from azul_records.games.sintra.rules import events
from azul_records.games.sintra.rules.board import EMPTY, NO_PIECES, Board, Column, filled
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, WINDOW_POINTS
from azul_records.games.sintra.rules.moves import RETURN, Take, take_of
from azul_records.games.sintra.rules.record import Round

if TYPE_CHECKING:
    from azul_records.games.sintra.rules.position import SintraPosition


class _BoardInPlay:
    """A board that moves change in place."""

    def __init__(self, board: Board):
        self.score = board.score
        self.glazier = board.glazier
        self.steps = board.steps
        self.laps = board.laps
        self.columns = list(board.columns)

    def frozen(self) -> Board:
        return Board(self.score, self.glazier, self.steps, self.laps, tuple(self.columns))


class SintraTurns(DraftTurns["SintraPosition"]):
    boards: list[_BoardInPlay]

    def __init__(self, start: SintraPosition, with_events: bool):
        super().__init__(start, with_events, start.factories, start.center)
        self.boards = list(map(_BoardInPlay, start.boards))

    def position(self) -> SintraPosition:
        return self.position_with(
            supply=self.whole_supply(),
            factories=tuple(self.table[:-1]),
            center=COLORS.sort(self.table[-1]),
            boards=tuple(map(_BoardInPlay.frozen, self.boards)),
        )

    @property
    def _round_color(self) -> str:
        return self.start.rules.colors[self.round - 1]

    def lay_out(self, round_: AnyRound) -> None:
        assert isinstance(round_, Round) and round_.factories is not None
        self.fill_factories(round_.factories)
        self.supply.check_claims(round_.bag, round_.lid)
        self.phase = "draft" if any(self.table) else "scoring"

    def clear_away(self, round_: AnyRound | None) -> None:
        self.for_tower.append(self._round_color)

    def play(self, *moves: str) -> None:
        for move in moves:
            if self.phase != "draft":
                raise self.position().no_more_moves()
            board = self.boards[self.player - 1]
            if move == RETURN:
                self._return(board)
            else:
                self._take(board, take_of(move))
            self.player = self.next_seat[self.player]

    def _return(self, board: _BoardInPlay) -> None:
        home = board.frozen().first_strip
        if home is None or home == board.glazier:
            rule = "No strip is left for the glazier to return to."
            if home:
                rule = f"The glazier is at column {board.glazier}, the leftmost strip, already."
            raise IllegalMove("glazier-home", rule, f"{self.start.names[self.player - 1]} must take pieces.")
        board.glazier = home
        self.happened.append(events.Returned(self.player, 0, home))

    def _take(self, board: _BoardInPlay, move: Take) -> None:
        offer = self.pick_up(move.source, move.color)
        rest = offer.replace(move.color, "")
        count = offer.count(move.color)
        self.table[-1] += rest
        if not rest and not any(self.table):
            self.phase = "scoring"
        pieces = NO_PIECES
        placed = 0
        if move.column:
            column = board.columns[move.column - 1]
            if not column.face or move.column < board.glazier:
                raise _out_of_reach(board.frozen(), move, column)
            pieces, placed = filled(column.face, column.pieces, move.color, count)
        if not placed and (with_room := board.frozen().with_room(move.color)):
            raise _must_place(move, with_room)
        if self.with_events:
            self.happened.append(events.Took(self.player, 0, move.source, move.color, count, move.column, placed))
        if self.marker_holder is None and move.source == CENTER:
            self.marker_holder = self.player
            self.happened.append(events.TookMarker(self.player, 0))
            self._step(board)
        for piece in move.color * (count - placed):
            self.for_tower.append(piece)
            self._step(board)
        if move.column:
            board.glazier = move.column
            board.columns[move.column - 1] = Column(column.face, column.back, pieces, column.window)
        if move.kept or EMPTY not in pieces:
            self._complete(board, _kept(move, pieces))

    def _step(self, board: _BoardInPlay) -> None:
        """Go one step on the broken glass track."""
        rules = self.start.rules
        board.steps += 1
        if board.steps == len(rules.track) - 1:
            loss = rules.loss(board.score, rules.track[-1])
            board.score += loss
            board.steps = 0
            board.laps += 1
            self.happened.append(events.Lapped(self.player, loss, rules.track[-1]))

    def _complete(self, board: _BoardInPlay, kept: str) -> None:
        number = board.glazier
        column = board.columns[number - 1]
        for_windows = WINDOW_POINTS[number - 1]
        to_the_right: tuple[int, ...] = ()
        for other in COLUMNS[number:]:
            if board.columns[other - 1].window:
                for_windows += WINDOW_POINTS[other - 1]
                to_the_right += (other,)
        self.happened.append(events.Glazed(self.player, for_windows, number, kept, bool(column.window), to_the_right))
        for_color = column.pieces.count(self._round_color)
        if for_color:
            self.happened.append(events.MatchedColor(self.player, for_color, self._round_color))
        self.for_tower.append(column.pieces.replace(kept, "", 1))
        board.columns[number - 1] = Column(column.back, "", NO_PIECES, column.window + kept)
        board.score += for_windows + for_color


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
    """Returns the piece for the window, of a strip with these pieces."""
    if EMPTY in pieces:
        rule = f"The move keeps {COLORS.names[move.kept]} for a window, but completes no strip."
        raise IllegalMove("keep-illegal", rule, f'Leave out the "={move.kept}".')
    if move.kept and move.kept in pieces:
        return move.kept
    if not move.kept and len(set(pieces)) == 1:
        return pieces[0]
    fault = f"cannot keep {COLORS.names[move.kept]}" if move.kept else "must say which piece is kept"
    ways = listed((replace(move, kept=color) for color in dict.fromkeys(pieces)), "or")
    raise IllegalMove(
        "keep-illegal", f"The completed strip holds {COLORS.describe(pieces)}, so the move {fault}.", f"Write {ways}."
    )
