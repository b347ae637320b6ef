"""One move."""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.engine.jit import helper, wide
from azul_records.games.classic.engine.kernel import (
    CENTER,
    FLOOR,
    count_of,
    floor_items,
    heap_of,
    is_barred,
    line_count,
    receive,
    room,
    with_floor_items,
)
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SEATS, TABLE, Array
from azul_records.games.classic.engine.replay import fields, specials
from azul_records.games.classic.engine.replay.dealing import COLOR_OF
from azul_records.games.classic.engine.replay.emitting import BRANCHES_AT, MOVES_AT, emit
from azul_records.games.classic.engine.replay.fields import (
    COVERAGE,
    DOUBT,
    FLOOR_COSTS,
    GAME,
    HOLDER,
    KINDS,
    LID,
    ROUND,
    SPARE_SLOTS,
)
from azul_records.games.classic.engine.replay.packed import (
    is_map,
    key_of,
    read_int,
    read_key,
    read_size,
    read_text,
    skip,
)
from azul_records.games.classic.engine.replay.scoring import projected_wall_points
from azul_records.games.classic.engine.replay.snapshots import emit_position, extend_floor
from azul_records.games.classic.events import UNKNOWN, Events
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS

OFF_THE_GAME = 0  # the number of a side line's move
_MOVE, _PLAYER, _COUNT, _TO_FLOOR = map(key_of, ("move", "player", "count", "to_floor"))
_REVIEW, _VARIATIONS = map(key_of, ("review", "variations"))
_HARMLESS = tuple(map(key_of, ("seconds", "comment", "meta", "review", "mark")))
_SOURCE_OF = np.array(["123456789C".find(chr(code)) for code in range(256)], np.int8)
_TARGET_OF = np.array(["12345F".find(chr(code)) for code in range(256)], np.int8)
_MANY = 99  # more tiles than a source can hold of one color


@helper
def _choices(game: Array, board: int) -> tuple[int, int]:
    """Returns the number of legal moves, and the fewest tiles that any of them drops."""
    legal = 0
    least = _MANY
    for color in range(5):
        if count_of(game[TABLE], color):
            targets = 1
            most_room = 0
            for line in range(5):
                free = room(board, line, color)
                targets += free > 0
                most_room = max(most_room, free)
            offers = 0
            smallest = _MANY
            for source in range(CENTER + 1):
                size = count_of(game[source], color)
                offers += size > 0
                smallest = min(smallest, size if size else _MANY)
            if game[fields.HAS_SPECIALS]:
                offers += specials.further_ways(game, color)
            legal += offers * targets
            least = min(least, max(0, smallest - most_room))
    return legal, least


@helper
def _read_details(data: Array, at: int, details: int, game: Array, taken: int, to_floor: int) -> int:
    game[fields.SIDE_LINES_AT] = 0
    for _ in range(details):
        key, at = read_key(data, at)
        if key == _VARIATIONS:
            game[fields.SIDE_LINES_AT] = at
            at = skip(data, at)
            continue
        if key in _HARMLESS:
            game[fields.REVIEWED] |= key == _REVIEW
            at = skip(data, at)
            continue
        if key == _PLAYER:
            truth = game[PLAYER] + 1
            game[fields.TURNS] += 1
        elif key == _COUNT:
            truth = taken
            game[fields.COUNTS] += 1
        elif key == _TO_FLOOR:
            truth = to_floor
        else:
            return DOUBT
        claim, at = read_int(data, at)
        if claim != truth:
            return DOUBT
    return at


@helper
def _costs(game: Array, before: int, after: int, marker_slots: int, fills_line: int) -> tuple[int, ...]:
    """Returns the last fields of a move's event."""
    items = floor_items(before)
    legal, least = _choices(game, before)
    paid = game[FLOOR_COSTS + items]
    free_slots = game[SPARE_SLOTS + game[PLAYER]]
    with_marker = game[FLOOR_COSTS + min(FLOOR_SLOTS, items + max(0, marker_slots - free_slots))]
    forced = game[FLOOR_COSTS + min(FLOOR_SLOTS, items + max(0, marker_slots + least - free_slots))] - with_marker
    penalty = game[FLOOR_COSTS + floor_items(after)] - paid
    forced = min(forced, paid + penalty - with_marker)  # this very take may bring the spare slot
    gain = -penalty
    if game[fields.CHOOSES_COLUMNS]:
        gain = UNKNOWN
    elif fills_line:
        gain += projected_wall_points(game, after) - projected_wall_points(game, before)
    return least, legal, penalty, with_marker - paid, forced, gain


@helper
def _take_marker(game: Array, items: int, is_on_floor: bool) -> None:
    game[HOLDER] = game[PLAYER] + 1
    game[fields.IS_MARKER_FIRST] = items == 0 and is_on_floor
    if items:
        game[COVERAGE] |= fields.MARKER_ON_TILES
    if items == FLOOR_SLOTS:
        game[COVERAGE] |= fields.MARKER_ON_FULL


@helper
def _clear_source(data: Array, text: int, end: int, game: Array, source: int, tiles: int) -> bool:
    """Returns whether the move's text, which ends at `end`, fits what becomes of the other tiles."""
    game[TABLE] -= tiles
    leftovers = game[source] - tiles
    game[source] = leftovers
    kind = game[KINDS + source]
    if kind == specials.SPREAD:
        return specials.spread(data, text + len("3Y2/"), end, game, source)
    if kind == specials.SPARE or (game[fields.LEFTOVERS_TO_CENTER] and kind != specials.STAY):
        game[source] = 0
        game[CENTER] += leftovers
    if kind == specials.SPARE:
        game[KINDS + source] = specials.GONE
    return end == text + len("3Y2")


@helper
def read_move(data: Array, at: int, number: int, game: Array, branches: Array, events: Events, counts: Array) -> int:
    """Make one move of a record, and leave its side lines among the branches. Returns the place after it, or DOUBT."""
    details = 0
    if is_map(data, at):
        keys, at = read_size(data, at)
        if keys == 0 or read_key(data, at)[0] != _MOVE:
            return DOUBT
        details = keys - 1
        at = read_key(data, at)[1]
    text, end = read_text(data, at)
    source = wide(_SOURCE_OF[data[text]])
    color = wide(COLOR_OF[data[text + 1]])
    target = wide(_TARGET_OF[data[text + 2]])
    seat = game[PLAYER]
    before = game[BOARDS + seat]
    taken = count_of(game[max(source, 0)], color)
    if source < 0 or taken == 0 or (target != FLOOR and is_barred(before, target, color)):
        return DOUBT
    takes_marker = source == CENTER and game[HOLDER] == 0
    marker_slots = wide(takes_marker and game[ROUND] <= game[fields.LAST_MARKER_ROUND])
    board, to_line = receive(before, color, taken, target, marker_slots)
    at = _read_details(data, end, details, game, taken, taken - to_line)
    if at == DOUBT:
        return DOUBT
    if game[fields.SIDE_LINES_AT]:
        emit(branches, counts, BRANCHES_AT, game)
    items = floor_items(before)
    falling = marker_slots + taken - to_line
    has_spare = game[SPARE_SLOTS + seat] != 0 or game[KINDS + source] == specials.SPARE
    if has_spare and falling:
        board = with_floor_items(board, min(FLOOR_SLOTS, items + falling - 1))
    if len(events.positions) and number != OFF_THE_GAME:
        emit_position(game, events, counts)
        extend_floor(game, seat, color, marker_slots, floor_items(board) - items)
    if len(events.games) and number != OFF_THE_GAME:
        fills_line = wide(to_line > 0 and line_count(board, target) == target + 1)
        least, legal, penalty, for_marker, forced, gain = _costs(game, before, board, marker_slots, fills_line)
        move = (game[GAME], game[ROUND], number, seat + 1, source, color, target if to_line else FLOOR)
        effects = (taken, to_line, fills_line, least, wide(takes_marker), legal, penalty, for_marker, forced, gain)
        emit(events.moves, counts, MOVES_AT, move + effects)
    if items + falling > FLOOR_SLOTS:
        game[COVERAGE] |= fields.OVERFLOW
    if to_line == 0 and target != FLOOR:
        game[fields.WARNINGS] |= fields.LINE_FULL
    if takes_marker:
        _take_marker(game, items, marker_slots > 0 and not has_spare)
    if not _clear_source(data, text, end, game, source, heap_of(color, taken)):
        return DOUBT
    if game[fields.KEEPS_FLOOR_TILES]:
        game[LID] += heap_of(color, taken - to_line)  # early, but nothing is drawn before the floor is cleared
    game[BOARDS + seat] = board
    game[SPARE_SLOTS + seat] = has_spare and falling == 0
    game[PLAYER] = seat + 1 if seat + 1 < game[SEATS] else 0
    return at
