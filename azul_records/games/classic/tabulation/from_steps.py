"""The event arrays of games that the referee replayed."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, product

import numpy as np

from azul_records.games.classic.events import FIELDS, UNKNOWN, Events
from azul_records.games.classic.notation.start import first_round
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import Board, end_bonuses, full_rows, room
from azul_records.games.classic.rules.moves import SOURCES
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.taking import Take
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, tile_counts, tiles_number
from azul_records.games.classic.rules.tiling import tile
from azul_records.games.classic.tabulation.keys import factory_event
from azul_records.games.classic.tabulation.snapshots import MOST_LISTED

Rows = dict[str, list[tuple[int, ...]]]


def events_of(games: Iterable[tuple[int, Game]], *, with_positions: bool = False) -> Events:
    """Returns the events of games that are valid or unfinished, each with its place in the list."""
    rows: Rows = {name: [] for name in FIELDS}
    for index, game in games:
        _add_game(rows, index, game)
        if with_positions:
            for before, step in pairwise(game.steps):
                if step.played:
                    _add_position(rows, index, before.position)
    return _as_events(rows)


def events_at(position: ClassicPosition) -> Events:
    """Returns events that hold this one position, and nothing else."""
    rows: Rows = {name: [] for name in FIELDS}
    _add_position(rows, 0, position)
    return _as_events(rows)


def _as_events(rows: Rows) -> Events:
    return Events(*(np.array(rows[name], np.int32).reshape(-1, len(fields)) for name, fields in FIELDS.items()))


def _add_position(rows: Rows, index: int, position: ClassicPosition) -> None:
    mover = position.boards[position.player - 1]
    cells = enumerate(product(COLORS, LINES))
    open_lines = sum(1 << bit for bit, (color, line) in cells if room(mover, line, color))
    factories = [tiles_number(tiles[:MOST_LISTED]) for tiles in position.factories or ()]
    factories += [0] * (9 - len(factories))
    supply = position.supply
    turn = (position.opener, position.marker_holder or 0, open_lines, supply.is_pooled)
    rows["positions"].append((index, *turn, *factories, *tile_counts(position.center), *supply.bag, *supply.lid))
    for board in position.boards:
        rows["boards"].append((index, board.score, *map(tiles_number, (board.floor, *board.lines, *board.wall))))


def _add_game(rows: Rows, index: int, game: Game) -> None:
    assert game.record
    start = position = game.at("start")
    for step in game.steps:
        if step.take:
            rows["moves"].append((index, step.round, step.move or 0, *_move(position, step.take, step.position)))
        elif step.kind == "scoring":
            _add_scoring(rows, index, step)
        elif step.kind == "deal":
            for factory, tiles in enumerate(step.position.factories or (), 1):
                rows["deals"].append((index, step.round, factory, factory_event(tiles), step.position.opener))
        position = step.position
    finished = position.phase == "over"
    for seat, board in enumerate(position.boards, 1):
        earned = end_bonuses(board, position.rules) if finished else ()
        bonuses = [sum(bonus.points for bonus in earned if bonus.kind == kind) for kind in ("row", "column", "color")]
        start_score = start.boards[seat - 1].score
        if start.phase == "over":
            start_score -= sum(bonuses)
        stranded = sum(map(len, board.lines))
        rows["players"].append((index, seat, board.score, full_rows(board), *bonuses, stranded, start_score))
    kinds = [step.kind for step in game.steps]
    first = first_round(game.record.start)
    counts = (len(position.boards), position.round - first + 1, kinds.count("scoring"), kinds.count("move"))
    openers = (step.position.opener for step in game.steps if step.round == first)
    winners = sum(1 << (seat - 1) for seat in game.winners)
    moves = (move for round_ in game.record.rounds for move in round_.moves)
    reviewed = any(getattr(move, "review", None) is not None for move in moves)
    rows["games"].append((index, finished, *counts, next(openers, UNKNOWN), winners, reviewed, first))


def _add_scoring(rows: Rows, index: int, step: Step) -> None:
    position = step.position
    for seat, tiling in enumerate(step.tilings, 1):
        for placed in tiling.placements:
            cell = (placed.row, placed.column, COLORS.index(placed.color))
            rows["placements"].append(
                (index, step.round, seat, *cell, len(placed.across), len(placed.down), placed.points)
            )
        at_tiling = tiling.floor_penalty - position.rules.floor_cost(len(tiling.before.floor))
        points = (
            tiling.wall_points,
            len(tiling.floor),
            tiling.floor_penalty,
            at_tiling,
            tiling.forgiven,
            tiling.after.score,
        )
        rows["rounds"].append(
            (index, step.round, seat, position.opener == seat, position.marker_holder == seat, *points)
        )


def _move(before: ClassicPosition, take: Take, after: ClassicPosition) -> tuple[int, ...]:
    rules = before.rules
    seat = before.player
    line = take.move.line if take.to_line else None
    old = before.boards[seat - 1]
    new = after.boards[seat - 1]
    fills = line is not None and len(new.lines[line - 1]) == line
    items = len(old.floor)
    free_slots = old.spare.count(EMPTY)
    marker = int(take.took_marker and rules.marker_fills_slot(before.round))
    paid = rules.floor_cost(items)
    with_marker = rules.floor_cost(items + max(0, marker - free_slots))
    penalty = rules.floor_cost(len(new.floor)) - paid
    legal = least = forced = gain = UNKNOWN
    if before.factories is not None:
        legal, least = _choices(old, (*before.factories, before.center))
        forced = rules.floor_cost(items + max(0, marker + least - free_slots)) - with_marker
    if before.special:
        legal = len(before.legal_moves())
        forced = min(forced, paid + penalty - with_marker)  # this very take may bring the spare slot
    if not rules.chooses_columns:
        gain = _projected(new, rules) - _projected(old, rules) if fills else -penalty
    move = (
        seat,
        SOURCES.index(take.move.source),
        COLORS.index(take.move.color),
        (line or 6) - 1,
        take.count,
        take.to_line,
    )
    return *move, fills, least, take.took_marker, legal, penalty, with_marker - paid, forced, gain


def _choices(board: Board, sources: tuple[str, ...]) -> tuple[int, int]:
    """Returns the number of legal moves, and the fewest tiles that any of them drops."""
    legal = 0
    drops = []
    for color in COLORS:
        if offers := [tiles.count(color) for tiles in sources if color in tiles]:
            rooms = [room(board, line, color) for line in LINES]
            legal += len(offers) * (6 - rooms.count(0))
            drops.append(max(0, min(offers) - max(rooms)))
    return legal, min(drops)


def _projected(board: Board, rules: RuleSet) -> int:
    tiling = tile(board, rules)
    return tiling.wall_points - tiling.floor_penalty
