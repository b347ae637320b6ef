"""The bag, and the lid that refills it."""

from __future__ import annotations

from collections.abc import Mapping
from operator import add, sub
from random import Random
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.tiles import Colors, Counts
from azul_records.core.words import counted

Claim = int | Mapping[str, int] | None  # a total, or counts by color


class Supply(Struct, frozen=True, gc=False):
    """Counts by color. Each game has a subclass that names its colors, and what it calls the lid."""

    colors: ClassVar[Colors]
    lid_name: ClassVar[str] = "lid"
    bag: Counts
    lid: Counts

    @property
    def total(self) -> int:
        return sum(self.bag) + sum(self.lid)

    def discard(self, tiles: str) -> Self:
        """Returns the supply with these tiles in the lid."""
        if not tiles:
            return self
        return replace(self, lid=tuple(map(add, self.lid, self.colors.counts(tiles))))

    def refilled(self) -> Self:
        """Returns the supply with the lid poured into the bag."""
        return replace(self, bag=tuple(map(add, self.bag, self.lid)), lid=(0,) * len(self.lid))

    def random_draw(self, wanted: int, random: Random) -> str:
        """Returns so many tiles in the order drawn, or all that there are."""
        bag = self.colors.heap(self.bag)
        lid = self.colors.heap(self.lid)
        drawn = random.sample(bag, min(wanted, len(bag)))
        drawn += random.sample(lid, min(wanted - len(drawn), len(lid)))
        return "".join(drawn)

    def from_bag(self, tiles: str) -> Self | None:
        """Returns what is left once the bag alone has given these tiles; None where it lacks any."""
        left = tuple(map(sub, self.bag, self.colors.counts(tiles)))
        return None if min(left) < 0 else replace(self, bag=left)

    def after_draw(self, tiles: str, wanted: int, kind: str = "deal", verb: str = "dealt") -> Self:
        """Returns what is left once `tiles` are drawn, where `wanted` were due.

        Raises IllegalMove, with the code KIND-size or KIND-impossible, where this bag and lid cannot give them.
        """
        if len(tiles) == wanted and (left := self.from_bag(tiles)):
            return left
        size = min(wanted, self.total)
        if len(tiles) != size:
            why = f"it takes {wanted}" if size == wanted else f"the bag and {self.lid_name} held {size} in all"
            raise IllegalMove(f"{kind}-size", f"The {kind} has {counted(len(tiles), self.colors.noun)}, but {why}.")
        from_bag = sum(self.bag)
        return self.giving(tiles, size - from_bag if from_bag < wanted else None, f"{kind}-impossible", verb)

    def giving(self, tiles: str, most_from_lid: int | None, code: str, verb: str) -> Self:
        """Returns what is left without `tiles`. The lid is poured in first, unless `most_from_lid` is None.

        Raises IllegalMove with this code where tiles are lacking, or too many came from the lid.
        """
        drawn = self.colors.counts(tiles)
        pool = self if most_from_lid is None else self.refilled()
        left = tuple(map(sub, pool.bag, drawn))
        if min(left) < 0:
            short = left.index(min(left))
            said = f"{self._so_many(drawn[short], short)} {verb}"
            if most_from_lid is None:
                instead = f"{self.contents()} The {self.lid_name} is used only once the bag is empty."
                raise IllegalMove(code, f"{said}, but the bag held only {pool.bag[short]}.", instead)
            rule = f"{said}, but the bag and {self.lid_name} together held only {pool.bag[short]}."
            raise IllegalMove(code, rule, self.contents())
        if most_from_lid is not None and sum(max(0, beyond) for beyond in map(sub, drawn, self.bag)) > most_from_lid:
            kept = next(color for color, count in enumerate(drawn) if count < self.bag[color])
            rule = (
                f"{self._so_many(drawn[kept], kept)} {verb}, but the bag held {self.bag[kept]}, "
                f"and the whole bag must be dealt before the {self.lid_name} is poured into it."
            )
            raise IllegalMove(code, rule, self.contents())
        return replace(pool, bag=left)

    def check_claims(self, bag: Claim, lid: Claim = None) -> None:
        """Raises IllegalMove where a round's claims of what its deal left are wrong."""
        if bag is not None:
            self._check_claim("bag", "bag", bag, self.bag)
        if lid is not None:
            self._check_claim("lid", self.lid_name, lid, self.lid)

    def _check_claim(self, key: str, name: str, claim: int | Mapping[str, int], counts: Counts) -> None:
        if isinstance(claim, int):
            if claim == sum(counts):
                return
            said = counted(claim, self.colors.noun)
            found = str(sum(counts))
        else:
            claimed = tuple(claim.get(color, 0) for color in self.colors.letters)
            if claimed == counts:
                return
            said = self.colors.describe_counts(claimed)
            found = self.colors.describe_counts(counts)
        rule = f"The record says that after the deal the {name} holds {said}, but it holds {found}."
        raise IllegalMove("supply-mismatch", rule).at(key)

    def contents(self) -> str:
        """Returns a sentence on what the bag and the lid hold."""
        describe = self.colors.describe_counts
        return f"Before that the bag held {describe(self.bag)}; the {self.lid_name} held {describe(self.lid)}."

    def _so_many(self, count: int, color: int) -> str:
        noun = f"{self.colors.names[self.colors.letters[color]]} {self.colors.noun}"
        return f"{counted(count, noun)} {'is' if count == 1 else 'are'}"
