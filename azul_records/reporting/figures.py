"""Charts as pictures, for the PDF and for `--figures`."""

from __future__ import annotations

import io
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure

from azul_records.batch.workers import start_workers
from azul_records.core.words import MAKERS_MARK
from azul_records.reporting import drawing, style
from azul_records.reporting.outline import Outline
from azul_records.reporting.plot import Plot, sideways

_WORTH_A_WORKER = 20  # pictures; each worker must first load matplotlib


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
        metadata = {"Date": None, "Creator": MAKERS_MARK} if format == "svg" else {"Software": MAKERS_MARK}
        figure.savefig(image, format=format, dpi=160, metadata=metadata)
    if format == "svg":  # a reader without the font gets a like one, not the browser's serif
        return image.getvalue().replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
    return image.getvalue()


def rendered(pictures: Sequence[Picture], names: Sequence[str], format: str, jobs: int | None) -> list[bytes]:
    """Returns each picture as "png" or "svg". `names` are the texts that need fonts."""
    with closing(start_workers(jobs, None, len(pictures) // _WORTH_A_WORKER + 1)) as workers:
        return list(workers.in_order(partial(_render, names, format), pictures))


def page_pictures(outline: Outline) -> dict[str, Picture]:
    """Returns the page's charts, by the file names that `--figures` gives them, without a suffix."""
    pictures = {}
    for chapter in outline.chapters:
        for section in chapter.sections:
            if section.plot and not section.plot.is_empty:
                pictures[f"{chapter.slug}-{section.plot.name}"] = Picture(sideways(section.plot), section.question)
    return pictures
