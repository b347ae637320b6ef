"""The bag and the lid."""

from __future__ import annotations

from collections.abc import Sequence
from operator import sub
from random import Random

from azul_records.core import drafting, supply
from azul_records.core.drafting import FACTORY_SIZE
from azul_records.core.errors import IllegalMove
from azul_records.core.tiles import without
from azul_records.core.words import counted
from azul_records.games.classic.rules.ruleset import OFFICIAL, RuleSet
from azul_records.games.classic.rules.tiles import TILES, heap_of, sort_tiles, tile_counts

NONE = (0, 0, 0, 0, 0)
_COPIED = FACTORY_SIZE - 1  # with `copies_last_tiles`


class Supply(supply.Supply, frozen=True):
    """Tile counts in the order blue, yellow, red, black, white. `lost` of them, of unknown colors, are never dealt.

    With `is_pooled`, nobody knows which tiles are in the lid, and `bag` counts those too.
    """

    colors = TILES
    lid: tuple[int, ...] = NONE
    lost: int = 0
    is_pooled: bool = False

    @property
    def total(self) -> int:
        return max(0, sum(self.bag) + sum(self.lid) - self.lost)

    def discard(self, tiles: str) -> Supply:
        """Returns the supply with these tiles in the lid, or in the pool."""
        discarded = super().discard(tiles)
        return discarded.refilled() if self.is_pooled else discarded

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
            rest += heap_of(map(sub, self.bag, tile_counts(drawn)))
        drawn += "".join(random.sample(rest, min(wanted - len(drawn), len(rest))))
        return drafting.in_factories(drawn, factories)

    def _before_refill(self, rules: RuleSet) -> int:
        """Returns how many tiles the bag gives before the lid is poured into it."""
        in_bag = sum(self.bag)
        if rules.refills_by_factory:
            return in_bag - in_bag % FACTORY_SIZE
        return in_bag

    def _copies_last_tiles(self, factories: int, rules: RuleSet) -> bool:
        return rules.copies_last_tiles and 0 < self.total < factories * FACTORY_SIZE + _COPIED

    def after_factories(self, factories: Sequence[str], rules: RuleSet) -> Supply:
        """Returns what is left after this whole deal. Raises IllegalMove where this bag and lid cannot give it."""
        if not self._copies_last_tiles(len(factories), rules):
            drafting.check_factory_sizes(factories)
            return self.after_deal("".join(factories), len(factories), rules)
        copied = copied_tiles(factories, self.refilled().bag)
        if copied is None:
            rule = "This deal is not all that was left, with the last three tiles copied into the remaining factories."
            raise IllegalMove("deal-impossible", rule, self.contents())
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
        # Where nobody knows when the bag runs out, bag and lid count as one.
        from_bag = 0 if self.lost or self.is_pooled else self._before_refill(rules)
        return self.giving(tiles, size - from_bag if from_bag < wanted else None, "deal-impossible", verb)

    def after_added_tile(self, tile: str) -> Supply:
        """Returns what is left once the plus factory has drawn this tile, or none. Raises IllegalMove."""
        if self.total and not tile:
            raise IllegalMove("deal-size", 'The plus factory draws a tile, which its kind must name: "plus-K".')
        is_from_bag = any(self.bag) and not self.lost
        return self.giving(tile, None if is_from_bag else 1, "deal-impossible", "drawn for the plus factory")

    def contents(self) -> str:
        if self.is_pooled:
            return f"Before the deal they held {TILES.describe_counts(self.bag)}."
        return super().contents()


def _with_copies(heap: str, factories: int) -> list[str]:
    """Deal all but the heap's last three tiles, and give those to every factory that is not full."""
    dealt = drafting.in_factories(heap[:-_COPIED], factories)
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
    if without(factories[full], copied) is None:
        return None
    if any(len(tiles) != FACTORY_SIZE for tiles in factories[:full]):
        return None
    if any(sort_tiles(tiles) != sort_tiles(copied) for tiles in factories[full + 1 :]):
        return None
    return copied
