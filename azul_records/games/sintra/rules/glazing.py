"""What a take and the end of the game do to one board."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.events import Event
from azul_records.core.words import listed
from azul_records.games.sintra.rules import events
from azul_records.games.sintra.rules.board import EMPTY, NO_PIECES, Board, Column
from azul_records.games.sintra.rules.material import (
    COLORS,
    COLUMNS,
    LAST_LAP,
    ORNAMENT_POINTS,
    TRACK,
    WINDOW_POINTS,
    ZERO_FLOOR,
)
from azul_records.games.sintra.rules.moves import Take

_PIECES_A_POINT = 3


class Rules(Struct, frozen=True, gc=False):
    """What stays the same through a game. `colors` are those of the six rounds."""

    side: str
    colors: str
    track: tuple[int, ...]
    quirks: tuple[str, ...]

    @property
    def words(self) -> list[str]:
        """The side, and the track if it is not the usual one."""
        track = [] if self.track == TRACK else [f"track {' '.join(map(str, self.track))}"]
        return [f"side {self.side}", *track]

    def loss(self, score: int, due: int) -> int:
        """Returns the change of a score for a loss of so many points."""
        return -min(due, score) if ZERO_FLOOR in self.quirks else -due

    def lost_to_track(self, board: Board) -> int:
        """Returns what a tie is decided by."""
        if LAST_LAP in self.quirks:
            return self.track[board.steps]
        return self.track[board.steps] + board.laps * self.track[-1]


class Glazing:
    """One take on one board. `happened` and `for_tower` gather what it does."""

    def __init__(self, board: Board, rules: Rules, seat: int):
        self.board = board
        self.happened: list[Event] = []
        self.for_tower = ""
        self._rules = rules
        self._seat = seat

    def take(self, move: Take, count: int, round_color: str, *, gets_marker: bool) -> None:
        """Put so many pieces where the move says. Raises IllegalMove."""
        before = self._chosen(move)
        pieces = before.pieces_with(move.color, count) if before else NO_PIECES
        placed = before.pieces.count(EMPTY) - pieces.count(EMPTY) if before else 0
        if not placed and (with_room := self.board.with_room(move.color)):
            raise _must_place(move, with_room)
        kept = _kept(move, pieces)
        self.happened.append(events.Took(self._seat, 0, move.source, move.color, count, move.column, placed))
        if gets_marker:
            self.happened.append(events.TookMarker(self._seat, 0))
            self._step()
        self.for_tower = move.color * (count - placed)
        for _ in self.for_tower:
            self._step()
        if before and move.column:
            columns = self.board.columns_with(move.column, Column(before.face, before.back, pieces, before.window))
            self.board = replace(self.board, glazier=move.column, columns=columns)
        if kept:
            self._complete(kept, round_color)

    def _chosen(self, move: Take) -> Column | None:
        board = self.board
        if move.column is None:
            return None
        column = board.columns[move.column - 1]
        if not column.face:
            rule = f"The strip of column {move.column} has left the game: its window is finished."
            raise IllegalMove("strip-gone", rule, _where_to(board, move))
        if move.column < board.glazier:
            rule = f"Column {move.column} is left of the glazier, which stands at column {board.glazier}."
            raise IllegalMove("strip-behind", rule, f"{_where_to(board, move)} Returning the glazier (G) takes a turn.")
        return column

    def _step(self) -> None:
        board = self.board
        track = self._rules.track
        if board.steps + 2 < len(track):
            self.board = replace(board, steps=board.steps + 1)
            return
        loss = self._rules.loss(board.score, track[-1])
        self.board = replace(board, score=board.score + loss, steps=0, laps=board.laps + 1)
        self.happened.append(events.Lapped(self._seat, loss, track[-1]))

    def _complete(self, kept: str, round_color: str) -> None:
        board = self.board
        number = board.glazier
        column = board.columns[number - 1]
        to_the_right = tuple([other for other in COLUMNS[number:] if board.columns[other - 1].window])
        for_windows = sum([WINDOW_POINTS[window - 1] for window in (number, *to_the_right)])
        for_color = column.pieces.count(round_color)
        self.happened.append(events.Glazed(self._seat, for_windows, number, kept, bool(column.window), to_the_right))
        if for_color:
            self.happened.append(events.MatchedColor(self._seat, for_color, round_color))
        self.for_tower += column.pieces.replace(kept, "", 1)
        columns = board.columns_with(number, Column(column.back, "", NO_PIECES, column.window + kept))
        self.board = replace(board, score=board.score + for_windows + for_color, columns=columns)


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


def legal_takes(board: Board, source: str, color: str, count: int) -> Iterator[Take]:
    """Yields every way to take so many pieces of a color."""
    with_room = board.with_room(color)
    if not with_room:
        yield from (Take(source, color, number) for number in (None, *board.in_reach))
    for number in with_room:
        pieces = board.columns[number - 1].pieces_with(color, count)
        if EMPTY in pieces or len(set(pieces)) == 1:
            yield Take(source, color, number)
        else:
            yield from (Take(source, color, number, kept) for kept in dict.fromkeys(pieces))


def finish(board: Board, rules: Rules, seat: int) -> tuple[Board, list[Event]]:
    """Returns a board with its final score, and the events that lead to it."""
    found: list[Event] = []
    if points := len(board.on_strips) // _PIECES_A_POINT:
        board = replace(board, score=board.score + points)
        found.append(events.LeftOnStrips(seat, points, board))
    if due := rules.track[board.steps]:
        loss = rules.loss(board.score, due)
        board = replace(board, score=board.score + loss)
        found.append(events.PaidForTrack(seat, loss, due, board))
    for event in _ornaments(board, seat) if rules.side == "A" else _finished_windows(board, seat):
        board = event.board
        found.append(event)
    return board, found


def _ornaments(board: Board, seat: int) -> Iterator[events.Ornament]:
    for left in COLUMNS[::2]:
        pieces = len(board.columns[left - 1].window + board.columns[left].window)
        if points := ORNAMENT_POINTS[pieces]:
            board = replace(board, score=board.score + points)
            yield events.Ornament(seat, points, left, pieces, board)


def _finished_windows(board: Board, seat: int) -> Iterator[events.FinishedWindows]:
    windows = tuple(number for number in COLUMNS if len(board.columns[number - 1].window) == 2)
    color = max(COLORS.letters, key=board.in_windows.count)
    pieces = board.in_windows.count(color)
    if points := len(windows) * pieces:
        yield events.FinishedWindows(seat, points, windows, color, pieces, replace(board, score=board.score + points))
