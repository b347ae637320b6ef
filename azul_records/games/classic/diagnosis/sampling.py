"""`diagnose`: draw a sample of any number of games, in which a rare error still shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from azul_records import games
from azul_records.analysis.diagnosis import Diagnosis
from azul_records.core.errors import NoUsableGame
from azul_records.core.game import judge
from azul_records.core.listener import Listener
from azul_records.core.record import Record
from azul_records.core.words import counted, listed, printable
from azul_records.games.classic import bulk
from azul_records.games.classic.diagnosis import summing_up
from azul_records.games.classic.diagnosis.summing_up import Drawn
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.notation.start import rules_of
from azul_records.games.classic.rules.ruleset import QUIRKS, known_quirks
from azul_records.sources.reader import Entry

SAMPLE_SIZE = 2000  # of the games that are known to be right, and again of the others
MOST_REFEREED = 20_000  # of those that the compiled replay does not accept
_BATCH = 4000


class _Reservoir:
    """An even sample of a stream."""

    def __init__(self) -> None:
        self._seen = 0
        self._random = Random(0)
        self._kept: list[tuple[Entry, ClassicRecord]] = []

    def offer(self, entry: Entry, record: ClassicRecord) -> None:
        self._seen += 1
        if len(self._kept) < SAMPLE_SIZE:
            self._kept.append((entry, record))
        elif (slot := int(self._random.random() * self._seen)) < SAMPLE_SIZE:
            self._kept[slot] = (entry, record)

    def drawn(self) -> list[Drawn]:
        return [Drawn(printable(entry.place), record, self._seen / len(self._kept)) for entry, record in self._kept]


class _Sorter:
    """Tells the games that are known to be right from the others."""

    def __init__(self, quirks: Sequence[str], remark: Callable[[str], None]):
        self.games = 0
        self.has_unjudged = False
        self._quirks = quirks
        self._remark = remark
        self._refereed = 0

    def acceptance(self, batch: list[Entry]) -> list[bool]:
        """Returns which games are known to be right. None is while all fit in the sample."""
        self.games += len(batch)
        by_kernel = [False] * len(batch)
        if self.games <= SAMPLE_SIZE:
            return by_kernel
        bulk.prepare(self.games, self._remark)
        if found := bulk.replay([entry.game for entry in batch], self._quirks):
            by_kernel = found.accepted.tolist()
        return [is_right or self._passes_referee(entry) for entry, is_right in zip(batch, by_kernel, strict=True)]

    def _passes_referee(self, entry: Entry) -> bool:
        if self._refereed >= MOST_REFEREED:
            self.has_unjudged = True
            return False
        self._refereed += 1
        return not judge(entry.game, self._quirks, to_first_error=True).errors


def _of_base_game(entries: Iterable[Entry], others: Counter[str]) -> Iterator[Entry]:
    """Yields the games that are of no sequel or variant. `others` counts the rest, by what they are of."""
    for entry in entries:
        game = entry.game
        if isinstance(game, Record) and not isinstance(game, ClassicRecord):
            others[games.BY_NAME[game.game].title] += 1
        elif isinstance(game, ClassicRecord) and (game.rules or game.start) and (variants := rules_of(game).variants):
            others[variants[0]] += 1
        else:
            yield entry


def diagnose(entries: Iterable[Entry], quirks: Sequence[str], listener: Listener) -> Diagnosis:
    """Returns the diagnosis of these games. Raises NoUsableGame where none can be read."""
    quirks = known_quirks(quirks)
    accepted = _Reservoir()
    doubted = _Reservoir()
    unreadable = 0
    sorter = _Sorter(quirks, listener.remark)
    others: Counter[str] = Counter()
    stream = _of_base_game(entries, others)
    while batch := list(islice(stream, _BATCH)):
        for entry, is_accepted in zip(batch, sorter.acceptance(batch), strict=True):
            if not isinstance(entry.game, ClassicRecord):
                unreadable += 1
            elif is_accepted:
                accepted.offer(entry, entry.game)
            else:
                doubted.offer(entry, entry.game)
        listener.progress(sorter.games, None)
    if others:
        reason = f"Diagnosis knows only the base game, and not {listed(others, 'or')}."
        if sorter.games == unreadable:
            raise NoUsableGame(reason)
        listener.remark(f"Left out {counted(others.total(), 'game')}. {reason}")
    sample = doubted.drawn() + accepted.drawn()
    if sorter.games > SAMPLE_SIZE:  # some parts of the inquiry look at the first games only
        Random(0).shuffle(sample)
    found = summing_up.diagnose(sample, unreadable, quirks)
    clauses = [QUIRKS[name].clause for name in found.quirks]
    return replace(found, _quirks_in_words=clauses, _has_unjudged=sorter.has_unjudged)
