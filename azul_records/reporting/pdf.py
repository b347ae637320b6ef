"""The report as a PDF, set with matplotlib so that it needs no other program."""

from __future__ import annotations

import io
from collections.abc import Iterator
from functools import lru_cache

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from azul_records.charts import style
from azul_records.palette import INK, MUTED, RULE, TILE_COLORS
from azul_records.reporting.figures import chart_size
from azul_records.reporting.outline import METHOD, Outline
from azul_records.reporting.sections import Section, Table

_WIDTH, _HEIGHT, _MARGIN = 8.27, 11.69, 0.7  # A4, in inches
_COLUMN = _WIDTH - 2 * _MARGIN
_ROW, _CHART_SCALE = 0.16, 0.76


@lru_cache(maxsize=8192)
def _width(text: str, bold: bool = False) -> float:
    """Inches for each point of type size."""
    font = FontProperties(size=100, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(f"|{text}|", font, False)[0] - 62) / 7200


def _wrapped(text: str, size: float, room: float, bold: bool = False) -> Iterator[str]:
    line, used = "", 0.0
    for word in text.split():
        for piece in (
            [word] if _width(word, bold) * size <= room else [word[at : at + 30] for at in range(0, len(word), 30)]
        ):
            wide = (_width(piece, bold) + _width(" ")) * size
            if line and used + wide > room:
                yield line
                line, used = "", 0.0
            line, used = f"{line} {piece}".lstrip(), used + wide
    yield line


class _Pages:
    """Sets things from the top of the page down, in inches."""

    def __init__(self, pdf: PdfPages):
        self._pdf, self._number, self._top = pdf, 1, _MARGIN
        self._figure = Figure((_WIDTH, _HEIGHT))

    def finish_page(self) -> None:
        self._figure.text(0.5, 0.035, str(self._number), ha="center", size=8, color=MUTED)
        self._pdf.savefig(self._figure)  # type: ignore[no-untyped-call]
        self._figure, self._number, self._top = Figure((_WIDTH, _HEIGHT)), self._number + 1, _MARGIN

    def need(self, height: float) -> None:
        if self._top + height > _HEIGHT - _MARGIN and self._top > _MARGIN + 0.6:
            self.finish_page()

    def _put(
        self, left: float, text: str, size: float, color: str = INK, bold: bool = False, align: str = "left"
    ) -> None:
        place = (left / _WIDTH, 1 - (self._top + size / 72) / _HEIGHT)
        self._figure.text(*place, text, size=size, color=color, weight="bold" if bold else "normal", ha=align)

    def tiles(self) -> None:
        for place, color in enumerate(TILE_COLORS.values()):
            self._figure.add_artist(
                Rectangle(
                    (_MARGIN + 0.22 * place, _HEIGHT - self._top - 0.17),
                    0.17,
                    0.17,
                    color=color,
                    transform=self._figure.dpi_scale_trans,
                )
            )
        self._top += 0.3

    def text(
        self,
        text: str,
        size: float = 9.5,
        *,
        color: str = INK,
        bold: bool = False,
        bullet: bool = False,
        after: float = 0.06,
    ) -> None:
        lines = list(_wrapped(text, size, _COLUMN - 0.16 * bullet, bold))
        self.need(len(lines) * size / 52 + 0.6 * bold)
        if bullet:
            self._put(_MARGIN, "•", size)
        for line in lines:
            self._put(_MARGIN + 0.16 * bullet, line, size, color, bold)
            self._top += size / 52
        self._top += after

    def chart(self, section: Section) -> None:
        assert section.chart
        height = chart_size(section)[1] * _CHART_SCALE
        self.need(height)
        frame = Bbox.from_bounds(
            _MARGIN / _WIDTH, 1 - (self._top + height) / _HEIGHT, _COLUMN / _WIDTH, height / _HEIGHT
        )
        section.chart(section.subject, ax := self._figure.add_axes(frame.bounds))
        ax.yaxis.label.set_fontsize(8)
        outer = (ax.get_tightbbox() or ax.bbox).transformed(self._figure.transFigure.inverted())
        ax.set_position(Bbox(2 * frame.get_points() - outer.get_points().clip(*frame.expanded(2, 2).get_points())))
        self._top += height + 0.08

    def table(self, table: Table) -> None:
        rows = [[style.label(text, 90) if text else "" for text in row] for row in (table.header, *table.rows)]
        widths = [max(_width(row[column], row is rows[0]) for row in rows) + 0.02 for column in range(len(rows[0]))]
        size = min(7.5, _COLUMN / sum(widths))
        spare = (_COLUMN - size * sum(widths)) / (len(widths) - 1)
        self.need(min(len(rows), 6) * _ROW)
        for row in rows:
            self.need(_ROW)
            self._put(_MARGIN, row[0], size, bold=row is rows[0])
            for column, text in enumerate(row[1:], 1):
                self._put(
                    _MARGIN + size * sum(widths[: column + 1]) + spare * column,
                    text,
                    size,
                    bold=row is rows[0],
                    align="right",
                )
            self._top += _ROW
            level = 1 - (self._top - 0.015) / _HEIGHT
            self._figure.add_artist(
                Line2D([_MARGIN / _WIDTH, 1 - _MARGIN / _WIDTH], [level, level], color=RULE, linewidth=0.5)
            )
        self._top += 0.12

    def section(self, section: Section, heading: str | None) -> None:
        rows = sum(len(table.rows) + 2 for table in section.tables)
        chart = chart_size(section)[1] * _CHART_SCALE if section.chart else 0
        self.need(
            0.45
            + 0.18 * (len(section.answer) + len(section.note)) / 95
            + chart
            + min(rows, 14) * _ROW
            + 0.4 * bool(heading)
        )
        if heading:
            self.text(heading, 14, bold=True, after=0.1)
        self.text(section.question, 11, bold=True, after=0.02)
        self.text(section.answer)
        if section.chart:
            self.chart(section)
        if section.note:
            self.text(section.note, 7.5, color=MUTED)
        for table in section.tables:
            self.table(table)
        self._top += 0.1


def pdf_report(outline: Outline) -> bytes:
    document = io.BytesIO()
    _width.cache_clear()  # the fonts depend on the names
    with (
        style.styled(outline.names),
        PdfPages(document, metadata={"Title": outline.title, "CreationDate": None}) as pdf,
    ):
        pages = _Pages(pdf)
        pages.tiles()
        pages.text(outline.title, 18, bold=True)
        pages.text(" ".join(outline.scope), color=MUTED, after=0.2)
        if not outline.is_one_game:
            pages.text("Findings", 14, bold=True)
            for chapter in outline.chapters:
                pages.text(chapter.title, 11, bold=True)
                for headline in filter(None, (section.headline for section in chapter.sections)):
                    pages.text(headline, bullet=True)
            pages.text(METHOD, 7.5, color=MUTED, after=0.3)
        for chapter in outline.chapters:
            for section in chapter.sections:
                pages.section(section, chapter.title if section is chapter.sections[0] else None)
        if outline.stories and not outline.is_one_game:
            pages.need(1.6)
            pages.text("Games worth a look", 14, bold=True)
            for story in outline.stories:
                pages.text(f"{story.title}. {story.text}", bullet=True)
        pages.finish_page()
    return document.getvalue()
