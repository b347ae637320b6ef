"""Review the moves and deals of one game."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean

from msgspec.structs import replace

from azul_records.core.review import ENGINE, FAULTY_GRADES, LEAST_LOSSES, Loss, MoveReview, seat_marks, with_names
from azul_records.core.reviewed import position_hashes
from azul_records.games.classic.analysis.lines import Outlook, as_played, loss_of, outlooks, searched_form
from azul_records.games.classic.analysis.reasons import explain
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import can_end, pack, takes_left
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition

RECHECK_FACTOR = 4  # an inaccuracy or worse is searched again, this many times as long, before it is named
# A game's last moves decide it and are quickly played out, so no budget is too small for them.
_ENDGAME_TAKES = 6
_ENDGAME_NODES = 100_000
_SURPRISE = 0.15  # in win chance
OTHER_DEALS = 20  # luck compares the deal with so many others,
_DEAL_SHARE = 40  # each on this fraction of the budget


def _compare(position: ClassicPosition, played: Move, nodes: int) -> tuple[Outlook, Outlook, Loss]:
    """Returns the move played, the best one, and the loss between them.

    A move that loses nothing is itself the best.
    """
    found = outlooks(position, nodes, also=played)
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


def grade_move(position: ClassicPosition, played: Move, nodes: int) -> MoveReview:
    """Returns the review of a legal move."""
    budget = nodes
    state = pack(position)
    if can_end(state) and takes_left(state) <= _ENDGAME_TAKES:
        budget = max(nodes, _ENDGAME_NODES)
    own, best, loss = _compare(position, played, budget)
    if loss.grade in FAULTY_GRADES and not (best.choice.exact and own.choice.exact):
        own, best, loss = _compare(position, played, budget * RECHECK_FACTOR)
    is_forced = len({searched_form(position, move) for move in position.legal_moves()}) == 1
    own_line = as_played(played, own.choice.line)
    review = MoveReview(
        best=own_line[0],
        points_lost=loss.points,
        chance_lost=loss.chance,
        exact=best.choice.exact and own.choice.exact,
        grade="forced" if is_forced else loss.grade,
        line=own_line,
        win_chances=[round(chance, 3) for chance in own.chances],
        nodes=nodes,
        engine=ENGINE,
    )
    if best is not own:
        review = replace(
            review, best=str(best.choice.move), line=list(map(str, best.choice.line)), played_line=own_line
        )
    if review.grade in FAULTY_GRADES:
        kind, by_seat = explain(replace(position, names=seat_marks(len(position.boards))), own, best)
        review = replace(review, kind=kind, reason=with_names(by_seat, position.names))
        if review.reason != by_seat:
            review = replace(review, reason_by_seat=by_seat)
    return review


def deal_luck(before: ClassicPosition, dealt: ClassicPosition, nodes: int) -> list[float]:
    """Returns by seat the margin that this deal offers, less the mean of other deals from the same bag."""
    searcher = thread_searcher(len(dealt.boards))

    def margins(factories: tuple[str, ...]) -> list[float]:
        return searcher.think(pack(replace(dealt, factories=factories)), nodes // _DEAL_SHARE + 1).moves[0].margins

    assert dealt.factories
    supply = before.supply.refilled() if before.supply.lost else before.supply  # then nobody knows what the lid holds
    random = Random(f"{dealt.round} {dealt.factories}")
    others = []
    for _ in range(OTHER_DEALS):
        drawn = supply.draw(len(dealt.factories), random, dealt.rules)
        others.append(margins(tuple(tiles[: len(real)] for tiles, real in zip(drawn, dealt.factories, strict=True))))
    luck = [own - fmean(usual) for own, *usual in zip(margins(dealt.factories), *others, strict=True)]
    return [round(points, 1) + 0.0 for points in luck]  # adding 0.0 turns -0.0 into 0.0


def _is_surprise(review: MoveReview, following: MoveReview, next_mover: int) -> bool:
    """Returns whether the next move's search saw the position quite otherwise."""
    offered = following.win_chances[next_mover - 1] + following.loss.chance
    return not review.exact and abs(offered - review.win_chances[next_mover - 1]) > _SURPRISE


def grade_game(
    game: Game, nodes: int, threads: ThreadPoolExecutor, on_move: Callable[[float], None]
) -> list[MoveReview]:
    """Returns a review for each legal move. The search releases the interpreter's lock, so threads share the work."""
    positions = [game.at("start"), *(step.position for step in game.steps)]
    pairs = list(zip(positions, game.steps, strict=False))
    moves = [(before, step) for before, step in pairs if step.played]

    def grade(index: int, budget: int) -> MoveReview:
        before, step = moves[index]
        assert step.played
        return replace(grade_move(before, step.played, budget), nodes=nodes)

    graded = [threads.submit(grade, index, nodes) for index in range(len(moves))]
    openings = {step.round for _, step in moves}
    luck = {
        step.round: threads.submit(deal_luck, before, step.position, nodes)
        for before, step in pairs
        if step.kind == "deal" and step.round in openings
    }
    reviews = []
    for future in graded:
        reviews.append(future.result())
        on_move(len(reviews) / len(moves))
    again = {}
    for index, (_, step) in enumerate(moves[:-1]):
        after = step.position
        if after.phase == "draft" and _is_surprise(reviews[index], reviews[index + 1], after.player):
            again[index] = threads.submit(grade, index, nodes * RECHECK_FACTOR)
    for index, (_, step) in enumerate(moves):
        if index in again:
            reviews[index] = again[index].result()
        if step.move == 1 and step.round in luck:
            reviews[index] = replace(reviews[index], deal_luck=luck[step.round].result())
    return [replace(review, position=judged) for review, judged in zip(reviews, position_hashes(game), strict=True)]
