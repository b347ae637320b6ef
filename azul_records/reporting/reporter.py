"""What a game gives for a report."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from azul_records import games
from azul_records.batch.selection import Census
from azul_records.core.record import Document
from azul_records.tabulation.columns import ArrowTables
from azul_records.tabulation.tabulation import Tabled

if TYPE_CHECKING:
    from azul_records.reporting.figures import Picture
    from azul_records.reporting.outline import Outline

S = TypeVar("S")  # what a worker makes of one chunk
FROM_SET_POSITION = "from a set position"  # why a game is in no whole-game figure, though the report shows it


class Focus(NamedTuple):
    """The player whom a report is about, and the one to compare them with."""

    player: str | None = None
    versus: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in self if name is not None]


class ReportSums(Generic[S]):
    """The sums of one game's report."""

    duplicates = 0

    def add(self, chunk_sums: S) -> None:
        """Take in a chunk's sums."""
        raise NotImplementedError

    def count_games(self, census: Census) -> int:
        """Count in the census the games that the sums left out. Returns how many there is something to say of."""
        raise NotImplementedError

    def outline(self, census: Census, distinct: bool) -> Outline:
        """Returns what the report says."""
        raise NotImplementedError

    def json(self, census: Census) -> Document:
        """Returns the report's numbers, with the keys of azul-report/1."""
        raise NotImplementedError

    def more_pictures(self) -> dict[str, Picture]:
        """Returns what `--figures` saves beside the page's charts, by file name without its suffix."""
        return {}


class Reporter(NamedTuple, Generic[S]):
    """`chunk_sums` runs in a worker. `chart` makes one of `azul.charts` by its name, perhaps for one player count."""

    chunk_sums: Callable[[Tabled, Focus], S]
    new_sums: Callable[[Focus], ReportSums[S]]
    chart: Callable[[str, ArrowTables, Focus, int | None], Picture] | None = None


AnyReporter = Reporter[Any]
AnySums = ReportSums[Any]


def reporter_of(game: str) -> AnyReporter:
    """Returns the reporter of the game with this name."""
    return games.BY_NAME[game].reporter
