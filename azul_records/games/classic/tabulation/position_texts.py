"""Codes, keys and shapes of many positions at once, from the pieces that `rules/` defines for one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from azul_records.games.classic.rules import code, key
from azul_records.games.classic.rules.tiles import COLORS, heap_of, number_tiles, tile_counts
from azul_records.games.classic.tabulation.arrays import hex_texts
from azul_records.games.classic.tabulation.snapshots import TILE_COUNTS, Boards, Snapshots
from azul_records.tabulation.columns import Array

_MOST_TILES = 6  # in a factory, under any quirk
_COUNT_WEIGHTS = (_MOST_TILES + 1) ** np.arange(len(COLORS), dtype=np.int16)


def _shapes() -> tuple[list[str], Array]:
    """Returns every shape in the order in which a table lists them, and by `tiles_number` the place in that list."""
    sizes = range(_MOST_TILES + 1)
    heaps = [tile_counts("".join(tiles)) for size in sizes for tiles in combinations_with_replacement(COLORS, size)]
    shape_of = {counts: "".join(map(str, sorted(counts, reverse=True))).rstrip("0") for counts in heaps}
    shapes = sorted(set(shape_of.values()), key=lambda shape: (sum(map(int, shape)), shape), reverse=True)
    places = np.zeros((_MOST_TILES + 1) ** len(COLORS), np.int64)
    places[np.array(heaps) @ _COUNT_WEIGHTS] = [shapes.index(shape_of[counts]) for counts in heaps]
    return shapes, places[TILE_COUNTS @ _COUNT_WEIGHTS]


# A factory's shape is the sizes of its color groups, largest first.
SHAPES, SHAPE_OF = _shapes()


def rendered(values: Array, render: Callable[[int], str], present: Array | None = None) -> pa.Array:
    """Returns a text for each whole number, rendering each distinct one once. Null where not `present`."""
    encoded = pc.dictionary_encode(pa.array(np.ascontiguousarray(values), mask=None if present is None else ~present))
    return pa.array(map(render, encoded.dictionary.to_pylist()), pa.string()).take(encoded.indices)


def rendered_rows(digits: Array, base: int, render: Callable[..., str]) -> pa.Array:
    """Returns `render(*row)` for each row of numbers below `base`."""
    weights = [base**place for place in range(digits.shape[1])]
    return rendered(digits @ np.array(weights), lambda packed: render(*(packed // weight % base for weight in weights)))


def joined(separator: str, pieces: Iterable[pa.Array | str]) -> pa.Array:
    """Returns the pieces joined row by row. Null ones are passed over; the first must never be null."""
    return pc.binary_join_element_wise(*pieces, separator, null_handling="skip")


def only_where(present: Array, texts: pa.Array) -> pa.Array:
    """Returns the texts, null where not `present`."""
    if present.all():
        return texts
    return pc.if_else(pa.array(present), texts, None)


def tiles_texts(numbers: Array, present: Array | None = None) -> pa.Array:
    """Returns numbered heaps as codes have them."""
    return rendered(numbers, lambda number: code.tiles_text(number_tiles(number)), present)


def wall_texts(boards: Boards) -> pa.Array:
    """Returns the five rows with "/" between them, and "." for an empty cell."""
    return joined("/", (rendered(row, number_tiles) for row in boards.rows.T))


def shape_texts(factories: Array) -> pa.Array:
    """Returns the shapes of each row's factories, such as "31 22 211 211 1111"."""
    places = np.sort(SHAPE_OF[factories], axis=1)
    return rendered_rows(places, len(SHAPES), lambda *row: " ".join(SHAPES[place] for place in row).strip())


def _center_text(*counts: int) -> str:
    return code.tiles_text(heap_of(counts))


def _board_codes(boards: Boards, is_gray: Array) -> pa.Array:
    def row_text(packed: int) -> str:
        number, gray = divmod(packed, 2)
        return code.row_text(number_tiles(number), "gray" if gray else "standard")

    lines = joined(code.ITEM, map(tiles_texts, boards.lines.T))
    rows = joined(code.ITEM, (rendered(2 * row + is_gray, row_text) for row in boards.rows.T))
    texts = joined(code.GROUP, [rendered(boards.score, str), lines, rows, tiles_texts(boards.floor)])
    return only_where(boards.is_seated, texts)


def codes(positions: Snapshots, has_deals: Array, rule_words: pa.Array) -> pa.Array:
    """Returns each position's code. `rule_words` is its ending, null under the official rules."""
    turns = [positions.round_number, positions.player, positions.field("opener"), positions.field("marker_holder")]
    fields = [rendered_rows(np.column_stack(turns), 2048, code.turn_text)]
    factories = [
        tiles_texts(tiles, number <= 2 * positions.seats + 1) for number, tiles in enumerate(positions.factories.T, 1)
    ]
    center = rendered_rows(positions.by_color("center"), 32, _center_text)
    fields.append(pc.if_else(pa.array(has_deals), joined(code.GROUP, [joined(code.ITEM, factories), center]), "draft"))
    for seat in range(1, positions.most_seats + 1):
        boards = positions.boards_at(np.minimum(seat, positions.seats), seat <= positions.seats)
        fields.append(_board_codes(boards, positions.is_gray))
    for heap in ("bag", "lid"):
        counts = joined(code.ITEM, (rendered(count, str) for count in positions.by_color(heap).T))
        fields.append(only_where(positions.field("is_pooled") == 0, joined(code.GROUP, [heap, counts])))
    return joined(code.FIELD, [*fields, rule_words])


def _unsigned(values: Array) -> Array:
    return values.T.astype(np.uint64, order="C")


def keys(positions: Snapshots, rules_terms: Array, counts_rounds: Array, keeps_opener: Array) -> pa.Array:
    """Returns each position's key. The other arguments say, for each, what its rules add to it."""
    holder = positions.field("marker_holder")
    next_opener = np.where((holder == 0) | keeps_opener, positions.field("opener"), holder)
    turn = [
        np.full(len(positions), key.PHASES.index("draft")),
        np.where(counts_rounds, positions.round_number, 0),
        holder == 0,
        (next_opener - positions.player) % positions.seats,
        positions.by_color("center"),
    ]
    terms = rules_terms + key.turn_term(*map(_unsigned, turn))
    factory_terms = key.factory_term(np.arange(positions.factories.max(initial=0) + 1, dtype=np.uint64))
    factory_terms[0] = 0
    for factory in positions.factories.T:
        terms += factory_terms.take(factory)
    for place, boards in enumerate(positions.boards):
        parts = [np.full(len(positions), place), boards.score, boards.floor_items, boards.lines, boards.rows]
        terms += np.where(boards.is_seated, key.board_term(*map(_unsigned, parts)), 0)
    bag = np.where(positions.field("is_pooled"), 0, key.bag_term(_unsigned(positions.by_color("bag"))))
    return hex_texts(key.joined(terms, bag))
