"""The figures of the games that share a player count and rules, over all the pieces of the input."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from itertools import count

import pandas as pd

from azul_records.reporting.examples import Example, Telling, costliest
from azul_records.reporting.figure import Figure
from azul_records.reporting.figures.over_time import Timeline, timeline_of
from azul_records.reporting.numbers import name_label
from azul_records.reporting.pieces import Finished, GroupPiece
from azul_records.reporting.plot import Plot, series_of
from azul_records.reporting.reporter import GroupKey, Reporter
from azul_records.reporting.sample import Focus
from azul_records.reporting.weaknesses import Pupil
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Estimate
from azul_records.stats.game_rows import GameRows
from azul_records.stats.results import Results, Standing
from azul_records.stats.tally import Piece, estimates_in, frame_of

_MOST_PUPILS = 200  # each keeps whole games, as examples


class Group:
    """Pieces are added in order, and all before a figure is asked for.

    `few_games` has every game while they are too few for statistics.
    """

    def __init__(self, reporter: Reporter, key: GroupKey, focus: Focus):
        self.reporter = reporter
        self.key = key
        self.focus = focus
        self.title = reporter.title_of(key)
        self.counts: Counter[str] = Counter()
        self.results = Results(key.player_count, focus.names)
        self.telling: dict[str, Telling] = {}
        self.examples: dict[str, list[Example]] = defaultdict(list)
        self.pupils: dict[str, Pupil] = {}
        self.few_games: list[GameRows] = []
        self.pieces: dict[str, Piece] = {}
        self._own_results: list[pd.DataFrame] = []
        self._own_reviews: list[pd.DataFrame] = []
        self._estimates: dict[Figure, dict[tuple[str, str], Estimate]] = {}
        self._labels: dict[str, str] = {}
        for name in focus.names:
            self.label_of(name)

    def add(self, piece: GroupPiece) -> None:
        """Take in one piece's games."""
        self.results.add(piece.results)
        self.counts.update(piece.counts)
        for name, added in piece.figures.items():
            self.pieces[name] = self.pieces[name] + added if name in self.pieces else added
        if piece.finished:
            self._add_finished(piece.finished)

    def _add_finished(self, finished: Finished) -> None:
        self._own_results += finished.own_results
        self._own_reviews += finished.own_reviews
        self.few_games = self.few_games + finished.few_games if self.games < FEWEST_GAMES else []
        for kind, game in finished.telling.items():
            if kind not in self.telling or game.rank > self.telling[kind].rank:
                self.telling[kind] = game
        for habit, examples in finished.examples.items():
            self.examples[habit] = costliest(self.examples[habit] + examples)
        for name, pupil in finished.pupils.items():
            if name in self.pupils:
                self.pupils[name] = self.pupils[name].joined(pupil)
            elif len(self.pupils) < _MOST_PUPILS:
                self.pupils[name] = pupil

    @property
    def games(self) -> int:
        """How many finished games have the focus."""
        return self.counts["games"]

    @property
    def own_games(self) -> int:
        """How many finished games have the player, or without a player how many there are."""
        return self.games if self.focus.player is None else sum(map(len, self._own_results))

    @property
    def slug(self) -> str:
        """Its name in links and files."""
        return self.reporter.slug_of(self.title)

    @property
    def own_standing(self) -> Standing | None:
        return next((entry for entry in self.results.standings if entry.name == self.focus.player), None)

    @cached_property
    def timeline(self) -> Timeline:
        return timeline_of(self._own_results)

    @cached_property
    def reviewed_timeline(self) -> Timeline:
        return timeline_of(self._own_reviews)

    def frame(self, figure: Figure) -> pd.DataFrame:
        """Returns a figure's rows. It has none where these games lack what it needs."""
        if figure.of_group and (self.focus.player is not None or not figure.needs_player):
            return figure.of_group(self)
        return self.pieces[figure.name].estimates() if figure.name in self.pieces else frame_of({})

    def estimates(self, figure: Figure) -> dict[tuple[str, str], Estimate]:
        """Returns a figure's rows by label and series."""
        if figure not in self._estimates:
            self._estimates[figure] = estimates_in(self.frame(figure))
        return self._estimates[figure]

    def estimate(self, figure: Figure, label: str, series: str = "") -> Estimate:
        """Returns one row of a figure, which is unknown where these games do not have it."""
        return self.estimates(figure).get((label, series), UNKNOWN)

    def plot(self, figure: Figure) -> Plot:
        """Returns a figure's chart. A row that rests on a few of many games, or on one of a few, loses its value."""
        fewest = figure.fewest_games if self.games >= FEWEST_GAMES else min(figure.fewest_games, self.games, 2)
        shown = {}
        for (label, series), found in self.estimates(figure).items():
            if not figure.is_sparse or found.value:
                cell = (self._words_for(label, figure), series and self.label_of(series))
                shown[cell] = found if found.games >= fewest else UNKNOWN._replace(games=found.games)
        labels, series_list = series_of(shown)
        return Plot(
            name=figure.name.replace("_", "-"),
            measure=figure.measure.format(name=self.focus.subject),
            heading=figure.heading,
            labels=labels,
            series=series_list,
            style=figure.style,
            mark=figure.mark or "bars",
            reference=figure.reference(self.key.player_count) if figure.reference else None,
            figure=figure,
            groups=[self],
            where=figure.where,
        )

    def _words_for(self, label: str, figure: Figure) -> str:
        if figure.rows == "habits":
            return self.reporter.habits[label].words
        return self.label_of(label) if figure.rows == "players" else label

    def label_of(self, name: str) -> str:
        """Returns a name as a chart has it. Where it is shortened to what another reads like, it gets a number."""
        label = name_label(name)
        if label == name:
            return name
        if name not in self._labels:
            numbered = (f"{name_label(name)} ({number})" for number in count(2))
            while label in self._labels.values() or self.results.has_player(label):
                label = next(numbered)
            self._labels[name] = label
        return self._labels[name]
