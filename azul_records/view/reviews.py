"""What a saved review adds to a game's frames."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.review import FAULTY_GRADES, Loss, MoveReview
from azul_records.core.reviewed import is_legal, remarks_on, reviewable
from azul_records.core.saved_reviews import saved_reviews
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks, in_style
from azul_records.view.scene import Arrow


def with_review(before: Position, frame: Frame, review: MoveReview) -> Frame:
    """Returns a move's frame with what its review says."""
    if review.grade not in FAULTY_GRADES:
        return replace(frame, review=review)
    exactly = ", exactly" if review.exact else ""
    heading = f"{review.grade.capitalize()}: {loss_words(review.loss)}{exactly}."
    return replace(frame, review=review, verdict=(heading, *_explanation(before, review)))


def decision_frame(before: Position, frame: Frame) -> Frame | None:
    """Returns the frame, without a label, that pauses before a reviewed mistake."""
    review = frame.review
    if not review or not frame.entry or not frame.is_mistake or not is_legal(before, review.best):
        return None
    title = games.of(before)
    played = frame.entry.move
    name = before.names[before.player - 1]
    article = "an" if review.grade == "inaccuracy" else "a"
    heading = f"{name} is about to make {article} {review.grade}: {loss_words(review.loss)}."
    return Frame(
        "",
        "decision",
        before,
        [f"Played: {title.referee.describe_move(before, played)}."],
        marks_of(review),
        warnings=frame.warnings,
        verdict=(heading, *_explanation(before, review)),
        arrows=(
            Arrow(title.view.choice_of(before, played), "played"),
            Arrow(title.view.choice_of(before, review.best), "better"),
        ),
    )


def _explanation(before: Position, review: MoveReview) -> Iterator[str]:
    if review.reason:
        yield f"It {review.reason}."
    if is_legal(before, review.best):
        yield f"Better: {games.of(before).referee.describe_move(before, review.best)}."


def loss_words(loss: Loss) -> str:
    """Returns a loss in few words, which leave a phone's caption to the reason."""
    return ", ".join(loss.in_brief())


def marks_of(review: MoveReview) -> Marks:
    """Returns the marks on what a reason speaks of, for the position before the move."""
    return Marks(styles=in_style("meant", review.marked or ()))


def chances_after_best(review: MoveReview, mover: int) -> list[float | None]:
    """Returns each seat's win chance after the best move; None where the review does not tell."""
    if review.best_win_chances:
        return list(review.best_win_chances)
    seats = len(review.win_chances)
    if review.chance_lost is None:
        return [None] * seats
    own = min(1.0, review.win_chances[mover - 1] + review.chance_lost)
    of_another = 1 - own if seats == 2 else None
    return [own if seat == mover else of_another for seat in range(1, seats + 1)]


def review_remarks(game: AnyGame) -> list[str]:
    """Returns what a page says beside the summary of a saved review."""
    remarks = [saved_reviews(game).warning, *remarks_on(game)]
    if len(reviewable(game).steps) > len(game.steps):
        remarks.append("This page shows the game, and sums up its review, only as far as that error.")
    return list(filter(None, remarks))
