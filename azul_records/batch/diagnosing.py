"""`diagnose`: draw a sample of any number of games, in which a rare error still shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from random import Random

from azul_records.batch import compiled
from azul_records.batch.run import Listener
from azul_records.diagnosis import summing_up
from azul_records.diagnosis.findings import Diagnosis
from azul_records.diagnosis.summing_up import Drawn
from azul_records.notation.record import Record
from azul_records.sources.reader import Entry
from azul_records.words import printable

SAMPLE_SIZE = 2000  # of the games that the compiled replay accepts, and again of the others
_BATCH = 4000


class _Reservoir:
    """An even sample of a stream."""

    def __init__(self) -> None:
        self._seen = 0
        self._random = Random(0)
        self._kept: list[tuple[Entry, Record]] = []

    def offer(self, entry: Entry, record: Record) -> None:
        self._seen += 1
        if len(self._kept) < SAMPLE_SIZE:
            self._kept.append((entry, record))
        elif (slot := int(self._random.random() * self._seen)) < SAMPLE_SIZE:
            self._kept[slot] = (entry, record)

    def drawn(self) -> list[Drawn]:
        return [Drawn(printable(entry.place), record, self._seen / len(self._kept)) for entry, record in self._kept]


def diagnose(entries: Iterable[Entry], quirks: Sequence[str], listener: Listener) -> Diagnosis:
    """Returns the diagnosis of these games. Raises NoUsableGame where none can be read."""
    accepted = _Reservoir()
    doubted = _Reservoir()
    unreadable = 0
    count = 0
    stream = iter(entries)
    while batch := list(islice(stream, _BATCH)):
        count += len(batch)
        for entry, is_accepted in zip(batch, _acceptance(batch, count, quirks, listener.remark), strict=True):
            if not isinstance(entry.game, Record):
                unreadable += 1
            elif is_accepted:
                accepted.offer(entry, entry.game)
            else:
                doubted.offer(entry, entry.game)
        listener.progress(count, None)
    sample = doubted.drawn() + accepted.drawn()
    if count > SAMPLE_SIZE:  # some parts of the inquiry look at the first games only
        Random(0).shuffle(sample)
    return summing_up.diagnose(sample, unreadable, quirks)


def _acceptance(batch: list[Entry], count: int, quirks: Sequence[str], remark: Callable[[str], None]) -> list[bool]:
    """Which games are known to be right. None is while all fit in the sample, or where quirks are given."""
    if count > SAMPLE_SIZE and not quirks:
        compiled.prepare(count, remark)
        if found := compiled.replay([entry.game for entry in batch], ()):
            return found.accepted.tolist()  # type: ignore[no-any-return]
    return [False] * len(batch)
