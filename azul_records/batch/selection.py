"""Which games to use, and under which names."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any, TypedDict, Unpack

from msgspec import Struct, field
from msgspec.structs import replace

from azul_records import games
from azul_records.core.dates import as_iso, moment_of
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.record import Record
from azul_records.core.saved_reviews import with_current_reviews
from azul_records.core.words import counted, did_you_mean, listed, quoted
from azul_records.sources.choosing import game_choice

_MOST_NAMES = 20_000
_MOST_FILES = 200


class Selection(Struct, frozen=True):
    """Every condition that is given must hold. Names are compared after `aliases` has merged them."""

    player: str | None = None
    opponent: str | None = None
    player_count: int | None = None
    since: str | None = None
    until: str | None = None
    min_rating: float | None = None
    max_rating: float | None = None
    aliases: dict[str, str] = {}
    number: int | None = None  # of the one game to use, across the input
    other_games: dict[str, str] = {}  # by title's name, why its games are left out
    needs_records: bool = False  # leave out the stored games whose records cannot be rebuilt
    game: str | None = None
    notes_names: bool = False  # gather the names met even where no condition needs them
    true_scores: bool = False  # use a game whose only errors are its claims of scores and winners

    @property
    def is_active(self) -> bool:
        filters = replace(self, game=None, number=None, other_games={}, needs_records=False, true_scores=False)
        return filters != EVERYTHING

    def obstacle(self, name: str) -> str | None:
        """Returns why the games of this title are left out, if they are."""
        if self.game not in (None, name):
            return f"of {games.BY_NAME[name].title}"
        return self.other_games.get(name)

    def accepts(self, names: Sequence[str], ratings: Sequence[float | None], moment: datetime | None) -> bool:
        others = list(names)
        for name in (self.player, self.opponent):
            if name is not None:
                if name not in others:
                    return False
                others.remove(name)
        if self.player_count not in (None, len(names)):
            return False
        if (self.since or self.until) and not (
            moment and (self.since or "") <= str(moment.date()) <= (self.until or "9999-99")
        ):
            return False
        low = self.min_rating
        high = self.max_rating
        return (low is None and high is None) or all(
            rating is not None and (low is None or rating >= low) and (high is None or rating <= high)
            for rating in ratings
        )

    def renamed(self, record: Record) -> Record:
        if not any(name in self.aliases for name in record.names):
            return record
        record = with_current_reviews(record)  # while it has the names that they were made under
        new = [self.aliases.get(name, name) for name in record.names]
        players = [
            name if isinstance(old, str) else replace(old, name=name)
            for old, name in zip(record.players, new, strict=True)
        ]
        return with_current_reviews(replace(record, players=players))

    def choose(self, record: Record, census: Census) -> Record | None:
        """Returns the record under its merged names, or None where it is filtered out."""
        census.meet(record.names)
        record = self.renamed(record)
        ratings = [getattr(player, "rating", None) for player in record.players]
        if self.accepts(record.names, ratings, moment_of(record.date) if record.date else None):
            return record
        census.left_out["filtered"] += 1
        if (self.since or self.until) and not record.date:
            census.undated += 1
        return None


EVERYTHING = Selection()


class Filters(TypedDict, total=False):
    player: str | None
    opponent: str | None
    player_count: int | None
    since: str | date | None
    until: str | date | None
    min_rating: float | None
    max_rating: float | None
    aliases: Mapping[str, str] | None
    game: str | int | None
    true_scores: bool


def selection_of(**filters: Unpack[Filters]) -> Selection:
    """Returns a selection from a user's values, which are checked."""
    given: dict[str, Any] = dict(filters)
    for name, value in given.items():
        if name not in Filters.__annotations__:
            raise TypeError(f"There is no argument {name!r}.{did_you_mean(name, Filters.__annotations__)}")
        if name in ("player", "opponent") and not isinstance(value, str | None):
            raise UsageError(f"{name} is one player's name, not {value!r}.")
    if given.get("player_count") not in (None, 2, 3, 4):
        raise UsageError("The player count is 2, 3 or 4.")
    given["game"], given["number"] = game_choice(given.get("game"))
    aliases = dict(given.get("aliases") or {})
    days = {name: _day(given.get(name)) for name in ("since", "until")}
    return Selection(**{**given, **days, "aliases": {name: _last_alias(name, aliases) for name in aliases}})


def _last_alias(name: str, aliases: Mapping[str, str]) -> str:
    """a=b with b=c makes a c. Names in a circle take one step, so that a=b with b=a swaps them."""
    chain = [name]
    while chain[-1] in aliases:
        if aliases[chain[-1]] in chain:
            return aliases[name]
        chain.append(aliases[chain[-1]])
    return chain[-1]


def _day(value: object) -> str | None:
    if value is not None and not as_iso(str(value)):
        raise UsageError(f"{quoted(str(value))} is not a date with one meaning. Write it like 2026-03-14.")
    return None if value is None else (as_iso(str(value)) or "")[:10]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


class Census(Struct):
    """How many games were used, why the others were not, and the names met where a filter needs them."""

    used: int = 0
    by_game: Counter[str] = field(default_factory=Counter)  # the games used
    left_out: Counter[str] = field(default_factory=Counter)
    names: dict[str, None] = {}
    first_fault: str | None = None
    notes: list[str] = []
    faults: Counter[tuple[str, str]] = field(default_factory=Counter)  # games by file and status, of the first files
    skipped: list[str] = []  # the first files of no known format
    of_other_players: int = 0  # filtered from a report on one player, whose page does not miss them
    misclaimed: int = 0  # left out, with a wrong score or winner as their first error
    rescored: int = 0  # used in spite of that
    still_faulty: int = 0  # converted as they are, with an error that true scores do not mend
    undated: int = 0  # filtered out by date, for lack of one
    changed_since_review: int = 0  # used, but without the grades that no longer hold

    def use(self, game: str, count: int) -> None:
        """Count so many games of one title as used."""
        self.used += count
        self.by_game[game] += count

    def games_in_order(self, names: Iterable[str] | None = None) -> list[str]:
        """Returns these games' names, or those of the games used: the base game first, then the most played."""
        chosen = +self.by_game if names is None else names
        return sorted(chosen, key=lambda name: (name != games.BASE.name, -self.by_game[name], name))

    def meet(self, names: Sequence[str]) -> None:
        self.names.update(dict.fromkeys(names))

    def add(self, other: Census, wanted: Sequence[str | None] = ()) -> None:
        self.used += other.used
        self.by_game.update(other.by_game)
        self.left_out.update(other.left_out)
        self.meet([name for name in other.names if len(self.names) < _MOST_NAMES or name in wanted])
        self.first_fault = self.first_fault or other.first_fault
        for place, count in other.faults.items():
            if place in self.faults or len(self.faults) < _MOST_FILES:
                self.faults[place] += count
        self.skipped = [*self.skipped, *other.skipped][:_MOST_FILES]
        self.misclaimed += other.misclaimed
        self.rescored += other.rescored
        self.still_faulty += other.still_faulty
        self.undated += other.undated
        self.changed_since_review += other.changed_since_review

    def check_names(self, selection: Selection, *more_names: str | None) -> None:
        """Raise UsageError for a name or a number that no game has. An alias that met none is only noted."""
        if selection.number and not self.used and not +self.left_out:
            raise UsageError(f"There is no game {selection.number} in the input.")
        merged = {selection.aliases.get(name, name) for name in self.names}
        for name in (selection.player, selection.opponent, *more_names):
            if merged and name is not None and name not in merged:
                some = f" The players include {listed(map(quoted, sorted(merged)[:8]))}."
                raise UsageError(f"No game has a player {quoted(name)}.{did_you_mean(name, sorted(merged), 3) or some}")
        unused = [name for name in selection.aliases if name not in self.names and 0 < len(self.names) < _MOST_NAMES]
        self.notes = [
            f"The alias for {quoted(name)} met no such name.{did_you_mean(name, self.names)}" for name in unused
        ]
        for name in filter(None, (selection.player, selection.opponent, *more_names)):
            if twins := [other for other in sorted(merged) if other != name and _folded(other) == _folded(name)]:
                spellings = listed(map(quoted, twins))
                self.notes.append(f"{quoted(name)} is also written {spellings}, in other games. --alias joins names.")

    def check(self, selection: Selection, *more_names: str | None) -> None:
        """Also raise NoUsableGame where none is left."""
        self.check_names(selection, *more_names)
        if not self.used:
            raise NoUsableGame(f"There is no usable game. {self.summary()}".strip())

    def about_wrong_claims(self) -> str:
        """Returns a sentence on the games with a wrong score or winner, if there are any."""
        if self.rescored:
            games = counted(self.rescored, "game claims", "games claim")
            return f"{games} a wrong score or winner; the true ones are used."
        if self.misclaimed:
            games = counted(self.misclaimed, "invalid game claims", "invalid games claim")
            offer = "--true-scores (in Python, true_scores=True) uses such a game if its play is legal"
            return f"Of those, {games} a wrong score or winner; {offer}."
        return ""

    def summary(self) -> str:
        """Returns what was left out and why, and the notes; empty where there is nothing to say."""
        sentences = []
        if left_out := +self.left_out:
            reasons = listed(f"{count:,} {reason}" for reason, count in sorted(left_out.items()))
            sentences.append(f"Left out {counted(left_out.total(), 'game')}: {reasons}.")
        if self.undated:
            sentences.append(f"{counted(self.undated, 'filtered game has', 'filtered games have')} no clear date.")
        sentences.append(self.about_wrong_claims())
        if left_out and self.first_fault:
            sentences.append(f"The first fault is at {self.first_fault}; validate explains each.")
        if self.changed_since_review:
            changed = counted(self.changed_since_review, "game has", "games have")
            sentences.append(f"{changed} changed since the review; grades that no longer hold are not used.")
        return " ".join(filter(None, [*sentences, *self.notes]))
