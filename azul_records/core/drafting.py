"""Drafting: all of one color is taken from a factory or the center, and a factory's other tiles go to the center."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.errors import BadPosition, IllegalMove
from azul_records.core.tiles import Colors, with_item
from azul_records.core.words import counted, listed, sentence_case

CENTER = "C"
FACTORY_SIZE = 4
Factories = tuple[str, ...]
_FACTORY_NAMES = "123456789"


def factory_count(player_count: int) -> int:
    """Returns how many factories so many players use."""
    return 2 * player_count + 1


def source_name(source: str) -> str:
    """Returns "the center" or "factory 3"."""
    return "the center" if source == CENTER else f"factory {source}"


def sources(factories: Sequence[str], center: str) -> dict[str, str]:
    """Returns the tiles of each factory and of the center, by the character that names it in a move."""
    table = dict(zip(_FACTORY_NAMES, factories, strict=False))
    table[CENTER] = center
    return table


def in_factories(tiles: str, count: int) -> list[str]:
    """Returns drawn tiles as a deal to so many factories."""
    return [tiles[start : start + FACTORY_SIZE] for start in range(0, count * FACTORY_SIZE, FACTORY_SIZE)]


def check_factories(factories: Sequence[str], player_count: int, noun: str = "tile") -> None:
    """Raises IllegalMove unless a deal has the right number of factories, and none holds too much."""
    if len(factories) != factory_count(player_count):
        raise wrong_factory_count(factories, factory_count(player_count), f"{player_count} players use")
    check_factory_sizes(factories, noun)


def wrong_factory_count(factories: Sequence[str], wanted: int, who_uses: str) -> IllegalMove:
    """Returns the error for a deal that should have so many factories."""
    rule = f"The deal lists {counted(len(factories), 'factory', 'factories')}, but {who_uses} {wanted}."
    return IllegalMove("factory-count", rule, 'An empty factory is written "".' if len(factories) < wanted else "")


def check_factory_sizes(factories: Sequence[str], noun: str = "tile") -> None:
    """Raises IllegalMove where a factory is dealt too much."""
    for tiles in factories:
        if len(tiles) > FACTORY_SIZE:
            rule = f"Factory {factories.index(tiles) + 1} has {len(tiles)} {noun}s, but a factory holds {FACTORY_SIZE}."
            raise IllegalMove("deal-size", rule)


def check_table(colors: Colors, factories: Factories, center: str, player_count: int, *, is_drafting: bool) -> None:
    """Raises BadPosition unless a code's table suits its players and its phase."""
    colors.check_heaps(*factories, center)
    try:
        check_factories(factories, player_count, colors.noun)
    except IllegalMove as error:
        raise BadPosition(error.rule) from None
    if is_drafting != bool(center or any(factories)):
        raise BadPosition(f"The table has {colors.noun}s during the draft, and at no other time.")


def not_on_offer(colors: Colors, factories: Sequence[str], center: str, source: str, color: str) -> IllegalMove:
    """Returns the error for a take from a source that does not exist, or that lacks the color."""
    tiles = sources(factories, center).get(source)
    instead = where_to_find(colors, factories, center, color)
    if tiles is None:
        return no_such_factory(source, len(factories) // 2, instead)
    name = sentence_case(source_name(source))
    rule = f"{name} has no {colors.names[color]}: it holds {colors.describe(tiles)}."
    return IllegalMove("color-absent", rule if tiles else f"{name} is empty.", instead)


def no_such_factory(source: str, player_count: int, instead: str = "") -> IllegalMove:
    """Returns the error for a factory that so many players do not have."""
    rule = f"There is no factory {source}: {player_count} players use {factory_count(player_count)} factories."
    return IllegalMove("no-such-factory", rule, instead)


def with_tiles(factories: Factories, source: str, tiles: str) -> Factories:
    """Returns the factories, with these tiles on one of them."""
    return with_item(factories, int(source), tiles)


def where_to_find(colors: Colors, factories: Sequence[str], center: str, color: str) -> str:
    """Returns a sentence on where a color can be taken."""
    places = [source_name(source) for source, tiles in sources(factories, center).items() if color in tiles]
    name = colors.names[color]
    return f"{name.capitalize()} can be taken from {listed(places, 'or')}." if places else f"No {name} is on the table."


def left_on_table(colors: Colors, factories: Sequence[str], center: str) -> str:
    """Returns a sentence on what has not been taken yet."""
    heaps = sources(factories, center).items()
    left = [f"{colors.describe(tiles)} in {source_name(source)}" for source, tiles in heaps if tiles]
    return f"{colors.noun.capitalize()}s are still on the table: {'; '.join(left)}."
