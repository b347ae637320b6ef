"""The start of a round: the deal, its opener and its special factories."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.claims import wrong_opener
from azul_records.core.drafting import factory_count
from azul_records.core.errors import IllegalMove
from azul_records.games.classic.rules import objections, specials
from azul_records.games.classic.rules.tiles import sort_tiles

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition


def start_round(
    position: ClassicPosition, factories: Sequence[str] | None, first: int | None = None
) -> ClassicPosition:
    """Deal. With `factories` None the table is unknown, and the supply is left for the caller to settle."""
    position.check_deal_is_due()
    supply = position.supply
    table = None
    if factories is not None:
        seats = len(position.boards)
        if len(factories) != factory_count(seats):
            raise drafting.wrong_factory_count(factories, factory_count(seats), f"{seats} players use")
        supply = supply.after_factories(factories, position.rules)
        table = tuple(map(sort_tiles, factories))
    opener = position.player
    if first is not None and first != opener:
        is_free = position.round == 0 or (position.marker_holder is None and position.rules.marker_holder_opens)
        if not is_free or not 1 <= first <= len(position.boards):
            raise wrong_opener(position, first, objections.why_opens(position))
        opener = first
    phase = "draft" if table is None or any(table) else "tiling"
    return replace(
        position,
        supply=supply,
        factories=table,
        center="",
        round=position.round + 1,
        phase=phase,
        player=opener,
        opener=opener,
        marker_holder=None,
    )


def with_specials(dealt: ClassicPosition, special: Mapping[str, str] | None) -> ClassicPosition:
    """Returns a round that was just dealt, with its special factories in effect. Raises IllegalMove."""
    if not dealt.rules.has_special_factories:
        if special:
            rule = 'This round has special factories, but the rules lack "special_factories": true.'
            raise IllegalMove("special-illegal", rule)
        return dealt
    assert dealt.factories
    kinds = specials.kinds_of(special or {}, len(dealt.factories))
    factories, supply = specials.after_effects(dealt.factories, dealt.supply, special or {})
    return replace(dealt, factories=factories, supply=supply, special=kinds if any(factories) else ())
