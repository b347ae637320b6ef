"""The bag and the lid."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed
from azul_records.games.classic.rules.ruleset import OFFICIAL, RuleSet
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS, FACTORY_SIZE, heap_of, sort_tiles, tile_counts

NONE = (0, 0, 0, 0, 0)
_COPIED = FACTORY_SIZE - 1  # with `copies_last_tiles`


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

    def draw(self, factories: int, random: Random, rules: RuleSet = OFFICIAL) -> list[str]:
        """Returns a random legal deal."""
        wanted = factories * FACTORY_SIZE
        if self._copies_last_tiles(factories, rules):
            heap = heap_of(self.refilled().bag)
            return _with_copies("".join(random.sample(heap, len(heap))), factories)
        bag = heap_of(self.bag)
        drawn = "".join(random.sample(bag, min(wanted, self._before_refill(rules))))
        rest = heap_of(self.lid)
        if len(drawn) < min(wanted, len(bag)):
            rest += heap_of(_subtract(self.bag, tile_counts(drawn)))
        drawn += "".join(random.sample(rest, min(wanted - len(drawn), len(rest))))
        return [drawn[start : start + FACTORY_SIZE] for start in range(0, wanted, FACTORY_SIZE)]

    def _before_refill(self, rules: RuleSet) -> int:
        """How many tiles the bag gives before the lid is poured into it."""
        in_bag = sum(self.bag)
        if rules.refills_by_factory:
            return in_bag - in_bag % FACTORY_SIZE
        return in_bag

    def _copies_last_tiles(self, factories: int, rules: RuleSet) -> bool:
        return rules.copies_last_tiles and 0 < self.total < factories * FACTORY_SIZE + _COPIED

    def after_factories(self, factories: Sequence[str], rules: RuleSet) -> Supply:
        """Returns what is left after this whole deal. Raises IllegalMove where this bag and lid cannot give it."""
        if not self._copies_last_tiles(len(factories), rules):
            for number, tiles in enumerate(factories, 1):
                if len(tiles) > FACTORY_SIZE:
                    rule = f"Factory {number} has {len(tiles)} tiles, but a factory holds {FACTORY_SIZE}."
                    raise IllegalMove("deal-size", rule)
            return self.after_deal("".join(factories), len(factories), rules)
        copied = copied_tiles(factories, self.refilled().bag)
        if copied is None:
            rule = "This deal is not all that was left, with the last three tiles copied into the remaining factories."
            raise IllegalMove("deal-impossible", rule, self._contents())
        return Supply(tile_counts(copied), NONE, self.lost, self.is_pooled)

    def after_deal(
        self, tiles: str, factories: int, rules: RuleSet = OFFICIAL, *, whole: bool = True, verb: str = "dealt"
    ) -> Supply:
        """Returns what is left once `tiles` are dealt. With `whole` false they are only a part of the deal.

        Raises IllegalMove where this bag and lid cannot give them.
        """
        wanted = factories * FACTORY_SIZE
        size = min(wanted, self.total)
        if len(tiles) > size or (whole and len(tiles) < size):
            why = f"{factories} factories take {wanted}" if size == wanted else f"the bag and lid held {size} in all"
            raise IllegalMove("deal-size", f"This round has {counted(len(tiles), 'tile')} {verb}, but {why}.")
        dealt = tile_counts(tiles)
        # Where nobody knows when the bag runs out, bag and lid count as one.
        from_bag = 0 if self.lost or self.is_pooled else self._before_refill(rules)
        refills = from_bag < wanted
        pool = self.refilled() if refills else self
        left = _subtract(pool.bag, dealt)
        if min(left) < 0:
            short = left.index(min(left))
            where = "the bag and lid together" if refills else "the bag"
            rule = f"{_tiles(dealt[short], short)} {verb}, but {where} held only {pool.bag[short]}."
            instead = "" if refills else " The lid is used only once the bag is empty."
            raise IllegalMove("deal-impossible", rule, self._contents() + instead)
        if refills and sum(max(0, gone - have) for have, gone in zip(self.bag, dealt, strict=True)) > size - from_bag:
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


def _with_copies(heap: str, factories: int) -> list[str]:
    """Deal all but the heap's last three tiles, and give those to every factory that is not full."""
    drawn = heap[:-_COPIED]
    dealt = [drawn[start : start + FACTORY_SIZE] for start in range(0, factories * FACTORY_SIZE, FACTORY_SIZE)]
    return [sort_tiles(tiles if len(tiles) == FACTORY_SIZE else tiles + heap[-_COPIED:]) for tiles in dealt]


def copied_tiles(factories: Sequence[str], counts: tuple[int, ...]) -> str | None:
    """Returns the tiles that were copied, if the deal is these tiles with the last three in every factory left.

    Where only the last factory has them, they are taken to be the last three that it lists.
    """
    copied = factories[-1][-_COPIED:]
    full, part = divmod(max(0, sum(counts) - _COPIED), FACTORY_SIZE)
    dealt_once = "".join(factories[: full + 1])
    if tile_counts(dealt_once) != counts or len(factories[full]) != part + len(copied):
        return None
    if min(_subtract(tile_counts(factories[full]), tile_counts(copied))) < 0:
        return None
    if any(len(tiles) != FACTORY_SIZE for tiles in factories[:full]):
        return None
    if any(sort_tiles(tiles) != sort_tiles(copied) for tiles in factories[full + 1 :]):
        return None
    return copied


def describe_counts(counts: tuple[int, ...]) -> str:
    return listed(f"{n} {COLOR_NAMES[color]}" for color, n in zip(COLORS, counts, strict=True) if n) or "nothing"


def _tiles(count: int, color: int) -> str:
    return f"{counted(count, COLOR_NAMES[COLORS[color]] + ' tile')} {'is' if count == 1 else 'are'}"


def _add(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int.__add__, first, second))


def _subtract(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(int.__sub__, first, second))
