"""What a saved review adds to a game's frames."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.review import FAULTY_GRADES, MoveReview
from azul_records.core.reviewed import is_legal, remarks_on, reviewable
from azul_records.core.saved_reviews import saved_reviews
from azul_records.view.frame import Frame
from azul_records.view.scene import Arrow


def with_review(before: Position, frame: Frame, review: MoveReview) -> Frame:
    """Returns a move's frame with what its review says."""
    lines = list(frame.text)
    if review.grade in FAULTY_GRADES:
        exactly = ", exactly" if review.exact else ""
        lines.append(f"{review.grade.capitalize()}: loses {review.loss.describe()}{exactly}.")
        if review.reason:
            lines.append(f"It {review.reason}.")
        if is_legal(before, review.best):
            lines.append(f"Better: {games.of(before).referee.describe_move(before, review.best)} ({review.best}).")
    return replace(frame, text=lines, review=review)


def decision_frame(before: Position, frame: Frame) -> Frame | None:
    """Returns the frame, without a label, that pauses before a reviewed mistake."""
    review = frame.review
    if not review or not frame.entry or not frame.is_mistake or not is_legal(before, review.best):
        return None
    title = games.of(before)
    played = frame.entry.move
    name = before.names[before.player - 1]
    article = "an" if review.grade == "inaccuracy" else "a"
    lines = [
        f"{name} is about to make {article} {review.grade}, which loses {review.loss.describe()}.",
        f"Played: {title.referee.describe_move(before, played)}.",
        f"Better: {title.referee.describe_move(before, review.best)}.",
    ]
    arrows = (
        Arrow(title.view.choice_of(before, played), "played"),
        Arrow(title.view.choice_of(before, review.best), "better"),
    )
    return Frame("", "decision", before, lines, warnings=frame.warnings, arrows=arrows)


def review_remarks(game: AnyGame) -> list[str]:
    """Returns what a page says beside the summary of a saved review."""
    remarks = [saved_reviews(game).warning, *remarks_on(game)]
    if len(reviewable(game).steps) > len(game.steps):
        remarks.append("This page shows the game, and sums up its review, only as far as that error.")
    return list(filter(None, remarks))
