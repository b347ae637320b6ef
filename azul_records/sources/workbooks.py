"""The sheets of an Excel workbook, as text."""

from __future__ import annotations

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from typing import TYPE_CHECKING

from azul_records.core.errors import unreadable
from azul_records.core.words import printable, shorten
from azul_records.sources import registry
from azul_records.sources.archives import Allowance, Inner, TooMuch

if TYPE_CHECKING:
    from zipfile import ZipFile

_MOST_BYTES = 2**28  # unpacked
_MOST_COLUMNS = 100
_MOST_ROWS = 2**20  # as in Excel


def is_workbook(archive: ZipFile) -> bool:
    """Returns whether a zip is an .xlsx workbook."""
    return "xl/workbook.xml" in archive.NameToInfo


def is_other_workbook(archive: ZipFile) -> bool:
    """Returns whether it is LibreOffice's, or Excel's binary kind."""
    return "xl/workbook.bin" in archive.NameToInfo or {"mimetype", "content.xml"} <= archive.NameToInfo.keys()


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _text(rows: Iterable[Iterable[object]], allowance: Allowance) -> bytes:
    """CSV where the sheet is a move list, and otherwise a line a row, as a score sheet has them."""
    table = []
    for row in rows:
        cells = list(map(_cell, row))
        allowance.spend(sum(map(len, cells)))  # one stored text may fill any number of cells
        while cells and not cells[-1]:
            cells.pop()
        table.append(cells)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(table)
    if all(len(cells) <= 1 for cells in table) or not registry.importer("move-list").recognizes(text.getvalue()):
        return "".join(f"{_line(cells)}\n" for cells in table).encode()
    return text.getvalue().encode()


def _line(cells: list[str]) -> str:
    first, *others = [cell for cell in cells if cell] or [""]
    between = ", " if first.lower().startswith("players") else " "
    return f"{first} {between.join(others)}".rstrip()


def sheets_of(archive: ZipFile, allowance: Allowance) -> Iterator[Inner]:
    """Yields each sheet that is not empty. Raises RecordError where the workbook is damaged or too large."""
    import openpyxl

    size = sum(member.file_size for member in archive.infolist())
    if size > _MOST_BYTES:
        raise unreadable(f"The workbook unpacks to more than the limit of {_MOST_BYTES >> 20} MB.", "limit")
    allowance.spend(size)
    if any(member.compress_type not in (0, 8) for member in archive.infolist()):  # stored or deflated
        raise unreadable("The workbook is packed by a method that Excel does not use.")
    assert archive.fp
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other features that do not matter here
            book = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = sheet.iter_rows(values_only=True)
                sheets[sheet.title] = _text((row[:_MOST_COLUMNS] for row in islice(rows, _MOST_ROWS)), allowance)
    except TooMuch:
        raise
    except Exception as error:
        raise unreadable(f"The workbook is damaged ({printable(shorten(str(error), 100))}).") from None
    for name, text in sheets.items():
        if text.strip():
            yield Inner(name, io.BytesIO(text).read)
