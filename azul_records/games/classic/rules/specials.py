"""The special factories of Master Chocolatier. A position has a kind for each factory, "" for a plain one."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from random import Random

from azul_records.core import drafting
from azul_records.core.drafting import Factories
from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, did_you_mean, listed, quoted
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.supply import Supply
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS, TILES, sort_tiles

PLUS = "plus"
STAY = "stay"
SPREAD = "spread"
SPARE = "spare"
GONE = "gone"  # a spare that has been taken, and has left the ring
KINDS = (*(f"pull-{color}" for color in COLORS), PLUS, STAY, SPREAD, SPARE)
Kinds = tuple[str, ...]
_WRITTEN = (*KINDS, *(f"{PLUS}-{color}" for color in COLORS))
_EFFECTS = {
    PLUS: "gets a fifth tile",
    STAY: "keeps its other tiles after a take",
    SPREAD: "sends its other tiles to its neighbors",
    SPARE: "gives its taker a free floor slot",
}


def effect_of(kind: str) -> str:
    """Returns what a kind of factory does, as words that follow its name."""
    return _EFFECTS.get(kind) or f"pulls one {COLOR_NAMES[kind[-1]]} from each neighbor"


def kinds_of(special: Mapping[str, str], factories: int) -> Kinds:
    """Returns a round's `special` as a kind for each factory. Raises IllegalMove where it is impossible."""
    numbers = [str(number) for number in range(1, factories + 1)]
    for number, written in special.items():
        if number not in numbers:
            raise _illegal(f"There is no factory {quoted(number)}: they are 1 to {factories}.")
        if written not in _WRITTEN:
            hint = did_you_mean(written, KINDS) or f" The kinds are {listed(KINDS)}."
            raise _illegal(f"{quoted(written)} is no kind of special factory.{hint}")
    if len(special) != factories // 2:
        said = counted(len(special), "special factory", "special factories")
        raise _illegal(f"This round has {said}, but there is one for each of the {factories // 2} players.")
    written_kinds = [special.get(number, "") for number in numbers]
    kinds = tuple(PLUS if written.startswith(PLUS) else written for written in written_kinds)
    for kind in KINDS:
        if kinds.count(kind) > 1:
            raise _illegal(f"{kinds.count(kind)} factories are {kind}, but there is only one of each kind.")
    return kinds


def _illegal(rule: str) -> IllegalMove:
    return IllegalMove("special-illegal", rule)


def random_specials(factories: int, dealt: Supply, random: Random) -> dict[str, str]:
    """Returns a round's `special`, by chance. `dealt` is the supply after the deal."""
    numbers = sorted(random.sample(range(1, factories + 1), factories // 2))
    special = {}
    for number, kind in zip(numbers, random.sample(KINDS, len(numbers)), strict=True):
        added = dealt.random_draw(1, random) if kind == PLUS else ""
        special[str(number)] = f"{kind}-{added}" if added else kind
    return special


def after_effects(factories: Factories, supply: Supply, special: Mapping[str, str]) -> tuple[Factories, Supply]:
    """Returns a deal once tiles are pulled and added. Raises IllegalMove where the bag cannot give the added tile."""
    heaps = list(factories)
    for number, written in sorted(special.items()):
        index = int(number) - 1
        kind, _, color = written.partition("-")
        if kind == PLUS:
            supply = supply.after_added_tile(color)
            heaps[index] += color
        elif kind == "pull":
            for neighbor in (index - 1, (index + 1) % len(heaps)):
                if color in heaps[neighbor]:
                    heaps[neighbor] = heaps[neighbor].replace(color, "", 1)
                    heaps[index] += color
    return tuple(map(sort_tiles, heaps)), supply


def neighbors(kinds: Kinds, source: str) -> tuple[str, str]:
    """Returns the factories before and after one, in the ring."""
    ring = [str(number) for number, kind in enumerate(kinds, 1) if kind != GONE]
    place = ring.index(source)
    return ring[place - 1], ring[(place + 1) % len(ring)]


def spreads(kinds: Kinds, source: str, rest: str) -> list[str]:
    """Returns each way to end a move that leaves `rest` on the spreading factory, such as "/Y5R2"."""
    ways = [[color + neighbor for neighbor in neighbors(kinds, source)] for color in COLORS if color in rest]
    return ["/" + "".join(pairs) for pairs in product(*ways)] if ways else [""]


def after_spread(factories: Factories, kinds: Kinds, move: Move, rest: str) -> Factories:
    """Returns the factories once `rest` has gone where the move says. Raises IllegalMove where it cannot."""
    pairs = move.spread
    sides = neighbors(kinds, move.source)
    example = f"For example: {move[:3]}{spreads(kinds, move.source, rest)[0]}."
    if sorted(color for color, _ in pairs) != sorted(set(rest)):
        rule = f"Factory {move.source} spreads what is left, which is {TILES.describe(rest)}."
        raise IllegalMove("spread-illegal", rule, f"The move names each such color once, and no other. {example}")
    factories = drafting.with_tiles(factories, move.source, "")
    for color, number in pairs:
        if number not in sides:
            rule = f"Factory {number} is no neighbor of factory {move.source}."
            raise IllegalMove("spread-illegal", rule, f"Tiles can go to factory {sides[0]} or {sides[1]}. {example}")
        heap = factories[int(number) - 1] + color * rest.count(color)
        factories = drafting.with_tiles(factories, number, sort_tiles(heap))
    return factories
