"""The parts of a report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from azul_records.core.record import Record
from azul_records.reporting.plot import Plot


class Verdict(Enum):
    YES = "Yes"
    NO = "No"
    TOO_FEW = "Too few games"


class Answer(NamedTuple):
    """`labels` are the plot's rows that the verdict and the sentence are about."""

    verdict: Verdict
    sentence: str
    labels: Sequence[str] = ()


class TextTable(NamedTuple):
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Replay(NamedTuple):
    """A game to show, and the label of the step to open it on."""

    record: Record
    step: str = ""


@dataclass(frozen=True)
class Section:
    """A question with its answer and chart. `tested` tells of engine matches; `more` and `tables` are folded away."""

    name: str
    question: str
    answer: Answer
    plot: Plot | None
    note: str = ""
    tested: str = ""
    more: Sequence[Plot] = ()
    tables: Sequence[TextTable] = ()
    positions: Sequence[str] = ()
    replays: Sequence[Replay] = ()


class Part(NamedTuple):
    """`whose` says whom the charts of these sections are about, where the page is about one player."""

    title: str
    sections: Sequence[Section]
    whose: str = ""


class Card(NamedTuple):
    """One game."""

    title: str
    result: str
    place: str
    events: Sequence[str]
    race: Plot
    sheet: TextTable
    replay: Replay | None


@dataclass(frozen=True)
class Chapter:
    """What a page shows at one time."""

    title: str
    slug: str
    parts: Sequence[Part] = ()
    cards: Sequence[Card] = ()
    note: str = ""
    tables: Sequence[TextTable] = ()

    @property
    def sections(self) -> list[Section]:
        return [section for part in self.parts for section in part.sections]
