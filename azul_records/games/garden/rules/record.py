"""A record of Queen's Garden, as it is written."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from azul_records.core import limits
from azul_records.core.record import AnyRound, Document, Moves, Part, Record, Result, entry_of
from azul_records.games.garden.rules.hexagons import hexagons_in
from azul_records.games.garden.rules.moves import HEXAGON, NO_CHANCE, Chance, Take, parsed
from azul_records.games.garden.rules.wheel import MOST_POINTS, SECTORS

MOST_JOKERS = 12  # for one feature
Pile = Annotated[str, Meta(pattern=rf"\A({HEXAGON}( {HEXAGON}){{0,19}})?\Z")]
Face = Annotated[str, Meta(pattern=rf"\A({HEXAGON})?\Z")]
Trait = Literal["B", "P", "L", "Y", "G", "D", "1", "2", "3", "4", "5", "6"]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Jokers = Annotated[int, Meta(ge=0, le=MOST_JOKERS)]


def spaced(heap: str) -> str:
    """Returns a pile's tiles as a record has them."""
    return " ".join(hexagons_in(heap))


class Setup(Part, frozen=True):
    jokers: dict[Literal["fountain", "statue", "bench", "pavilion"], Jokers] | None = None


class Round(AnyRound, frozen=True, kw_only=True):
    heaps_key = "piles"
    wheel: Annotated[dict[Trait, Points], Meta(min_length=SECTORS, max_length=SECTORS)] | None = None
    piles: list[Pile] | None = None
    faces: list[Face] | None = None
    moves: Moves
    scores: list[int | None] | None = None
    comment: str | None = None

    def with_chance_filed(self) -> Self:
        """Returns the round filed up to a move that the lists cover already, since the later piles may differ too."""
        if self.piles is None:
            return self
        piles = list(self.piles)
        faces = list(self.faces or ())
        moves = list(self.moves)
        for place, written in enumerate(self.moves):
            move = parsed(entry_of(written).move)
            if not isinstance(move, Take) or move.chance == NO_CHANCE:
                continue
            if not _is_news(move.chance, piles, faces):
                break
            _file(move.chance, piles, faces)
            bare = str(replace(move, chance=NO_CHANCE))
            moves[place] = bare if isinstance(written, str) else replace(written, move=bare)
        return self if moves == self.moves else replace(self, piles=piles, faces=faces, moves=moves)


def _is_news(chance: Chance, piles: list[str], faces: list[str]) -> bool:
    is_next_pile = chance.pile in (0, len(piles) + 1)
    return is_next_pile and not any(pile <= len(faces) and faces[pile - 1] for pile, _ in chance.faces)


def _file(chance: Chance, piles: list[str], faces: list[str]) -> None:
    if chance.pile:
        piles.append(spaced(chance.tiles))
    count = max([len(piles), *(pile for pile, _ in chance.faces)])  # a pile for which no tile was left has only a face
    piles += [""] * (count - len(piles))
    faces += [""] * (count - len(faces))
    for pile, face in chance.faces:
        faces[pile - 1] = face


class Rules(Part, frozen=True):
    """The game has no options."""


class GardenRecord(Record, frozen=True, kw_only=True):
    """One game of Queen's Garden as written."""

    game = "garden"
    format: Literal["azul-garden/1"]
    rules: Rules | None = None
    setup: Setup | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: Document | None = None
