"""From what the search supposed to lines that can be played in the real position."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.analysis.search.evaluation import AnyEvaluation, with_guesses
from azul_records.analysis.search.network import Network
from azul_records.analysis.search.tree import Node, Tree
from azul_records.core.event_position import EventPosition
from azul_records.core.record import Document
from azul_records.core.reviewed import is_legal


class LinePlayer:
    """Plays on in a real position. Each move is chosen by what its player can see by then."""

    def __init__(self, evaluation: AnyEvaluation, network: Network):
        self._evaluation = evaluation
        self._network = network

    def finished(self, position: EventPosition, move: str) -> str:
        """Returns a move of `as_seen` as it is really made, once its player has seen what it uncovers."""
        looking = position.after_looking(move)
        return self._at_a_glance(looking) if looking else move

    def line(self, position: EventPosition, first: str, plan: Sequence[Node]) -> tuple[list[str], Document | None]:
        """Returns moves to the round's end, as a record has them, and the round's fields that follow them.

        The `plan` begins with the search's form of `first`. It is followed until chance or something hidden upsets it.
        Raises IllegalMove where the line needs something that an unfinished record omits.
        """
        moves = []
        decisions = []
        move = first
        while True:
            is_chancy = self._evaluation.draws_tiles(position, move) or position.after_looking(move) is not None
            move = with_guesses(position, move)
            if position.is_playing:
                moves.append(move)
            else:
                decisions.append((position.player, move))
            position = position.play(move)
            if not position.is_playing and position.phase != "tiling":
                return moves, position.tiling_fields(decisions) or None
            if plan and is_chancy and position.without_lookahead() != plan[0].position:
                plan = []
            plan = plan[1:]
            if plan and not is_open(position, plan[0].move):
                plan = []
            move = self.finished(position, plan[0].move if plan else self._at_a_glance(position))

    def _at_a_glance(self, position: EventPosition) -> str:
        seen = position.as_seen()
        moves = self._evaluation.candidates(seen)
        return moves[0] if len(moves) == 1 else Tree(self._evaluation, self._network, seen, moves).root.best.move


def is_open(position: EventPosition, move: str) -> bool:
    """Returns whether a move of `as_seen` can be begun in the real position."""
    return position.after_looking(move) is not None or is_legal(position, move)
