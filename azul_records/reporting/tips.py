"""The advice of the first screen: which habits the games clearly show, and the evidence for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from azul_records.core.words import counted
from azul_records.reporting.examples import Example
from azul_records.reporting.figures.of_players import guide_of
from azul_records.reporting.figures.of_reviews import habit_costs, mistake_causes
from azul_records.reporting.figures.over_time import habit_costs_over_time
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import name_label, points
from azul_records.reporting.outline import NO_TIPS
from azul_records.reporting.plot import Plot
from azul_records.reporting.reporter import CAUSE_HABITS
from azul_records.reporting.sections import Answer, Section, Verdict
from azul_records.reporting.summary import Summary
from azul_records.stats.estimates import FEWEST_GAMES, Estimate

MOST_TIPS = 3
FEWEST_REVIEWED = 5
LEAST_POINTS = 1.0  # a game; a cheaper habit is not worth a player's attention


class Tip(NamedTuple):
    """A habit to drop, worth `points` a game. `finding` is the id of the figure that shows it.

    `is_shared`: the opponents lose about as much by it.
    """

    group: Group
    habit: str
    points: float
    finding: str
    sentence: str
    plots: list[Plot]
    note: str
    is_from_reviews: bool = False
    is_shared: bool = False
    cited: str = ""  # the first plot's row that the sentence is about, if it is about one

    @property
    def text(self) -> str:
        return self.group.reporter.habit(self.habit).advice

    @property
    def examples(self) -> list[Example]:
        return [each for each in self.group.examples[self.habit] if each.is_reviewed or not self.is_from_reviews]


def reviewed_cost(group: Group, habit: str) -> Estimate | None:
    """Returns what a habit cost a game by the reviews, where they can show it and there are enough."""
    cost = group.estimate(habit_costs, habit, group.focus.subject)
    return cost if cost.games >= FEWEST_REVIEWED else None


def from_reviews(group: Group, names: Iterable[str]) -> Iterator[Tip]:
    """Yields a tip for each of these habits that clearly cost points in the reviewed games."""
    for habit in names:
        cost = reviewed_cost(group, habit)
        if cost and cost.is_clearly_positive(among=len(group.reporter.habits)):
            yield _reviewed_tip(group, habit, cost)


def _reviewed_tip(group: Group, habit: str, cost: Estimate) -> Tip:
    focus = group.focus
    words = group.reporter.habit(habit).words
    plot = group.plot(habit_costs).only([words])
    plots = [replace(plot, where=f"{plot.where} and {group.reporter.habit(habit).where}")]
    worth = cost.value
    sentence = _what_it_cost(group, habit, cost)
    if periods := group.reviewed_timeline.periods:
        of_late = group.estimate(habit_costs_over_time, habit, str(periods[-1]))
        if cost.games >= FEWEST_GAMES and of_late.has_telling_interval and of_late.high < cost.value:
            worth = of_late.value
            sentence += (
                f" That has fallen to {points(worth)} in the latest {of_late.games:,}, which is the tip's worth."
            )
            plots.append(group.plot(habit_costs_over_time).only([words]))
    finding = f"{focus.id_prefix}cost-{habit}"
    tip = Tip(group, habit, worth, finding, sentence, plots, "One mistake may count toward two tips.", True)
    return _beside_the_rivals(tip, cost, group.estimate(habit_costs, habit, focus.rivals))


def _from_causes(group: Group) -> Iterator[Tip]:
    focus = group.focus
    for name, habit in CAUSE_HABITS.items():
        cost = group.estimate(mistake_causes, habit.words, focus.subject)
        if cost.games < FEWEST_REVIEWED or not cost.is_clearly_positive(among=len(CAUSE_HABITS)):
            continue
        plot = replace(group.plot(mistake_causes).only([habit.words]), where=habit.where)
        theirs = group.estimate(mistake_causes, habit.words, focus.rivals)
        tip = Tip(group, name, cost.value, focus.id_prefix + name, _what_it_cost(group, name, cost), [plot], "", True)
        yield _beside_the_rivals(tip, cost, theirs)


def _what_it_cost(group: Group, habit: str, cost: Estimate) -> str:
    words = group.reporter.habit(habit).words
    games = counted(cost.games, "reviewed game")
    return f"In {games}, {words} cost {group.focus.subject} {points(cost.value)} points a game."


def _beside_the_rivals(tip: Tip, cost: Estimate, theirs: Estimate) -> Tip:
    if theirs.value > cost.value / 2:
        sentence = f"{tip.sentence} It cost {tip.group.focus.rivals} too: {points(theirs.value)}."
        return tip._replace(sentence=sentence, is_shared=True)
    return tip


def _tips_of(group: Group) -> list[Tip]:
    reporter = group.reporter
    own = [] if reporter.why_no_tips(group) else reporter.tips(group)
    return own if reporter.has_tips_from_reviews(group) else [*own, *_from_causes(group)]


def advice_of(summary: Summary) -> list[Tip]:
    """Returns a few tips: the players' own habits before those that they share, and always the costliest.

    A habit or its opposite is named once, from the largest group that shows it.
    """
    by_subject: dict[str, Tip] = {}
    for group in sorted(summary.groups, key=lambda group: -group.own_games):
        for tip in sorted(_tips_of(group), key=lambda tip: -tip.points):
            if tip.points >= LEAST_POINTS:
                by_subject.setdefault(summary.reporter.habit(tip.habit).about, tip)
    ranked = sorted(by_subject.values(), key=lambda tip: (tip.is_shared, -tip.points))
    costliest = max(ranked, key=lambda tip: tip.points, default=None)
    if costliest and costliest not in ranked[:MOST_TIPS]:
        return [*ranked[: MOST_TIPS - 1], costliest]
    return ranked[:MOST_TIPS]


def evidence_for(tip: Tip) -> Section:
    """Returns the section that bears a tip out."""
    group = tip.group
    name = group.focus.subject
    words = group.reporter.habit(tip.habit).words
    question = f"{'Do' if group.focus.player is None else 'Does'} {name} lose points by {words}?"
    if group.games < FEWEST_GAMES:
        question = f"In these games, did {name} lose points by {words}?"
    first, *others = tip.plots
    return Section(
        name=f"tip-{tip.habit}",
        question=question,
        answer=Answer(Verdict.YES, tip.sentence, [tip.cited]),
        plots=[replace(first, name=f"tip-{tip.habit}"), *others],
        note=tip.note,
        tested="" if tip.is_from_reviews else group.reporter.tested(group.key, [tip.habit]),
        positions=[example.told(group.reporter) for example in tip.examples],
        replays=[example.replay for example in tip.examples if example.replay],
    )


def why_no_advice(summary: Summary) -> str:
    """Returns why these games give no tip, and what would."""
    reporter = summary.reporter
    if not summary.groups:
        return f"{NO_TIPS}: they need whole games."
    group = max(summary.groups, key=lambda group: (not reporter.why_no_tips(group), group.own_games))
    reason = reporter.why_no_tips(group) or _what_is_lacking(group)
    return f"{NO_TIPS}: {reason}. {_way_to_tips(group)}".strip()


def _way_to_tips(group: Group) -> str:
    """Returns a sentence on what would show more of these players' habits, if anything."""
    if not group.reporter.can_be_reviewed(group) or group.counts["reviewed"] >= max(FEWEST_REVIEWED, group.games / 2):
        return ""
    if group.counts["reviewed"] == group.games:
        return f"Reviews can show a habit from {FEWEST_REVIEWED} games on."
    return f"From {FEWEST_REVIEWED} games on, reviews show more: run azul-records review, and report on its output."


def _what_is_lacking(group: Group) -> str:
    focus = group.focus
    guide = guide_of(group)
    if group.own_games < FEWEST_GAMES:
        return f"{counted(group.own_games, 'game')} with {group.title} cannot tell a habit from chance"
    if focus.player is not None and guide.lead.games < FEWEST_GAMES:
        return f"there are too few games of {focus.rivals} to compare {focus.subject} with"
    if guide.is_worse:
        return f"no rival of {focus.subject} does clearly better, so their ways are no guide"
    if guide.name is not None:
        return f"{name_label(guide.name)} does better, but by none of the habits that we know to be costly"
    return f"no habit that we know to be costly clearly shows in the play of {focus.subject}"
