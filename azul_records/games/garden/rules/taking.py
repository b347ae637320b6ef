"""What a take gets from the display. `shown` has, for each pile, its tiles or else its face-up expansion, as items."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed
from azul_records.games.garden.rules.board import can_hold, room_in
from azul_records.games.garden.rules.hexagons import (
    COLORS,
    HEXAGONS,
    PATTERNS,
    TRAITS,
    hexagon_of,
    in_order,
    is_expansion,
    trait_name,
)
from azul_records.games.garden.rules.moves import Take

Offer = dict[str, dict[int, str]]  # by hexagon and then by pile, the item that shows it
Haul = dict[str, int]  # each item that is taken, with its pile
_ITEMS_WITH = {color: re.compile(f"E?{color}.").findall for color in COLORS.names}
_ITEMS_WITH |= {pattern: re.compile(f"E?[{COLORS.letters}]{pattern}").findall for pattern in PATTERNS}


def offer_of(shown: Sequence[str], trait: str) -> Offer:
    """Returns the hexagons on show that have a trait."""
    offer: Offer = {}
    for pile, items in enumerate(shown, 1):
        if trait in items:
            for item in _ITEMS_WITH[trait](items):
                offer.setdefault(item[-2:], {})[pile] = item
    return offer


def haul_of(shown: Sequence[str], move: Take) -> Haul:
    """Returns what a take gets, which may be nothing. Raises IllegalMove unless its picks settle that."""
    trait = move.trait
    if move.picks and (offer := offer_of(shown, trait)):
        return _haul_among_twins(offer, move)
    haul: Haul = {}
    hexagons = ""
    for pile, items in enumerate(shown, 1):
        if trait in items:
            for item in _ITEMS_WITH[trait](items):
                if item[-2:] in hexagons and haul.get(item) != pile:
                    return _haul_among_twins(offer_of(shown, trait), move)
                haul[item] = pile
                hexagons += item
    return haul


def _haul_among_twins(offer: Offer, move: Take) -> Haul:
    picks = _checked_picks(offer, move)
    haul = {}
    for hexagon, by_pile in offer.items():
        if len(by_pile) == 1:
            (pile,) = by_pile
        elif hexagon in picks:
            pile = picks[hexagon]
        else:
            rule = f"Piles {listed(by_pile)} each show {HEXAGONS.names[hexagon]}, and only one of those is taken."
            raise IllegalMove("pick-illegal", rule, f"Add {_picks(offer, hexagon)} to the move.")
        haul[by_pile[pile]] = pile
    return haul


def _checked_picks(offer: Offer, move: Take) -> dict[str, int]:
    picks = dict(move.picks)
    if len(picks) < len(move.picks):
        raise IllegalMove("pick-illegal", "The move names a hexagon twice, but only one of each is taken.")
    for hexagon, pile in move.picks:
        if pile not in offer.get(hexagon, ()):
            raise _wrong_pick(offer, move.trait, hexagon, pile)
    return picks


def _picks(offer: Offer, hexagon: str) -> str:
    return listed((f"{hexagon}@{pile}" for pile in offer[hexagon]), "or")


def _wrong_pick(offer: Offer, trait: str, hexagon: str, pile: int) -> IllegalMove:
    name = HEXAGONS.names[hexagon]
    if hexagon in offer:
        return IllegalMove("pick-illegal", f"Pile {pile} shows no {name}.", f"Name {_picks(offer, hexagon)}.")
    rule = f"No pile shows {name}." if trait in hexagon else f"The take is of {trait_name(trait)}, which {name} is not."
    return IllegalMove("pick-illegal", rule, f"It takes {listed(in_order(offer))}.")


def legal_takes(shown: Sequence[str], store: Sequence[str]) -> Iterator[Take]:
    """Yields each take that a store has room for, with each choice among twins."""
    for trait in TRAITS:
        if not (offer := offer_of(shown, trait)):
            continue
        for choice in product(*(offer[hexagon].items() for hexagon in in_order(offer))):
            if can_hold([*store, *(item for _, item in choice)]):
                picks = [(hexagon_of(item), pile) for pile, item in choice if len(offer[hexagon_of(item)]) > 1]
                yield Take(trait, tuple(picks))


def takes_instead(shown: Sequence[str], store: Sequence[str]) -> str:
    """Returns a sentence on what can be taken."""
    traits = dict.fromkeys(f"T{take.trait}" for take in legal_takes(shown, store))
    return f"What can be taken is {listed(traits, 'or')}." if traits else "Nothing can be taken now."


def why_too_full(store: Sequence[str], haul: Haul) -> str:
    """Returns a sentence on why a store cannot hold this too."""
    room = room_in(store)
    expansions = sum(map(is_expansion, haul))
    brings = counted(len(haul) - expansions, "tile")
    free = room.tiles
    if expansions > room.expansions:
        brings = counted(expansions, "expansion")
        free = room.expansions
    return f"The take brings {brings}, but the store has room for {free or 'none'}, and all must be taken."
