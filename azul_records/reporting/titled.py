"""Charts that stand alone, and so need a title: those of `azul.charts`, and those that `--figures` saves."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.words import counted
from azul_records.reporting.catalog import figures_of
from azul_records.reporting.figure import Figure
from azul_records.reporting.figures.of_players import ratings
from azul_records.reporting.figures.of_reviews import habit_costs
from azul_records.reporting.group import Group
from azul_records.reporting.outline import Outline
from azul_records.reporting.plot import Plot
from azul_records.reporting.questions.of_games import by_player_count
from azul_records.reporting.questions.of_players import costly_habits
from azul_records.reporting.questions.standings import MOST_DRAWN, ratings_plot
from azul_records.reporting.summary import Summary

_AS_ON_THE_PAGE = {ratings: ratings_plot, habit_costs: costly_habits}


def titled_plot(group: Group, figure: Figure) -> tuple[Plot, str]:
    """Returns a figure's chart, and a title that says which games it is of."""
    plot = _AS_ON_THE_PAGE[figure](group) if figure in _AS_ON_THE_PAGE else group.plot(figure)
    words = plot.measure
    if figure.rows == "players" and len(plot.labels) > MOST_DRAWN:
        words += f": the best {MOST_DRAWN} of {len(plot.labels):,}"
        plot = plot.only(plot.labels[:MOST_DRAWN])
    return plot, f"{words} ({group.title}, {counted(group.games, 'game')})"


def titled_plots(summaries: Sequence[Summary], report: Outline) -> dict[str, tuple[Plot, str]]:
    """Returns each chart that has values to compare, by the name of its file without a suffix."""
    plots = {}
    for chapter in report.chapters:
        for section in chapter.sections:
            if chart := section.chart:
                plots[f"{chapter.slug}-{chart.name}"] = chart, f"{section.question} {chart.measure}"
        for number, card in enumerate(chapter.cards, 1):
            name = "score-race" if chapter.slug.endswith("game") else f"score-race-{number}"
            plots[f"{chapter.slug}-{name}"] = card.race, card.title
    for summary in summaries:
        slug_of = summary.reporter.slug_of
        for group in summary.groups:
            for figure in figures_of(summary.reporter.game).values():
                plot, title = titled_plot(group, figure) if figure.mark else (None, "")
                if plot and plot.is_worth_drawing:
                    plots[f"{slug_of('game') if summary.lone_game else group.slug}-{plot.name}"] = plot, title
        if len(groups := summary.same_rules()) > 1:
            plot = by_player_count(groups)
            plots[f"{slug_of('all')}-{plot.name}"] = plot, plot.measure
    return plots
