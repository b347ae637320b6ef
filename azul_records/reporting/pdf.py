"""The report as a PDF."""

from __future__ import annotations

import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fpdf import FPDF
from fpdf.fonts import FontFace

from azul_records.core.words import MAKERS_MARK
from azul_records.reporting import drawing, style
from azul_records.reporting.figures import Picture, rendered
from azul_records.reporting.outline import METHOD, Outline
from azul_records.reporting.plot import Plot, sideways
from azul_records.reporting.sections import Card, Chapter, Section, TextTable
from azul_records.reporting.value_tables import tables_of
from azul_records.view.fonts import characters_of, file_of, fonts_for
from azul_records.view.palette import INK, MUTED, RULE

_CHART_WIDTH = 150  # millimeters
_ROOM_FOR_TEXT = 32  # above a chart, on its page


class _Document(FPDF):
    def __init__(self, outline: Outline, images: dict[int, bytes]):
        super().__init__(format="A4")
        self._images = images
        base, *others = fonts_for(characters_of(outline.names))[0]
        self.add_font("text", "", file_of(base))
        self.add_font("text", "B", file_of(base, weight="bold"))
        for family in others:
            self.add_font(family, "", file_of(family))
        self.set_fallback_fonts(others, exact_match=False)
        self.alias_nb_pages("")  # or a name's "{nb}" would become the number of pages
        self.set_title(outline.title)
        self.set_creator(MAKERS_MARK)
        self.set_margins(18, 18)
        self.set_draw_color(RULE)
        self.add_page()

    def footer(self) -> None:
        self.set_y(-14)
        self._use(8, MUTED)
        self.cell(0, text=str(self.page_no()), align="C")

    def _use(self, size: float, color: str = INK, weight: str = "") -> None:
        self.set_font("text", weight, size)
        self.set_text_color(color)

    def paragraph(self, text: str, size: float = 9.5, color: str = INK, weight: str = "") -> None:
        if text:
            self._use(size, color, weight)
            self.multi_cell(0, size / 2, text, align="L", new_x="LMARGIN", new_y="NEXT")
            self.ln(1.5)

    def heading(self, text: str, size: float, room: float) -> None:
        """`room` is what must fit on the page with it."""
        if self.will_page_break(room):
            self.add_page()
        self.ln(2)
        self.paragraph(text, size, weight="B")

    def chart(self, plot: Plot | None) -> None:
        if id(plot) in self._images:
            self.image(io.BytesIO(self._images[id(plot)]), w=_CHART_WIDTH)

    def numbers(self, table: TextTable) -> None:
        self.heading(table.caption, 8, room=25)
        self._use(7.5)
        aligns = ["LEFT", *["RIGHT"] * (len(table.header) - 1)]
        rows = [list(table.header), *map(list, table.rows)]
        looks = {"borders_layout": "HORIZONTAL_LINES", "line_height": 4.5, "headings_style": FontFace(emphasis="B")}
        with self.table(rows, text_align=aligns, **looks):
            pass
        self.ln(2)


def _room_for(plot: Plot | None) -> float:
    if plot is None or plot.is_empty:
        return _ROOM_FOR_TEXT
    return _ROOM_FOR_TEXT + _CHART_WIDTH * drawing.height_of(sideways(plot)) / style.SIZE[0]


def _first_page(document: _Document, outline: Outline) -> None:
    document.paragraph(outline.title, 18, weight="B")
    document.paragraph(" ".join([*outline.scope, *outline.small_print]), color=MUTED)
    if outline.advice:
        document.heading("What to do differently", 14, room=0)
    for number, advice in enumerate(outline.advice, 1):
        document.paragraph(f"{number}. {advice.text}", 11, weight="B")
        document.paragraph(f"Worth {advice.worth}, with {advice.games}. {advice.evidence.answer.sentence}")
    document.paragraph(outline.no_advice)
    if outline.files_left_out:
        document.heading("Files left out", 9.5, room=0)
        document.paragraph("\n".join(outline.files_left_out), 8, MUTED)
    for chapter in outline.chapters:
        if len(chapter.sections) > len(outline.advice):
            document.heading(chapter.title, 11, room=30)
            answers = [f"{section.question} {section.answer.verdict.value}." for section in chapter.sections]
            document.paragraph("\n".join(answers), 8.5)
    if any(section.plot for chapter in outline.chapters for section in chapter.sections):
        document.paragraph(METHOD, 7.5, MUTED)


def _section(document: _Document, section: Section, whose: str) -> None:
    document.heading(section.question, 11, _room_for(section.plot))
    document.paragraph(whose, 7.5, MUTED)
    document.paragraph(f"{section.answer.verdict.value}. {section.answer.sentence}")
    document.chart(section.plot)
    for text in (section.tested, *section.positions):
        document.paragraph(text, 8.5)
    if section.plot is None or not section.plot.is_empty:
        document.paragraph(section.note, 7.5, MUTED)


def _card(document: _Document, card: Card) -> None:
    document.heading(card.title, 11, _room_for(card.race))
    document.paragraph(card.place, 7.5, MUTED)
    document.paragraph(card.result)
    document.paragraph("\n".join(card.events), 8.5)
    document.chart(card.race)
    document.numbers(card.sheet)


def _chapter(document: _Document, chapter: Chapter) -> None:
    document.heading(chapter.title, 14, room=130)
    document.start_section(chapter.title)
    document.paragraph(chapter.note, 8.5, MUTED)
    for table in chapter.tables:
        document.numbers(table)
    for part in chapter.parts:
        document.heading(part.title, 12, _room_for(part.sections[0].plot) + 10)
        for section in part.sections:
            _section(document, section, part.whose)
    for card in chapter.cards:
        _card(document, card)


def _appendix(document: _Document, chapter: Chapter) -> None:
    if sections := [section for section in chapter.sections if tables_of(section)]:
        document.heading(f"The numbers: {chapter.title}", 14, room=80)
        document.start_section(f"The numbers: {chapter.title}")
        for section in sections:
            document.heading(section.question, 9.5, room=40)
            for table in tables_of(section):
                document.numbers(table)


def _plots(outline: Outline) -> Sequence[Plot]:
    plots = [section.plot for chapter in outline.chapters for section in chapter.sections]
    plots += [card.race for chapter in outline.chapters for card in chapter.cards]
    return [plot for plot in plots if plot and not plot.is_empty]


@contextmanager
def _quiet_about_fonts() -> Iterator[None]:
    """The report says once, in its own words, which characters no font has."""
    loggers = [logging.getLogger(name) for name in ("fpdf", "fontTools")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def pdf_report(outline: Outline, jobs: int | None) -> bytes:
    """Returns the document: the tips and the verdicts, each chapter, and last the numbers."""
    plots = _plots(outline)
    images = rendered([Picture(sideways(plot)) for plot in plots], outline.names, "png", jobs)
    with _quiet_about_fonts():
        document = _Document(outline, dict(zip(map(id, plots), images, strict=True)))
        _first_page(document, outline)
        for chapter in outline.chapters:
            _chapter(document, chapter)
        for chapter in outline.chapters:
            _appendix(document, chapter)
        return bytes(document.output())
