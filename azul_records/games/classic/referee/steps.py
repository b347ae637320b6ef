"""One step of a replayed game."""

from __future__ import annotations

from azul_records.core.game import AnyStep
from azul_records.games.classic.referee.narration import describe_step
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import Take
from azul_records.games.classic.rules.tiling import Tiling


class Step(AnyStep, frozen=True):
    """A step of the base game, with a move's `take` or a scoring's `tilings`."""

    position: ClassicPosition
    take: Take | None = None
    tilings: tuple[Tiling, ...] = ()

    @property
    def played(self) -> Move | None:
        return self.take.move if self.take else None

    def describe(self) -> list[str]:
        return describe_step(self)
