"""What bears on a player's final score in Azul Duel, and which of its many moves deserve a look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from azul_records.analysis.search.evaluation import Evaluation, Measures
from azul_records.games.duel.analysis.domes import best_tiling, dome_measures
from azul_records.games.duel.rules.board import CELLS, EMPTY, FLOOR_COSTS, LINES, MARKER_COST, Board, Grid
from azul_records.games.duel.rules.dealing import DEAL_SIZE
from azul_records.games.duel.rules.material import A_ROUND, COLORS, JOKER, SPECIAL, turns_of
from azul_records.games.duel.rules.moves import Lay, Take, TakeChip
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.rules.table import Factories
from azul_records.games.duel.rules.tiling import can_pay

_MOST_LAYS = 12
_MOST_LAYS_A_SLOT = 4


class _Need(NamedTuple):
    """A begun line that has a cell to go to."""

    color: str
    missing: int
    points: int


class _Lines(NamedTuple):
    points: float  # of the full lines and the goals
    measures: Measures
    needs: list[_Need]
    room: dict[str, int]  # by color, the most on a line that has a cell for it


@lru_cache(maxsize=2**14)
def _lines(lines: tuple[str, ...], printed: Grid, dome: Grid, goals: tuple[str, ...]) -> _Lines:
    points = 0
    needs = []
    waiting_for_plate = 0  # in tiles
    doomed = 0
    room = dict.fromkeys(COLORS.letters, 0)
    points_by_missing = [0] * 3
    for line, held in enumerate(lines, 1):
        if not held:
            shown = {shown for shown, tile in zip(printed[line - 1], dome[line - 1], strict=True) if tile == EMPTY}
            room |= {color: line for color in room if color in shown or JOKER in shown}
            continue
        tiled = best_tiling(printed, dome, line, held[0])
        if tiled is None and EMPTY in printed[line - 1]:
            waiting_for_plate += len(held)
        elif tiled is None:
            doomed += len(held)
        elif len(held) == line:
            points += tiled.points
            dome = tiled.dome
        else:
            missing = line - len(held)
            needs.append(_Need(held[0], missing, tiled.points))
            points_by_missing[min(missing, 3) - 1] += tiled.points
            room[held[0]] = max(room[held[0]], missing)
    for_goals, *built = dome_measures(printed, dome, goals)
    unfinished = [len(held) if len(held) < line else 0 for line, held in enumerate(lines, 1)]
    full = sum(len(held) == line for line, held in enumerate(lines, 1))
    measures = (*built, *unfinished[1:], *points_by_missing, len(needs), full, waiting_for_plate, doomed)
    return _Lines(points + for_goals, measures, needs, room)


class _Table(NamedTuple):
    totals: dict[str, int]
    largest: dict[str, int]  # by color, in one take
    tiles: int


@lru_cache(maxsize=2**12)
def _table(factories: Factories) -> _Table:
    tiles = factories.tiles
    offers = factories.offers().values()
    totals = {color: tiles.count(color) for color in COLORS.letters if color in tiles}
    return _Table(totals, {color: max(offer.count(color) for offer in offers) for color in totals}, len(tiles))


class DuelEvaluation(Evaluation[DuelPosition]):
    weights_file = Path(__file__).with_name("weights.npz")
    trust = 0.6

    def round_left(self, position: DuelPosition) -> float:
        return _table(position.factories).tiles / DEAL_SIZE

    def measures(self, position: DuelPosition, seat: int) -> Measures:
        board = position.boards[seat - 1]
        lines = _lines(board.lines, board.printed, board.dome, position.goals)
        table = _table(position.factories)
        due = sum(FLOOR_COSTS[: len(board.floor)])
        if position.is_mid_round and position.marker_holder == seat:
            due += MARKER_COST
        at_once = [need.points for need in lines.needs if need.missing <= table.largest.get(need.color, 0)]
        in_time = [need.points for need in lines.needs if need.missing <= table.totals.get(need.color, 0)]
        by_chips = [need.points for need in lines.needs if can_pay(board.chips, need.color, need.missing)]
        overflow = [max(0, count - lines.room[color]) for color, count in table.totals.items()]
        is_drafting = position.phase in ("start", "draft")
        return (
            board.score + lines.points - min(due, board.score + max(0, lines.points)),
            *lines.measures,
            len(board.floor),
            len(board.chips),
            len("".join(board.chips)),
            position.owed_plates(board) if is_drafting else 0,
            A_ROUND - board.chips_taken if is_drafting else 0,
            len(position.plates.display) if is_drafting and position.owed_plates(board) else 0,
            position.phase == "tiling",
            position.phase == "tiling" and seat < position.player,
            max(at_once, default=0),
            sum(in_time),
            max(by_chips, default=0),
            sum(by_chips),
            sum(overflow),
            max(overflow, default=0),
            min(overflow, default=0),
            sum(min(count, lines.room[color]) for color, count in table.totals.items()),
            len(table.totals),
        )

    def candidates(self, position: DuelPosition) -> Sequence[str]:
        """A take gets one order of its stack. The stack of plates is drawn from once the display is empty, one deep."""
        if position.phase == "tiling":
            return position.legal_moves()
        board = position.boards[position.player - 1]
        plates = position.plates
        if position.drawn:
            lays = [Lay(0, plate, True, under) for plate, under in plates.draws(position.drawn)]
            return list(map(str, _best_lays(board, lays)))
        moves: list[Take | Lay | TakeChip] = []
        if position.phase == "start" or position.owed_plates(board):
            lays = [Lay(0, plate, False) for plate in plates.display] or [Lay(0, plates.stack[0], True)]
            moves += _best_lays(board, lays)
        if position.phase == "draft":
            moves += _takes(position.factories, board)
            if board.chips_taken < A_ROUND:
                moves += map(TakeChip, position.factories.open_chips())
        return list(map(str, moves))

    def is_whole(self, position: DuelPosition, moves: Sequence[str]) -> bool:
        """The chips of factories that still have tiles are a guess."""
        factories = position.factories
        return not any(factories.suns + factories.moons) and super().is_whole(position, moves)


def _takes(factories: Factories, board: Board) -> Iterator[Take]:
    lines_by_color = {color: _lines_for(board, color) for color in COLORS.letters}
    for source, tiles in factories.offers().items():
        for color in dict.fromkeys(tiles):
            order = factories.stack_orders(source, color)[0]
            yield from (Take(source, color, line, order) for line in lines_by_color[color])


def _lines_for(board: Board, color: str) -> list[int | None]:
    """Returns the floor, and the lines but those from which the color could only fall."""
    lines: list[int | None] = [None]
    for line in board.lines_for(color):
        if EMPTY in board.printed[line - 1] or best_tiling(board.printed, board.dome, line, color):
            lines.append(line)
    return lines


def _best_lays(board: Board, plates: list[Lay]) -> list[Lay]:
    """Returns the likeliest ways to lay one of these plates, spread over some slots."""
    lays = []
    for slot in board.free_slots:
        ways = [Lay(slot, turned, each.is_drawn, each.under) for each in plates for turned in turns_of(each.plate)]
        rated = sorted(((_fit(board, way), way) for way in ways), key=lambda pair: pair[0], reverse=True)
        lays += rated[:_MOST_LAYS_A_SLOT]
    lays.sort(key=lambda pair: pair[0], reverse=True)
    return [lay for _, lay in lays[:_MOST_LAYS]]


def _fit(board: Board, lay: Lay) -> float:
    """Returns a rough liking for a plate: for the tiles that wait for it, for its neighbors, and for short lines."""
    fit = -lay.slot / len(LINES)
    for (row, column), shown in zip(CELLS[lay.slot], lay.plate, strict=True):
        held = board.lines[row - 1]
        if held and shown in (held[0], JOKER) and not best_tiling(board.printed, board.dome, row, held[0]):
            fit += 2
        if shown == SPECIAL and row % 2 == 0:
            fit += 0.5
        if row > 1 and board.printed[row - 2][column - 1] != EMPTY:
            fit += 0.3
        if shown not in board.printed[row - 1]:
            fit += 0.2
    return fit
