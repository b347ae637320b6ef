"""The report as a PDF."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fpdf import FPDF
from fpdf.fonts import FontFace
from PIL import Image

from azul_records.core.words import MAKERS_MARK
from azul_records.reporting.outline import METHOD, Outline
from azul_records.reporting.pictures import picture
from azul_records.reporting.plot import Plot
from azul_records.reporting.sections import Card, Chapter, Section, TextTable
from azul_records.reporting.value_tables import tables_of
from azul_records.view.fonts import characters_of, file_of, fonts_for
from azul_records.view.palette import INK, MUTED, RULE

_CHART_WIDTH = 150  # millimeters
_ROW_HEIGHT = 4.5
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LEFT_TO_RIGHT_MARK = "\u200e"


def _in_english_order(text: str) -> str:
    """Returns text in which a Hebrew or Arabic name does not pull the numbers and names after it into its direction."""
    if not re.search(f"[{_RIGHT_TO_LEFT}]", text):
        return text
    name = f"[{_RIGHT_TO_LEFT}]+(?:[ '-][{_RIGHT_TO_LEFT}]+)*"
    return re.sub(name, lambda found: _LEFT_TO_RIGHT_MARK + found[0] + _LEFT_TO_RIGHT_MARK, text)


class _Document(FPDF):
    def __init__(self, outline: Outline):
        super().__init__(format="A4")
        self._names = outline.names
        (base, *others), missing = fonts_for(characters_of(outline.names))
        self._boxes = str.maketrans(dict.fromkeys(missing, "□"))  # or a name would vanish
        self.add_font("text", "", file_of(base))
        self.add_font("text", "B", file_of(base, weight="bold"))
        for family in others:
            self.add_font(family, "", file_of(family))
        self.set_fallback_fonts(others, exact_match=False)
        if any(re.search(f"[{_RIGHT_TO_LEFT}]", name) for name in outline.names):  # shaping is slow
            self.set_text_shaping(True)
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

    def _shown(self, text: str) -> str:
        return _in_english_order(text).translate(self._boxes)

    def paragraph(self, text: str, size: float = 9.5, color: str = INK, weight: str = "") -> None:
        if text:
            self._use(size, color, weight)
            self.multi_cell(0, size / 2, self._shown(text), align="L", new_x="LMARGIN", new_y="NEXT")
            self.ln(1.5)

    def heading(self, text: str, size: float, room: float) -> None:
        """`room` is what must fit on the page with it."""
        if self.will_page_break(room):
            self.add_page()
        self.ln(2)
        self.paragraph(text, size, weight="B")

    def chart_of(self, plot: Plot | None, cited: Sequence[str] = ()) -> Image.Image | None:
        return Image.open(io.BytesIO(picture(plot, plot.measure, self._names, "png", cited))) if plot else None

    def chart(self, image: Image.Image | None) -> None:
        if image:
            self.image(image, w=_CHART_WIDTH)
            self.ln(2)

    def numbers(self, table: TextTable) -> None:
        self.heading(table.caption, 8, room=_room_to_begin(table))
        self._use(7.5)
        aligns = ["LEFT", *["RIGHT"] * (len(table.header) - 1)]
        rows = [list(map(self._shown, row)) for row in (table.header, *table.rows)]
        looks = {"borders_layout": "HORIZONTAL_LINES", "headings_style": FontFace(emphasis="B")}
        with self.table(rows, text_align=aligns, line_height=_ROW_HEIGHT, **looks):
            pass
        self.ln(2)


def _room_for_table(table: TextTable) -> float:
    return _ROW_HEIGHT * (len(table.rows) + 5)  # with its caption, and a header that may wrap


def _room_to_begin(table: TextTable) -> float:
    return min(_room_for_table(table), 80)  # a long one may go on over the page


def _room_for(image: Image.Image | None, texts: Sequence[str]) -> float:
    """Returns the millimeters that a heading takes with a chart and these paragraphs, or a little more."""
    lines = sum(1 + len(text) // 85 for text in texts)
    return 14 + 5.5 * lines + (_CHART_WIDTH * image.height / image.width if image else 0)


def _first_page(document: _Document, outline: Outline) -> None:
    document.paragraph(outline.title, 18, weight="B")
    document.paragraph(" ".join([*outline.scope, *outline.small_print]), color=MUTED)
    document.paragraph(outline.no_advice)
    if outline.advice:
        document.heading("What to do differently", 14, room=0)
    for number, advice in enumerate(outline.advice, 1):
        document.paragraph(f"{number}. {advice.text}", 11, weight="B")
        document.paragraph(f"{advice.worth} {advice.evidence.answer.sentence}")
    if outline.files_left_out:
        document.heading("Files left out", 9.5, room=0)
        document.paragraph("\n".join(outline.files_left_out), 8, MUTED)
    for chapter in outline.chapters:
        if chapter.has_contents:
            document.heading(chapter.title, 11, room=30)
            answers = [f"{section.question} {_verdict(section)}" for section in chapter.sections]
            document.paragraph("\n".join(answers), 8.5)
    if any(section.chart for chapter in outline.chapters for section in chapter.sections):
        document.paragraph(METHOD, 7.5, MUTED)


def _verdict(section: Section) -> str:
    return f"{section.answer.verdict.value}. " if section.answer.verdict else ""


def _section(document: _Document, section: Section, whose: str) -> None:
    image = document.chart_of(section.chart, section.answer.labels)
    answer = _verdict(section) + section.answer.sentence
    document.heading(section.question, 11, _room_for(image, [whose, answer]))
    document.paragraph(whose, 7.5, MUTED)
    document.paragraph(answer)
    document.chart(image)
    for text in (section.tested, *section.positions):
        document.paragraph(text, 8.5)
    if section.plots[0].value_count:
        document.paragraph(section.note, 7.5, MUTED)


def _card(document: _Document, card: Card) -> None:
    """A game stays on one page, so that its score sheet is not taken for another's."""
    image = document.chart_of(card.race)
    room = _room_for(image, [card.place, card.result, *card.events]) + _room_for_table(card.sheet)
    document.heading(card.title, 11, room)
    document.paragraph(card.place, 7.5, MUTED)
    document.paragraph(card.result)
    document.paragraph("\n".join(card.events), 8.5)
    document.chart(image)
    document.numbers(card.sheet)


def _chapter(document: _Document, chapter: Chapter) -> None:
    document.heading(chapter.title, 14, room=130)
    document.start_section(chapter.title)
    document.paragraph(chapter.note, 8.5, MUTED)
    for table in chapter.tables:
        document.numbers(table)
    for part in chapter.parts:
        document.heading(part.title, 12, room=110)
        for section in part.sections:
            _section(document, section, part.whose)
    for card in chapter.cards:
        _card(document, card)


def _appendix(document: _Document, chapter: Chapter) -> None:
    if sections := [section for section in chapter.sections if tables_of(section)]:
        document.heading(f"The numbers: {chapter.title}", 14, room=80)
        document.start_section(f"The numbers: {chapter.title}")
        for section in sections:
            document.heading(section.question, 9.5, room=10 + _room_to_begin(tables_of(section)[0]))
            for table in tables_of(section):
                document.numbers(table)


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


def pdf_report(outline: Outline) -> bytes:
    """Returns the document: the tips and the verdicts, each chapter, and last the numbers."""
    with _quiet_about_fonts():
        document = _Document(outline)
        _first_page(document, outline)
        for chapter in outline.chapters:
            _chapter(document, chapter)
        for chapter in outline.chapters:
            _appendix(document, chapter)
        return bytes(document.output())
