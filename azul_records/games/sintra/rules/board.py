"""A player's palace: eight columns, the glazier and a place on the broken glass track."""

from __future__ import annotations

from msgspec import Struct

from azul_records.games.sintra.rules.material import COLUMNS, JOKER, STRIP_SIZE

EMPTY = "_"
NO_PIECES = EMPTY * STRIP_SIZE


class Column(Struct, frozen=True, gc=False):
    """`face` is empty once the strip has left the game. `pieces` lie on the spaces of `face`, place by place."""

    face: str
    back: str
    pieces: str = NO_PIECES
    window: str = ""

    def free_places(self, color: str) -> list[int]:
        """Returns the empty spaces that take a color, its own before the jokers."""
        if color not in self.face and JOKER not in self.face:
            return []
        empty = [place for place, piece in enumerate(self.pieces) if piece == EMPTY]
        own = [place for place in empty if self.face[place] == color]
        return own + [place for place in empty if self.face[place] == JOKER]

    def pieces_with(self, color: str, count: int) -> str:
        """Returns the strip's pieces once as many of these as fit are on it."""
        pieces = list(self.pieces)
        for place in self.free_places(color)[:count]:
            pieces[place] = color
        return "".join(pieces)


class Board(Struct, frozen=True, gc=False):
    """`steps` is the place on the track, and `laps` how often its end was reached."""

    score: int
    glazier: int
    steps: int
    laps: int
    columns: tuple[Column, ...]

    @property
    def strips(self) -> list[int]:
        """The columns that still have a strip."""
        return [number for number in COLUMNS if self.columns[number - 1].face]

    @property
    def in_reach(self) -> list[int]:
        """Those of them at the glazier or to its right."""
        return [number for number in self.strips if number >= self.glazier]

    @property
    def can_return(self) -> bool:
        return self.strips[:1] not in ([], [self.glazier])

    @property
    def on_strips(self) -> str:
        """All the pieces that lie on strips."""
        return "".join([column.pieces for column in self.columns]).replace(EMPTY, "")

    @property
    def in_windows(self) -> str:
        """All the pieces in the windows."""
        return "".join([column.window for column in self.columns])

    def with_room(self, color: str) -> list[int]:
        """Returns the columns in reach whose strip has an empty space for a color."""
        return [number for number in self.in_reach if self.columns[number - 1].free_places(color)]

    def columns_with(self, number: int, column: Column) -> tuple[Column, ...]:
        """Returns the columns, with one of them replaced."""
        return (*self.columns[: number - 1], column, *self.columns[number:])
