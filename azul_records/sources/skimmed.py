"""A record that was decoded without its unknown keys, which is much quicker than reading them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

import msgspec

from azul_records.core.errors import RecordError
from azul_records.core.record import Record


class Key(NamedTuple):
    holder: type
    name: str
    has_one_place: bool  # whether a game has just one object that could have it


class Skimmed(NamedTuple):
    """A record without its unknown `keys`. `whole` reads it again, with them."""

    record: Record
    keys: tuple[Key, ...]
    whole: Callable[[], Record | RecordError]


class Skimmer(Protocol):
    def learn(self, record: object) -> None: ...

    def skim(self, raw: msgspec.Raw, whole: Callable[[], Record | RecordError]) -> Skimmed | None: ...
