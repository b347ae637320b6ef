"""Charts as pictures, for the PDF and for `--figures`."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure

from azul_records.batch.processes import can_fork
from azul_records.batch.workers import start_workers
from azul_records.core.words import counted
from azul_records.games.classic.plots import of_games, of_players
from azul_records.games.classic.plots.score_race import score_race
from azul_records.games.classic.plots.titles import CHARTS
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting import drawing, style
from azul_records.reporting.outline import Outline, slug_of
from azul_records.reporting.plot import Plot, sideways

_OF_ONE_GAME = (
    of_games.point_sources, of_games.floor_losses, of_games.points_per_move, of_games.line_points,
    of_games.wall_heat_map, of_players.accuracy, of_players.mistake_kinds,
)  # fmt: skip


class Picture(NamedTuple):
    plot: Plot
    title: str = ""
    has_printed_wall: bool = False


def _render(names: Sequence[str], format: str, picture: Picture) -> bytes:
    height = drawing.height_of(picture.plot)
    if picture.title:
        height += 0.3
    image = io.BytesIO()
    with style.styled(names):
        figure = Figure((style.SIZE[0], height))
        drawing.draw(picture.plot, figure.subplots(), picture.title, has_printed_wall=picture.has_printed_wall)
        figure.tight_layout(pad=0.6)
        figure.set_layout_engine(None)  # or saving would lay it out again
        metadata = {"Date": None, "Creator": None} if format == "svg" else None
        figure.savefig(image, format=format, dpi=160, metadata=metadata)
    if format == "svg":  # a reader without the font gets a like one, not the browser's serif
        return image.getvalue().replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
    return image.getvalue()


def rendered(pictures: Sequence[Picture], names: Sequence[str], format: str, jobs: int | None) -> list[bytes]:
    """Returns each picture as "png" or "svg". `names` are the texts that need fonts."""
    if not pictures:
        return []
    render = partial(_render, names, format)
    first = render(pictures[0])  # loads the fonts and the backend once, for every forked worker
    with closing(start_workers(jobs, None, len(pictures) // (4 if can_fork() else 20) + 1)) as workers:
        return [first, *workers.in_order(render, pictures[1:])]


def _of_azul_charts(summary: Summary) -> Iterator[tuple[str, Picture]]:
    if summary.lone_game:
        yield "game", Picture(score_race(summary.lone_game), "The score race")
    for group in summary.groups:
        for plot_of, title in CHARTS.items():
            if summary.lone_game and plot_of not in _OF_ONE_GAME:
                continue
            if plot_of is of_players.habits and group.focus.player is None:
                continue
            plot = plot_of(group)
            if plot.is_empty and plot_of.__module__ == of_players.__name__:
                continue
            titled = f"{title} ({group.key}, {counted(group.games, 'game')})"
            yield "game" if summary.lone_game else slug_of(group), Picture(plot, titled, group.key.wall == "standard")
    if len(groups := summary.same_rules()) > 1:
        yield "all", Picture(of_games.player_counts(groups), "The winner's points by player count")


def saved_pictures(summary: Summary, outline: Outline) -> dict[str, Picture]:
    """Returns what `--figures` saves, by file name without its suffix: the page's charts, and those of azul.charts."""
    pictures = {}
    for chapter in outline.chapters:
        for section in chapter.sections:
            if section.plot and not section.plot.is_empty:
                pictures[f"{chapter.slug}-{section.plot.name}"] = Picture(sideways(section.plot), section.question)
    return pictures | {f"{slug}-{picture.plot.name}": picture for slug, picture in _of_azul_charts(summary)}
