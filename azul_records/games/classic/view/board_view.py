"""The base game as the terminal, the pages and the pictures show it."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.review import FAULTY_GRADES
from azul_records.games.classic.notation.saved_review import review_of
from azul_records.games.classic.referee import reviewed
from azul_records.games.classic.referee.narration import describe_move
from azul_records.games.classic.referee.saved_reviews import saved_reviews, with_holding_reviews
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import is_legal
from azul_records.games.classic.view import faults, layout, step_frames, text
from azul_records.games.classic.view.layout import NO_MARKS, Marks, move_choice
from azul_records.view.frame import Frame
from azul_records.view.palette import FACES
from azul_records.view.scene import Arrow, Choice, Scene
from azul_records.view.views import View


class _ClassicView(View):
    faces = FACES
    color_count = len(FACES)
    key = ("A move is written 3Y2: from factory 3, yellow, to line 2. C is the center, K black and F the floor.",)
    text_key = (
        "Tiles: B blue, Y yellow, R red, K black, W white, 1 the marker.\nOn a wall, a small letter is an empty cell."
    )
    no_marks = NO_MARKS

    def lay_out(self, position: ClassicPosition, marks: Marks) -> Scene:
        return layout.lay_out(position, marks)

    def text(self, position: ClassicPosition, *, color: bool = False) -> list[str]:
        return text.draw_position(position, color=color)

    def steady_text(self, position: ClassicPosition, *, color: bool = False) -> list[str]:
        return text.draw_position(position, color=color, is_steady=True)

    def picture_of(self, game: AnyGame, problem: Problem, color: bool) -> list[str]:
        return faults.picture_of(game, problem, color)

    def about(self, position: ClassicPosition) -> list[str]:
        rules = position.rules
        return [*(["gray wall"] if rules.wall == "gray" else []), *rules.variants]

    def choices(self, position: ClassicPosition) -> list[Choice]:
        return [move_choice(move, position.player) for move in position.legal_moves()]

    def choice_of(self, position: Position, move: str) -> Choice:
        return move_choice(move, position.player)

    def known_choices(self, position: ClassicPosition) -> list[int] | None:
        return None if position.special else layout.open_choices(position)

    def step_frame(self, before: ClassicPosition, step: Step, label: str) -> Frame:
        return step_frames.step_frame(before, step, label)

    def frames_within(self, before: ClassicPosition, step: Step) -> list[Frame]:
        return step_frames.frames_within(before, step)

    def fault_frame(self, game: AnyGame, error: Problem, position: ClassicPosition, text: list[str]) -> Frame:
        return faults.fault_frame(game, error, position, text)

    def refusal_marks(self, position: ClassicPosition, move: str, error: Problem) -> Marks:
        return Marks(position.player, move, line=error.line, is_fault=True)

    def with_holding_reviews(self, game: AnyGame) -> AnyGame:
        return with_holding_reviews(game)

    def with_review(self, before: ClassicPosition, frame: Frame) -> Frame:
        review = review_of(frame.entry, len(before.boards))
        if review is None:
            return frame
        lines = list(frame.text)
        if review.grade in FAULTY_GRADES:
            exactly = ", exactly" if review.exact else ""
            lines.append(f"{review.grade.capitalize()}: loses {review.loss.describe()}{exactly}.")
            if review.reason:
                lines.append(f"It {review.reason}.")
            if is_legal(before, review.best):
                lines.append(f"Better: {describe_move(before, review.best)} ({review.best}).")
        return replace(frame, text=lines, review=review)

    def decision_frame(self, before: ClassicPosition, frame: Frame) -> Frame | None:
        review = frame.review
        if not review or not frame.is_mistake or not is_legal(before, review.best):
            return None
        played = frame.entry.move
        name = before.names[before.player - 1]
        article = "an" if review.grade == "inaccuracy" else "a"
        lines = [
            f"{name} is about to make {article} {review.grade}, which loses {review.loss.describe()}.",
            f"Played: {describe_move(before, played)}.",
            f"Better: {describe_move(before, review.best)}.",
        ]
        arrows = (
            Arrow(move_choice(played, before.player), "played"),
            Arrow(move_choice(review.best, before.player), "better"),
        )
        return Frame("", "decision", before, lines, NO_MARKS, warnings=frame.warnings, arrows=arrows)

    def review_warning(self, game: AnyGame) -> str | None:
        return saved_reviews(game).warning

    def review_remarks(self, game: AnyGame) -> list[str]:
        remarks = list(reviewed.remarks_on(game))
        if len(reviewed.reviewable(game).steps) > len(game.steps):
            remarks.append("This page shows the game, and sums up its review, only as far as that error.")
        return remarks

    def is_passed_over(self, game: AnyGame, problem: Problem) -> bool:
        return reviewed.is_passed_over(game, problem)


VIEW = _ClassicView()
