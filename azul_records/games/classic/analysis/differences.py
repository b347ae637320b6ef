"""Where two ways to play a round differ at its end, and what each difference is worth to the mover.

Within a round the walls stand still, so two endings differ only in pattern lines, floors and the marker. The engine
values each such part by moving it from one ending into the other.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from azul_records.core.tiles import MARKER
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import pack
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import LINES


class Part(NamedTuple):
    what: Literal["line", "floor", "marker"]
    seat: int = 0
    line: int = 0


def _parts_that_differ(one: ClassicPosition, other: ClassicPosition) -> Iterator[Part]:
    for seat, (board, other_board) in enumerate(zip(one.boards, other.boards, strict=True), 1):
        for line in LINES:
            if board.lines[line - 1] != other_board.lines[line - 1]:
                yield Part("line", seat, line)
        if len(board.floor.replace(MARKER, "")) != len(other_board.floor.replace(MARKER, "")):
            yield Part("floor", seat)
    if one.marker_holder != other.marker_holder:
        yield Part("marker")


def _with_part(position: ClassicPosition, donor: ClassicPosition, part: Part) -> ClassicPosition:
    """Only for valuing: the tiles need not add up."""
    holder = donor.marker_holder if part.what == "marker" else position.marker_holder
    boards = []
    for seat, (board, given) in enumerate(zip(position.boards, donor.boards, strict=True), 1):
        lines = list(board.lines)
        floor = board.floor
        if seat == part.seat and part.what == "line":
            lines[part.line - 1] = given.lines[part.line - 1]
        elif seat == part.seat:
            floor = given.floor
        floor = floor.replace(MARKER, "")
        if seat == holder:
            floor = MARKER + floor
        boards.append(replace(board, lines=tuple(lines), floor=floor[: len(position.rules.floor_costs)]))
    return replace(position, boards=tuple(boards), marker_holder=holder)


def costs(played: ClassicPosition, best: ClassicPosition, mover: int) -> dict[Part, float]:
    """Returns the points of margin that each differing part costs the mover in `played`; a gain is negative.

    Both positions have an empty table.
    """
    searcher = thread_searcher(len(played.boards))

    def margin(position: ClassicPosition) -> float:
        return searcher.margin(pack(position), mover - 1)

    gap = margin(best) - margin(played)
    found = {}
    for part in _parts_that_differ(played, best):
        mended = margin(_with_part(played, best, part))
        spoiled = margin(_with_part(best, played, part))
        found[part] = (gap + mended - spoiled) / 2  # the mean of the two swaps' effects
    return found
