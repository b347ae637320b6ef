"""The record of a sequel's game that is yet to be played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.notation import any_quirks, from_document, own_quirks, with_quirks
from azul_records.core.record import AnyRecord
from azul_records.core.words import listed, quoted


def new_record(
    title: games.Title, names: Sequence[str], wall: str, quirks: Iterable[str], special_factories: bool, random: Random
) -> AnyRecord:
    """Returns a record with a random set-up and no rounds. Raises UsageError for what this game does not have."""
    position = title.part("referee").position
    if len(names) not in position.player_counts:
        raise UsageError(f"{title.title} takes {listed(position.player_counts, 'or')} players, not {len(names)}.")
    if special_factories:
        raise UsageError(f"{title.title} has no special factories.")
    wanted = any_quirks(quirks)
    if foreign := set(wanted) - set(own_quirks(title, wanted)):
        raise UsageError(f"{title.title} has no quirk {min(foreign)}.")
    side = next((side for side in position.sides if side.lower() == str(wall).lower()), None)
    if side is None and wall != "standard":
        known = f"Its sides are {listed(position.sides)}." if position.sides else "Its board has one side."
        raise UsageError(f"{title.title} has no side {quoted(wall)}. {known}")
    setup = position.random_setup(len(names), side or next(iter(position.sides), None), random)
    record: AnyRecord = from_document({"format": title.format, "players": list(names), **setup, "rounds": []})
    return with_quirks(record, wanted)
