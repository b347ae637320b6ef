"""A reviewed game."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.core.game import AnyGame, AnyStep, step_index
from azul_records.core.notation import with_quirks
from azul_records.core.record import Document, Record
from azul_records.core.review import FAULTY_GRADES, CostPart, Loss, MoveReview, with_names
from azul_records.core.review_entries import with_reviews
from azul_records.core.reviewed import is_legal, remarks_on
from azul_records.core.words import counted, fitted, printable, width_of

DEFAULT_NODES = 200_000
_BIGGEST_MISTAKES = 3
_TEXT_WIDTH = 110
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
    chance_lost: float | None = None  # None in a review by the first engine
    played_line: list[str] | None = None  # where the move played is not the best
    cause: str | None = None
    parts: list[CostPart] | None = None

    @property
    def _loss(self) -> Loss:
        return Loss(self.points_lost, self.chance_lost or 0.0)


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
    """`record` is the game's record with the reviews saved in it; `remarks` say what was wrong with it.

    Prints as text, and shows as the viewer in a notebook.
    """

    record: Record
    moves: list[ReviewedMove]
    by_player: list[ReviewedPlayer]
    deals: list[ReviewedDeal]
    _game: AnyGame
    remarks: list[str] = []
    engine: str | None = None

    def __repr__(self) -> str:
        return f"<Review of {counted(len(self.moves), 'move')}, players {self.record.names}>"

    def __str__(self) -> str:
        return "\n".join(review_lines(self, False))

    def _repr_html_(self) -> str:
        return self._game._repr_html_()


def _under_names(review: MoveReview, names: Sequence[str]) -> MoveReview:
    return replace(review, reason=with_names(review.reason_by_seat, names)) if review.reason_by_seat else review


def _reviewed_move(step: AnyStep, found: MoveReview) -> ReviewedMove:
    assert step.move and step.player
    return ReviewedMove(
        round=step.round,
        move=step.move,
        player=step.player,
        played=str(step.played),
        best=found.best,
        points_lost=found.points_lost,
        exact=found.exact,
        grade=found.grade,
        kind=found.kind,
        reason=found.reason,
        line=found.line,
        win_chances=found.win_chances,
        chance_lost=found.chance_lost,
        played_line=found.played_line,
        cause=found.cause,
        parts=found.parts,
    )


def _reviewed_player(seat: int, name: str, moves: list[ReviewedMove], deals: list[ReviewedDeal]) -> ReviewedPlayer:
    decisions = [move for move in moves if move.player == seat and move.grade != "forced"]
    lost = round(sum(move.points_lost for move in decisions), 1)
    mistakes = [move for move in decisions if move.grade in FAULTY_GRADES]
    mistakes.sort(key=lambda move: move._loss.severity, reverse=True)
    return ReviewedPlayer(
        player=seat,
        name=name,
        decisions=len(decisions),
        points_lost=lost,
        loss_per_decision=round(lost / len(decisions), 2) if decisions else None,
        luck=round(sum(deal.luck[seat - 1] for deal in deals), 1) + 0.0,
        biggest_mistakes=mistakes[:_BIGGEST_MISTAKES],
    )


def assemble(game: AnyGame, reviews: Sequence[MoveReview]) -> Review:
    """Returns a `reviewable` game with a review for each move. Its record declares the quirks that were assumed."""
    assert game.record
    start = game.at("start")
    reviews = [_under_names(review, start.names) for review in reviews]
    record = with_reviews(with_quirks(game.record, start.quirks), msgspec.to_builtins(reviews))
    pairs = list(zip((step for step in game.steps if step.played), reviews, strict=True))
    moves = [_reviewed_move(step, found) for step, found in pairs]
    deals = [ReviewedDeal(step.round, found.deal_luck) for step, found in pairs if found.deal_luck]
    players = [_reviewed_player(seat, name, moves, deals) for seat, name in enumerate(record.names, 1)]
    return Review(record, moves, players, deals, replace(game, record=record), remarks_on(game), reviews[0].engine)


def review_json(game: AnyGame, review: Review | None, reason: str | None) -> Document:
    """Returns a line of `review --json`."""
    return {
        "path": game.path,
        "index": game.index,
        "id": game.record.id if game.record else None,
        "players": game.players,
        "reviewed": review is not None,
        "reason": reason,
        "moves": review.moves if review else [],
        "by_player": review.by_player if review else [],
        "deals": review.deals if review else [],
        "remarks": review.remarks if review else [],
        "engine": review.engine if review else None,
    }


def review_lines(review: Review, every_move: bool) -> list[str]:
    """Returns the review as a terminal shows it."""
    game = review._game
    names = game.at("start").names
    heading = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    lines = [heading + _how_it_ends(game)]
    for remark in review.remarks:
        lines += textwrap.wrap(printable(remark), _TEXT_WIDTH)
    if game.errors:
        lines.append("The validate command explains the error and may find the slip; diagnose finds rules that differ.")
    width = min(24, max(map(width_of, names)))
    columns = [fitted(name, width) for name in names]
    if every_move:
        lines += ["", f"move   {fitted('', width)} played  best   lost  chance  grade"]
        lines += [_move_row(move, columns[move.player - 1]) for move in review.moves]
    for player, name in zip(review.by_player, names, strict=True):
        pace = f" ({player.loss_per_decision:.2f} each)" if player.decisions else ""
        lost = f"{name} lost {player.points_lost:g} points in {counted(player.decisions, 'decision')}{pace}."
        lines += ["", f"{lost} Luck of the deals: {player.luck:+.1f}."]
        for move in player.biggest_mistakes:
            lines += _mistake_lines(game, move)
    return [*lines, "", "Each deal's luck, and the win chance after each move:", *_chance_lines(review, columns)]


def _how_it_ends(game: AnyGame) -> str:
    final = game.at("end")
    if final.phase != "over":
        return " (as the scores stood at the error)" if game.stopped_by else " (unfinished)"
    return f". {games.of(final).referee.describe_outcome(final)}" if final.scores.count(max(final.scores)) > 1 else ""


def _move_row(move: ReviewedMove, name: str) -> str:
    label = f"{move.round}.{move.move}"
    chance = "" if move.chance_lost is None else f"{move.chance_lost:.0%}"
    grade = f"{move.grade}, exact" if move.exact else move.grade
    return f"{label:6} {name} {move.played}     {move.best}  {move.points_lost:5.1f}  {chance:>6}  {grade}"


def _mistake_lines(game: AnyGame, move: ReviewedMove) -> list[str]:
    label = f"{move.round}.{move.move}"
    before = game.steps[step_index(game, label) - 1].position
    exactly = ", exactly" if move.exact else ""
    details = [f"It {printable(move.reason)}."] if move.reason else []
    for title, line in (("Played", move.played_line or [move.played]), ("Better", move.line)):
        if line and is_legal(before, line[0]):
            details.append(f"{title}: {games.of(before).referee.describe_move(before, line[0])} ({' '.join(line)})")
    lines = [f"  {label} {move.played}: {move.grade}, loses {move._loss.describe()}{exactly}."]
    for detail in details:
        lines += textwrap.wrap(detail, _TEXT_WIDTH, initial_indent=" " * 6, subsequent_indent=" " * 8)
    return lines


def _chance_lines(review: Review, names: list[str]) -> list[str]:
    luck = {deal.round: deal.luck for deal in review.deals}
    lines = []
    for number in dict.fromkeys(move.round for move in review.moves):
        for seat, name in enumerate(names):
            chances = [move.win_chances[seat] for move in review.moves if move.round == number]
            bars = "".join(_BARS[min(7, int(chance * 8))] for chance in chances)
            heading = f"round {number}" if seat == 0 else ""
            dealt = f"{luck[number][seat]:+.1f}" if number in luck else ""  # a set position was not dealt
            lines.append(f"  {heading:9}{name} {dealt:>5} {bars} {chances[-1]:.0%}")
    return lines
