"""The advice of the first screen in a player's words, and the evidence for each tip."""

from __future__ import annotations

from typing import NamedTuple

from azul_records.core.words import counted, listed, sentence_case
from azul_records.games.classic.plots.of_players import side_names
from azul_records.games.classic.reporting.matches import matches_apply, tested
from azul_records.games.classic.reporting.places import better_move, move_told, step_of
from azul_records.games.classic.stats import habit_costs
from azul_records.games.classic.stats.advice import Tip, outscores_others, tips_of
from azul_records.games.classic.stats.choices import CHOICES, HABITS
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.samples import Example
from azul_records.games.classic.stats.sides import RIVALS
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.numbers import name_label, points, share
from azul_records.reporting.plot import Plot, Series
from azul_records.reporting.sections import Answer, Replay, Section, Verdict
from azul_records.reporting.single_games import game_place
from azul_records.stats.estimates import FEWEST_GAMES, Estimate

MOST_TIPS = 3


class _Words(NamedTuple):
    advice: str
    habit: str  # completes "a habit of ..."
    in_match: str  # what the engine was made to do


_WORDS = {
    "spills": _Words(
        "Drop fewer tiles: count what fits on the line before you take.",
        "dropping tiles that need not fall",
        "dropping extra tiles on one turn in four",
    ),
    "never-spills": _Words(
        "Do not fear the floor: a dropped tile can buy a good take, keep a line free or deny a rival.",
        "avoiding the floor when dropping is best",
        "never dropping a tile by choice",
    ),
    "small-takes": _Words(
        "Take fewer single tiles: go for groups of two or more that fit.",
        "taking single tiles",
        "taking a single tile on every other turn",
    ),
    "unfinished-lines": _Words(
        "Choose takes that fill a line, rather than leaving another half done.",
        "leaving lines unfinished",
        "leaving a line unfinished on every other turn",
    ),
    "short-lines": _Words(
        "Spend a round's first turns on the longer lines, and keep lines 1 and 2 for later.",
        "feeding lines 1 and 2 first",
        "always putting lines 1 and 2 first",
    ),
    "always-line-5": _Words(
        "Use line 5 less: start it when you can see how to fill it.",
        "overusing line 5",
        "using line 5 whenever it could",
    ),
    "never-line-5": _Words(
        "Use line 5 more: it holds big takes, and columns and colors need it.",
        "shunning line 5",
        "never using line 5",
    ),
    "scatters": _Words(
        "Build outward: fill lines whose tile will land next to tiles on your wall.",
        "placing tiles with no neighbor",
        "placing tiles apart whenever it could",
    ),
    "edges-first": _Words(
        "In rounds 1 and 2, aim for the wall's three middle columns, not its edges.",
        "starting at the wall's edges",
        "always starting at the edges",
    ),
    "always-marker": _Words(
        "Leave the first-player marker until the center has tiles that you want.",
        "grabbing the marker",
        "always grabbing the marker",
    ),
    "never-marker": _Words(
        "Do not shy from the first-player marker: take from the center when its tiles suit you.",
        "shunning the marker",
        "always leaving the marker",
    ),
    "ignores-rivals": _Words(
        "Look at your rivals' lines before you take, and do not leave them the tiles they need.",
        "helping rivals",
        "not looking at its rivals' lines",
    ),
}
_MEASURES = {
    "spills": "Tiles dropped by choice, a game",
    "single-tiles": "Moves that take a single tile",
    "open-lines": "Moves that leave their line unfinished",
    "short-lines": "Moves to line 1 or 2, on a round's first two turns",
    "line-5": "Moves to line 5",
    "lone-tiles": "Wall tiles that land with no neighbor",
    "edges": "Moves that aim at an edge column, in rounds 1 and 2",
    "marker": "How often the marker is taken when it is on offer",
}


class Advice(NamedTuple):
    """A tip with its words. `examples` are the moves that its evidence shows."""

    text: str
    tip: Tip
    group: Group
    evidence: Section
    examples: list[Example]

    @property
    def worth(self) -> str:
        return f"about {counted(round(self.tip.points), 'point')} a game"


def advice_of(summary: Summary) -> list[Advice]:
    """Returns the few most valuable tips. A habit is named once, from the largest group that shows it."""
    by_habit: dict[str, tuple[Tip, Group]] = {}
    for group in sorted(filter(matches_apply, summary.groups), key=lambda group: -group.games):
        for tip in tips_of(group):
            by_habit.setdefault(tip.habit, (tip, group))
    ranked = sorted(by_habit.values(), key=lambda entry: -entry[0].points)
    return [_advice(tip, group) for tip, group in ranked[:MOST_TIPS]]


def _advice(tip: Tip, group: Group) -> Advice:
    words = _WORDS[tip.habit]
    name = side_names(group)[group.side]
    examples = group.examples[tip.habit]
    if tip.is_from_reviews:
        sentence, plot = _reviewed_evidence(tip, group)
        examples = [example for example in examples if example.is_mistake]
        note = "One mistake may count toward two tips."
    else:
        sentence, plot = _counted_evidence(tip, group)
        note = "The tip's worth is estimated from that match, scaled to how far the habit goes here."
    question = f"{'Do' if group.focus.player is None else 'Does'} {name} have a habit of {words.habit}?"
    if plot is None:  # a few games tell what happened, and not what is usual
        question = f"In these games, did {name} lose points by {words.habit}?"
    evidence = Section(
        name=f"tip-{tip.habit}",
        question=question,
        answer=Answer(Verdict.YES, sentence, [name]),
        plot=plot,
        note=note,
        tested=tested(group, {tip.habit: words.in_match}),
        positions=list(map(_position, examples)),
        replays=[Replay(example.record, step_of(example.move)) for example in examples if example.record],
    )
    return Advice(words.advice, tip, group, evidence, examples)


def _position(example: Example) -> str:
    sentences = [f"{sentence_case(game_place(example.game))}.", move_told(name_label(example.name), example.move)]
    if example.is_mistake:
        sentences.append(better_move(example.move))
    return " ".join(sentences)


def _reviewed_evidence(tip: Tip, group: Group) -> tuple[str, Plot | None]:
    names = side_names(group)
    name = names[group.side]
    cost = group.one(tip.finding)
    rows = {name: cost}
    games = counted(cost.games, "reviewed game")
    sentences = [f"In {games}, {_WORDS[tip.habit].habit} cost {name} {points(cost.value)} points a game."]
    if tip.of_late:
        rows[f"{name}, of late"] = tip.of_late
        sentences.append(f"In the latest {tip.of_late.games:,} it cost {points(tip.of_late.value)}.")
    if (theirs := group.one(f"{RIVALS}cost-{tip.habit}")).is_known:
        rows[names[RIVALS]] = theirs
    if tip.is_shared:
        sentences.append(f"It cost {names[RIVALS]} too: {points(theirs.value)}.")
    if cost.games < FEWEST_GAMES:
        return " ".join(sentences), None
    measure = f"Points a game lost by {_WORDS[tip.habit].habit}"
    plot = Plot(f"tip-{tip.habit}", measure, "Player", list(rows), [Series("", list(rows.values()))], points)
    return " ".join(sentences), plot


def _counted_evidence(tip: Tip, group: Group) -> tuple[str, Plot]:
    choice, direction, _ = HABITS[tip.habit]
    assert choice
    engine = habit_costs.match(habit_costs.PLAIN, group.key.player_count)
    rate = engine.choices[choice]
    names = side_names(group)
    labels = list(names.values())
    estimates = [group.one(f"{prefix}choice-{choice}") for prefix in names]
    ending = "."
    if (estimates[0].low - rate) * direction > 0 and (estimates[0].high - rate) * direction > 0:
        labels.append("our engine")
        estimates.append(Estimate(rate, rate, rate, engine.games))
    else:
        ending = ", who did better."
    style = share if CHOICES[choice].among else points
    plot = Plot(f"tip-{tip.habit}", _MEASURES[choice], "Player", labels, [Series("", estimates)], style)
    figures = listed(f"{style(estimate.value)} for {label}" for label, estimate in zip(labels, estimates, strict=True))
    return f"{plot.measure}: {figures}{ending}", plot


def why_no_advice(summary: Summary) -> str:
    """Returns why these games give no tip, and what would."""
    groups = [group for group in summary.groups if matches_apply(group)]
    if not groups:
        return "No tips: ours are proven for whole games on the standard wall, by the official rules."
    group = max(groups, key=_own_games)
    next_step = ""
    if group.one(f"{group.side}loss").games < min(FEWEST_GAMES, max(2, _own_games(group))):
        next_step = " Reviewed games show more: run azul-records review on them, and report on its output."
    if _own_games(group) < FEWEST_GAMES:
        return f"No tips: so few games show no habit.{next_step}"
    if group.focus.player is None:
        return f"No tips: these games show none of the habits that we have proven costly.{next_step}"
    name, rivals = side_names(group).values()
    if group.one(f"{RIVALS}choice-single-tiles").games < FEWEST_GAMES:
        return f"No tips: there are too few games of {rivals} to compare {name} with.{next_step}"
    if outscores_others(group):
        return f"No tips: {name} outscores {rivals}, so their ways are no guide.{next_step}"
    return f"No tips: none of the habits that we have proven costly clearly sets {name} apart.{next_step}"


def _own_games(group: Group) -> int:
    return group.games if group.focus.player is None else group.one("player-margin").games
