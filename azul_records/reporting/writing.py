"""From any source to a report on disk."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection
from azul_records.batch.table_sources import TableSource
from azul_records.core.errors import UsageError
from azul_records.core.words import counted, printable
from azul_records.reporting.gathering import gather
from azul_records.reporting.reporter import AnySums
from azul_records.sources.output import STDOUT, Destination, refuse_to_replace, suffix_of, whole_file, whole_folder
from azul_records.sources.replacing import check_dispensable

if TYPE_CHECKING:
    from azul_records.reporting.outline import Outline


class Options(NamedTuple):
    versus: str | None = None
    distinct: bool = True
    true_scores: bool = False
    figures: Destination | None = None
    figure_format: str = "png"


def _check(selection: Selection, options: Options) -> None:
    if options.versus is not None and selection.player in (None, options.versus):
        raise UsageError("versus compares two different players: give the one as player, and the other as versus.")
    if selection.player is not None and selection.player == selection.opponent:
        raise UsageError("In a report the opponent must be another name than the player.")
    if options.figure_format not in ("png", "svg"):
        raise UsageError("Figures are png or svg.")


def write_report(
    source: TableSource, destination: Destination, selection: Selection, settings: Settings, options: Options
) -> Census:
    """Write the report, and return which games it used.

    Raises UsageError for options that cannot work, and NoUsableGame where no game is left.
    """
    suffix = ".json" if destination == STDOUT else suffix_of(destination, (".html", ".htm", ".pdf", ".json"))
    _check(selection, options)
    refuse_to_replace([destination], source if isinstance(source, list) else ())
    if not settings.force:
        check_dispensable(destination)
    selection = replace(selection, true_scores=options.true_scores)
    with whole_file(destination) as file:
        gathered, census = gather(source, selection, options.versus, options.distinct, settings, _load_libraries)
        census.offers_true_scores = True
        if gathered:
            census.check_names(selection, options.versus)
        else:
            census.check(selection, options.versus)
        census.notes += _about_repeats(sum(sums.duplicates for sums in gathered.values()), options.distinct)

        from azul_records.reporting import html, outline

        main, *others = gathered.values()
        report = main.outline(census, options.distinct)
        report = outline.joined(report, [other.outline(Census(), options.distinct) for other in others])
        if suffix == ".json":
            file.write(_json_report(gathered, census))
        elif suffix == ".pdf":
            from azul_records.reporting.pdf import pdf_report

            file.write(pdf_report(report, settings.jobs))
        else:
            file.write(html.html_report(report))
        if options.figures is not None:
            _save_figures(Path(options.figures), gathered, report, options.figure_format, settings)
        if suffix == ".pdf" or (options.figures is not None and options.figure_format == "png"):
            _remark_on_fonts(report, settings)
    return census


def _about_repeats(count: int, distinct: bool) -> list[str]:
    if not count:
        return []
    repeats = f"{counted(count, 'game repeats', 'games repeat')} another move for move"
    if distinct:
        return [f"{repeats}, so only one copy counts; --no-distinct counts each."]
    return [f"{repeats}, which makes the figures look too sure."]


def _json_report(gathered: Mapping[str, AnySums], census: Census) -> bytes:
    """Returns the main game's numbers, with those of any others under "other_games"."""
    main, *others = (
        {"game": game, "games": census.by_game[game], "duplicates": sums.duplicates, **sums.json(census)}
        for game, sums in gathered.items()
    )
    left_out = dict(sorted((+census.left_out).items()))
    report = {"format": "azul-report/1", "left_out": left_out, "rescored": census.rescored, **main}
    if others:
        report["other_games"] = others
    return msgspec.json.format(msgspec.json.encode(report)) + b"\n"


@cache
def _load_libraries() -> None:
    for name in ("scipy.special", "azul_records.reporting.html"):
        import_module(name)


def _save_figures(
    folder: Path, gathered: Mapping[str, AnySums], report: Outline, format: str, settings: Settings
) -> None:
    from azul_records.reporting import figures

    pictures = figures.page_pictures(report)
    for sums in gathered.values():
        pictures |= sums.more_pictures()
    paths = [folder / f"{name}.{format}" for name in pictures]
    for path in paths:
        if path.is_dir():
            raise UsageError(f"{printable(str(path))} is a folder, and a chart needs its name. Choose another folder.")
        if not settings.force:
            check_dispensable(path)
    images = figures.rendered(list(pictures.values()), report.names, format, settings.jobs)
    with whole_folder(folder) as scratch:
        for path, image in zip(paths, images, strict=True):
            (scratch / path.name).write_bytes(image)


def _remark_on_fonts(report: Outline, settings: Settings) -> None:
    from azul_records.view.fonts import characters_of, fonts_for

    if missing := fonts_for(characters_of(report.names))[1]:
        settings.listener.remark(
            f"No installed font has {missing[:10]}, so those are missing. The HTML report has them."
        )
