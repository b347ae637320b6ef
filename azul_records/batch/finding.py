"""`find`: the positions that meet a condition, chunk by chunk."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.batch import hits
from azul_records.batch.hits import Hits, Place, Query
from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.table_sources import TableSource, TableStream
from azul_records.core.errors import UsageError, positive
from azul_records.core.position import Position
from azul_records.core.words import quoted
from azul_records.tabulation import condition

T = TypeVar("T")


class Findings(Struct):
    census: Census
    positions: int = 0
    games: int = 0
    first: Place | None = None
    stopped_at: int | None = None  # the limit, where there are more hits than that
    hint: str = ""  # on a likely slip, where nothing was found


class Wanted(NamedTuple):
    """`where` is a condition in SQL, and `like` a position's code."""

    where: str | None
    like: str | None
    limit: int | None = None


class Search:
    """Every game that has the condition's columns is searched. Making one raises UsageError for a wrong question."""

    def __init__(self, wanted: Wanted, selection: Selection):
        self._key_pattern = None
        if wanted.like is not None:
            position = Position.parse(wanted.like)
            title = games.of(position)
            if not position.is_playing:
                raise UsageError("Nobody is to move in this position, and find searches the positions before moves.")
            if selection.game not in (None, title.name):
                raise UsageError(f"This is a position of {title.title}, but another game is asked for.")
            self._key_pattern = title.tabulation.key_pattern(position)
            selection = replace(selection, game=title.name)
        names = [selection.game] if selection.game else list(games.BY_NAME)
        self._misfits = {} if wanted.where is None else condition.misfits(wanted.where, names)
        self._where = wanted.where
        self.limit = None if wanted.limit is None else positive("limit", wanted.limit)
        reasons = {name: _reason(name, misfit) for name, misfit in self._misfits.items()}
        self._selection = replace(selection, other_games=reasons)

    def run(
        self, source: TableSource, settings: Settings, encode: Callable[[Hits], T], add: Callable[[T], object]
    ) -> Findings:
        """Give each chunk's hits to `add`, as `encode` makes them in a worker.

        Raises NoUsableGame where there is no game to search, and UsageError where none has the condition's columns.
        """
        stream = TableStream(source, self._selection, settings, with_positions=True)
        findings = Findings(stream.census)
        # One hit beyond the limit shows that the limit was needed.
        query = Query(self._where, self._key_pattern, None if self.limit is None else self.limit + 1)
        with closing(stream.results(partial(hits.search, query, encode), numbers_games=True)) as results:
            for found in results:
                if found and self.limit is not None and findings.positions + len(found.games) > self.limit:
                    findings.stopped_at = self.limit
                    rest = replace(query, limit=self.limit - findings.positions)
                    found = stream.again(partial(hits.search, rest, encode))
                if found:
                    add(found.encoded)
                    findings.positions += len(found.games)
                    findings.games += len(np.unique(found.games))
                    findings.first = findings.first or found.first
                if findings.stopped_at:
                    return findings
        self._check(stream.census)
        if self._where and not findings.positions:
            findings.hint = condition.hint_for_no_hits(self._where, stream.census.games_in_order()[0])
        return findings

    def _check(self, census: Census) -> None:
        for name, reason in self._selection.other_games.items():
            if census.left_out[reason] and not census.used:
                raise self._misfits[name]
        census.check(self._selection)


def _reason(name: str, misfit: condition.Misfit) -> str:
    why = f"no column {quoted(misfit.column)}" if misfit.column else "the condition does not fit its columns"
    return f"of {games.BY_NAME[name].title} ({why})"
