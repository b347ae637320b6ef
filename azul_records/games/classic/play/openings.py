"""The positions that `simulate --openings` plays from."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from azul_records.core.errors import BadPosition, RecordError, UsageError
from azul_records.core.words import printable
from azul_records.games.classic.notation.start import with_rules
from azul_records.games.classic.rules.code_reading import parse_code
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import with_more_quirks
from azul_records.games.classic.rules.scoring import is_last_round
from azul_records.play.entrants import Entrant
from azul_records.sources import registry
from azul_records.sources.archives import is_tar, is_zip
from azul_records.sources.log import Log
from azul_records.sources.paths import STDIN, InputFile, find_files
from azul_records.sources.reader import entries

_AS_FIND_PRINTS = re.compile(r'(?:"code":"|, plays .*  )(r\d+p\d[^"\s]*)')
_PADDING = ' \t\xa0,;"'  # what a spreadsheet puts around a lone cell


def read_openings(path: str, entrants: Sequence[Entrant], wall: str | None, quirks: Sequence[str]) -> list[Position]:
    """Returns the positions of a list of codes, of a CSV's `code` column, or of records' starts.

    Raises UsageError, with the place, for one that these players cannot play on from.
    """
    openings = checked_openings(_codes(path), entrants, wall, quirks)
    if not openings:
        raise UsageError(f"{printable(path)} holds no position code.")
    return openings


def checked_openings(
    codes: Iterable[tuple[str, str]], entrants: Sequence[Entrant], wall: str | None, quirks: Sequence[str]
) -> list[Position]:
    """Returns the positions of these codes, each given after its place. Raises UsageError as `read_openings` does."""
    openings = []
    for place, code in codes:
        try:
            position = parse_code(code)
            with_rules(position, with_more_quirks(position.rules, quirks))
        except BadPosition as error:
            raise UsageError(f"{printable(place)}: {error}") from None
        if reason := _obstacle(position, entrants, wall):
            raise UsageError(f"{printable(place)}: {reason}")
        openings.append(position)
    return openings


def _obstacle(position: Position, entrants: Sequence[Entrant], wall: str | None) -> str | None:
    seats = len(entrants)
    is_official = not (position.rules.quirks or position.rules.chooses_columns or position.rules.variants)
    if any(entrant.is_engine for entrant in entrants) and not is_official:
        return "The engine plays only by the official rules on the standard wall, and this position has others."
    if len(position.boards) != seats:
        return f"This position is for {len(position.boards)} players, but {seats} are to play."
    if wall not in (None, position.rules.wall):
        return f"This position is on the {position.rules.wall} wall, but --wall asks for the {wall} one."
    if position.factories is None:
        return "This position is from a game without deals, so its table is unknown."
    if position.rules.lost_tiles:
        return "Some tiles of unknown colors are out of play in this position, so no deal can be drawn."
    if position.phase == "over" or (position.phase == "deal" and position.round and is_last_round(position)):
        return "The game is over in this position."
    return None


def _codes(path: str) -> Iterator[tuple[str, str]]:
    """Each code, with its place."""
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


def _listed_codes(path: str, lines: list[str]) -> Iterator[tuple[str, str]]:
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
    """The delimiter and the column's place, where this line is the header of a table with codes."""
    for delimiter in ",;\t":
        names = [name.strip(_PADDING).lower() for name in line.split(delimiter)]
        if "code" in names:
            return delimiter, names.index("code")
    return None


def _starts(file: InputFile) -> Iterator[tuple[str, str]]:
    with closing(entries(file)) as games:
        for entry in games:
            if isinstance(entry.game, RecordError):
                raise UsageError(printable(f"{entry.place}: {entry.game.problem}"))
            start = getattr(entry.game, "start", None)
            if start is None:
                raise UsageError(f"{printable(entry.place)}: This record has no start. find -o writes ones that do.")
            yield entry.place, start
