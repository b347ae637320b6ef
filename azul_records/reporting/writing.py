"""From any source to a report on disk."""

from __future__ import annotations

from contextlib import ExitStack, closing
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.summarizing import summarize
from azul_records.batch.tabling import TableSource
from azul_records.batch.workers import FORKS, start_workers
from azul_records.errors import UsageError
from azul_records.sources.output import Destination, refuse_to_replace, suffix_of, whole_file, whole_folder

if TYPE_CHECKING:
    from azul_records.reporting.outline import Outline

_drawing: dict[int, Outline] = {}  # the reports being drawn, which forked workers inherit instead of unpickling


def write_report(
    source: TableSource,
    destination: Destination,
    selection: Selection,
    settings: Settings,
    *,
    versus: str | None = None,
    distinct: bool = False,
    figures: Destination | None = None,
    figure_format: str = "png",
) -> Census:
    suffix = suffix_of(destination, (".html", ".htm", ".pdf", ".json"))
    if versus is not None and selection.player in (None, versus):
        raise UsageError("versus compares two different players: give the one as player, and the other as versus.")
    if selection.player is not None and selection.player == selection.opponent:
        raise UsageError("In a report the opponent must be another name than the player.")
    if figure_format not in ("png", "svg"):
        raise UsageError("Figures are png or svg.")
    refuse_to_replace([destination], source if isinstance(source, list) else ())
    with ExitStack() as outputs:
        file = outputs.enter_context(whole_file(destination))
        summary, census = summarize(source, selection, versus, distinct, settings, _load_libraries)
        if summary.set_game_count:
            census.check_names(selection, versus)
        else:
            census.check(selection, versus)

        from azul_records.fonts import characters_of, fonts_for
        from azul_records.reporting import html, numbers, outline

        report = outline.outline(summary, census, distinct)
        if suffix == ".pdf":
            from azul_records.reporting.pdf import pdf_report

            file.write(pdf_report(report))
        else:
            file.write(
                numbers.json_report(report)
                if suffix == ".json"
                else html.html_report(report, list(_charts(report, "svg", False, settings).values()))
            )
        if figures is not None:
            charts = _charts(report, figure_format, True, settings)
            folder = outputs.enter_context(whole_folder(figures))
            for name, image in charts.items():
                (folder / f"{name}.{figure_format}").write_bytes(image)
        if (suffix == ".pdf" or (figures and figure_format == "png")) and (
            missing := fonts_for(characters_of(report.names))[1]
        ):
            settings.listener.remark(
                f"No installed font has {missing[:10]}, so boxes stand in. The HTML report shows them."
            )
    return census


@cache
def _load_libraries() -> None:
    for name in ("scipy.special", "azul_records.reporting.html", "azul_records.reporting.figures"):
        import_module(name)


def _charts(report: Outline, format: str, titled: bool, settings: Settings) -> dict[str, bytes]:
    jobs = {
        f"{chapter.slug}-{section.name}": (id(report), at, place, format, titled)
        for at, chapter in enumerate(report.chapters)
        for place, section in enumerate(chapter.sections)
        if section.chart
    }
    if not jobs:
        return {}
    _drawing[id(report)] = report
    try:
        first, *others = jobs.values()
        images = [_draw(first)]  # loads the fonts and the backend once, for every worker
        with closing(start_workers(settings.jobs if FORKS else 1, None, len(others) // 4 + 1)) as workers:
            return dict(zip(jobs, [*images, *workers.in_order(_draw, others)], strict=True))
    finally:
        del _drawing[id(report)]


def _draw(job: tuple[int, int, int, str, bool]) -> bytes:
    from azul_records.reporting.figures import render

    key, at, place, format, titled = job
    chapter = _drawing[key].chapters[at]
    section = chapter.sections[place]
    return render(section, _drawing[key].names, format, f"{section.question} – {chapter.title}" if titled else "")
