"""Stand-ins for what the players cannot see. They rest only on what is in sight."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from azul_records.games.duel.rules.material import PLATES, UNKNOWN_CHIP, UNKNOWN_PLATE, UNTURNED
from azul_records.games.duel.rules.table import Factories, Plates


def plates(real: Plates, drawn: int, laid: Iterable[str], random: Random) -> Plates:
    """Returns the plates with the stack shuffled, below those that are `drawn`. One that a record omits is guessed."""
    in_sight = [*real.display, *real.stack[:drawn]]
    known = {*in_sight, *(UNTURNED[plate] for plate in laid if plate)}
    unseen = [plate for plate in PLATES if plate not in known]
    random.shuffle(unseen)
    in_sight = [unseen.pop() if plate == UNKNOWN_PLATE else plate for plate in in_sight]
    shown = len(real.display)
    return Plates(tuple(in_sight[:shown]), (*in_sight[shown:], *unseen)[: len(real.stack)])


def chips(factories: Factories, undealt: tuple[str, ...], random: Random) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the factories' chips and the undealt ones, once those that lie face down are drawn again."""
    dealt = list(factories.chips)
    face_down = [place for place, chip in enumerate(dealt) if chip and not factories.is_bare(place + 1)]
    unseen = sorted([*undealt, *(dealt[place] for place in face_down if dealt[place] != UNKNOWN_CHIP)])
    random.shuffle(unseen)
    for place in face_down:
        dealt[place] = unseen.pop()
    return tuple(dealt), tuple(sorted(unseen))
