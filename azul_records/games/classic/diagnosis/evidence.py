"""What each part of the diagnosis finds, and how much it takes to say so."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from azul_records.core.words import counted

AREAS = ("supply", "opener", "draft", "wall", "floor", "bonus", "ending", "winner")


class Rival(NamedTuple):
    """Another rule that fits as well. `telling` completes "To tell them apart, log ..."."""

    text: str
    quirk: str | None
    telling: str


class Evidence(Struct, frozen=True):
    """`games` are the numbers of the games that show it. `is_fitted` is false where no rule was found."""

    area: str
    text: str
    games: frozenset[int]
    example: str
    quirk: str | None = None
    rivals: tuple[Rival, ...] = ()
    is_fitted: bool = True


def other_version(games: int) -> str:
    """Returns the sentence for games that contradict a rule which the others follow throughout."""
    verb = "follows" if games == 1 else "follow"
    return f" {counted(games, 'other game')} {verb} the official rule here, perhaps from another version of the engine."
