"""`find`: the positions that meet a condition, chunk by chunk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from azul_records import games
from azul_records.batch import hits
from azul_records.batch.hits import Found, Hits, Place, Query
from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.table_sources import TableSource, TableStream
from azul_records.core.errors import UsageError, positive
from azul_records.core.position import Position
from azul_records.core.words import counted, quoted
from azul_records.tabulation import condition

T = TypeVar("T")


class Findings(Struct):
    census: Census
    positions: int = 0
    games: int = 0
    by_game: Counter[str] = field(default_factory=Counter)  # the positions, by their title's name
    first: Place | None = None
    stopped_at: int | None = None  # the limit, where there are more hits than that
    hint: str = ""  # on a likely slip, where nothing was found

    def main_game(self) -> str:
        """Returns the name of the game whose hits a table holds. The census then tells of the others'."""
        main, *others = self.census.games_in_order()
        for other in filter(self.by_game.__getitem__, others):
            count = counted(self.by_game[other], "position")
            title = games.BY_NAME[other].title
            self.census.notes.append(
                f"A table holds one game, so it lacks {count} of {title}; choose the game {other}."
            )
        return main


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
        self._where = wanted.where and condition.with_names_quoted(wanted.where)
        self._misfits = {} if self._where is None else condition.misfits(self._where, names)
        self._first_game = next(name for name in names if name not in self._misfits)
        self.limit = None if wanted.limit is None else positive("limit", wanted.limit)
        reasons = {name: _reason(name, misfit) for name, misfit in self._misfits.items()}
        self._selection = replace(selection, other_games=reasons)

    def run(
        self,
        source: TableSource,
        settings: Settings,
        encode: Callable[[Hits], T],
        add: Callable[[T], object],
        *,
        for_table: bool = False,
        needs_records: bool = False,
    ) -> Findings:
        """Give each chunk's hits to `add`, as `encode` makes them in a worker. Returns what was found.

        `for_table` applies the limit to each game apart, since only the end shows which is the main one.
        Raises NoUsableGame where there is no game to search, and UsageError where none has the condition's columns.
        """
        selection = replace(self._selection, needs_records=needs_records)
        stream = TableStream(source, selection, settings, with_positions=True)
        findings = Findings(stream.census)
        # One hit beyond the limit shows that the limit was needed.
        query = Query(self._where, self._key_pattern, None if self.limit is None else self.limit + 1)
        with closing(stream.results(partial(hits.search, query, encode), numbers_games=True)) as results:
            for found in filter(None, results):
                earlier = findings.by_game[found.title] if for_table else findings.positions
                if self.limit is None or earlier + len(found.games) <= self.limit:
                    _take(findings, found, add)
                    continue
                findings.stopped_at = self.limit
                rest = replace(query, limit=self.limit - earlier)
                if rest.limit and (last := stream.again(partial(hits.search, rest, encode))):
                    _take(findings, last, add)
                if not for_table or found.title == self._first_game:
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


def _take(findings: Findings, found: Found[T], add: Callable[[T], object]) -> None:
    add(found.encoded)
    findings.positions += len(found.games)
    findings.by_game[found.title] += len(found.games)
    findings.games += len(np.unique(found.games))
    findings.first = findings.first or found.first


def _reason(name: str, misfit: condition.Misfit) -> str:
    why = f"no column {quoted(misfit.column)}" if misfit.column else "the condition does not fit its columns"
    return f"of {games.BY_NAME[name].title} ({why})"
