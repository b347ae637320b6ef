"""What bears on a player's final score in Sintra."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from azul_records.analysis.search.evaluation import Evaluation, Measures
from azul_records.core.drafting import FACTORY_SIZE, Factories
from azul_records.games.sintra.rules.board import EMPTY, Board, Column, filled
from azul_records.games.sintra.rules.glazing import Rules, finish
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, ORNAMENT_POINTS, STRIP_SIZE, WINDOW_POINTS
from azul_records.games.sintra.rules.position import SintraPosition

_NO_COLOR = "-"  # of a round after the last


class _Strip(NamedTuple):
    missing: int
    room: tuple[int, ...]  # by color
    colors_missing: int


class _Need(NamedTuple):
    """A strip in reach that so many pieces of one color would complete."""

    color: int
    missing: int
    points: int


class _Palace(NamedTuple):
    measures: Measures
    needs: list[_Need]
    room: list[int]  # by color, the most on one strip in reach


class _Table(NamedTuple):
    totals: tuple[int, ...]  # by color
    largest: tuple[int, ...]  # by color, in one source
    takes: int


@lru_cache(maxsize=2**12)
def _strip(column: Column) -> _Strip:
    room = tuple(filled(column.face, column.pieces, color, STRIP_SIZE)[1] for color in COLORS.letters)
    open_spaces = {space for space, piece in zip(column.face, column.pieces, strict=True) if piece == EMPTY}
    return _Strip(column.pieces.count(EMPTY), room, len(open_spaces))


@lru_cache(maxsize=2**14)
def _palace(board: Board, rules: Rules, round_number: int) -> _Palace:
    round_color = rules.colors[round_number - 1 : round_number] or _NO_COLOR
    next_color = rules.colors[round_number : round_number + 1] or _NO_COLOR
    windows = [len(column.window) for column in board.columns]
    # Each of these is by the pieces that a strip lacks, less one.
    points_in_reach = [0] * STRIP_SIZE
    points_behind = [0] * STRIP_SIZE
    ornament_points = [0] * STRIP_SIZE
    for_windows_to_the_right = 0
    in_round_color = 0.0
    in_next_color = 0.0
    of_two_colors = 0
    in_reach = 0
    needs = []
    room = [0] * len(COLORS.letters)
    for number in reversed(COLUMNS):
        column = board.columns[number - 1]
        points = WINDOW_POINTS[number - 1] + for_windows_to_the_right
        if column.window:
            for_windows_to_the_right = points
        if not column.face:
            continue
        strip = _strip(column)
        in_ornament = sum(windows[(number - 1) // 2 * 2 :][:2])
        ornament_points[strip.missing - 1] += ORNAMENT_POINTS[in_ornament + 1] - ORNAMENT_POINTS[in_ornament]
        in_round_color += column.face.count(round_color) / strip.missing
        in_next_color += column.face.count(next_color) / strip.missing
        if strip.colors_missing > 1 and strip.missing < STRIP_SIZE:
            of_two_colors += 1
        if number < board.glazier:
            points_behind[strip.missing - 1] += points
            continue
        in_reach += 1
        points_in_reach[strip.missing - 1] += points
        room = list(map(max, room, strip.room))
        if strip.missing in strip.room:
            points += column.face.count(round_color)
            needs.append(_Need(strip.room.index(strip.missing), strip.missing, points))
    measures = (
        finish(board, rules, 1)[0].score,
        board.steps,
        rules.track[min(board.steps + 2, len(rules.track) - 1)] - rules.track[board.steps],
        board.glazier,
        board.can_return,
        in_reach,
        room.count(0),
        sum(room),
        len(board.on_strips),
        len(board.on_strips) // 3,
        in_round_color,
        in_next_color,
        of_two_colors,
        for_windows_to_the_right,
        *windows,
        *points_in_reach,
        *points_behind,
        *_palace_bonus(board, rules, ornament_points),
    )
    return _Palace(measures, needs, room)


def _palace_bonus(board: Board, rules: Rules, ornament_points: list[int]) -> Measures:
    """Returns what more windows would bring at the end: first on side A, and then on side B."""
    if rules.side == "A":
        return (*ornament_points, 0, 0, 0, 0)
    windows = [len(column.window) for column in board.columns]
    of_one_color = max(map(board.in_windows.count, COLORS.letters))
    return (*[0] * STRIP_SIZE, 1, windows.count(2), of_one_color, windows.count(1) * of_one_color)


@lru_cache(maxsize=2**12)
def _table(factories: Factories, center: str) -> _Table:
    heaps = [COLORS.counts(tiles) for tiles in (*factories, center)]
    by_color = list(zip(*heaps, strict=True))
    takes = len(factories) - factories.count("") + len(set("".join(factories) + center))
    return _Table(tuple(map(sum, by_color)), tuple(map(max, by_color)), takes)


class SintraEvaluation(Evaluation[SintraPosition]):
    weights_file = Path(__file__).with_name("weights.npz")

    def round_left(self, position: SintraPosition) -> float:
        return sum(_table(position.factories, position.center).totals) / (FACTORY_SIZE * len(position.factories))

    def owed(self, position: SintraPosition, seat: int) -> Iterator[tuple[str, int]]:
        if position.phase != "over":
            yield "track_cost", position.rules.track[position.boards[seat - 1].steps]

    def measures(self, position: SintraPosition, seat: int) -> Measures:
        round_number = position.round if position.is_mid_round else position.round + 1
        palace = _palace(position.boards[seat - 1], position.rules, round_number)
        table = _table(position.factories, position.center)
        at_once = [need.points for need in palace.needs if need.missing <= table.largest[need.color]]
        in_time = [need.points for need in palace.needs if need.missing <= table.totals[need.color]]
        breakage = [max(0, total - room) for total, room in zip(table.totals, palace.room, strict=True) if total]
        seats = len(position.boards)
        turns_left = (table.takes - (seat - position.player) % seats + seats - 1) // seats
        return (
            *palace.measures,
            max(at_once, default=0),
            sum(at_once),
            sum(in_time),
            max(map(min, table.largest, palace.room)),
            sum(map(min, table.totals, palace.room)),
            sum(breakage),
            max(breakage, default=0),
            min(breakage, default=0),
            turns_left,
        )
