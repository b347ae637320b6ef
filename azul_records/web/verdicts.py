"""What a replay tells the list about a game."""

from __future__ import annotations

from msgspec import Struct

from azul_records.analysis.engine import why_not
from azul_records.core.errors import RecordError
from azul_records.core.game import AnyGame, judge
from azul_records.core.problems import Problem
from azul_records.core.record import Record
from azul_records.core.review_entries import reviews_in
from azul_records.core.saved_reviews import saved_reviews
from azul_records.core.true_scores import first_error_beyond_scores
from azul_records.core.words import printable, sentence_case
from azul_records.web.refusals import for_the_board


class Verdict(Struct, frozen=True, gc=False):
    """`no_review` says why a game cannot be reviewed. One that `has_grades` may lack some."""

    status: str
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    problem: str | None = None
    has_legal_moves: bool = False  # so at most its scores are wrong
    has_grades: bool = False
    is_reviewed: bool = False
    no_review: str | None = None


def verdict_on(game: Record | RecordError) -> Verdict:
    """Returns the verdict, also on a game that cannot be read."""
    judged = judge(game)
    problem = _in_brief(judged.errors[0]) if judged.errors else None
    if judged.start is None or judged.record is None:
        return Verdict("unreadable", problem=problem, no_review="it cannot be read")
    has_grades = any(reviews_in(judged.record))
    return Verdict(
        judged.status,
        tuple(judged.scores),
        tuple(judged.winners),
        problem,
        has_legal_moves=first_error_beyond_scores(judged) is None,
        has_grades=has_grades,
        is_reviewed=saved_reviews(judged).is_complete,
        no_review=_why_no_review(judged),
    )


def _why_no_review(game: AnyGame) -> str | None:
    reason = why_not(game)
    if reason and game.errors and not any(step.played for step in game.steps):
        return "it has a fault before its first move"
    return reason


def _in_brief(problem: Problem) -> str:
    first_line = for_the_board(problem.message.partition("\n")[0])
    if problem.round is None:
        return printable(first_line)
    return printable(f"{sentence_case(problem.location)}: {first_line}")
