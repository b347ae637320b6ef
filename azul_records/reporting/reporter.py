"""What a game gives for a report."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from azul_records import games
from azul_records.batch.selection import Census
from azul_records.tabulation.tabulation import Tabled

if TYPE_CHECKING:
    from azul_records.reporting.figures import Picture
    from azul_records.reporting.outline import Outline


class Focus(NamedTuple):
    """The player whom a report is about, and the one to compare them with."""

    player: str | None = None
    versus: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in self if name is not None]


class ReportSums:
    """The sums of one game's report."""

    duplicates = 0

    def add(self, chunk_sums: Any) -> None:
        """Take in a chunk's sums."""
        raise NotImplementedError

    def count_games(self, census: Census) -> int:
        """Count in the census the games that the sums left out. Returns how many there is something to say of."""
        raise NotImplementedError

    def outline(self, census: Census, distinct: bool) -> Outline:
        """Returns what the report says."""
        raise NotImplementedError

    def json(self, census: Census) -> dict[str, Any]:
        """Returns the report's numbers, with the keys of azul-report/1."""
        raise NotImplementedError

    def more_pictures(self) -> dict[str, Picture]:
        """Returns what `--figures` saves beside the page's charts, by file name without its suffix."""
        return {}


class Reporter(NamedTuple):
    """`chunk_sums` runs in a worker."""

    chunk_sums: Callable[[Tabled, Focus], Any]
    gathered: Callable[[Focus], ReportSums]


def reporter_of(game: str) -> Reporter:
    """Returns the reporter of the game with this name."""
    return games.BY_NAME[game].reporter
