"""The base game as the terminal, the pages and the pictures show it."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from azul_records.core.drafting import sources
from azul_records.core.game import AnyGame
from azul_records.core.problems import Problem
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.view import faults, layout, text
from azul_records.games.classic.view.layout import move_choice
from azul_records.games.classic.view.scoring_frames import of_bonuses, of_tiling
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks, Taken
from azul_records.view.palette import FACES
from azul_records.view.pieces import source_panel_name
from azul_records.view.scene import Choice, Panel, Scene
from azul_records.view.views import GameView


class _ClassicView(GameView[ClassicPosition, Step]):
    faces = FACES
    color_count = len(FACES)
    key = ("A move is written 3Y2: from factory 3, yellow, to line 2. C is the center, K black and F the floor.",)
    text_key = (
        "Tiles: B blue, Y yellow, R red, K black, W white, 1 the marker.\nOn a wall, a small letter is an empty cell."
    )

    def scene(self, position: ClassicPosition, marks: Marks) -> Scene:
        boards = [self.board(position, seat) for seat in range(1, len(position.boards) + 1)]
        return layout.scene_of(position, boards, marks.taken)

    def board(self, position: ClassicPosition, seat: int) -> Panel:
        return layout.board_panel(seat, position.names[seat - 1], position.boards[seat - 1], position.rules)

    def corner(self, board: Panel) -> tuple[float, float, float, float]:
        return layout.CORNER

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

    def choice_of(self, position: ClassicPosition, move: str) -> Choice:
        return move_choice(move, position.player)

    def known_choices(self, position: ClassicPosition) -> list[int] | None:
        return None if position.special else layout.open_choices(position)

    def every_choice(self) -> list[Choice]:
        return layout.every_choice()

    def chip_of(self, step: Step) -> tuple[str, str]:
        take = step.take
        assert take
        target = f"line {take.move.line}" if take.to_line else "floor"
        return take.move.color, f"×{take.count} → {target}"

    def move_marks(self, before: ClassicPosition, step: Step) -> Marks:
        take = step.take
        assert take
        if before.factories is None:
            return Marks(before.player, was=before)
        source = take.move.source
        was = sources(before.factories, before.center)[source]
        taken = Taken(source, was, take.move.color * take.count, take.leftovers)
        # A tile on the spare slot costs nothing, so it does not stand out.
        boards = zip(before.boards, step.position.boards, strict=True)
        earlier = replace(before, boards=tuple(replace(board, spare=later.spare) for board, later in boards))
        return Marks(before.player, ((f"{source_panel_name(source)}/plate", "source"),), taken=taken, was=earlier)

    def frames_within(self, before: ClassicPosition, step: Step) -> Iterator[Frame]:
        return of_tiling(before, step) if step.kind == "scoring" else of_bonuses(before, step.position)

    def with_fault_shown(self, game: AnyGame, error: Problem, frame: Frame) -> Frame:
        return faults.with_fault_shown(game, error, frame)

    def refusal_marks(self, position: ClassicPosition, move: str, error: Problem) -> Marks:
        return Marks(position.player, faults.fault_styles(move, error.line), is_fault=True)


VIEW = _ClassicView()
