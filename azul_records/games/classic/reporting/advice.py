"""Which habits cost a group's players points: those that their games show, and that a match confirms."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from azul_records.core.words import listed
from azul_records.games.classic.reporting import habits
from azul_records.games.classic.reporting.choices import CHOICES, choices, choices_by_player
from azul_records.games.classic.reporting.habits import HABITS, PLAIN
from azul_records.reporting.figures.of_players import guide_of
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import name_label
from azul_records.reporting.plot import Reference, Series
from azul_records.reporting.tips import Tip, from_reviews, reviewed_cost
from azul_records.stats.estimates import FEWEST_GAMES, Estimate


def tips_of(group: Group) -> list[Tip]:
    """Returns the tips. Where enough games are reviewed to measure a habit, only that measure counts."""
    proven = [habit for habit in HABITS if habits.match(habit, group.key.player_count).low > 0]
    by_choices = _from_choices(group, proven)
    own = {tip.habit for tip in by_choices}
    by_reviews = [tip._replace(is_shared=tip.is_shared and tip.habit not in own) for tip in from_reviews(group, proven)]
    return by_reviews + [tip for tip in by_choices if reviewed_cost(group, tip.habit) is None]


def _share_of_cost(depth: float) -> float:
    """Returns a habit's cost as a share of its match's. At depth 0 one plays as the engine, and at 1 as in the match.

    The first steps from good play cost little, since they decide close choices.
    """
    return depth**2 if depth < 1 else depth


class _Gap(NamedTuple):
    """The depths of a habit between which the subject could move: where the others stand, and the subject."""

    others: float
    own: float

    @property
    def size(self) -> float:
        return self.own - self.others

    @property
    def share_of_cost(self) -> float:
        if self.others < 0:  # the others are no engines, and their way is then the one to measure from
            return _share_of_cost(self.size)
        return _share_of_cost(self.own) - _share_of_cost(self.others)


class _Choices:
    """The players' rates beside those of their guide and the engine. Without a player the engine is the guide."""

    def __init__(self, group: Group):
        self._group = group
        self.guide = guide_of(group)
        self._engine = habits.match(PLAIN, group.key.player_count).choices
        self._own = {name: group.estimate(choices, name, group.focus.subject) for name in CHOICES}
        self._others = {name: Estimate(rate, rate, rate, group.games) for name, rate in self._engine.items()}
        if self.guide.name is not None:
            self._others = {name: group.estimate(choices_by_player, name, self.guide.name) for name in CHOICES}
        elif group.focus.player is not None:
            self._others = {name: group.estimate(choices, name, group.focus.rivals) for name in CHOICES}

    def _span(self, habit: str, choice: str) -> float:
        """Returns how far the habit moved the engine's rate of a choice."""
        return habits.match(habit, self._group.key.player_count).choices[choice] - self._engine[choice]

    def gap(self, habit: str) -> _Gap | None:
        """Returns how far the players are clearly deeper in a habit than their guide, and the engine unless it wins."""
        choice = HABITS[habit].about
        if choice not in CHOICES:
            return None
        own = self._own[choice]
        others = self._others[choice]
        if min(own.games, others.games) < FEWEST_GAMES or not own.has_interval or not others.has_interval:
            return None
        span = self._span(habit, choice)
        gap = _Gap((others.value - self._engine[choice]) / span, (own.value - self._engine[choice]) / span)
        if not self.guide.is_better:
            if -gap.others > gap.own:  # it is they who stray, the other way
                return None
            gap = gap._replace(others=max(0.0, gap.others))
        difference = own.less(others).scaled(1 / span)
        reach = difference.value - difference.low
        size = Estimate(gap.size, gap.size - reach, gap.size + reach, difference.games)
        return gap if size.is_clearly_positive(among=len(HABITS)) else None

    def misfit(self, habit: str, depth: float) -> float:
        """Returns how much of the difference from the others is left in all choices, given so much of this habit."""
        total = 0.0
        for choice, own in self._own.items():
            others = self._others[choice]
            error = math.hypot(own.error, others.error)
            if error > 0:
                total += ((own.value - depth * self._span(habit, choice) - others.value) / error) ** 2
        return total

    def discount(self, habit: str, depth: float) -> None:
        """Take out of the subject's rates what so much of this habit brings with it."""
        for choice, own in self._own.items():
            shift = depth * self._span(habit, choice)
            self._own[choice] = Estimate(own.value - shift, own.low - shift, own.high - shift, own.games)


def _from_choices(group: Group, proven: list[str]) -> list[Tip]:
    """One habit changes other choices too. So the one that explains most comes first, and that is discounted."""
    rates = _Choices(group)
    if rates.guide.is_worse:
        return []
    shown = [habit for habit in proven if rates.gap(habit)]
    worths = {}
    while gaps := {habit: gap for habit in shown if (gap := rates.gap(habit))}:
        habit = min(gaps, key=lambda name: rates.misfit(name, gaps[name].size))
        worths[habit] = gaps[habit].share_of_cost * habits.match(habit, group.key.player_count).cost
        rates.discount(habit, gaps[habit].size)
        shown.remove(habit)
    # What sets a player apart from the others is not said to cost more than they may be behind.
    most_behind = -rates.guide.lead.low
    total = sum(worths.values())
    scale = most_behind / total if total > most_behind else 1
    return [_tip(group, habit, worth * scale, rates.guide.name) for habit, worth in worths.items()]


def _tip(group: Group, habit: str, worth: float, rival: str | None) -> Tip:
    name = HABITS[habit].about
    choice = CHOICES[name]
    plot = group.plot(choices if rival is None else choices_by_player)
    labels = [series.name for series in plot.series] if rival is None else [group.focus.subject, name_label(rival)]
    rates = [plot.at(name, label) for label in labels]
    engine = habits.match(PLAIN, group.key.player_count).choices[name]
    plot = replace(
        plot,
        measure=choice.measure,
        heading="Player",
        labels=labels,
        series=[Series("", rates)],
        style=choice.style,
        reference=Reference(engine, f"our engine: {choice.style(engine)}"),
        where=choice.where,
    )
    figures = [f"{choice.style(rate.value)} for {label}" for label, rate in zip(labels, rates, strict=True)]
    sentence = f"{choice.measure}: {listed([*figures, f'{choice.style(engine)} for our engine'])}."
    if group.focus.player is not None and guide_of(group).is_better:
        sentence += f" The tip follows {labels[-1]}, who did better."
    note = "The worth is estimated from that match. Reviews measure it move by move, and may find it much smaller."
    return Tip(group, habit, worth, f"{group.focus.id_prefix}choice-{name}", sentence, [plot], note, cited=labels[0])
