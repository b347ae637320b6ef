"""The taps that make each move on the board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from azul_records.core.words import counted
from azul_records.games.garden.rules.garden import CELL_NAMES, center_of
from azul_records.games.garden.rules.hexagons import VALUES, hexagon_of, item_name, trait_name
from azul_records.games.garden.rules.moves import Move, Pass, Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.taking import haul_of
from azul_records.games.garden.view.artwork import ART
from azul_records.games.garden.view.layout import SUPPLY, pile_name
from azul_records.view.pieces import board_panel_name, pictured
from azul_records.view.scene import Choice, Loose

_DISCARDING = "Tap anything that you discard, and then confirm."


def choices_in(position: GardenPosition) -> Iterator[Choice]:
    """Yields each way to choose each legal move."""
    own = board_panel_name(position.player)
    moves = {text: parsed(text) for text in position.legal_moves()}
    payments = Counter((move.item, move.cell) for move in moves.values() if isinstance(move, Placement))
    for text, move in moves.items():
        if isinstance(move, Take):
            yield from (Choice(text, parts) for parts in _taking(position, move))
        elif isinstance(move, Placement):
            yield _placing(own, move, has_other_payments=payments[move.item, move.cell] > 1)
        elif isinstance(move, Purchase):
            yield Choice(text, _buying(own, move))
        else:
            yield _passing(own, move)


def pointed_parts(position: GardenPosition, move: Move) -> tuple[str, ...]:
    """Returns the parts for a legal move's arrow."""
    own = board_panel_name(position.player)
    if isinstance(move, Take):
        return next(_taking(position, move))[:1]
    if isinstance(move, Placement):
        return _placing(own, move, has_other_payments=False).parts
    return _buying(own, move) if isinstance(move, Purchase) else _passing(own, move).parts[:1]


def _buying(own: str, move: Purchase) -> tuple[str, str]:
    return SUPPLY, f"{own}/{CELL_NAMES[center_of(move.area)]}"


def _taking(position: GardenPosition, move: Take) -> Iterator[tuple[str, ...]]:
    """Any of the hexagons, then its color or its pattern, then each twin that is yet to be chosen."""
    parts = {hexagon_of(item): f"{pile_name(pile)}/{item}" for item, pile in haul_of(position.shown, move).items()}
    trait = pictured(f"Take {trait_name(move.trait)}", "Take all", [ART + move.trait])
    for first, part in parts.items():
        yield part, trait, *(parts[twin] for twin, _ in move.picks if twin != first)


def _placing(own: str, move: Placement, *, has_other_payments: bool) -> Choice:
    parts = (f"{own}/{move.item}", f"{own}/{CELL_NAMES[move.cell]}")
    if not has_other_payments:
        return Choice(str(move), parts)
    paid = tuple(f"{own}/{item}" for item in move.paid)
    hint = f"Tap the {counted(len(paid), 'item')} that you pay for {item_name(move.item)}."
    return Choice(str(move), parts + paid, Loose(len(parts), len(parts + paid), hint))


def _passing(own: str, move: Pass) -> Choice:
    discards = [f"{own}/{item}" for item in move.discarded]
    cost = sum(VALUES[item] for item in move.discarded)
    confirm = f"Discard for {counted(cost, 'point')}" if discards else "Pass and keep all"
    return Choice(str(move), (f"{own}/pass", *discards, confirm), Loose(1, 1 + len(discards), _DISCARDING))
