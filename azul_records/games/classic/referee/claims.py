"""Compare what a record claims with what the replay finds."""

from __future__ import annotations

from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.core.record import Entry
from azul_records.core.words import counted
from azul_records.games.classic.notation.record import MoveEntry, Round
from azul_records.games.classic.rules import objections
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import Take, make_move
from azul_records.games.classic.rules.tiles import COLORS, TILES


def play_claimed(
    before: ClassicPosition, entry: MoveEntry | Entry, *, is_opening: bool = False
) -> tuple[ClassicPosition, Take]:
    """Play a move object. Raises IllegalMove where it is illegal, or claims what is not so."""
    if entry.player is not None and entry.player != before.player and before.phase == "draft":
        raise objections.wrong_player(before, entry.player, is_opening)
    if isinstance(entry, Entry):
        return make_move(before, MOVES[entry.move])
    after, take = make_move(before, MOVES[entry.move], entry.count)
    if entry.to_floor is not None and entry.to_floor != take.to_floor:
        rule = f"The record drops {counted(entry.to_floor, 'tile')} to the floor, but this move drops {take.to_floor}."
        raise IllegalMove("count-mismatch", rule, "A line takes all that fits, and only the rest falls.")
    return after, take


def supply_problem(round_: Round, dealt: ClassicPosition, here: str) -> Problem | None:
    """`here` is the round's pointer."""
    for name, claim, counts in (("bag", round_.bag, dealt.supply.bag), ("lid", round_.lid, dealt.supply.lid)):
        if isinstance(claim, int) and claim != sum(counts):
            said = counted(claim, "tile")
            found = str(sum(counts))
        elif isinstance(claim, dict) and (claimed := tuple(claim.get(color, 0) for color in COLORS)) != counts:
            said = TILES.describe_counts(claimed)
            found = TILES.describe_counts(counts)
        else:
            continue
        message = f"The record says that after the deal the {name} holds {said}, but it holds {found}."
        return Problem("supply-mismatch", message, dealt.round, pointer=f"{here}/{name}")
    return None
