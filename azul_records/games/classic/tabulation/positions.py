"""The positions table, a row a decision. A column is computed only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from azul_records.games.classic.events import UNKNOWN, Events
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules import code, key
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import COLOR_NAMES, LINES, tile_counts
from azul_records.games.classic.tabulation import position_texts
from azul_records.games.classic.tabulation.arrays import Values, to_arrow, to_numpy
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.games.classic.tabulation.deals import deals_table
from azul_records.games.classic.tabulation.position_texts import SHAPE_OF, SHAPES, only_where
from azul_records.games.classic.tabulation.snapshots import MOST_LISTED, TILE_TOTALS, Boards, Snapshots
from azul_records.games.classic.tabulation.training import training_arrays
from azul_records.tabulation.columns import BOARD_PREFIXES, Array, ArrowTables
from azul_records.tabulation.reviews import REVIEW_COLUMNS

SCHEMA = POSITION_SCHEMAS["positions"]
Column = Callable[["Decisions"], Values]


@dataclass(frozen=True)
class Decisions:
    """Some rows of `tables["moves"]`, with the position before each. `rules` has an entry for each game."""

    snapshots: Snapshots
    tables: ArrowTables
    rules: Sequence[RuleSet]
    move_row: Array
    game_row: Array

    def only(self, rows: Array) -> Decisions:
        """Returns the decisions in these rows."""
        return Decisions(self.snapshots.only(rows), self.tables, self.rules, self.move_row[rows], self.game_row[rows])

    def table(self, names: Sequence[str]) -> pa.Table:
        """Returns these columns."""
        schema = pa.schema(map(SCHEMA.field, names))
        columns = [to_arrow(_COLUMNS[field.name](self), field, len(self.move_row)) for field in schema]
        return pa.Table.from_arrays(columns, schema=schema)

    def of_games(self, name: str) -> Array:
        return to_numpy(self.tables["games"], name)[self.game_row]

    def of_moves(self, name: str) -> Array:
        return to_numpy(self.tables["moves"], name)[self.move_row]

    def of_rules(self, read: Callable[[RuleSet], bool]) -> Array:
        return np.array(list(map(read, self.rules)), bool)[self.game_row]

    def player_rows(self, place: int = 0) -> Array:
        """Returns the rows in `players` of the mover, or of whoever moves so many turns later."""
        seats = to_numpy(self.tables["games"], "player_count")
        seat = (self.snapshots.player - 1 + place) % self.snapshots.seats
        return (np.cumsum(seats) - seats)[self.game_row] + seat  # type: ignore[no-any-return]

    @cached_property
    def has_deals(self) -> Array:
        return self.of_games("has_deals")

    @cached_property
    def has_shapes(self) -> Array:
        flags: Array = self.has_deals & ~self.snapshots.unlisted.any(axis=1)
        return flags

    @cached_property
    def knows_bag(self) -> Array:
        is_whole = self.of_rules(lambda rules: not rules.lost_tiles)
        return self.has_deals & is_whole & (self.snapshots.field("is_pooled") == 0)  # type: ignore[no-any-return]

    @cached_property
    def rivals_need(self) -> Array:
        """By color, the tiles that the rivals' begun lines still lack."""
        need = np.zeros((len(self.move_row), 6), np.int32)  # a line's last digit is its color, or 0 where it is empty
        rows = np.arange(len(need))
        for boards in self.snapshots.boards[1:]:
            for size, line in zip(LINES, boards.lines.T, strict=True):
                need[rows, line & 7] += np.where(boards.is_seated, size - TILE_TOTALS.take(line), 0)
        return need[:, 1:]


class ReplayedPositions:
    """The positions and deals of a chunk of games that has just been replayed.

    `variants` has, by the `game` column, those games whose codes and keys the events cannot tell.
    """

    def __init__(self, events: Events, tables: ArrowTables, rules: Sequence[RuleSet], variants: Mapping[int, Game]):
        self._events = events
        self._tables = tables
        games = tables["games"]
        game_row = np.repeat(np.arange(len(games)), to_numpy(games, "move_count"))
        seats = to_numpy(games, "player_count")[game_row]
        is_gray = to_numpy(games, "wall")[game_row] == 1
        moves = tables["moves"]
        snapshots = Snapshots.of(events, seats, to_numpy(moves, "player"), to_numpy(moves, "round_number"), is_gray)
        self.decisions = Decisions(snapshots, tables, rules, np.arange(len(game_row)), game_row)
        self._of_variants: dict[int, ClassicPosition] = {}  # by the row of the move that follows
        for number, game in variants.items():
            before = [earlier.position for earlier, step in pairwise(game.steps) if step.played]
            first_row = int(np.searchsorted(to_numpy(moves, "game"), number))
            self._of_variants.update(enumerate(before, first_row))
        for row, position in self._of_variants.items():
            snapshots.unlisted[row] = tile_counts("".join(tiles[MOST_LISTED:] for tiles in position.factories or ()))

    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table:
        """Returns these columns of the positions table, in these rows or all."""
        chosen = self.decisions if rows is None else self.decisions.only(rows)
        table = chosen.table(names)
        for name in {"code", "key"}.intersection(names) if self._of_variants else ():
            own = [self._of_variants.get(row) for row in chosen.move_row.tolist()]
            texts = pa.array([position and getattr(position, name) for position in own], pa.string())
            table = table.set_column(names.index(name), table.field(name), pc.coalesce(texts, table[name]))
        return table

    def deals(self) -> pa.Table:
        """Returns the deals table."""
        return deals_table(self._events, self._tables)

    def training_arrays(self, rows: Array | None) -> dict[str, Array]:
        """Returns the arrays of these rows or all, which must be of games with deals."""
        chosen = self.decisions if rows is None else self.decisions.only(rows)
        reviewed = {name: chosen.of_moves(name).astype(np.float32) for name in ("points_lost", "win_chance")}
        return training_arrays(chosen.snapshots, chosen.of_moves("notation"), chosen.of_moves("best_move")) | reviewed


def _copied(table: str, name: str, decisions: Decisions) -> pa.Array:
    if table == "games":
        rows = decisions.game_row
    elif table == "players":
        rows = decisions.player_rows()
    else:
        rows = decisions.move_row
    return decisions.tables[table][name].take(rows)


def _name(place: int, decisions: Decisions) -> pa.Array:
    names = decisions.tables["players"]["name"].take(decisions.player_rows(place))
    return only_where(place < decisions.snapshots.seats, names)


def _final(name: str, decisions: Decisions) -> Array:
    values = to_numpy(decisions.tables["players"], name)[decisions.player_rows()]
    return _or_null(decisions.of_games("status") == 0, values)


def _or_null(known: Array, values: Array) -> Array:
    return np.where(known, values, np.int32(UNKNOWN))


def _rules_and_deals(decisions: Decisions) -> Iterator[tuple[RuleSet, bool]]:
    return zip(decisions.rules, to_numpy(decisions.tables["games"], "has_deals").tolist(), strict=True)


def _code(decisions: Decisions) -> pa.Array:
    endings = [
        code.FIELD.join(code.rule_words(rules, has_deals=has_deals)) or None
        for rules, has_deals in _rules_and_deals(decisions)
    ]
    rule_words = pa.array(endings, pa.string()).take(decisions.game_row)
    return position_texts.codes(decisions.snapshots, decisions.has_deals, rule_words)


def _key(decisions: Decisions) -> pa.Array:
    terms = [key.rules_term(rules, has_deals=has_deals) for rules, has_deals in _rules_and_deals(decisions)]
    return position_texts.keys(
        decisions.snapshots,
        np.array(terms, np.uint64)[decisions.game_row],
        counts_rounds=decisions.of_rules(lambda rules: rules.last_round is not None),
        keeps_opener=decisions.of_rules(lambda rules: rules.opener == "same"),
    )


def _lead(decisions: Decisions) -> Array:
    mover, *rivals = decisions.snapshots.boards
    best_rival = np.max([_or_null(rival.is_seated, rival.score) for rival in rivals], axis=0)
    return mover.score - best_rival  # type: ignore[no-any-return]


def _factory_shapes(decisions: Decisions) -> pa.Array:
    return only_where(decisions.has_shapes, position_texts.shape_texts(decisions.snapshots.factories))


def _taken_shape(decisions: Decisions) -> pa.Array:
    source = np.nan_to_num(decisions.of_moves("taken_from"), nan=9).astype(np.intp)  # 9 is the center
    is_factory = decisions.has_shapes & (source < 9)
    tiles = decisions.snapshots.factories[np.arange(len(source)), np.where(is_factory, source, 0)]
    return position_texts.rendered(SHAPE_OF[tiles], SHAPES.__getitem__, is_factory)


def _heap(name: str, decisions: Decisions) -> Array:
    return decisions.snapshots.table if name == "table" else decisions.snapshots.by_color(name)


def _heap_size(name: str, decisions: Decisions) -> Array:
    return _or_null(decisions.has_deals, _heap(name, decisions).sum(axis=1))


def _heap_color(name: str, color: int, decisions: Decisions) -> Array:
    known = decisions.knows_bag if name in ("bag", "lid") else decisions.has_deals
    return _or_null(known, _heap(name, decisions)[:, color])


def _rivals_need(color: int, decisions: Decisions) -> Array:
    return decisions.rivals_need[:, color]


def _needed_on_table(decisions: Decisions) -> Array:
    needed = np.where(decisions.rivals_need > 0, decisions.snapshots.table, 0)
    return _or_null(decisions.has_deals, needed.sum(axis=1))


def _took_needed(decisions: Decisions) -> Array:
    color = decisions.of_moves("color")
    return decisions.rivals_need[np.arange(len(color)), color] > 0


def _of_board(place: int, read: Callable[[Boards], Array | pa.Array], decisions: Decisions) -> Values:
    if place >= decisions.snapshots.most_seats:
        return None
    boards = decisions.snapshots.boards[place]
    values = read(boards)
    if isinstance(values, pa.Array):
        return only_where(boards.is_seated, values)
    return _or_null(boards.is_seated, values)


def _line_color(line: int, boards: Boards) -> Array:
    last_digit = boards.lines[:, line - 1] & 7
    return _or_null(last_digit > 0, last_digit - 1)


def _line_tiles(line: int, boards: Boards) -> Array:
    return TILE_TOTALS[boards.lines[:, line - 1]]  # type: ignore[no-any-return]


_OF_A_BOARD: dict[str, Callable[[Boards], Array | pa.Array]] = {
    "score": lambda boards: boards.score,
    **{f"line{line}_color": partial(_line_color, line) for line in LINES},
    **{f"line{line}_tiles": partial(_line_tiles, line) for line in LINES},
    "wall": position_texts.wall_texts,
    "longest_row": lambda boards: TILE_TOTALS.take(boards.rows.T).max(axis=0),
    "floor_items": lambda boards: boards.floor_items,
}
_AS_IN_MOVES = (
    "game", "round_number", "move_number", "player", "legal_moves", "notation", "taken_from", "color", "line", "taken",
    "to_line", "to_floor", "took_marker", "action", *REVIEW_COLUMNS,
)  # fmt: skip
_COLOR_PLACES = list(enumerate(COLOR_NAMES.values()))
_COLUMNS: dict[str, Column] = {
    **{name: partial(_copied, "moves", name) for name in _AS_IN_MOVES},
    **{name: partial(_copied, "games", name) for name in ("player_count", "path", "game_index", "rules")},
    **{f"{prefix}name": partial(_name, place) for place, prefix in enumerate(BOARD_PREFIXES)},
    "gray_wall": lambda decisions: decisions.snapshots.is_gray,
    "variant": lambda decisions: decisions.of_rules(lambda rules: bool(rules.variants)),
    "win_share": partial(_copied, "players", "win_share"),
    "final_score": partial(_final, "score"),
    "final_margin": partial(_final, "margin"),
    "code": _code,
    "key": _key,
    "lead": _lead,
    "marker_free": lambda decisions: decisions.snapshots.field("marker_holder") == 0,
    "factory_shapes": _factory_shapes,
    "taken_shape": _taken_shape,
    "table_tiles": partial(_heap_size, "table"),
    "center_tiles": partial(_heap_size, "center"),
    **{
        f"{heap}_{name}": partial(_heap_color, heap, color)
        for heap in ("table", "center", "bag", "lid")
        for color, name in _COLOR_PLACES
    },
    **{
        prefix + name: partial(_of_board, place, read)
        for place, prefix in enumerate(BOARD_PREFIXES)
        for name, read in _OF_A_BOARD.items()
    },
    **{f"rivals_need_{name}": partial(_rivals_need, color) for color, name in _COLOR_PLACES},
    "needed_on_table": _needed_on_table,
    "took_needed": _took_needed,
}
