"""The parts of a report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from azul_records.core.record import Record
from azul_records.reporting.plot import Plot
from azul_records.stats.game_rows import Row


class Verdict(Enum):
    YES = "Yes"
    NO = "No"
    CLOSE = "Too close to call"
    LACKING = "Cannot tell"


class Answer(NamedTuple):
    """`labels` are the plot's rows that the sentence is about. An account of a few games has no verdict."""

    verdict: Verdict | None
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
    """A question and its answer, which is read off the first of the `plots`. They and the `tables` are folded away.

    `tested` tells of engine matches, and which answer to follow. `picture` is drawn in place of the first plot.
    """

    name: str
    question: str
    answer: Answer
    plots: Sequence[Plot]
    note: str = ""
    tested: str = ""
    picture: Plot | None = None
    tables: Sequence[TextTable] = ()
    positions: Sequence[str] = ()
    replays: Sequence[Replay] = ()

    @property
    def chart(self) -> Plot | None:
        """The plot to draw, where it has values to compare."""
        plot = self.picture or self.plots[0]
        return plot if plot.is_worth_drawing else None


class Part(NamedTuple):
    """`whose` says whom the charts of these sections are about, where the page is about one player."""

    title: str
    sections: Sequence[Section]
    whose: str = ""


class Card(NamedTuple):
    """One game. `game` is its row of that table, and `of` the name of the game of the family."""

    title: str
    result: str
    place: str
    events: Sequence[str]
    race: Plot
    sheet: TextTable
    replay: Replay | None
    game: Row
    of: str


@dataclass(frozen=True)
class Chapter:
    """What a page shows at one time."""

    title: str
    slug: str
    parts: Sequence[Part] = ()
    cards: Sequence[Card] = ()
    note: str = ""
    tables: Sequence[TextTable] = ()
    has_contents: bool = False

    @property
    def sections(self) -> list[Section]:
        return [section for part in self.parts for section in part.sections]
