"""One picture of a replay, with its words."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from azul_records.core.position import Position
from azul_records.core.record import Entry
from azul_records.core.review import FAULTY_GRADES, MoveReview
from azul_records.view.marks import NO_MARKS, Marks
from azul_records.view.scene import Arrow


class Chip(NamedTuple):
    """A move as a list shows it: a tile's face, if any, and a few words.

    `name` is the move as a choice, and `written` has what chance added to it.
    """

    name: str
    written: str
    art: str
    words: str


class Branch(Struct, frozen=True):
    """Frames that could follow instead of the one that holds them. `kind` is "side", "better" or "played"."""

    kind: str
    frames: list[Frame]


class Frame(Struct, frozen=True):
    """`kind` is a step's, or "tile", "floor", "bonus", "fault" or "decision". `label` is unique within the game.

    `verdict` is what a review says of a mistake. A page shows it before the `text`, so that no reason is cut off.
    """

    label: str
    kind: str
    position: Position
    text: list[str]
    marks: Marks = NO_MARKS
    comment: str | None = None
    warnings: tuple[str, ...] = ()
    chip: Chip | None = None
    entry: Entry | None = None
    review: MoveReview | None = None
    verdict: tuple[str, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    branches: tuple[Branch, ...] = ()

    @property
    def caption(self) -> list[str]:
        """All its words, where there is room for them."""
        return [*self.text, *self.verdict]

    @property
    def is_mistake(self) -> bool:
        return self.review is not None and self.review.grade in FAULTY_GRADES
