"""Rows of CSV, where a quote that is never closed spoils one row and not the rest of the file."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile

_MOST_LINES_IN_A_ROW = 500
_DELIMITERS_IN_A_ROW = 4
_END = "\ud800"  # no decoded text holds this

csv.field_size_limit(max(csv.field_size_limit(), 2**24))  # the extra data of a reviewed game is long


def csv_rows(lines: Iterable[str], delimiter: str, first_line: int) -> Iterator[tuple[int, list[str], str]]:
    """Yields each row's line number, its cells, and what is wrong with it if anything."""
    source = (line + "\n" for line in lines)
    number = first_line
    ahead: deque[str] = deque()
    while line := ahead.popleft() if ahead else next(source, ""):
        length = 1
        fault = ""
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            cells = []
            fault = f"Broken CSV: {error}."
        if cells and cells[-1].endswith("\n"):  # inside quotes
            ahead.extend(islice(source, _MOST_LINES_IN_A_ROW - len(ahead)))
            if found := _spanning_row(line, ahead, delimiter):
                cells, length = found
            else:
                fault = f"Cell {len(cells)} opens a quote that is not closed."
                cells = cells[:-1]
        for _ in range(length - 1):
            ahead.popleft()
        yield number, [cell.strip() for cell in cells], fault
        number += length


def _spanning_row(line: str, ahead: deque[str], delimiter: str) -> tuple[list[str], int] | None:
    """Returns the cells, and the number of lines that they take.

    Sloppy quoting passes unless it would swallow a row.
    """
    prose = takewhile(lambda text: text.partition('"')[0].count(delimiter) < _DELIMITERS_IN_A_ROW, ahead)
    for is_strict, more in ((True, ahead), (False, prose)):
        reader = csv.reader(chain([line], more, [_END]), delimiter=delimiter, skipinitialspace=True, strict=is_strict)
        with suppress(csv.Error):
            if not (cells := next(reader))[-1].endswith(_END):
                return cells, reader.line_num
    return None
