"""The engine with one habit. Most narrow the moves, and the engine plays the best of what is left."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.games.classic.analysis.lines import searched_form
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import move_code, move_of, pack
from azul_records.games.classic.rules.board import room
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.tiles import printed_column

NODES = 5000
FEW_NODES = 100


class Take(NamedTuple):
    move: Move
    tiles: int
    dropped: int
    fills_line: bool
    column: int | None


def takes_of(position):
    board = position.boards[position.player - 1]
    takes = []
    for move in position.legal_moves():
        heap = position.center if move.source == "C" else position.factories[int(move.source) - 1]
        tiles = heap.count(move.color)
        free = room(board, move.line, move.color) if move.line else 0
        column = printed_column(move.line, move.color) if move.line else None
        takes.append(Take(move, tiles, max(0, tiles - free), 0 < free <= tiles, column))
    return takes


def _wall(position):
    return position.boards[position.player - 1].wall


def _fitting(takes):
    return [take for take in takes if not take.dropped]


def _most(takes, merit):
    best = max(map(merit, takes), default=0)
    return [take for take in takes if merit(take) == best]


def _ends_game(position, take):
    return take.fills_line and _wall(position)[take.move.line - 1].count(".") == 1


def has_neighbor(position, take):
    row = take.move.line
    cells = [(row - 1, take.column), (row + 1, take.column), (row, take.column - 1), (row, take.column + 1)]
    return any(1 <= r <= 5 and 1 <= c <= 5 and _wall(position)[r - 1][c - 1] != "." for r, c in cells)


def never_spills(position, takes, random):
    return _most(takes, lambda take: -take.dropped)


def spills(position, takes, random):
    least = min(take.dropped for take in takes)
    return [take for take in takes if take.dropped > least] if random.random() < 1 / 4 else takes


def big_takes(position, takes, random):
    return _most(takes, lambda take: take.tiles)


def small_takes(position, takes, random):
    return [take for take in takes if take.tiles == 1] if random.random() < 1 / 2 else takes


def unfinished_lines(position, takes, random):
    return [take for take in _fitting(takes) if not take.fills_line] if random.random() < 1 / 2 else takes


def _denies(position, take):
    lines = position.boards[position.player % len(position.boards)].lines
    return any(0 < len(held) < size and held[0] == take.move.color for size, held in enumerate(lines, 1))


def always_denies(position, takes, random):
    return [take for take in _fitting(takes) if _denies(position, take)]


def short_lines(position, takes, random):
    return [take for take in _fitting(takes) if take.move.line <= 2]


def always_ends(position, takes, random):
    return [take for take in takes if _ends_game(position, take)]


def never_ends(position, takes, random):
    return [take for take in takes if not _ends_game(position, take)]


def middle_first(position, takes, random):
    return [take for take in _fitting(takes) if take.column in (2, 3, 4)] if position.round <= 2 else takes


def edges_first(position, takes, random):
    return [take for take in _fitting(takes) if take.column in (1, 5)] if position.round <= 2 else takes


def scatters(position, takes, random):
    return [take for take in _fitting(takes) if not has_neighbor(position, take)]


def always_marker(position, takes, random):
    return [take for take in takes if take.move.source == "C"] if position.marker_holder is None else takes


def never_marker(position, takes, random):
    return [take for take in takes if take.move.source != "C"] if position.marker_holder is None else takes


def always_line_5(position, takes, random):
    return [take for take in _fitting(takes) if take.move.line == 5]


def never_line_5(position, takes, random):
    return [take for take in takes if take.move.line != 5]


NARROWINGS = {
    habit.__name__.replace("_", "-"): habit
    for habit in (
        never_spills, spills, big_takes, small_takes, unfinished_lines, always_denies, short_lines,
        always_ends, never_ends, middle_first, edges_first, scatters, always_marker, never_marker,
        always_line_5, never_line_5,
    )
}  # fmt: skip


def _tiles_in_row(position, take):
    return 5 - _wall(position)[take.move.line - 1].count(".") if take.move.line else 0


def _tiles_in_column(position, take):
    return sum(row[take.column - 1] != "." for row in _wall(position)) if take.move.line else 0


def _tiles_of_color(position, take):
    return "".join(_wall(position)).count(take.move.color) if take.move.line else 0


LEANINGS = {
    "leans-to-rows": _tiles_in_row,
    "leans-to-columns": _tiles_in_column,
    "leans-to-colors": _tiles_of_color,
    "leans-to-denying": _denies,
    "leans-to-leaving": lambda position, take: not _denies(position, take),
}


def open_moves(narrowing, position, random):
    """Returns the moves that a habit leaves open: all of them, where it would leave none."""
    takes = takes_of(position)
    return [take.move for take in narrowing(position, takes, random) or takes]


def engine(position, among=(), nodes=NODES):
    codes = [move_code(searched_form(position, move)) for move in among]
    thought = thread_searcher(len(position.boards)).think(pack(position), nodes, among=codes)
    return move_of(thought.moves[0].code)


def with_habit(narrowing, position, random, nodes=NODES):
    return engine(position, open_moves(narrowing, position, random), nodes)


def with_leaning(name, position):
    """Of the engine's three best moves, plays the one that the leaning likes most, and the best of equals."""
    takes = {take.move: take for take in takes_of(position)}
    thought = thread_searcher(len(position.boards)).think(pack(position), NODES, ranked=3)
    moves = [move_of(scored.code) for scored in thought.moves]
    return max(moves, key=lambda move: LEANINGS[name](position, takes[move]))


def ignores_rivals(position):
    boards = [
        board if seat == position.player else replace(board, lines=("",) * 5)
        for seat, board in enumerate(position.boards, 1)
    ]
    return engine(replace(position, boards=tuple(boards)))


def short_sighted(position):
    return engine(position, nodes=FEW_NODES)


PLAYERS = {name: partial(with_habit, narrowing) for name, narrowing in NARROWINGS.items()}
PLAYERS |= {name: partial(with_leaning, name) for name in LEANINGS}
PLAYERS["ignores-rivals"] = ignores_rivals
PLAYERS["short-sighted"] = short_sighted
