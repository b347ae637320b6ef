"""The bulk replay behind C's calling convention. Importing this module compiles it."""

from __future__ import annotations

from numba import carray, cfunc, types

from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.engine.replay.fields import GAME_WIDTH
from azul_records.games.classic.engine.replay.records import replay_games
from azul_records.games.classic.events import FIELDS, Events

_WIDTHS = tuple(len(names) for names in FIELDS.values())
_BYTES, _INT32S, _INT64S = map(types.CPointer, (types.uint8, types.int32, types.int64))


@cfunc(types.void(_INT64S, _BYTES, _INT64S, _INT64S, *[_INT32S] * len(FIELDS)))  # type: ignore[untyped-decorator]
def from_addresses(
    lengths: Array,
    data: Array,
    rows: Array,
    counts: Array,
    games: Array,
    players: Array,
    rounds: Array,
    moves: Array,
    placements: Array,
    deals: Array,
    positions: Array,
    boards: Array,
) -> None:
    """`lengths` has the length of each array after it."""
    events = Events(
        carray(games, (lengths[3], _WIDTHS[0])),
        carray(players, (lengths[4], _WIDTHS[1])),
        carray(rounds, (lengths[5], _WIDTHS[2])),
        carray(moves, (lengths[6], _WIDTHS[3])),
        carray(placements, (lengths[7], _WIDTHS[4])),
        carray(deals, (lengths[8], _WIDTHS[5])),
        carray(positions, (lengths[9], _WIDTHS[6])),
        carray(boards, (lengths[10], _WIDTHS[7])),
    )
    replay_games(
        carray(data, lengths[0]), carray(rows, (lengths[1], GAME_WIDTH)), events, carray(counts, (2, len(_WIDTHS)))
    )
