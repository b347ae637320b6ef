"""Review the moves and deals of one game."""

from __future__ import annotations

from collections.abc import Callable
from statistics import fmean
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from azul_records.analysis.engine import engine_of
from azul_records.analysis.outlook import Outlook, loss_of
from azul_records.analysis.reasons import explain
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.review import ENGINE, FAULTY_GRADES, LEAST_LOSSES, Loss, MoveReview, with_names
from azul_records.core.reviewed import position_hashes

T = TypeVar("T")
RECHECK_FACTOR = 4  # an inaccuracy or worse is searched again, this many times as long, before it is named
_SURPRISE = 0.15  # in win chance
OTHER_DEALS = 20  # luck compares the deal with so many others,
_DEAL_SHARE = 40  # each on this fraction of the budget


class Submit(Protocol):
    """Starts a job. Calling the answer waits for its result."""

    def __call__(self, function: Callable[..., T], *arguments: Any) -> Callable[[], T]: ...


def _compare(position: Position, played: str, nodes: int) -> tuple[Outlook, Outlook, Loss]:
    """Returns the move played, the best one, and the loss between them.

    A move that loses nothing is itself the best.
    """
    found = engine_of(position).outlooks(position, nodes, also=played)
    own = found[-1]
    best = found[0]
    seat = position.player
    loss = loss_of(own, best, seat)
    loss = loss._replace(points=round(loss.points, 1))
    if own.result(seat) < best.result(seat):  # a sure win passed up, or the last hope given away, is never the best
        loss = loss._replace(chance=max(loss.chance, LEAST_LOSSES["good"].chance))
    if loss.grade == "best":
        return own, own, Loss(0.0, 0.0)
    return own, best, loss


def _rounded(chances: list[float]) -> list[float]:
    return [round(chance, 3) for chance in chances]


def grade_move(position: Position, played: str, nodes: int) -> MoveReview:
    """Returns the review of a legal move."""
    engine = engine_of(position)
    budget = engine.budget_for(position, nodes)
    own, best, loss = _compare(position, played, budget)
    is_doubtful = loss.grade in FAULTY_GRADES and not (best.is_exact and own.is_exact)
    if is_doubtful and engine.can_afford_rechecks(position):
        own, best, loss = _compare(position, played, budget * RECHECK_FACTOR)
    best_line = best.known_line(position)
    review = MoveReview(
        best=best.move,
        points_lost=loss.points,
        chance_lost=loss.chance,
        exact=best.is_exact and own.is_exact,
        grade="forced" if engine.is_forced(position) else loss.grade,
        line=best_line.moves,
        scoring=best_line.scoring,
        win_chances=_rounded(own.chances),
        nodes=nodes,
        engine=ENGINE,
    )
    if best is not own:
        own_line = own.known_line(position)
        review = replace(
            review,
            played_line=own_line.moves or [played],
            played_scoring=own_line.scoring,
            best_win_chances=_rounded(best.chances),
        )
    if review.grade not in FAULTY_GRADES:
        return review
    reason = explain(engine, position, own, best, loss.points)
    text = with_names(reason.text, position.names)
    return replace(
        review,
        kind=reason.kind,
        cause=reason.cause,
        reason=text,
        reason_by_seat=None if text == reason.text else reason.text,
        parts=reason.parts,
        marked=reason.marked or None,
    )


def deal_luck(before: Position, dealt: Position, nodes: int) -> list[float]:
    """Returns by seat the margin that this deal offers, less the mean of other deals from the same bag."""
    engine = engine_of(dealt)
    budget = nodes // _DEAL_SHARE + 1
    others = [engine.margins(other, budget) for other in engine.other_deals(before, dealt, OTHER_DEALS)]
    luck = [own - fmean(usual) for own, *usual in zip(engine.margins(dealt, budget), *others, strict=True)]
    return [round(points, 1) + 0.0 for points in luck]  # adding 0.0 turns -0.0 into 0.0


def _is_surprise(review: MoveReview, following: MoveReview, next_mover: int) -> bool:
    """Returns whether the next move's search saw the position quite otherwise."""
    offered = following.win_chances[next_mover - 1] + following.loss.chance
    return not review.exact and abs(offered - review.win_chances[next_mover - 1]) > _SURPRISE


def grade_game(game: AnyGame, nodes: int, submit: Submit, on_move: Callable[[float], None]) -> list[MoveReview]:
    """Returns a review for each move of a `reviewable` game. `on_move` hears which fraction is done."""
    positions = [game.at("start"), *(step.position for step in game.steps)]
    pairs = list(zip(positions, game.steps, strict=False))
    moves = [(before, step) for before, step in pairs if step.played]
    openings = {step.round for _, step in moves}
    luck = {
        step.round: submit(deal_luck, before, step.position, nodes)
        for before, step in pairs
        if step.kind == "deal" and step.round in openings
    }
    graded = [submit(grade_move, before, str(step.played), nodes) for before, step in moves]
    reviews = []
    for result in graded:
        reviews.append(result())
        on_move(len(reviews) / len(moves))
    again = {}
    for index, (before, step) in enumerate(moves[:-1]):
        after = step.position
        is_surprise = after.is_playing and _is_surprise(reviews[index], reviews[index + 1], after.player)
        if is_surprise and engine_of(before).can_afford_rechecks(before):
            again[index] = submit(grade_move, before, str(step.played), nodes * RECHECK_FACTOR)
    for index, (_, step) in enumerate(moves):
        if index in again:
            reviews[index] = replace(again[index](), nodes=nodes)
        if step.move == 1 and step.round in luck:
            reviews[index] = replace(reviews[index], deal_luck=luck[step.round]())
    return [replace(review, position=judged) for review, judged in zip(reviews, position_hashes(game), strict=True)]
