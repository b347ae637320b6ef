"""What a game gives for reading other programs' logs, and what its importers share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.words import printable, shorten

T = TypeVar("T")


@dataclass(frozen=True)
class Formats:
    """`importers` has, by a format's name, the module with its `recognizes` and `read`."""

    importers: Mapping[str, str]
    translated: Callable[[Any], Any] = lambda document: document  # one game of another program's JSON, as a record
    hint: Callable[[bytes], str] = lambda head: ""  # a sentence, after a space, on a file that nothing recognizes


def typed(value: Any, shape: type[T], what: str) -> T:
    """Returns `value` as `shape`, with numbers that came as text converted. Raises RecordError with the place."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise unreadable(f"{what} is not as expected: {printable(shorten(str(error), 200))}.", "schema") from None


def each_translated(parts: Iterable[T], translate: Callable[[T], Document]) -> Iterator[Document | RecordError]:
    """Yields each part as a record, or its fault, which leaves the others readable."""
    for part in parts:
        try:
            yield translate(part)
        except RecordError as error:
            yield error
