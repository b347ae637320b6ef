"""The end of a round, and of the game."""

from __future__ import annotations

from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import (
    FLOOR_AT,
    LINES_AT,
    column_fill,
    column_of,
    completed,
    floor_items,
    heap_of,
    line_color,
    line_count,
    row_fill,
    runs,
    tile_line,
)
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, Array
from azul_records.games.classic.engine.replay import fields
from azul_records.games.classic.engine.replay.emitting import PLACEMENTS_AT, ROUNDS_AT, emit
from azul_records.games.classic.engine.replay.fields import (
    BAG,
    CELLS,
    CHOOSES_COLUMNS,
    CHOSEN_COLUMNS,
    COLOR_COLUMNS,
    COVERAGE,
    DOUBT,
    FLOOR_COSTS,
    GAME,
    HOLDER,
    LID,
    OPENER,
    OPENER_RULE,
    OVER,
    ROUND,
    SPARE_SLOTS,
    WINNERS,
)
from azul_records.games.classic.engine.replay.packed import is_null, read_int, read_size
from azul_records.games.classic.events import Events
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS

# A seat's `columns` in a round are three bits a line: the column that its tile goes to, from 1, or 0 for none.


@helper
def _column_in(columns: int, row: int) -> int:
    """From 0, or -1 for none."""
    return (columns >> 3 * row & 7) - 1


@helper
def _row_at(game: Array, turn: int) -> int:
    return 4 - turn if game[fields.TILES_UPWARD] else turn


@helper
def _printed_columns(board: int) -> int:
    columns = 0
    for row in range(5):
        if line_count(board, row) == row + 1:
            columns |= (column_of(row, line_color(board, row)) + 1) << 3 * row
    return columns


@helper
def _cells_in_sight(game: Array, cells: int, columns: int) -> int:
    """Returns the cells that the first tile to be scored can see."""
    if not game[fields.SCORES_IN_TURN]:
        for row in range(5):
            if _column_in(columns, row) >= 0:
                cells |= 1 << (5 * row + _column_in(columns, row))
    return cells


@helper
def _runs(game: Array, cells: int, row: int, column: int) -> tuple[int, int]:
    """`cells` has the tile."""
    if game[fields.COUNTS_GAPS]:
        return row_fill(cells, row), column_fill(cells, column)
    return runs(cells, row, column)


@helper
def _points(game: Array, across: int, down: int) -> int:
    if game[fields.COUNTS_CORNER_ONCE] or across == 1 or down == 1:
        return across + down - 1
    return across + down


@subroutine
def projected_wall_points(game: Array, board: int) -> int:
    """Returns what the full lines would score now, on the standard wall."""
    columns = _printed_columns(board)
    cells = _cells_in_sight(game, board, columns)
    total = 0
    for turn in range(5):
        row = _row_at(game, turn)
        column = _column_in(columns, row)
        if column >= 0:
            cells |= 1 << (5 * row + column)
            across, down = _runs(game, cells, row, column)
            total += _points(game, across, down)
    return total


@helper
def _read_columns(data: Array, at: int) -> tuple[int, int]:
    at = read_size(data, at)[1]
    columns = 0
    for row in range(5):
        is_given = not is_null(data, at)
        column, at = read_int(data, at)
        if is_given and not 1 <= column <= 5:
            return 0, DOUBT
        if is_given:
            columns |= column << 3 * row
    return columns, at


@helper
def open_columns(game: Array, seat: int, row: int, color: int) -> int:
    """Returns a bit for each column in which a row can take a color."""
    barred = game[CELLS + seat] >> 5 * row | game[COLOR_COLUMNS + seat] >> 5 * color
    return wide(game[fields.COLOR_CELLS + color] >> 5 * row & ~barred & 31)


@helper
def note_column(game: Array, seat: int, row: int, color: int, column: int) -> None:
    """Note the column that a color has in a row."""
    game[COLOR_COLUMNS + seat] |= 1 << (5 * color + column)
    game[CHOSEN_COLUMNS + 5 * seat + row] |= (column + 1) << 3 * color


@helper
def _claim_cells(game: Array, seat: int, columns: int) -> bool:
    """Note where each color goes, if every full line goes to a legal cell or has none."""
    board = game[BOARDS + seat]
    for turn in range(5):
        row = _row_at(game, turn)
        column = _column_in(columns, row)
        color = line_color(board, row)
        legal = 0
        if line_count(board, row) == row + 1:
            legal = open_columns(game, seat, row, color)
        if column < 0:
            if legal:
                return False
        elif legal >> column & 1:
            note_column(game, seat, row, color, column)
        else:
            return False
    return True


@helper
def _settled(game: Array, score: int, wall_points: int, floor_cost: int) -> int:
    if not game[fields.STOPS_AT_ZERO]:
        return score + wall_points - floor_cost
    if game[fields.WALL_BEFORE_FLOOR]:
        return max(0, score + wall_points - floor_cost)
    return max(0, score - floor_cost) + wall_points


@helper
def _score_board(game: Array, seat: int, columns: int, events: Events, counts: Array) -> None:
    board = game[BOARDS + seat]
    cells = _cells_in_sight(game, game[CELLS + seat], columns)
    items = floor_items(board)
    drafting_cost = game[FLOOR_COSTS + items]
    wall_points = 0
    for turn in range(5):
        row = _row_at(game, turn)
        held = line_count(board, row)
        color = line_color(board, row)
        column = _column_in(columns, row)
        if column >= 0:
            cells |= 1 << (5 * row + column)
            across, down = _runs(game, cells, row, column)
            points = _points(game, across, down)
            if game[fields.LETTERED_CELLS] >> (5 * row + column) & 1:
                points *= game[fields.LETTERED_FACTOR]
            wall_points += points
            if across > 1 and down > 1:
                game[COVERAGE] |= fields.BOTH_WAYS
            game[LID] += heap_of(color, row)
            board = tile_line(board, row)
            placed = (game[GAME], game[ROUND], seat + 1, row + 1, column + 1, color, across, down, points)
            emit(events.placements, counts, PLACEMENTS_AT, placed)
        elif held == row + 1:  # it has no cell, and falls
            items = min(FLOOR_SLOTS, items + held - game[SPARE_SLOTS + seat])
            game[SPARE_SLOTS + seat] = 0
            if game[fields.KEEPS_FLOOR_TILES]:
                game[LID] += heap_of(color, held)
            board &= ~(63 << (LINES_AT + 6 * row))
        elif not game[fields.KEEPS_LINES]:
            game[LID] += heap_of(color, held)
            board &= ~(63 << (LINES_AT + 6 * row))
    floor_cost = game[FLOOR_COSTS + items]
    score = _settled(game, game[SCORES + seat], wall_points, floor_cost)
    forgiven = score - (game[SCORES + seat] + wall_points - floor_cost)
    if forgiven:
        game[COVERAGE] |= fields.STOP_AT_ZERO
    game[BOARDS + seat] = board & ((1 << FLOOR_AT) - 1)
    game[CELLS + seat] = cells
    game[SPARE_SLOTS + seat] = 0
    game[SCORES + seat] = score
    who = (game[GAME], game[ROUND], seat + 1, wide(game[OPENER] == seat), wide(game[HOLDER] == seat + 1))
    made = (wall_points, items, floor_cost, floor_cost - drafting_cost, forgiven, score)
    emit(events.rounds, counts, ROUNDS_AT, who + made)


@helper
def _next_opener(game: Array) -> int:
    rule = game[OPENER_RULE]
    if game[HOLDER] and rule == fields.BY_MARKER:
        return wide(game[HOLDER] - 1)
    if rule == fields.BY_MARKER or rule == fields.BY_SAME:
        return wide(game[OPENER])
    if game[HOLDER] and rule == fields.BY_MARKER_IF_FIRST and game[fields.IS_MARKER_FIRST]:
        return wide(game[HOLDER] - 1)
    return wide((game[PLAYER] + game[SEATS] - 1) % game[SEATS])


@helper
def is_last_round(game: Array) -> bool:
    """Returns whether the round that was just scored ends the game."""
    if game[fields.STALL_ENDS] and game[BAG] + game[LID] == 0:
        return True
    if game[fields.LAST_ROUND]:
        return bool(game[ROUND] >= game[fields.LAST_ROUND])
    full_rows = 0
    for seat in range(game[SEATS]):
        for row in range(5):
            full_rows += row_fill(game[CELLS + seat], row) == 5
    return full_rows > 0


@subroutine
def score_round(data: Array, columns_at: int, game: Array, events: Events, counts: Array) -> bool:
    """Returns whether the round's `columns` are legal. `columns_at` is their place, or 0 where it has none."""
    at = columns_at
    if columns_at:
        size, at = read_size(data, at)
        if size != game[SEATS]:
            return False
    elif game[CHOOSES_COLUMNS]:
        return False
    for seat in range(game[SEATS]):
        printed = _printed_columns(game[BOARDS + seat])
        columns = printed
        if columns_at:
            columns, at = _read_columns(data, at)
        if at == DOUBT or not (_claim_cells(game, seat, columns) if game[CHOOSES_COLUMNS] else columns == printed):
            return False
        _score_board(game, seat, columns, events, counts)
    if game[fields.IS_POOLED] or not game[fields.HAS_LID]:
        game[BAG] += game[LID]
        game[LID] = 0
    needs_marker = game[OPENER_RULE] == fields.BY_MARKER or game[OPENER_RULE] == fields.BY_SAME
    if needs_marker and game[fields.LEFTOVERS_TO_CENTER] and not game[HOLDER]:
        game[fields.WARNINGS] |= fields.MARKER_UNTAKEN
    game[PLAYER] = _next_opener(game)
    game[OVER] = is_last_round(game)
    game[fields.SCORED] += 1
    return True


@subroutine
def bonuses(game: Array, seat: int) -> tuple[int, int, int]:
    """Returns the points for a seat's rows, columns and colors."""
    rows, columns, colors = completed(game[BOARDS + seat])
    if game[CHOOSES_COLUMNS]:
        columns = completed(game[CELLS + seat])[1]
    return rows * game[fields.ROW_BONUS], columns * game[fields.COLUMN_BONUS], colors * game[fields.COLOR_BONUS]


@helper
def end_bonus(game: Array, seat: int) -> int:
    """Returns a seat's bonuses, added up."""
    for_rows, for_columns, for_colors = bonuses(game, seat)
    return for_rows + for_columns + for_colors


@helper
def full_rows(game: Array, seat: int) -> int:
    """Returns how many of a seat's wall rows are full."""
    rows = 0
    for row in range(5):
        rows += row_fill(game[BOARDS + seat], row) == 5
    return rows


@helper
def _top_scorers(game: Array) -> int:
    """Returns a bit for each seat."""
    best = 0
    seats = 0
    for seat in range(game[SEATS]):
        score = game[SCORES + seat] + end_bonus(game, seat)
        if seat == 0 or score > best:
            best = score
            seats = 0
        if score == best:
            seats |= 1 << seat
    return seats


@subroutine
def _with_most_rows(game: Array, contenders: int) -> int:
    most = -1
    seats = 0
    for seat in range(game[SEATS]):
        if contenders >> seat & 1:
            rows = full_rows(game, seat)
            if rows > most:
                most = rows
                seats = 0
            if rows == most:
                seats |= 1 << seat
    return seats


@helper
def _seat_count(seats: int) -> int:
    return row_fill(seats, 0)


@subroutine
def find_winners(game: Array) -> None:
    """Note in `game` who has won, and which hard rules the end reached."""
    for seat in range(game[SEATS]):
        for_rows, for_columns, for_colors = bonuses(game, seat)
        game[COVERAGE] |= fields.ROW if for_rows else 0
        game[COVERAGE] |= fields.COLUMN if for_columns else 0
        game[COVERAGE] |= fields.COLOR if for_colors else 0
    tied = _top_scorers(game)
    game[WINNERS] = tied
    if _seat_count(tied) == 1:
        return
    of_all = _with_most_rows(game, (1 << game[SEATS]) - 1)
    if game[fields.ROWS_BREAK_TIES]:
        game[WINNERS] = of_all if game[fields.TIE_BREAK_FOR_ALL] else _with_most_rows(game, tied)
    if _seat_count(tied) > _seat_count(game[WINNERS]):
        game[COVERAGE] |= fields.TIE_BREAK
    if _seat_count(game[WINNERS]) > 1:
        game[COVERAGE] |= fields.SHARED_WIN
    if not of_all & tied:
        game[COVERAGE] |= fields.TIE_OF_SOME
