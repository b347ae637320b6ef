"""The questions about players: how one differs from the others, and how that changed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from azul_records.core.words import counted, sentence_case
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import FEWEST_OF_A_PLAYER
from azul_records.reporting.figures import of_players, of_reviews, over_time
from azul_records.reporting.figures.of_reviews import ALL_ROUNDS
from azul_records.reporting.group import Group
from azul_records.reporting.plot import IN_ALL, Plot
from azul_records.reporting.questions.work_on import what_to_work_on
from azul_records.reporting.sections import Answer, Section, Verdict
from azul_records.stats.estimates import FEWEST_GAMES

_FROM_REVIEWS = "Against the engine's best move, in the reviewed games."


def about_the_player(group: Group) -> list[Section]:
    """Returns the questions about the report's player that these games bear on."""
    sections = [_wins(group), *what_to_work_on(group), *_weak_spot(group)]
    if _has_reviews(group):
        sections += [_accuracy(group), *_costliest_habit(group), *_luck(group), *_accuracy_over_time(group)]
    plot = group.plot(over_time.wins_over_time)
    if group.own_games >= 2 * FEWEST_GAMES and plot.value_count > 1:
        section = _winning_more(plot, group.focus.subject, _order_of(group.timeline))
        if group.timeline.has_other_opponents:
            answer = Answer(Verdict.LACKING, "The first period and the last were played against other opponents.")
            section = replace(section, answer=answer)
        sections.append(section)
    return sections


def about_the_players(group: Group) -> list[Section]:
    """Returns the questions about the players of a report that is about nobody in particular."""
    sections = what_to_work_on(group)
    everyone = group.plot(of_players.trend)
    name = group.label_of(group.results.most_active)
    if len(everyone.known(name)) > 1:
        plot = replace(everyone.only(list(everyone.known(name)), [name]), mark="bars")
        section = _winning_more(plot, name, "This is the most active player. Their opponents may have changed too.")
        sections.append(replace(section, plots=[plot, everyone]))
    if _has_reviews(group):
        sections += [_accuracy(group), *_costliest_habit(group)]
    return sections


def what_happened(group: Group) -> list[Section]:
    """Returns the account of the mistakes in a few reviewed games, which passes no verdict."""
    if by_cause := what_to_work_on(group):
        return by_cause
    name = group.focus.subject
    plot = group.plot(of_reviews.mistake_kinds)
    known = plot.known(name)
    if not any(found.value for found in known.values()):
        return []
    kind = max(known, key=lambda label: known[label].value)
    sentence = (
        f"In {counted(known[kind].games, 'reviewed game')}, {kind} cost {name} most: "
        f"{plot.style(known[kind].value)} points a game. The next games may go another way."
    )
    question = f"Where did {name} lose points with {group.title}?"
    return [Section(f"mistakes-{group.slug}", question, Answer(None, sentence, [kind]), [plot], _FROM_REVIEWS)]


def _has_reviews(group: Group) -> bool:
    return group.estimate(of_reviews.accuracy, ALL_ROUNDS, group.focus.subject).games >= FEWEST_OF_A_PLAYER


def _wins(group: Group) -> Section:
    name = group.focus.subject
    plot = group.plot(of_players.win_rates).only([name])
    even = numbers.share(1 / group.key.player_count)
    answer = readings.is_above(name, lambda won: f"{name} wins {won}, where {even} is an even share.")(plot)
    return Section("player-wins", f"Does {name} win more than an even share?", answer, [plot])


def _weak_spot(group: Group) -> Iterator[Section]:
    name = group.focus.subject
    plot = group.plot(of_players.habits)
    parts = [label for label in plot.known() if label != IN_ALL]
    if not parts:
        return
    worst = parts[0]
    reading = readings.is_below(
        worst, lambda gap: f"{name} compares least well on {worst}, doing {gap} a game.", numbers.points_better
    )
    answer = reading(plot)
    if answer.verdict is Verdict.YES and not plot.at(worst).scaled(-1).is_clearly_positive(len(parts)):
        sentence = f"{answer.sentence} The worst of so many parts can look this bad by chance."
        answer = Answer(Verdict.CLOSE, sentence, [worst])
    note = (
        f"Compared with {compared_with(group)}. The parts trade off: a loss on one may buy more on another, "
        "so where this and a tip differ, follow the tip."
    )
    yield Section(plot.name, f"Is there a part of the score where {name} falls behind?", answer, [plot], note)


def compared_with(group: Group) -> str:
    """Returns words for those whom the figure `habits` sets the player against."""
    if not of_players.is_matched(group):
        return f"{group.focus.rivals} in the same games"
    others = "other players" if group.focus.versus is None else group.focus.rivals
    return f"{others} against the same opponents"


def _accuracy(group: Group) -> Section:
    name = group.focus.subject
    rivals = group.focus.rivals
    plot = group.plot(of_reviews.accuracy)
    if not plot.at(ALL_ROUNDS, rivals).is_known:
        last = f"round {group.reporter.sure_rounds}"
        say = f"A decision loses {{}} points in {last}, and {{}} in round 1.".format
        answer = readings.is_greater(last, "round 1", say)(plot)
        return Section(plot.name, f"Do decisions cost more in {last} than in round 1?", answer, [plot], _FROM_REVIEWS)
    reading = readings.is_greater(
        (ALL_ROUNDS, rivals),
        (ALL_ROUNDS, name),
        lambda theirs, ours: f"{name} loses {ours} points a decision, and {rivals} {theirs}.",
    )
    return Section(plot.name, f"Is {name} more accurate than {rivals}?", reading(plot), [plot], _FROM_REVIEWS)


def costly_habits(group: Group) -> Plot:
    """Returns the chart of the habits that cost points, the costliest first. So it has none beside its opposite."""
    plot = group.plot(of_reviews.habit_costs)
    costs = {label: found.value for label, found in plot.known(group.focus.subject).items() if found.value > 0}
    return plot.only(sorted(costs, key=costs.__getitem__, reverse=True))


def _costliest_habit(group: Group) -> Iterator[Section]:
    name = group.focus.subject
    plot = costly_habits(group)
    if len(plot.labels) < 2:
        return
    reading = readings.stands_out(
        lambda habit, cost, *_: f"{sentence_case(habit)} cost {name} most: {cost} points a game."
    )
    note = f"{_FROM_REVIEWS} One mistake may count twice, so the rows do not add up."
    plots = [plot, group.plot(of_reviews.mistake_kinds)]
    yield Section("mistake-kinds", "Does one kind of mistake stand out?", reading(plot), plots, note)


def _luck(group: Group) -> Iterator[Section]:
    name = group.focus.subject
    plot = group.plot(of_reviews.luck).only(["the deals"], [name])
    if plot.value_count:
        reading = readings.is_above("the deals", lambda luck: f"The deals were worth {luck} points a game to {name}.")
        yield Section(
            plot.name, f"Has {name} been lucky with the deals?", reading(plot), [plot], "From the reviewed games."
        )


def _order_of(timeline: over_time.Timeline) -> str:
    if timeline.is_dated:
        return "The games are taken by date."
    return "The games are taken in the order in which they were read, as they lack dates."


def _winning_more(plot: Plot, name: str, note: str) -> Section:
    first, *_, last = plot.known()
    reading = readings.is_greater(
        last, first, lambda late, early: f"{name} won {early} in the first period, and {late} in the last."
    )
    return Section(plot.name, f"Is {name} winning more than at first?", reading(plot), [plot], note)


def _accuracy_over_time(group: Group) -> Iterator[Section]:
    name = group.focus.subject
    plot = replace(group.plot(over_time.accuracy_over_time), fewest_games=FEWEST_OF_A_PLAYER)
    if plot.value_count < 2:
        return
    first, *_, last = plot.known()
    reading = readings.is_greater(
        first, last, lambda early, late: f"{name} lost {early} points a decision at first, and {late} of late."
    )
    note = f"{_FROM_REVIEWS} {_order_of(group.reviewed_timeline)}"
    yield Section(plot.name, f"Is {name} getting more accurate?", reading(plot), [plot], note)

    by_period = replace(group.plot(over_time.mistakes_over_time), fewest_games=FEWEST_OF_A_PLAYER)
    plot = by_period.only(by_period.labels, [first, last])
    kind = max(plot.labels, key=lambda label: plot.at(label).value)
    reading = readings.is_greater(
        (kind, first),
        (kind, last),
        lambda early, late: f"{sentence_case(kind)} cost {early} points a game at first, and {late} of late.",
    )
    plots = [plot, by_period] if len(by_period.series) > 2 else [plot]
    yield Section("mistakes-then-and-now", f"Has {name}'s costliest kind of mistake shrunk?", reading(plot), plots)
