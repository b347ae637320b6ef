"""Which habits cost a group's subject points: those that the games show, and that a match confirms."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from azul_records.games.classic.stats import habit_costs
from azul_records.games.classic.stats.choices import BLAMES, CHOICES, HABITS
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.sides import RIVALS
from azul_records.games.classic.stats.timeline import HABIT_COSTS
from azul_records.stats.estimates import FEWEST_GAMES, Estimate, errors_needed, mean

LEAST_POINTS = 1.0  # a game; a cheaper habit is not worth a player's attention
_FEWEST_MISTAKES = 3
_ERRORS_BEHIND = 1.645  # which an equal player is once in twenty times


class Tip(NamedTuple):
    """A habit to drop, worth `points` a game. `finding` names the figure that shows it.

    `is_shared`: the opponents lose about as much by it. `of_late` is its cost in the last period, if that has fallen.
    """

    habit: str
    points: float
    finding: str
    is_from_reviews: bool
    is_shared: bool = False
    of_late: Estimate | None = None


def tips_of(group: Group) -> list[Tip]:
    """Returns the tips, the most valuable first. Where reviews show a habit, their measure of it counts."""
    by_habit = {tip.habit: tip for tip in _from_choices(group)}
    for tip in _from_reviews(group):
        by_habit[tip.habit] = tip._replace(is_shared=tip.is_shared and tip.habit not in by_habit)
    tips = sorted((tip for tip in by_habit.values() if tip.points >= LEAST_POINTS), key=lambda tip: -tip.points)
    best_own = next((tip.points for tip in tips if not tip.is_shared), math.inf)
    by_choice: dict[str, Tip] = {}  # so that no tip is followed by its opposite
    for tip in tips:
        if not tip.is_shared or tip.points <= best_own:  # what sets a player apart comes first
            by_choice.setdefault(HABITS[tip.habit].choice or tip.habit, tip)
    return list(by_choice.values())


def outscores_others(group: Group) -> bool:
    """Returns whether the player seems to do better than the others, and so should not be told to copy them."""
    score = group.differences().score
    return score.has_interval and score.value > score.error


def _proven_habits(group: Group) -> list[str]:
    return [habit for habit in HABITS if habit_costs.match(habit, group.key.player_count).low > 0]


def _from_reviews(group: Group) -> Iterator[Tip]:
    for habit in _proven_habits(group):
        finding = f"{group.side}cost-{habit}"
        cost = group.one(finding)
        if not cost.has_interval:
            continue
        mistakes = round(group.one(f"{group.side}mistakes-{habit}").value * cost.games)
        # For a few games it is an account of what happened, which needs no interval.
        if mistakes < _FEWEST_MISTAKES or (cost.games >= FEWEST_GAMES and cost.low <= 0):
            continue
        is_shared = group.one(f"{RIVALS}cost-{habit}").value > cost.value / 2
        of_late = _fallen_cost(group, habit, cost)
        yield Tip(habit, (of_late or cost).value, finding, True, is_shared, of_late)


def _fallen_cost(group: Group, habit: str, cost: Estimate) -> Estimate | None:
    periods = group.timelines["reviews"].periods()
    if not periods or cost.games < FEWEST_GAMES:
        return None
    of_late = mean(periods[-1].sums[HABIT_COSTS][list(BLAMES).index(habit)])
    return of_late if of_late.has_telling_interval and of_late.high < cost.value else None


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
    """The subject's rates beside those of the others and the engine. Without a player the engine is the others."""

    def __init__(self, group: Group):
        self._seats = group.key.player_count
        self._engine = habit_costs.match(habit_costs.PLAIN, self._seats).choices
        self._own = {name: group.one(f"{group.side}choice-{name}") for name in CHOICES}
        self._others = {name: Estimate(rate, rate, rate, group.games) for name, rate in self._engine.items()}
        if group.focus.player is not None:
            self._others = {name: group.one(f"{RIVALS}choice-{name}") for name in CHOICES}
        score = group.differences().score
        self._are_others_better = score.value < -_ERRORS_BEHIND * score.error

    def _span(self, habit: str, choice: str) -> float:
        """Returns how far the habit moved the engine's rate of a choice."""
        return habit_costs.match(habit, self._seats).choices[choice] - self._engine[choice]

    def gap(self, habit: str) -> _Gap | None:
        """Returns how far the subject is deeper in a habit than the others, and the engine unless they win."""
        choice = HABITS[habit].choice
        if choice is None:
            return None
        own = self._own[choice]
        others = self._others[choice]
        if min(own.games, others.games) < FEWEST_GAMES or not own.has_interval or not others.has_interval:
            return None
        span = self._span(habit, choice)
        gap = _Gap((others.value - self._engine[choice]) / span, (own.value - self._engine[choice]) / span)
        if not self._are_others_better:
            if -gap.others > gap.own:  # it is they who stray, the other way
                return None
            gap = gap._replace(others=max(0.0, gap.others))
        error = math.hypot(own.error, others.error) / abs(span)
        return gap if gap.size > errors_needed(len(CHOICES)) * error else None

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


def _from_choices(group: Group) -> list[Tip]:
    """One habit changes other choices too. So the one that explains most comes first, and that is discounted."""
    if outscores_others(group):
        return []
    choices = _Choices(group)
    shown = [habit for habit in _proven_habits(group) if choices.gap(habit)]
    tips = []
    while gaps := {habit: gap for habit in shown if (gap := choices.gap(habit))}:
        habit = min(gaps, key=lambda name: choices.misfit(name, gaps[name].size))
        points = gaps[habit].share_of_cost * habit_costs.match(habit, group.key.player_count).cost
        tips.append(Tip(habit, points, f"{group.side}choice-{HABITS[habit].choice}", is_from_reviews=False))
        choices.discount(habit, gaps[habit].size)
        shown.remove(habit)
    return _within_deficit(tips, group.differences().score)


def _within_deficit(tips: list[Tip], score: Estimate) -> list[Tip]:
    """What sets a player apart from the others is not said to cost more than they may be behind."""
    total = sum(tip.points for tip in tips)
    if not score.has_interval or total <= -score.low:
        return tips
    return [tip._replace(points=tip.points * -score.low / total) for tip in tips]
