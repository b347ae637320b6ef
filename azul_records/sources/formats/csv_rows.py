"""Rows of CSV, where a quote that is never closed spoils one row and not the rest of the file."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

_MOST_LINES_IN_A_ROW = 100

csv.field_size_limit(max(csv.field_size_limit(), 2**24))  # the extra data of a reviewed game is long


def csv_rows(lines: Iterable[str], delimiter: str, first_line: int) -> Iterator[tuple[int, list[str], str]]:
    """Each row's line number, its cells, and what is wrong with it if anything."""
    source, number = (line + "\n" for line in lines), first_line
    ahead: deque[str] = deque()
    while line := ahead.popleft() if ahead else next(source, ""):
        length, fault = 1, ""
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            cells, fault = [], f"Broken CSV: {error}."
        if cells and cells[-1].endswith("\n"):  # inside quotes
            ahead.extend(islice(source, _MOST_LINES_IN_A_ROW - len(ahead)))
            reader = csv.reader([line, *ahead], delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, length = next(reader), reader.line_num
            except csv.Error:
                fault = f"Cell {len(cells)} opens a quote that is not closed."
        for _ in range(length - 1):
            ahead.popleft()
        yield number, [cell.strip() for cell in cells], fault
        number += length
