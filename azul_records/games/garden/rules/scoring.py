"""The points of a round's wheel, and those of the end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.core.events import Event
from azul_records.games.garden.rules import events
from azul_records.games.garden.rules.board import Board, BoardInPlay
from azul_records.games.garden.rules.events import FULL_GROUP, FULL_GROUP_BONUS
from azul_records.games.garden.rules.garden import COLOR, PATTERN, Cells, groups_of, pavilions_in
from azul_records.games.garden.rules.hexagons import JOKER, VALUES
from azul_records.games.garden.rules.wheel import Wheel

SMALLEST_GROUP = 3  # that scores
_GROUP_EVENTS = {COLOR: events.ColorGroupScored, PATTERN: events.PatternGroupScored}


def round_points(board: BoardInPlay, wheel: Wheel) -> int:
    """Returns what a garden scores at the end of a round."""
    garden = "".join(board.cells)
    return sum([sector.points * garden.count(sector.trait) for sector in wheel]) + pavilions_in(board.areas)


def round_events(board: Board, wheel: Wheel, seat: int) -> Iterator[Event]:
    """Yields those points one by one."""
    garden = "".join(board.cells)
    for sector in wheel:
        if points := sector.points * garden.count(sector.trait):
            board = replace(board, score=board.score + points)
            yield events.WheelScored(seat, points, sector.trait, sector.points, board)
    if pavilions := pavilions_in(board.areas):
        yield events.PavilionsScored(seat, pavilions, replace(board, score=board.score + pavilions))


class Group(NamedTuple):
    """Of one COLOR or of one PATTERN, which is its `kind`."""

    kind: int
    cells: list[int]
    points: int


def scoring_groups(cells: Cells) -> Iterator[Group]:
    """Yields the groups that score at the end."""
    for kind in (COLOR, PATTERN):
        for group in groups_of(cells, kind, SMALLEST_GROUP):
            points = sum([VALUES[cells[cell]] for cell in group])
            yield Group(kind, group, points + FULL_GROUP_BONUS if len(group) == FULL_GROUP else points)


def finish(board: Board, seat: int) -> tuple[Board, list[Event]]:
    """Returns a board with its final score, and the events that lead to it. The store stops at 0, before the groups."""
    happened: list[Event] = []
    if jokers := board.store.count(JOKER):
        board = replace(board, score=board.score + jokers)
        happened.append(events.JokersLeft(seat, jokers, board))
    if left := tuple(item for item in board.store if item != JOKER):
        loss = min(board.score, sum(VALUES[item] for item in left))
        board = replace(board, score=board.score - loss)
        happened.append(events.LeftInStore(seat, -loss, left, board))
    for group in scoring_groups(board.cells):
        board = replace(board, score=board.score + group.points)
        trait = board.cells[group.cells[0]][group.kind]
        happened.append(_GROUP_EVENTS[group.kind](seat, group.points, trait, tuple(group.cells), board))
    return board, happened
