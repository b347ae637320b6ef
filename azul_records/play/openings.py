"""The positions that `simulate --openings` plays from."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from random import Random

from msgspec.structs import replace

from azul_records.core.errors import RecordError, UsageError
from azul_records.core.game import judge
from azul_records.core.position import Position
from azul_records.core.words import printable
from azul_records.games import BY_NAME
from azul_records.play.match import Match
from azul_records.sources import registry
from azul_records.sources.archives import is_tar, is_zip
from azul_records.sources.log import Log
from azul_records.sources.paths import STDIN, InputFile, find_files
from azul_records.sources.reader import entries

PlacedCode = tuple[str, str]  # where it stands, and a position's code
_AS_FIND_PRINTS = re.compile(r'(?:"code":"|, plays .*  )([^"\s]+)')
_PADDING = ' \t\xa0,;"'  # what a spreadsheet puts around a lone cell


def with_openings(match: Match, codes: Sequence[PlacedCode], remark: Callable[[str], None]) -> Match:
    """Returns the match as played from these positions. Raises UsageError, with its place, for one that cannot be."""
    positions = []
    for place, code in codes:
        try:
            positions.append(_checked(match, code))
        except UsageError as error:
            raise UsageError(f"{printable(place)}: {error}") from None
    view = BY_NAME[match.game].view
    if len({(*view.about(position), *position.quirks) for position in positions}) > 1:
        remark("The openings have different walls or rules. The results below pool them; a report does not.")
    return replace(match, openings=tuple(position.code for position in positions))


def _checked(match: Match, code: str) -> Position:
    opening = Position.parse(code)
    title = BY_NAME[match.game]
    seats = len(match.entrants)
    if opening.game != match.game:
        raise UsageError(f"This position is of {BY_NAME[opening.game].title}, but the match is of {title.title}.")
    if len(opening.boards) != seats:
        raise UsageError(f"This position is for {len(opening.boards)} players, but {seats} are to play.")
    if not opening.shows_table:
        raise UsageError("This position is from a game without deals, so its table is unknown.")
    if opening.phase == "over" or opening.is_last_round_scored:
        raise UsageError("The game is over in this position.")
    if reason := title.play.obstacle(opening, match):
        raise UsageError(reason)
    if errors := judge(match.new_record(opening.names, opening.code, Random(0))).errors:
        raise UsageError(errors[0].message)
    return opening


def read_openings(path: str) -> list[PlacedCode]:
    """Returns the codes of a list, of a CSV's `code` column, or of records' starts. Raises UsageError for none."""
    codes = list(_codes(path))
    if not codes:
        raise UsageError(f"{printable(path)} holds no position code.")
    return codes


def _codes(path: str) -> Iterator[PlacedCode]:
    if path == STDIN:
        raise UsageError("--openings needs a file, and does not read standard input.")
    for file in find_files([path]):
        try:
            with open(file.path, "rb") as stream:
                log = Log(stream.read)
                is_archive = is_zip(log.head) or is_tar(log.head)
                holds_records = is_archive or registry.detect(log, named=False) is not None
                lines = [] if holds_records else list(log.lines())
        except RecordError as error:
            raise UsageError(f"{printable(file.path)}: {error.problem.message}") from None
        yield from _starts(file) if holds_records else _listed_codes(file.path, lines)


def _listed_codes(path: str, lines: list[str]) -> Iterator[PlacedCode]:
    delimiter = ""
    column = 0
    for number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip(_PADDING)
        if not text:
            continue
        if hit := _AS_FIND_PRINTS.search(line):
            yield f"{path}, line {number}", hit[1]
        elif delimiter:
            cells = next(csv.reader([line], delimiter=delimiter))
            yield f"{path}, line {number}", "".join(cells[column : column + 1])
        elif header := _code_column(line):
            delimiter, column = header
        else:
            yield f"{path}, line {number}", text


def _code_column(line: str) -> tuple[str, int] | None:
    """Returns the delimiter and the column's place, where this line is the header of a table with codes."""
    for delimiter in ",;\t":
        names = [name.strip(_PADDING).lower() for name in line.split(delimiter)]
        if "code" in names:
            return delimiter, names.index("code")
    return None


def _starts(file: InputFile) -> Iterator[PlacedCode]:
    with closing(entries(file)) as games:
        for entry in games:
            if isinstance(entry.game, RecordError):
                raise UsageError(printable(f"{entry.place}: {entry.game.problem}"))
            start = entry.game.start
            if start is None:
                raise UsageError(f"{printable(entry.place)}: This record has no start. find -o writes ones that do.")
            yield entry.place, start
