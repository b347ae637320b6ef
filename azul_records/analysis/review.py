"""A reviewed game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from azul_records.notation.record import Record, as_entry
from azul_records.notation.review import FAULTY_GRADES, MoveReview
from azul_records.referee.game import Game
from azul_records.words import counted, fitted, printable, width_of

DEFAULT_NODES = 200_000
_BARS = "▁▂▃▄▅▆▇█"


class ReviewedMove(Struct, frozen=True):
    round: int
    move: int
    player: int
    played: str
    best: str
    points_lost: float
    exact: bool
    grade: str
    kind: str | None
    reason: str | None
    line: list[str]
    win_chances: list[float]


class ReviewedPlayer(Struct, frozen=True):
    player: int
    name: str
    decisions: int
    points_lost: float
    loss_per_decision: float | None
    luck: float
    biggest_mistakes: list[ReviewedMove]


class ReviewedDeal(Struct, frozen=True):
    round: int
    luck: list[float]


class Review(Struct, frozen=True):
    """`record` is the game's record with the reviews saved in it.

    Prints as text, and shows as the viewer in a notebook.
    """

    record: Record
    moves: list[ReviewedMove]
    by_player: list[ReviewedPlayer]
    deals: list[ReviewedDeal]
    _game: Game

    def __repr__(self) -> str:
        return f"<Review of {counted(len(self.moves), 'move')}, players {self.record.names}>"

    def __str__(self) -> str:
        return "\n".join(review_lines(self, False))

    def _repr_html_(self) -> str:
        return self._game._repr_html_()


def assemble(game: Game, reviews: Sequence[MoveReview]) -> Review:
    assert game.record
    waiting = iter(reviews)
    rounds = [
        replace(
            round_, moves=[replace(as_entry(move), review=msgspec.to_builtins(next(waiting))) for move in round_.moves]
        )
        for round_ in game.record.rounds
    ]
    record, moves, deals = replace(game.record, rounds=rounds), [], []
    for step, found in zip((step for step in game.steps if step.played), reviews, strict=True):
        verdict = (
            found.best,
            found.points_lost,
            found.exact,
            found.grade,
            found.kind,
            found.reason,
            found.line,
            found.win_chances,
        )
        moves.append(ReviewedMove(step.round, step.move or 0, step.player or 0, str(step.played), *verdict))
        deals += [ReviewedDeal(step.round, found.deal_luck)] if found.deal_luck else []
    players = []
    for seat, name in enumerate(record.names, 1):
        decisions = [move for move in moves if move.player == seat and move.grade != "forced"]
        lost = round(sum(move.points_lost for move in decisions), 1)
        worst = sorted((move for move in decisions if move.grade in FAULTY_GRADES), key=lambda move: -move.points_lost)[
            :3
        ]
        luck = round(sum(deal.luck[seat - 1] for deal in deals), 1) + 0.0
        players.append(
            ReviewedPlayer(
                seat, name, len(decisions), lost, round(lost / len(decisions), 2) if decisions else None, luck, worst
            )
        )
    return Review(record, moves, players, deals, replace(game, record=record))


def review_json(game: Game, review: Review | None, reason: str | None) -> dict[str, Any]:
    place = {
        "path": game.path,
        "index": game.index,
        "id": game.record.id if game.record else None,
        "players": game.players,
    }
    found = (
        {"moves": review.moves, "by_player": review.by_player, "deals": review.deals}
        if review
        else {"moves": [], "by_player": [], "deals": []}
    )
    return {**place, "reviewed": review is not None, "reason": reason, **found}


def _described(move: ReviewedMove) -> str:
    verdict = (
        f"{move.round}.{move.move} {move.played}: {move.grade}, loses {move.points_lost:g}{' exactly' * move.exact}."
    )
    return verdict + (f" It {printable(move.reason)}." if move.reason else "")


def review_lines(review: Review, every_move: bool) -> list[str]:
    game = review._game
    names = game._start.names if game._start else ()
    width = min(24, max(map(width_of, names)))
    lines = [
        ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
        + " (unfinished)" * (game.status != "valid")
    ]
    if every_move:
        lines += ["", f"move   {fitted('', width)} played  best   lost  grade"]
        for move in review.moves:
            figures = f"{move.played}     {move.best}  {move.points_lost:5.1f}  {move.grade}{', exact' * move.exact}"
            lines.append(f"{f'{move.round}.{move.move}':6} {fitted(names[move.player - 1], width)} {figures}")
    for player, name in zip(review.by_player, names, strict=True):
        pace = f" ({player.loss_per_decision:.2f} each)" if player.decisions else ""
        lines += [
            "",
            f"{name} lost {player.points_lost:g} points in {counted(player.decisions, 'decision')}{pace}. "
            f"Luck of the deals: {player.luck:+.1f}.",
        ]
        for move in player.biggest_mistakes:
            lines += [f"  {_described(move)}", f"      Better: {' '.join(move.line)}"]
    lines += ["", "Each deal's luck, and the win chance after each move:"]
    luck = {deal.round: deal.luck for deal in review.deals}
    for number in dict.fromkeys(move.round for move in review.moves):
        for seat, name in enumerate(names):
            chances = [move.win_chances[seat] for move in review.moves if move.round == number]
            bars = "".join(_BARS[min(7, int(chance * 8))] for chance in chances)
            heading = f"round {number}" if seat == 0 else ""
            dealt = f"{luck[number][seat]:+.1f}" if number in luck else ""  # a set position was not dealt
            lines.append(f"  {heading:9}{fitted(name, width)} {dealt:>5} {bars} {chances[-1]:.0%}")
    return lines
