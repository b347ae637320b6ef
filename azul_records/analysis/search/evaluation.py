"""What a game tells the search: which moves deserve a look, and what to notice about a position."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

from azul_records.core.event_position import EventPosition

P = TypeVar("P", bound=EventPosition)
Measures = tuple[float, ...]
_GUESSES = 1  # the seed of what the search supposes that chance will bring
_NEAR_LEAST_SCORE = 10  # below it, the stop may spare a part of a loss


def with_guesses(position: EventPosition, move: str) -> str:
    """Returns a move as a record would have it. What chance has yet to decide is as the search supposes."""
    return position.written(move, Random(_GUESSES))


class Evaluation(Generic[P]):
    """A network turns a seat's `measures` into the points that it will still gain. Changing them means training it."""

    weights_file: Path
    trust = 0.7  # the share of an estimated loss that is expected to come true: see `benchmarks.grades`

    def measures(self, position: P, seat: int) -> Measures:
        """Returns what a seat would score if the game ended now, and then whatever else bears on its final score."""
        raise NotImplementedError

    def round_left(self, position: P) -> float:
        """Returns about how much of a round that has begun is still to be played, from 1 down to 0."""
        raise NotImplementedError

    def candidates(self, position: P) -> Sequence[str]:
        """Returns the legal moves that deserve a look: at least one, where there is any."""
        return position.main_moves()

    def draws_tiles(self, position: P, move: str) -> bool:
        """Returns whether chance may add to a move."""
        return False

    def is_whole(self, position: P, moves: Sequence[str]) -> bool:
        """Returns whether these candidates leave nothing to chance, and leave out no move that could be better."""
        if any(self.draws_tiles(position, move) for move in moves):
            return False
        return len(moves) == len(position.main_moves())

    def owed(self, position: P, seat: int) -> Iterable[tuple[str, int]]:
        """Returns, with their accounts, the losses that a board shows already, and that are charged at the end."""
        return ()

    def dealt_again(self, before: P, dealt: P, seed: int) -> P:
        """Returns the round that `dealt` begins, with other tiles from the same bag."""
        return before.deal(seed=seed, first=dealt.opener)

    def after(self, position: P, move: str) -> P:
        """Returns the position after a legal move, scored if that ends the round."""
        if position.phase == "tiling" or self.draws_tiles(position, move):
            position = position.after_move(with_guesses(position, move))[0]
        else:
            turns = position.turns(with_events=False)
            turns.play(move)
            position = turns.position()
        return position.score_round() if position.phase == "scoring" else position

    def rounds_left(self, position: P) -> float:
        """Returns how many rounds are still to be played, with a fraction for this one."""
        whole_rounds = position.last_round - position.round
        return whole_rounds + self.round_left(position) if position.is_mid_round else whole_rounds

    def inputs(self, position: P) -> list[Measures]:
        """Returns by seat the game's measures, followed by those that every game has."""
        seats = len(position.boards)
        rounds_left = self.rounds_left(position)
        stage = (
            seats,
            rounds_left,
            min(1, rounds_left),
            position.last_round - position.round,
            position.round == position.last_round,
            position.is_mid_round,
            position.marker_holder is None,
        )
        rows = []
        for seat, board in enumerate(position.boards, 1):
            wait = (seat - position.player) % seats
            turn = (wait, wait == 0, position.marker_holder == seat, min(_NEAR_LEAST_SCORE, board.score))
            rows.append(self.measures(position, seat) + stage + turn)
        return rows


AnyEvaluation = Evaluation[Any]
