"""The taps that make each move on the board."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.words import sentence_case
from azul_records.games.garden.rules.garden import CELL_NAMES, center_of
from azul_records.games.garden.rules.hexagons import describe, hexagon_of, trait_name
from azul_records.games.garden.rules.moves import Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.taking import haul_of
from azul_records.games.garden.view.artwork import ART
from azul_records.games.garden.view.layout import SUPPLY, pile_name
from azul_records.view.pieces import board_panel_name, pictured


def ways_to_choose(position: GardenPosition, text: str) -> Iterator[list[str]]:
    """Yields each way to choose a legal move."""
    move = parsed(text)
    own = board_panel_name(position.player)
    if isinstance(move, Take):
        yield from _taking(position, move)
    elif isinstance(move, Placement):
        payment = pictured(f"Pay {describe(move.paid)}", "Pay", (ART + item for item in move.paid))
        yield [f"{own}/{move.item}", f"{own}/{CELL_NAMES[move.cell]}", payment]
    elif isinstance(move, Purchase):
        yield [SUPPLY, f"{own}/{CELL_NAMES[center_of(move.area)]}"]
    else:
        discards = [f"{own}/{item}" for item in move.discarded]
        yield [f"{own}/pass", *discards, "Discard these and pass" if discards else "Pass and keep all"]


def _taking(position: GardenPosition, move: Take) -> Iterator[list[str]]:
    """Any of the hexagons, then its color or its pattern, then each twin that is yet to be chosen."""
    parts = {hexagon_of(item): f"{pile_name(pile)}/{item}" for item, pile in haul_of(position.shown, move).items()}
    trait = pictured(sentence_case(f"take {trait_name(move.trait)}"), "Take all", [ART + move.trait])
    for first, part in parts.items():
        yield [part, trait, *(parts[twin] for twin, _ in move.picks if twin != first)]
