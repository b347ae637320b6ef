"""The display, the bag and the tower in play: piles are dealt, and expansions turn up.

What chance brings comes from the move that says so, or else from the lists of the record's round.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted
from azul_records.games.garden.rules.hexagons import EXPANSION, HEXAGONS, Bag, hexagon_of, hexagons_in

if TYPE_CHECKING:
    from azul_records.games.garden.rules.position import GardenPosition

PILE_SIZE = 4
STACK_SIZES = {2: 5, 3: 7, 4: 8}  # by the number of players
ROUNDS = 4
EXPANSION_COUNT = len(HEXAGONS.names)
_two_at_a_time = re.compile("..").findall  # for heaps that come once, and so are not worth caching


class Undecided(IllegalMove):
    """Chance has yet to give a `pile` so many of these `hexagons`: its tiles, or else its expansion's face."""

    pile: int
    count: int
    hexagons: Sequence[str]
    is_face: bool

    def drawing(self, pile: int, count: int, hexagons: Sequence[str], *, is_face: bool) -> Undecided:
        """Returns itself, with what is to be drawn."""
        self.pile = pile
        self.count = count
        self.hexagons = hexagons
        self.is_face = is_face
        return self


class Display:
    """Its fields are those of a position, but for `shown`, the counts in the `bag`, and the heap in the `tower`."""

    def __init__(self, start: GardenPosition):
        self.stack_size = STACK_SIZES[len(start.boards)]
        self.bag = dict(zip(HEXAGONS.names, start.supply.bag, strict=True))
        self.in_bag = sum(start.supply.bag)
        self.tower = HEXAGONS.heap(start.supply.lid)
        self.shown = start.shown
        self.seen_faces = start.seen_faces
        self.spare_expansions = start.spare_expansions
        self.hidden_piles = list(start.hidden_piles)
        self.hidden_faces = list(start.hidden_faces)
        self.overruled: list[int] = []  # the piles of which a move has told other things than the lists

    @property
    def supply(self) -> Bag:
        return Bag(tuple(self.bag.values()), HEXAGONS.counts(self.tower))

    @property
    def piles(self) -> tuple[str, ...]:
        return tuple("" if items.startswith(EXPANSION) else items for items in self.shown)

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(hexagon_of(items) if items.startswith(EXPANSION) else "" for items in self.shown)

    @property
    def stack(self) -> int:
        """How many of the round's expansions have not been dealt."""
        return self.stack_size - len(self.shown)

    def deal_next(self, told: str) -> list[int]:
        """Deal the next pile, with the tiles that a move has `told`, if any. Returns the piles that got no tile.

        Raises IllegalMove for tiles that cannot be, and Undecided where the record's lists do not help.
        """
        number = len(self.shown) + 1
        if self.in_bag < PILE_SIZE:
            self._pour_in_the_tower()
        size = min(PILE_SIZE, self.in_bag)
        tiles = self._told_or_listed(told, self.hidden_piles, number)
        dealt = _two_at_a_time(tiles)
        if len(dealt) != size:
            raise self._wrong_deal(number, dealt, size, is_told=bool(told))
        for drawn, tile in enumerate(dealt):
            if not self.bag[tile]:
                self._put_back(dealt[:drawn])
                raise self._wrong_deal(number, dealt, size, is_told=bool(told))
            self.bag[tile] -= 1
        self.in_bag -= size
        if tiles:
            self.shown.append(tiles)
            return []
        self.shown += [""] * self.stack
        return list(range(number, self.stack_size + 1))

    def _told_or_listed(self, told: str, by_pile: list[str], number: int) -> str:
        """Returns what a move has told, or else a pile's entry. That entry is used up either way."""
        if number > len(by_pile):
            return told
        entry = by_pile[number - 1]
        by_pile[number - 1] = ""
        if told and entry and HEXAGONS.sort(told) != HEXAGONS.sort(entry):
            self.overruled.append(number)
        return told or entry

    def _put_back(self, tiles: Sequence[str]) -> None:
        for tile in tiles:
            self.bag[tile] += 1

    def _pour_in_the_tower(self) -> None:
        self._put_back(_two_at_a_time(self.tower))
        self.in_bag = sum(self.bag.values())
        self.tower = ""

    def _wrong_deal(self, number: int, dealt: Sequence[str], size: int, *, is_told: bool) -> IllegalMove:
        code = "deal-size"
        if not dealt:
            rule = f'Pile {number} is dealt here, but the round\'s "piles" do not give its tiles.'
            rule += f' Without that list, add them to the move, as in "/{number}:B1 B2 L3 Y4".'
        elif len(dealt) != size:
            why = f"it takes {size}" if size == PILE_SIZE else f"the bag and the tower held {size} in all"
            rule = f"Pile {number} is dealt here with {counted(len(dealt), 'tile')}, but {why}."
        else:
            code = "deal-impossible"
            tile = next(tile for tile in dealt if dealt.count(tile) > self.bag[tile])
            rule = (
                f"Pile {number} is dealt here with {dealt.count(tile)} of {HEXAGONS.names[tile]}, but the bag held "
                f"{self.bag[tile] or 'none'}. The tower is mixed in once the bag has under {PILE_SIZE} tiles."
            )
        if is_told or not size:
            return IllegalMove(code, rule)
        return Undecided(code, rule).drawing(number, size, hexagons_in(HEXAGONS.heap(self.bag.values())), is_face=False)

    def turn_up(self, number: int, told: str) -> None:
        """Show a pile's expansion, with the face that a move has `told`, if any. Raises as `deal_next` does."""
        face = self._told_or_listed(told, self.hidden_faces, number)
        if not face or face in self.seen_faces:
            raise self._wrong_face(number, face, is_told=bool(told))
        self.shown[number - 1] = EXPANSION + face
        self.seen_faces += face

    def _wrong_face(self, number: int, face: str, *, is_told: bool) -> IllegalMove:
        turns_up = f"The expansion of pile {number} is turned up here"
        code = "face-missing"
        rule = f'{turns_up}, but the round\'s "faces" do not say what it shows.'
        rule += f' Without that list, add it to the move, as in "/{number}=L4".'
        if face:
            code = "face-impossible"
            rule = f"{turns_up} and shows {HEXAGONS.names[face]}, but the only such expansion has come already."
        if is_told:
            return IllegalMove(code, rule)
        unseen = [hexagon for hexagon in HEXAGONS.names if hexagon not in self.seen_faces]
        return Undecided(code, rule).drawing(number, 1, unseen, is_face=True)

    def clear(self) -> None:
        """End a round: the tiles go to the tower, and the expansions that nobody took to the supply."""
        self.tower += "".join(self.piles)
        self.spare_expansions += self.stack + sum(map(bool, self.shown))
        self.shown = []
        self.hidden_piles = []
        self.hidden_faces = []


def trimmed(by_pile: Sequence[str]) -> tuple[str, ...]:
    """Returns a list by pile without the empty entries at its end."""
    known = [number for number, entry in enumerate(by_pile, 1) if entry]
    return tuple(by_pile[: max(known, default=0)])
