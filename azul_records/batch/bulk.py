"""The compiled replay, which a game may have beside its referee. It only ever says yes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from azul_records import games

if TYPE_CHECKING:
    from azul_records.tabulation.columns import Array

Outcome = tuple[str, list[int], list[int]]  # a game's status, scores and winners


class Confirmations(Protocol):
    """What a compiled replay found in a list of games. `accepted` and each `chosen` have a flag for each of them."""

    accepted: Array

    @property
    def house_rules(self) -> Mapping[int, Hashable]:
        """By the place of each game that declares quirks, a value that is equal where the warning about them is."""

    def with_claims(self, require: Collection[str]) -> Array:
        """Returns which games are accepted, and make these claims."""

    def warning_bits(self, but_for: Collection[str] = ()) -> Array:
        """Returns a number for each game's set of warnings about its play; 0 for none."""

    def is_finished(self, chosen: Array) -> Array:
        """Returns a flag for each chosen game."""

    def checked(self, chosen: Array) -> list[int]:
        """Returns how many things of each kind in `CHECKS` were checked."""

    def coverage(self, chosen: Array) -> dict[int, int]:
        """Returns the number of games with each coverage mask."""

    def warnings(self, chosen: Array) -> dict[str, int]:
        """Returns the number of games with each warning."""

    def outcomes(self, chosen: Array) -> list[Outcome]:
        """Returns each chosen game's outcome."""


class Bulk(NamedTuple):
    """`prepare` compiles if so many games are worth it, and returns whether that question is settled.

    `replay` takes games and quirks, and doubts whatever is not its own game's. It returns None to doubt them all.
    """

    prepare: Callable[[int, Callable[[str], None]], bool]
    replay: Callable[[Sequence[object], Sequence[str]], Confirmations | None]


def confirmations(records: Sequence[object], quirks: Sequence[str]) -> Iterator[tuple[games.Title, Confirmations]]:
    """Yields what each game's compiled replay finds among these."""
    for title in games.TITLES:
        if title.bulk and (found := title.bulk.replay(records, quirks)):
            yield title, found


def confirmed_outcomes(found: Confirmations, chosen: Array) -> dict[int, Outcome]:
    """Returns the chosen games' outcomes by their places."""
    return dict(zip(chosen.nonzero()[0].tolist(), found.outcomes(chosen), strict=True))
