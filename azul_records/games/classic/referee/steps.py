"""One step of a replayed game."""

from __future__ import annotations

from msgspec import Struct

from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import Position, Take
from azul_records.games.classic.rules.tiling import Tiling


class Step(Struct, frozen=True, gc=False):
    """`kind` is "deal", "move", "scoring", "end", or "start" for a set position. Prints as a sentence.

    `position` is the one after the step.
    """

    kind: str
    position: Position
    move: int | None = None
    player: int | None = None
    _take: Take | None = None
    _tilings: tuple[Tiling, ...] = ()

    @property
    def round(self) -> int:
        return self.position.round

    @property
    def played(self) -> Move | None:
        return self._take.move if self._take else None

    @property
    def label(self) -> str:
        """The step as `--at` names it: `3.0`, `3.4`, `3.end`, or `end` after the bonuses."""
        if self.kind == "end":
            return "end"
        if self.position.phase == "deal":
            return f"{self.round}.end"
        return f"{self.round}.{self.move or 0}"

    def __str__(self) -> str:
        from azul_records.games.classic.referee.narration import describe_step

        return "\n".join(describe_step(self))

    def __repr__(self) -> str:
        return f"<Step {self.label} {self.played or self.kind}>"
