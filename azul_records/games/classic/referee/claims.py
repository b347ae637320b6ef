"""Compare what a record claims with what the replay finds."""

from __future__ import annotations

from azul_records.core.claims import wrong_player
from azul_records.core.errors import IllegalMove
from azul_records.core.record import Entry
from azul_records.core.words import counted
from azul_records.games.classic.notation.record import MoveEntry
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import Take, make_move


def play_claimed(
    before: ClassicPosition, entry: MoveEntry | Entry, *, is_opening: bool = False
) -> tuple[ClassicPosition, Take]:
    """Play a move object. Raises IllegalMove where it is illegal, or claims what is not so."""
    if entry.player is not None and entry.player != before.player and before.phase == "draft":
        raise wrong_player(before, entry.player, objections.whose_turn(before, is_opening))
    if isinstance(entry, Entry):
        return make_move(before, MOVES[entry.move])
    after, take = make_move(before, MOVES[entry.move], entry.count)
    if entry.to_floor is not None and entry.to_floor != take.to_floor:
        rule = f"The record drops {counted(entry.to_floor, 'tile')} to the floor, but this move drops {take.to_floor}."
        raise IllegalMove("count-mismatch", rule, "A line takes all that fits, and only the rest falls.")
    return after, take
