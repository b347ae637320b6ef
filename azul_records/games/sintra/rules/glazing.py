"""The rules that a game is played by, the takes that a board allows, and its points at the end."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.events import Event
from azul_records.games.sintra.rules import events
from azul_records.games.sintra.rules.board import EMPTY, Board
from azul_records.games.sintra.rules.material import (
    COLORS,
    COLUMNS,
    LAST_LAP,
    ORNAMENT_POINTS,
    TRACK,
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
