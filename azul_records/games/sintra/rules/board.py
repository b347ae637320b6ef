"""A player's palace: eight columns, the glazier and a place on the broken glass track."""

from __future__ import annotations

from functools import lru_cache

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

    def pieces_with(self, color: str, count: int) -> str:
        """Returns the strip's pieces once as many of these as fit are on it."""
        return filled(self.face, self.pieces, color, count)[0]

    def has_room(self, color: str) -> bool:
        return self.pieces_with(color, 1) != self.pieces


@lru_cache(maxsize=2**14)
def filled(face: str, pieces: str, color: str, count: int) -> tuple[str, int]:
    """Returns a strip's pieces once as many of these as fit are on it, and how many that is. Jokers come last."""
    empty = [place for place in range(len(face)) if pieces[place] == EMPTY]
    own = [place for place in empty if face[place] == color]
    jokers = [place for place in empty if face[place] == JOKER]
    places = (own + jokers)[:count]
    return "".join([color if place in places else piece for place, piece in enumerate(pieces)]), len(places)


class Board(Struct, frozen=True, gc=False):
    """`steps` is the place on the track, and `laps` how often its end was reached."""

    score: int
    glazier: int
    steps: int
    laps: int
    columns: tuple[Column, ...]

    @property
    def first_strip(self) -> int | None:
        """The leftmost column that still has a strip."""
        for number, column in enumerate(self.columns, 1):
            if column.face:
                return number
        return None

    @property
    def in_reach(self) -> list[int]:
        """The columns with a strip at the glazier or to its right."""
        return [number for number in COLUMNS[self.glazier - 1 :] if self.columns[number - 1].face]

    @property
    def can_return(self) -> bool:
        return self.first_strip not in (None, self.glazier)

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
        return [number for number in self.in_reach if self.columns[number - 1].has_room(color)]
