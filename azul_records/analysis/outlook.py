"""Where a move leads, as an engine sees it."""

from __future__ import annotations

from typing import NamedTuple

from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.core.review import BestPlay, Loss


class Outlook(NamedTuple):
    """`margin` is the mover's expected final margin over the best opponent, and `chances` are by seat.

    `line` is best play to the round's end, as a record would have it, and `scoring` the round's choices after that.
    Where the line needs something that an unfinished record omits, it is played in the position `supposed`.
    """

    move: str
    margin: float
    chances: list[float]
    line: list[str]
    scoring: Document | None = None
    is_proven: bool = False  # the chances are a result, not an estimate
    is_exact: bool = False  # and no line was cut short
    supposed: Position | None = None

    def result(self, seat: int) -> float:
        """Returns 1 for the seat's sure win, 0 for its sure loss, and a half for an open game or a shared win."""
        if self.is_proven and self.chances[seat - 1] in (0, 1):
            return self.chances[seat - 1]
        return 0.5

    def known_line(self, position: Position) -> BestPlay:
        """Returns as much of the line as can be played in the real position."""
        if self.supposed is None:
            return BestPlay(self.line, self.scoring)
        return BestPlay(position.known_part(self.line), None)


def loss_of(own: Outlook, best: Outlook, seat: int) -> Loss:
    """Returns what the mover gives up. Neither part is negative, though the best move may trade one for the other."""
    points = max(0.0, best.margin - own.margin)
    chance = max(0.0, best.chances[seat - 1] - own.chances[seat - 1])
    return Loss(round(points, 2), round(chance, 3))
