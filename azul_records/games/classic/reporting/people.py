"""The questions about players: how one differs from the others, and how that changed."""

from __future__ import annotations

from dataclasses import replace

from azul_records.core.words import sentence_case
from azul_records.games.classic.plots import of_players
from azul_records.games.classic.plots.of_players import side_names
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.sides import PLAYER, RIVALS
from azul_records.reporting import standings
from azul_records.reporting.numbers import fine, name_label, points, share, signed
from azul_records.reporting.plot import Plot, Series
from azul_records.reporting.sections import Answer, Section, Verdict
from azul_records.reporting.verdicts import (
    TRIFLE_A_MOVE,
    TRIFLE_OF_POINTS,
    TRIFLE_OF_SHARE,
    answered,
    is_above,
    is_greater,
    row_is_greater,
    tops,
    unanswered,
)
from azul_records.stats.estimates import FEWEST_GAMES

_FEWEST_REVIEWED = 4


def _change(plot: Plot, series: int, name: str) -> Answer:
    """Returns whether a player's win rate is higher in their last period than in their first."""
    known = plot.known(series)
    if len(known) < 2:
        return unanswered(sum(estimate.games for _, estimate in known))
    first_label, first = known[0]
    last_label, last = known[-1]
    return is_greater(
        last,
        first,
        [first_label, last_label],
        TRIFLE_OF_SHARE,
        lambda late, early: f"{name} won {share(early)} in the first period, and {share(late)} in the last.",
    )


def trend(group: Group) -> list[Section]:
    """Returns the question of the most active player's results, where the games have dates."""
    everyone = of_players.trend(group)
    if everyone.is_empty or len(everyone.known()) < 2:
        return []
    name = everyone.series[0].name
    labels, estimates = zip(*everyone.known(), strict=True)
    plot = replace(everyone, name="most-active", labels=labels, series=[Series(name, estimates)], mark="bars")
    note = "This is the most active player. Their opponents may have changed too."
    question = f"Is {name} winning more than at first?"
    return [Section("trend", question, _change(plot, 0, name), plot, note, more=[everyone])]


def _weak_spot(group: Group, name: str) -> list[Section]:
    plot = of_players.habits(group)
    if plot.is_empty:
        return []
    versus = group.focus.versus
    if group.differences().is_matched:
        others = "other players" if versus is None else name_label(versus)
        note = f"Compared with {others} against the same opponents."
    else:
        note = f"Compared with {side_names(group)[RIVALS]} in the same games."
    note += " The parts trade off: a dropped tile may buy wall points."
    return [standings.weak_spot_section(plot, name, note)]


def _accuracy(group: Group, name: str) -> list[Section]:
    plot = of_players.reviewed_losses(group)
    rivals = side_names(group)[RIVALS]
    if len(plot.labels) < 2:
        return _late_losses(group)
    answer = row_is_greater(
        plot,
        rivals,
        name,
        TRIFLE_A_MOVE,
        lambda theirs, ours: f"{name} loses {fine(ours)} points a decision, and {rivals} {fine(theirs)}.",
    )
    note = "Against the engine's best move, in the reviewed games."
    question = f"Is {name} more accurate than {rivals}?"
    return [Section("accuracy", question, answer, plot, note, more=[of_players.accuracy(group)])]


def _late_losses(group: Group) -> list[Section]:
    plot = of_players.accuracy(group)
    if plot.is_empty:
        return []
    answer = row_is_greater(
        plot,
        "round 5",
        "round 1",
        TRIFLE_A_MOVE,
        lambda late, early: f"A decision loses {fine(late)} points in round 5, and {fine(early)} in round 1.",
    )
    note = "Against the engine's best move, in the reviewed games."
    more = [of_players.reviewed_losses(group)]
    return [Section(plot.name, "Do decisions cost more in round 5 than in round 1?", answer, plot, note, more=more)]


def _mistake_kinds(group: Group) -> list[Section]:
    plot = of_players.mistake_kinds(group)
    name = side_names(group)[group.side]
    if plot.is_empty or plot.series[0].name != name:
        return []
    (kind, most), *others = sorted(plot.known(), key=lambda row: -row[1].value)
    verdict = tops(most, [estimate for _, estimate in others], TRIFLE_OF_POINTS)
    answer = answered(verdict, f"{sentence_case(kind)} cost {name} most: {points(most.value)} points a game.", [kind])
    if not most.value:
        answer = Answer(Verdict.NO, "The reviews found no mistake.")
    return [Section(plot.name, "Does one kind of mistake stand out?", answer, plot, "From the reviewed games.")]


def _luck(group: Group, name: str) -> list[Section]:
    plot = of_players.luck(group)
    if plot.is_empty:
        return []
    answer = is_above(
        plot, name, TRIFLE_OF_POINTS, lambda luck: f"The deals were worth {signed(luck)} points a game to {name}."
    )
    return [Section(plot.name, f"Has {name} been lucky with the deals?", answer, plot, "From the reviewed games.")]


def _periods_note(group: Group, timeline: str) -> str:
    games = "The reviewed games" if timeline == "reviews" else "The games"
    if group.timelines[timeline].is_dated:
        return f"{games} are taken by date."
    return f"{games} are taken in the order in which they were read, as they lack dates."


def _accuracy_over_time(group: Group, name: str) -> list[Section]:
    plot = of_players.accuracy_over_time(group)
    if len(plot.labels) < 2 or not plot.at(plot.labels[0]).is_known or not plot.at(plot.labels[-1]).is_known:
        return []
    first = plot.labels[0]
    last = plot.labels[-1]
    answer = is_greater(
        plot.at(first),
        plot.at(last),
        [first, last],
        TRIFLE_A_MOVE,
        lambda early, late: (
            f"{name} lost {fine(early)} points a decision in the first period, and {fine(late)} in the last."
        ),
        of_players.FEWEST_IN_A_PERIOD,
    )
    accuracy = Section(plot.name, f"Is {name} getting more accurate?", answer, plot, _periods_note(group, "reviews"))

    by_period = of_players.mistakes_over_time(group)
    plot = of_players.first_and_last(by_period)
    kind, worst = max(plot.known(), key=lambda row: row[1].value)
    answer = is_greater(
        worst,
        plot.at(kind, series=1),
        [kind],
        TRIFLE_OF_POINTS,
        lambda early, late: (
            f"{sentence_case(kind)} cost {points(early)} points a game at first, and {points(late)} of late."
        ),
        of_players.FEWEST_IN_A_PERIOD,
    )
    more = [by_period] if len(by_period.series) > 2 else []
    return [accuracy, Section(plot.name, f"Has {name}'s costliest kind of mistake shrunk?", answer, plot, more=more)]


def _wins_over_time(group: Group, name: str) -> list[Section]:
    plot = of_players.wins_over_time(group)
    if plot.is_empty or group.one("player-margin").games < 2 * FEWEST_GAMES:
        return []
    note = f"{_periods_note(group, 'results')} The opponents may have changed too."
    return [Section(plot.name, f"Is {name} winning more than at first?", _change(plot, 0, name), plot, note)]


def about_the_player(group: Group) -> list[Section]:
    """Returns the questions about the focus that these games bear on."""
    name = side_names(group)[PLAYER]
    sections = [standings.wins_section(of_players.player_wins(group)), *_weak_spot(group, name)]
    if group.one("player-loss").games >= _FEWEST_REVIEWED:
        sections += [*_accuracy(group, name), *_mistake_kinds(group), *_luck(group, name)]
    return sections + _accuracy_over_time(group, name) + _wins_over_time(group, name)


def about_the_players(group: Group) -> list[Section]:
    """Returns the questions about the players of a report that has no focus."""
    sections = [*standings.ratings_sections(group), *trend(group)]
    if group.one("loss").games >= _FEWEST_REVIEWED:
        sections += [*_late_losses(group), *_mistake_kinds(group)]
    return sections
