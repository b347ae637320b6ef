"""The record of a game that is yet to be played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.notation import any_quirks, from_document, own_quirks, with_quirks
from azul_records.core.record import Record
from azul_records.core.words import listed


class Options(NamedTuple):
    """What a user may choose of a game's rules."""

    wall: str = "standard"
    quirks: Iterable[str] = ()
    special_factories: bool = False


def new_record(
    title: games.Title, names: Sequence[str], options: Options, random: Random, start: str | None = None
) -> Record:
    """Returns a record without rounds: with a random set-up, or from the position with the code `start`.

    Raises UsageError for what this game does not have.
    """
    player_counts = title.position.player_counts
    if len(names) not in player_counts:
        raise UsageError(f"{title.title} takes {listed(player_counts, 'or')} players, not {len(names)}.")
    wanted = any_quirks(options.quirks)
    if foreign := set(wanted) - set(own_quirks(title, wanted)):
        raise UsageError(f"{title.title} has no quirk {min(foreign)}.")
    setup = title.position.setup_fields(len(names), options, random)
    if start is not None:
        setup = {"rules": setup.get("rules"), "start": start}
    record: Record = from_document({"format": title.format, "players": list(names), **setup, "rounds": []})
    return with_quirks(record, wanted)
