"""From what the search supposed to lines that can be played in the real position."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.analysis.search.evaluation import AnyEvaluation
from azul_records.analysis.search.network import Network
from azul_records.analysis.search.tree import Tree
from azul_records.core.errors import IllegalMove
from azul_records.core.event_position import EventPosition
from azul_records.core.record import Document


class LinePlayer:
    """Plays on in a real position. Each move is chosen by what its player can see by then."""

    def __init__(self, evaluation: AnyEvaluation, network: Network):
        self._evaluation = evaluation
        self._network = network

    def is_open(self, position: EventPosition, move: str) -> bool:
        """Returns whether a move of `as_seen` can be made. One that needs what an unfinished record omits cannot."""
        if looking := position.after_looking(move):
            return bool(looking.legal_moves())
        try:
            position.play(move)
        except IllegalMove:
            return False
        return True

    def finished(self, position: EventPosition, move: str) -> str:
        """Returns an open move of `as_seen` as it is really made, once its player has seen what it uncovers."""
        looking = position.after_looking(move)
        return (looking and self._at_a_glance(looking)) or move

    def line(self, position: EventPosition, first: str, planned: Sequence[str]) -> tuple[list[str], Document | None]:
        """Returns moves to the round's end, as a record has them, and the round's fields that follow them.

        After the legal move `first` come the `planned` ones, until chance or something hidden upsets the plan.
        """
        moves = []
        decisions = []
        plan = list(planned)
        move = first
        while True:
            if self._evaluation.draws_tiles(position, move) or position.after_looking(move):
                plan.clear()
            move = position.written(move)
            if position.is_playing:
                moves.append(move)
            else:
                decisions.append((position.player, move))
            position = position.play(move)
            if not position.is_playing and position.phase != "tiling":
                return moves, position.tiling_fields(decisions) or None
            if plan and not self.is_open(position, plan[0]):
                plan.clear()
            following = plan.pop(0) if plan else self._at_a_glance(position)
            if following is None:
                return moves, None
            move = self.finished(position, following)

    def _at_a_glance(self, position: EventPosition) -> str | None:
        seen = position.as_seen()
        moves = self._evaluation.candidates(seen)
        if len(moves) > 1:
            moves = [node.move for node in Tree(self._evaluation, self._network, seen, moves).ranked()]
        return next((move for move in moves if self.is_open(position, move)), None)
