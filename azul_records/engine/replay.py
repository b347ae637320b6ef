"""Replay many records with every check. A game is accepted or doubted; a doubted one goes to the referee.

Only keys that are checked here, or listed as harmless, pass: a key that the format gains is doubted until it is listed.
A function here returns the place after what it read, or DOUBT.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from azul_records.engine.jit import helper, subroutine, wide
from azul_records.engine.kernel import (
    CENTER,
    FLOOR,
    FLOOR_COST,
    ONE_OF_EACH,
    bonuses,
    column_of,
    completed,
    count_of,
    end_bonus,
    floor_items,
    heap_of,
    heap_size,
    is_barred,
    line_color,
    line_count,
    receive,
    room,
    runs,
    tile_board,
    tile_line,
    tile_points,
)
from azul_records.engine.layout import (
    BAG,
    BOARDS,
    CHECKED,
    CLAIMED,
    COVERAGE,
    FIRST_OPENER,
    GAME,
    GAME_WIDTH,
    HAS_SCORES,
    HAS_WINNERS,
    HOLDER,
    LID,
    LINE_FULL,
    MARKER_UNTAKEN,
    OPENER,
    OVER,
    PLAYER,
    REVIEWED,
    ROUND,
    SCORED,
    SCORES,
    SEATS,
    STATUS,
    TABLE,
    UNFINISHED,
    VALID,
    WARNINGS,
    WINNERS,
    Array,
)
from azul_records.engine.packed import byte, key_of, read_int, read_key, read_size, skip
from azul_records.engine.snapshots import emit_position, extend_floor
from azul_records.events import FIELDS, UNKNOWN, Events

DOUBT = -1
_MOVES_CHECKED, _DEALS, _TURNS, _COUNTS, _ROUND_SCORES, _FINAL_SCORES, _WINNER_CLAIMS = range(CHECKED, GAME_WIDTH)
_REFILL, _SHORT, _OVERFLOW, _STOP, _BOTH_WAYS, _ROW, _COLUMN, _COLOR, _TIE_BREAK, _SHARED = (
    1 << bit for bit in range(10)
)
_MARKER_ON_TILES, _MARKER_ON_FULL, _SPLIT, _SECOND_REFILL, _EARLY_BONUS, _TIE_OF_SOME = (
    1 << bit for bit in range(10, 16)
)
_GAMES_AT, _PLAYERS_AT, _ROUNDS_AT, _MOVES_AT, _PLACEMENTS_AT, _DEALS_AT = range(6)
_EVENT_KINDS = len(FIELDS)

_PLAYERS, _RULES, _ROUNDS, _RESULT, _WALL = map(key_of, ("players", "rules", "rounds", "result", "wall"))
_FIRST, _FACTORIES, _MOVES, _SCORES, _COMMENT = map(key_of, ("first", "factories", "moves", "scores", "comment"))
_PLAYER, _COUNT, _TO_FLOOR, _REVIEW = map(key_of, ("player", "count", "to_floor", "review"))
_ENDING, _BONUSES, _WINNERS = map(key_of, ("ending", "bonuses", "winners"))
_COMPLETE, _STALLED, _STANDARD = map(key_of, ("complete", "stalled", "standard"))
_HARMLESS_IN_RECORD = tuple(map(key_of, ("$schema", "format", "id", "date", "event", "source", "comment", "meta")))
_HARMLESS_IN_MOVE = tuple(map(key_of, ("seconds", "comment", "meta", "review", "mark")))
_SOURCE, _COLOR_OF, _TARGET = (
    np.array([marks.find(chr(code)) for code in range(256)], np.int8) for marks in ("123456789C", "BYRKW", "12345F")
)
_HIGH_BITS = 0x80 * ONE_OF_EACH


@helper
def _emit(table: Array, counts: Array, which: int, values: Any) -> None:
    """Add a row. Past the table's end rows are only counted, so that the caller can try again with room."""
    at = counts[which]
    counts[which] = at + 1
    if at < len(table):
        for index in range(len(values)):
            table[at, index] = values[index]


@helper
def _contains(heap: int, part: int) -> bool:
    return ((heap | _HIGH_BITS) - part) & _HIGH_BITS == _HIGH_BITS


@helper
def _deal(data: Array, at: int, game: Array, events: Events, counts: Array) -> int:
    factories, at = read_size(data, at)
    if factories != 2 * game[SEATS] + 1:
        return DOUBT
    dealt = 0
    for factory in range(factories):
        size, heap, digits = byte(data, at) - 0xA0, 0, 0
        if size > 4:
            return DOUBT
        for tile in range(size):
            heap += heap_of(wide(_COLOR_OF[data[at + 1 + tile]]), 1)
        at, game[factory], dealt = at + 1 + size, heap, dealt + heap
        if len(events.games):
            for color in range(5):
                digits = 5 * digits + count_of(heap, color)
            _emit(events.deals, counts, _DEALS_AT, (game[GAME], game[ROUND], factory + 1, digits, game[PLAYER] + 1))
    bag, lid, wanted = game[BAG], game[LID], 4 * factories
    if heap_size(bag) < wanted:
        if lid:
            game[COVERAGE] |= _SECOND_REFILL if game[COVERAGE] & _REFILL else _REFILL
        if lid and heap_size(bag) % 4:
            game[COVERAGE] |= _SPLIT
        if heap_size(bag + lid) < wanted:
            game[COVERAGE] |= _SHORT
        if not _contains(dealt, bag):
            return DOUBT
        bag, lid = bag + lid, 0
    if dealt == 0 or heap_size(dealt) != min(wanted, heap_size(bag)) or not _contains(bag, dealt):
        return DOUBT
    game[BAG], game[LID], game[TABLE] = bag - dealt, lid, dealt
    game[_DEALS] += 1
    for seat in range(game[SEATS]):
        if end_bonus(game[BOARDS + seat]):  # no row is full, or the game would be over
            game[COVERAGE] |= _EARLY_BONUS
    return at


@helper
def _choices(game: Array, board: int) -> tuple[int, int]:
    """The number of legal moves, and the fewest tiles that any of them drops."""
    legal, least = 0, 99
    for color in range(5):
        if count_of(game[TABLE], color):
            targets, most_room, offers, smallest = 1, 0, 0, 99
            for line in range(5):
                free = room(board, line, color)
                targets, most_room = targets + (free > 0), max(most_room, free)
            for source in range(CENTER + 1):
                size = count_of(game[source], color)
                offers, smallest = offers + (size > 0), min(smallest, size if size else 99)
            legal, least = legal + offers * targets, min(least, max(0, smallest - most_room))
    return legal, least


@helper
def _move(data: Array, at: int, number: int, game: Array, events: Events, counts: Array) -> int:
    details = 0
    if data[at] != 0xA3:  # an object, whose first key is "move"
        details, at = byte(data, at) - 0x81, at + 6
    source, color, target = (
        wide(_SOURCE[data[at + 1]]),
        wide(_COLOR_OF[data[at + 2]]),
        wide(_TARGET[data[at + 3]]),
    )
    seat, at = game[PLAYER], at + 4
    before, heap = game[BOARDS + seat], game[max(source, 0)]
    taken = count_of(heap, color)
    if source < 0 or taken == 0 or (target != FLOOR and is_barred(before, target, color)):
        return DOUBT
    marker = wide(source == CENTER and game[HOLDER] == 0)
    board, to_line = receive(before, color, taken, target, marker)
    for _ in range(details):
        key, at = read_key(data, at)
        if key in (_PLAYER, _COUNT, _TO_FLOOR):
            claim, at = read_int(data, at)
            if claim != (seat + 1 if key == _PLAYER else taken if key == _COUNT else taken - to_line):
                return DOUBT
            game[_TURNS] += key == _PLAYER
            game[_COUNTS] += key == _COUNT
        elif key in _HARMLESS_IN_MOVE:
            game[REVIEWED] |= key == _REVIEW
            at = skip(data, at)
        else:
            return DOUBT
    items = floor_items(before)
    if len(events.positions):
        emit_position(game, events, counts)
        extend_floor(game, seat, color, marker, floor_items(board) - items)
    if len(events.games):
        legal, least = _choices(game, before)
        fills = wide(to_line > 0 and line_count(board, target) == target + 1)
        paid, with_marker = FLOOR_COST[items], FLOOR_COST[min(7, items + marker)]
        penalty = FLOOR_COST[floor_items(board)] - paid
        forced = FLOOR_COST[min(7, items + marker + least)] - with_marker
        gain = tile_board(board)[1] - tile_board(before)[1] if fills else -penalty
        place = (game[GAME], game[ROUND], number, seat + 1, source, color, target if to_line else FLOOR)
        costs = (least, marker, legal, penalty, with_marker - paid, forced, gain)
        _emit(events.moves, counts, _MOVES_AT, place + (taken, to_line, fills) + costs)  # noqa: RUF005
    game[COVERAGE] |= _OVERFLOW * (items + marker + taken - to_line > 7)
    if marker and items:
        game[COVERAGE] |= _MARKER_ON_TILES | (_MARKER_ON_FULL if items == 7 else 0)
    game[WARNINGS] |= LINE_FULL * (to_line == 0 and target != FLOOR)
    game[HOLDER] += marker * (seat + 1)
    game[source] = 0
    game[CENTER] += heap - heap_of(color, taken)
    game[TABLE] -= heap_of(color, taken)
    game[LID] += heap_of(color, taken - to_line)  # early, but nothing is drawn before the floor is cleared
    game[BOARDS + seat], game[PLAYER] = board, seat + 1 if seat + 1 < game[SEATS] else 0
    return at


@helper
def _score_round(game: Array, events: Events, counts: Array) -> None:
    for seat in range(game[SEATS]):
        board, wall_points = game[BOARDS + seat], 0
        for row in range(5):
            if line_count(board, row) == row + 1:
                color = line_color(board, row)
                column = column_of(row, color)
                (across, down), points = runs(board, row, column), tile_points(board, row, column)
                game[COVERAGE] |= _BOTH_WAYS * (across > 1 and down > 1)
                game[LID] += heap_of(color, row)
                board, wall_points = tile_line(board, row), wall_points + points
                placed = (game[GAME], game[ROUND], seat + 1, row + 1, column + 1, color, across, down, points)
                _emit(events.placements, counts, _PLACEMENTS_AT, placed)
        items = floor_items(board)
        total = game[SCORES + seat] + wall_points - FLOOR_COST[items]
        game[BOARDS + seat], game[SCORES + seat] = tile_board(board)[0], max(0, total)
        game[COVERAGE] |= _STOP * (total < 0)
        game[OVER] |= completed(board)[0] > 0
        who = (game[GAME], game[ROUND], seat + 1, wide(game[OPENER] == seat), wide(game[HOLDER] == seat + 1))
        points_made = (wall_points, items, FLOOR_COST[items], wide(0), max(0, -total), max(0, total))
        _emit(events.rounds, counts, _ROUNDS_AT, who + points_made)
    game[WARNINGS] |= MARKER_UNTAKEN * (game[HOLDER] == 0)
    game[PLAYER] = game[HOLDER] - 1 if game[HOLDER] else game[OPENER]
    game[SCORED] += 1


@subroutine
def _by_seat(data: Array, at: int, game: Array, score_share: int, bonus_share: int) -> int:
    """Check a claim by seat: of the running scores, the bonuses, or their sum."""
    size, at = read_size(data, at)
    if size != game[SEATS]:
        return DOUBT
    for seat in range(size):
        claim, at = read_int(data, at)
        if claim != score_share * game[SCORES + seat] + (end_bonus(game[BOARDS + seat]) if bonus_share else 0):
            return DOUBT
    return at


@helper
def _round(data: Array, at: int, game: Array, events: Events, counts: Array) -> int:
    if game[OVER] or game[TABLE]:
        return DOUBT
    game[ROUND] += 1
    keys, at = read_size(data, at)
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _FIRST:
            first, at = read_int(data, at)
            if not 1 <= first <= game[SEATS] or (game[HOLDER] and first != game[HOLDER]):
                return DOUBT
            game[PLAYER] = first - 1
        elif key == _FACTORIES:
            at = _deal(data, at, game, events, counts)
        elif key == _MOVES and game[TABLE]:
            game[OPENER], game[HOLDER] = game[PLAYER], 0
            game[FIRST_OPENER] = game[FIRST_OPENER] or game[PLAYER] + 1
            moves, at = read_size(data, at)
            for number in range(1, moves + 1):
                at = _move(data, at, number, game, events, counts)
                if at == DOUBT:
                    return DOUBT
            game[_MOVES_CHECKED] += moves
            if game[TABLE] == 0:
                _score_round(game, events, counts)
        elif key == _SCORES and game[TABLE] == 0:
            game[_ROUND_SCORES] += game[SEATS]
            at = _by_seat(data, at, game, 1, 0)
        else:
            at = skip(data, at) if key == _COMMENT else DOUBT
        if at == DOUBT:
            return DOUBT
    return at


@helper
def _find_winners(game: Array) -> None:
    best = top_scorers = winners = most_rows = 0
    for seat in range(game[SEATS]):
        rows, columns, colors = completed(game[BOARDS + seat])
        game[COVERAGE] |= _ROW * (rows > 0) | _COLUMN * (columns > 0) | _COLOR * (colors > 0)
        rank = 8 * (game[SCORES + seat] + end_bonus(game[BOARDS + seat])) + rows
        top_scorers = 1 if rank >> 3 > best >> 3 else top_scorers + (rank >> 3 == best >> 3)
        if rank > best:
            best, winners, game[WINNERS] = rank, 0, 0
        winners += rank == best
        most_rows = max(most_rows, rows)
        game[WINNERS] |= (rank == best) << seat
    game[COVERAGE] |= _TIE_BREAK * (top_scorers > winners) | _SHARED * (winners > 1)
    if top_scorers > 1 and most_rows > best & 7:
        game[COVERAGE] |= _TIE_OF_SOME


@helper
def _result(data: Array, at: int, game: Array) -> int:
    keys, at = read_size(data, at)
    is_complete = True
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _ENDING:
            ending, at = read_key(data, at)
            is_complete, at = ending == _COMPLETE, DOUBT if ending == _STALLED else at
        elif key == _WINNERS:
            size, at = read_size(data, at)
            claimed = 0
            for _ in range(size):
                seat, at = read_int(data, at)
                claimed |= 1 << (seat - 1 if 1 <= seat <= game[SEATS] else 4)
            if claimed >> 4 or (game[OVER] and claimed != game[WINNERS]):
                return DOUBT
            game[WINNERS], game[_WINNER_CLAIMS] = claimed, game[OVER]
            game[CLAIMED] |= HAS_WINNERS
        elif key == _SCORES and game[OVER]:
            game[_FINAL_SCORES], at = game[SEATS], _by_seat(data, at, game, 1, 1)
            game[CLAIMED] |= HAS_SCORES
        else:
            at = _by_seat(data, at, game, 0, 1) if key == _BONUSES and game[OVER] else DOUBT
        if at == DOUBT:
            return DOUBT
    return at if is_complete == (game[OVER] != 0) else DOUBT


@helper
def _record(data: Array, at: int, game: Array, events: Events, counts: Array) -> int:
    keys, at = read_size(data, at)
    for _ in range(keys):
        key, at = read_key(data, at)
        if key == _ROUNDS:
            rounds, at = read_size(data, at)
            for _ in range(rounds):
                at = _round(data, at, game, events, counts)
                if at == DOUBT:
                    return DOUBT
            if game[OVER]:
                _find_winners(game)
            elif game[BAG] + game[LID] == 0:  # stalled, or about to be
                return DOUBT
        elif key == _RESULT:
            at = _result(data, at, game)
        elif key == _RULES:
            size = read_size(data, at)[0]
            is_standard = size == 0 or (
                size == 1 and read_key(data, at + 1)[0] == _WALL and read_key(data, at + 6)[0] == _STANDARD
            )
            at = skip(data, at) if is_standard else DOUBT
        elif key == _PLAYERS:
            game[SEATS] = read_size(data, at)[0]
            at = skip(data, at)
        elif key in _HARMLESS_IN_RECORD:
            at = skip(data, at)
        else:
            return DOUBT
        if at == DOUBT:
            return DOUBT
    return at


@helper
def _accept(game: Array, events: Events, counts: Array) -> None:
    game[STATUS] = VALID if game[OVER] else UNFINISHED
    for seat in range(game[SEATS]):
        board, stranded = game[BOARDS + seat], 0
        paid = board if game[OVER] else 0
        game[SCORES + seat] += end_bonus(paid)
        for line in range(5):
            stranded += line_count(board, line)
        totals = (game[GAME], seat + 1, game[SCORES + seat], completed(paid)[0], *bonuses(paid), stranded, wide(0))
        _emit(events.players, counts, _PLAYERS_AT, totals)
    counted = (game[GAME], game[OVER], game[SEATS], game[ROUND], game[SCORED], game[_MOVES_CHECKED])
    facts = (game[FIRST_OPENER] or UNKNOWN, game[WINNERS], game[REVIEWED], wide(1))
    _emit(events.games, counts, _GAMES_AT, counted + facts)


@subroutine
def replay_games(data: Array, rows: Array, events: Events, counts: Array) -> None:
    """`data` is an array of records and nulls.

    `rows` start as zeros, one a record. `counts[0]` ends as the events' sizes.
    """
    at = read_size(data, 0)[1]
    for index in range(len(rows)):
        game = rows[index]
        game[GAME], game[BAG] = index, 20 * ONE_OF_EACH
        for which in range(_EVENT_KINDS):
            counts[1, which] = counts[0, which]
        end = DOUBT if data[at] == 0xC0 else _record(data, at, game, events, counts[1])
        if end != DOUBT:
            _accept(game, events, counts[1])
            for which in range(_EVENT_KINDS):
                counts[0, which] = counts[1, which]
        at = skip(data, at) if end == DOUBT else end
