"""Review the moves and deals of one game."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from msgspec.structs import replace

from azul_records.analysis.lines import Outlook, as_played, outlooks, searched_form, win_chances
from azul_records.analysis.reasons import explain
from azul_records.notation.review import FAULTY_GRADES, MoveReview
from azul_records.referee.fingerprint import fingerprint
from azul_records.referee.game import Game
from azul_records.rules.moves import Move
from azul_records.rules.position import Position

# The least loss, in points, that earns each grade.
THRESHOLDS = {"blunder": 6.0, "mistake": 3.0, "inaccuracy": 1.5, "good": 0.05, "best": 0.0}
RECHECK_FACTOR = 4  # a mistake or blunder is searched again, this many times as long, before it is named
OTHER_DEALS, _DEAL_SHARE = 20, 40  # luck compares the deal with so many others, each on this fraction of the budget


def grade_move(position: Position, played: Move, nodes: int) -> MoveReview:
    found = outlooks(position, nodes, also=played)
    if _loss(found) >= THRESHOLDS["mistake"] and not found[0].choice.exact:
        found = outlooks(position, nodes * RECHECK_FACTOR, also=played)
    best, own, loss = found[0].choice, found[-1].choice, _loss(found)
    grade: Any = next(name for name, least in THRESHOLDS.items() if loss >= least)
    if len({searched_form(position, move) for move in position.legal_moves()}) == 1:
        grade = "forced"
    if not loss:
        best = own
    kind, reason = explain(position, own.line, best.line, loss) if grade in FAULTY_GRADES else (None, None)
    own_line = as_played(played, own.line)
    return MoveReview(
        best=str(best.move) if loss else own_line[0],
        points_lost=loss,
        exact=best.exact,
        grade=grade,
        kind=kind,
        reason=reason,
        line=list(map(str, best.line)) if loss else own_line,
        played_line=own_line if loss else None,
        win_chances=[round(chance, 3) for chance in win_chances(found[-1])],
        nodes=nodes,
    )


def _loss(found: list[Outlook]) -> float:
    return round(max(0.0, found[0].choice.margin - found[-1].choice.margin), 1)


def deal_luck(before: Position, dealt: Position, nodes: int) -> list[float]:
    """By seat: the margin that this deal offers, less the mean of other deals from the same bag."""

    def margins(position: Position) -> list[float]:
        scores = outlooks(position, nodes // _DEAL_SHARE + 1)[0].scores
        return [score - max(scores[:seat] + scores[seat + 1 :]) for seat, score in enumerate(scores)]

    random, count = Random(f"{dealt.round} {dealt.factories}"), len(dealt.factories or ())
    others = [margins(before.deal(before.supply.draw(count, random), first=dealt.opener)) for _ in range(OTHER_DEALS)]
    return [round(own - sum(other) / OTHER_DEALS, 1) + 0.0 for own, *other in zip(margins(dealt), *others, strict=True)]


def grade_game(
    game: Game, nodes: int, threads: ThreadPoolExecutor, on_move: Callable[[float], None]
) -> list[MoveReview]:
    """A review for each move. The search releases the interpreter's lock, so threads share the work."""
    assert game._start
    pairs = list(zip([game._start, *(step.position for step in game.steps)], game.steps, strict=False))
    moves = [(step, threads.submit(grade_move, before, step.played, nodes)) for before, step in pairs if step.played]
    openings = {step.round for step, _ in moves}
    luck = {
        step.round: threads.submit(deal_luck, before, step.position, nodes)
        for before, step in pairs
        if step.kind == "deal" and step.round in openings
    }
    reviews = []
    for _, graded in moves:
        reviews.append(graded.result())
        on_move(len(reviews) / len(moves))
    for index, (step, _) in enumerate(moves):
        if step.move == 1 and step.round in luck:
            reviews[index] = replace(reviews[index], deal_luck=luck[step.round].result())
    reviews[0] = replace(reviews[0], game=fingerprint(game))
    return reviews
