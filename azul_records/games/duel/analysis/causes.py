"""Why a move of Azul Duel is a mistake, in facts that could be seen before it."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.analysis.endings import Comparison, Ending, Finding
from azul_records.analysis.phrases import left_on_table, room_for, too_many, would_fill
from azul_records.core.events import Step, of_kind
from azul_records.core.words import counted, spelled
from azul_records.games.duel.analysis.domes import best_tiling
from azul_records.games.duel.rules.board import FLOOR_COSTS, LINES, MARKER_COST, Board
from azul_records.games.duel.rules.events import Laid, Took, TookMarker, source_words
from azul_records.games.duel.rules.material import COLORS
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.view import table
from azul_records.view.parts import on_board

Pair = Comparison[DuelPosition, Step]
ACCOUNT_NAMES = {
    "dome_points": "dome",
    "special_points": "special tiles",
    "draw_cost": "drawn plates",
    "floor_cost": "floor",
    "marker_cost": "marker",
    "goal_bonus": "goals",
    "goal_forgiven": "goals",
}
_GAINS = ("dome_points", "special_points")
_A_TILE = 0.8  # about what one on a line is worth, in points


def findings(pair: Pair) -> Iterator[Finding]:
    """Yields each cause that the two lines bear out."""
    played = pair.played.first.events[0]
    better = pair.better.first.events[0]
    yield from _gift(pair)
    yield from _stuck(pair)
    if isinstance(played, Took):
        yield from _of_take(pair, played)
    elif isinstance(played, Laid):
        yield from _of_plate(pair, played)
    if isinstance(better, Took) and better.to_line:
        yield from _missed(pair, better)
    elif isinstance(better, Laid):
        is_in_sight = not better.move.is_drawn or (isinstance(played, Laid) and played.move.is_drawn)
        if is_in_sight:
            yield from _awaited(pair)


def _tiles(count: int, color: str) -> str:
    return f"{spelled(count)} {COLORS.names[color]}"


def _points(board: Board, line: int, color: str) -> int:
    """Returns what a line's tile would score on the dome as it stands: 0 where it has no cell."""
    tiled = best_tiling(board.printed, board.dome, line, color)
    return tiled.points if tiled else 0


def _source(source: str, color: str) -> str:
    return f"{table.NAME}/{table.take_part(source, color)}"


def _left(pair: Pair, color: str) -> list[str]:
    """Returns the tiles of a color that the move leaves, where they lie before it. A covered one is its stack."""
    factories = pair.position.factories
    taken = [_source(take.move.source, take.move.color) for take in of_kind(pair.played.first.events, Took)]
    on_offer = [_source(source, color) for source, tiles in factories.offers().items() if color in tiles]
    covered = [f"{table.NAME}/moon{number}" for number, stack in enumerate(factories.moons, 1) if color in stack[:-1]]
    return [part for part in on_offer if part not in taken] + covered


def _marks(take: Took) -> list[str]:
    target = f"line{take.move.line}" if take.to_line else "floor"
    return [_source(take.move.source, take.move.color), on_board(take.seat, target)]


def _later_takes(ending: Ending[DuelPosition, Step], seat: int) -> list[Took]:
    return [take for turn in ending.later_turns(seat) for take in of_kind(turn.step.events, Took)]


def _held(position: DuelPosition, seat: int, line: int) -> str:
    return position.boards[seat - 1].lines[line - 1]


def _is_full(position: DuelPosition, seat: int, line: int) -> bool:
    return len(_held(position, seat, line)) == line


def _of_take(pair: Pair, take: Took) -> Iterator[Finding]:
    color = take.move.color
    line = take.move.line
    floor_loss = -pair.swing(pair.mover, "floor_cost")
    if take.to_line < take.count:
        clause = f"sends {_tiles(take.count, color)} straight to your floor"
        if take.to_line:
            clause = f"takes {_tiles(take.count, color)}, and your line {line} has {room_for(take.to_line)}"
        most = sum(FLOOR_COSTS[::-1][: take.count - take.to_line])
        yield Finding("overflow", min(most, floor_loss), clause, _marks(take))
    if of_kind(pair.played.first.events, TookMarker):
        clause = f"takes the marker, which costs {MARKER_COST} points"
        yield Finding("marker", -pair.swing(pair.mover, "marker_cost") / 2, clause, _marks(take)[:1])
    if not line or not take.to_line:
        return
    after = pair.played.after_first
    missing = line - len(_held(after, pair.mover, line))
    if not _points(pair.played.drafted.boards[pair.mover - 1], line, color):
        clause = f"puts {COLORS.names[color]} on line {line}, whose row has no open cell for it"
        yield Finding("placement", 2 * _A_TILE + max(0, floor_loss), clause, _marks(take))
    elif (count := after.factories.tiles.count(color)) < missing:
        clause = f"leaves line {line} {_tiles(missing, color)} short, with {left_on_table(count)}"
        yield Finding("unfinished", _A_TILE, clause, _marks(take))


def _missed(pair: Pair, better: Took) -> Iterator[Finding]:
    line = better.move.line
    assert line
    color = better.move.color
    points = _points(pair.position.boards[pair.mover - 1], line, color)
    if not points or _is_as_far(pair, line, color):
        return
    played = pair.played.first.events[0]
    would = would_fill(_is_full(pair.better.after_first, pair.mover, line))
    does = f"{would} line {line} ({counted(points, 'point')})"
    held = _held(pair.played.drafted, pair.mover, line)
    better_held = _held(pair.better.drafted, pair.mover, line)
    weight = _A_TILE / 2 if held == better_held else _A_TILE * better.to_line
    if len(better_held) == line and held != better_held:
        weight += points
    tiles = _tiles(better.count, color)
    if isinstance(played, Took) and (played.move.color, played.count) == (color, better.count):
        place = f"line {played.move.line}" if played.to_line else "your floor"
        they = "it" if played.count == 1 else "they"
        clause = f"puts {tiles} on {place}, when {they} {does}"
        yield Finding("placement", weight, clause, [*_marks(played), on_board(pair.mover, f"line{line}")])
    else:
        clause = f"passes up {tiles} from {source_words(better.move.source)}, which {does}"
        yield Finding("missed", weight, clause, _marks(better))


def _is_as_far(pair: Pair, line: int, color: str) -> bool:
    """Returns whether the move played brings a line as far with this color as the better one does."""
    held = _held(pair.played.after_first, pair.mover, line)
    return held.count(color) >= len(_held(pair.better.after_first, pair.mover, line))


def _of_plate(pair: Pair, laid: Laid) -> Iterator[Finding]:
    better = pair.better.first.events[0]
    slot = on_board(pair.mover, f"slot{laid.move.slot}")
    if isinstance(better, Laid) and better.move.slot != laid.move.slot:
        bands = [(each.move.slot - 1) // 3 for each in (laid, better)]
        if bands[0] != bands[1]:
            lines = [f"lines {2 * band + 1} and {2 * band + 2}" for band in bands]
            clause = f"adds cells for {lines[0]}, where the better plate adds them for {lines[1]}"
            yield Finding("placement", _A_TILE, clause, [slot, on_board(pair.mover, f"slot{better.move.slot}")])


def _awaited(pair: Pair) -> Iterator[Finding]:
    """The better plate has a cell for tiles that wait on a line."""
    before, played, better = (
        position.boards[pair.mover - 1]
        for position in (pair.position, pair.played.after_first, pair.better.after_first)
    )
    for line, held in enumerate(before.lines, 1):
        if held and (gain := _points(better, line, held[0]) - _points(played, line, held[0])) > 0:
            tiles = f"the {COLORS.names[held[0]]} on line {line}"
            points = counted(_points(better, line, held[0]), "point")
            clause = f"misses the chance to give {tiles} a cell for {points}"
            yield Finding("placement", _A_TILE + gain, clause, [on_board(pair.mover, f"line{line}")])


def _gift(pair: Pair) -> Iterator[Finding]:
    rival = 3 - pair.mover
    board = pair.position.boards[rival - 1]
    for line in LINES:
        if _is_full(pair.played.drafted, rival, line) and not _is_full(pair.better.drafted, rival, line):
            color = _held(pair.played.drafted, rival, line)[0]
            points = _points(board, line, color)
            count = pair.played.after_first.factories.tiles.count(color)
            needs = f"{pair.name(rival)} needs {spelled(line - len(board.lines[line - 1]))} for line {line}"
            clause = f"leaves {_tiles(count, color)} on the table, and {needs} ({counted(points, 'point')})"
            marked = [*_left(pair, color), on_board(rival, f"line{line}")]
            yield Finding("gift", min(points, pair.swing(rival, *_GAINS)), clause, marked)


def _stuck(pair: Pair) -> Iterator[Finding]:
    after = pair.played.after_first
    board = after.boards[pair.mover - 1]
    for take in _later_takes(pair.played, pair.mover):
        color = take.move.color
        count = after.factories.tiles.count(color)
        rooms = [line - len(board.lines[line - 1]) for line in board.lines_for(color) if _points(board, line, color)]
        room = max(rooms, default=0)
        if take.to_line < take.count and count > room:
            lacks = f"you have no line with a cell for {too_many(room, count)}"
            clause = f"leaves {_tiles(count, color)} on the table, and {lacks}"
            most = sum(FLOOR_COSTS[::-1][: take.count - take.to_line])
            weight = min(most, -pair.swing(pair.mover, "floor_cost")) - _A_TILE
            yield Finding("stuck", weight, clause, _left(pair, color))
