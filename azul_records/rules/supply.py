"""The bag and the lid."""

from __future__ import annotations

from random import Random

from msgspec import Struct

from azul_records.errors import IllegalMove
from azul_records.rules.tiles import COLOR_NAMES, COLORS, FACTORY_SIZE, tile_counts
from azul_records.words import counted, listed

NONE = (0, 0, 0, 0, 0)


class Supply(Struct, frozen=True, gc=False):
    """Tile counts in the order blue, yellow, red, black, white. `lost` of them, of unknown colors, are never dealt.

    With `is_pooled`, nobody knows which tiles are in the lid, and `bag` counts those too.
    """

    bag: tuple[int, ...]
    lid: tuple[int, ...] = NONE
    lost: int = 0
    is_pooled: bool = False

    @property
    def total(self) -> int:
        return max(0, sum(self.bag) + sum(self.lid) - self.lost)

    def discard(self, tiles: str) -> Supply:
        if self.is_pooled:
            return Supply(_add(self.bag, tile_counts(tiles)), NONE, self.lost, True)
        return Supply(self.bag, _add(self.lid, tile_counts(tiles)), self.lost)

    def refilled(self) -> Supply:
        return Supply(_add(self.bag, self.lid), NONE, self.lost, self.is_pooled)

    def draw(self, factories: int, random: Random) -> list[str]:
        """A random legal deal."""
        wanted, drawn = factories * FACTORY_SIZE, ""
        for counts in (self.bag, self.lid):
            heap = [color for color, count in zip(COLORS, counts, strict=True) for _ in range(count)]
            drawn += "".join(random.sample(heap, min(wanted - len(drawn), len(heap))))
        return [drawn[start : start + FACTORY_SIZE] for start in range(0, wanted, FACTORY_SIZE)]

    def after_deal(self, tiles: str, factories: int, *, whole: bool = True, verb: str = "dealt") -> Supply:
        """What is left once `tiles` are dealt. With `whole` false they are only a part of the deal.

        Raises IllegalMove where this bag and lid cannot give them.
        """
        wanted, in_bag = factories * FACTORY_SIZE, sum(self.bag)
        size = min(wanted, self.total)
        if len(tiles) > size or (whole and len(tiles) < size):
            why = f"{factories} factories take {wanted}" if size == wanted else f"the bag and lid held {size} in all"
            raise IllegalMove("deal-size", f"This round has {counted(len(tiles), 'tile')} {verb}, but {why}.")
        dealt, refills = tile_counts(tiles), in_bag < wanted
        if self.lost or self.is_pooled:  # nobody knows when this bag runs out, so bag and lid count as one
            refills, in_bag = True, 0
        pool = self.refilled() if refills else self
        left = tuple([have - gone for have, gone in zip(pool.bag, dealt, strict=True)])
        if min(left) < 0:
            short = left.index(min(left))
            where = "the bag and lid together" if refills else "the bag"
            rule = f"{_tiles(dealt[short], short)} {verb}, but {where} held only {pool.bag[short]}."
            instead = "" if refills else " The lid is used only once the bag is empty."
            raise IllegalMove("deal-impossible", rule, self._contents() + instead)
        if refills and sum(max(0, gone - have) for have, gone in zip(self.bag, dealt, strict=True)) > size - in_bag:
            kept = next(color for color in range(5) if dealt[color] < self.bag[color])
            rule = (
                f"{_tiles(dealt[kept], kept)} {verb}, but the bag held {self.bag[kept]}, "
                "and the whole bag must be dealt before the lid is poured into it."
            )
            raise IllegalMove("deal-impossible", rule, self._contents())
        return Supply(left, pool.lid, self.lost, self.is_pooled)

    def _contents(self) -> str:
        if self.is_pooled:
            return f"Before the deal they held {describe_counts(self.bag)}."
        return f"Before the deal the bag held {describe_counts(self.bag)}; the lid held {describe_counts(self.lid)}."


def describe_counts(counts: tuple[int, ...]) -> str:
    return listed(f"{n} {COLOR_NAMES[color]}" for color, n in zip(COLORS, counts, strict=True) if n) or "nothing"


def _tiles(count: int, color: int) -> str:
    return f"{counted(count, COLOR_NAMES[COLORS[color]] + ' tile')} {'is' if count == 1 else 'are'}"


def _add(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int.__add__, first, second))
