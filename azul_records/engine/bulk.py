"""The compiled replay, as Python calls it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import msgspec
import numpy as np

from azul_records.engine import layout, native
from azul_records.engine.layout import Array
from azul_records.events import FIELDS, Events
from azul_records.notation.record import Record

# A first guess at each kind of event's rows.
_ROWS_A_GAME = {"games": 1, "players": 4, "rounds": 24, "moves": 110, "placements": 70, "deals": 54}
_POSITION_ROWS_A_GAME = {"positions": 70, "boards": 160}
_WARNINGS = {"line-full": layout.LINE_FULL, "marker-untaken": layout.MARKER_UNTAKEN}
_CLAIMS = {"scores": layout.HAS_SCORES, "winners": layout.HAS_WINNERS, "deals": 0}
_SEATS_IN_MASK = [[seat + 1 for seat in range(4) if mask >> seat & 1] for mask in range(16)]


class Replayed:
    """What the kernel found in a list of decoded games. Anything but a plain Record is doubted."""

    def __init__(self, games: Sequence[object], *, with_events: bool = False, with_positions: bool = False):
        data = np.frombuffer(_packed([game if type(game) is Record else None for game in games]), np.uint8)
        guesses: dict[str, int] = {}
        if with_events:
            guesses |= _ROWS_A_GAME
        if with_positions:
            guesses |= _POSITION_ROWS_A_GAME
        sizes = np.array([guesses.get(name, 0) * len(games) for name in FIELDS])
        while True:
            events = Events(
                *(np.empty((size, len(names)), np.int32) for size, names in zip(sizes, FIELDS.values(), strict=True))
            )
            self._rows = np.zeros((len(games), layout.GAME_WIDTH), np.int64)
            counts = np.zeros((2, len(FIELDS)), np.int64)
            native.replay_games(data, self._rows, events, counts)
            if not with_events or (counts[0] <= sizes).all():
                break
            sizes = counts[0]
        self.events = Events(*(table[:count] for table, count in zip(events, counts[0], strict=True)))
        self.accepted: Array = self._rows[:, layout.STATUS] != layout.DOUBTED

    def settled(self, silent_warnings: Collection[str], require: Collection[str]) -> Array:
        """Which games need no message: accepted, with the required claims, and with no warning but silent ones."""
        loud = sum(bit for code, bit in _WARNINGS.items() if code not in silent_warnings)
        claims = sum(_CLAIMS[name] for name in set(require))
        rows = self._rows
        return self.accepted & (rows[:, layout.WARNINGS] & loud == 0) & (rows[:, layout.CLAIMED] & claims == claims)  # type: ignore[no-any-return]

    def is_finished(self, chosen: Array) -> Array:
        return self._rows[chosen, layout.STATUS] == layout.VALID  # type: ignore[no-any-return]

    def checked(self, chosen: Array) -> list[int]:
        return self._rows[chosen, layout.CHECKED :].sum(axis=0).tolist()  # type: ignore[no-any-return]

    def coverage(self, chosen: Array) -> dict[int, int]:
        """The number of games with each coverage mask."""
        masks, counts = np.unique(self._rows[chosen, layout.COVERAGE], return_counts=True)
        return dict(zip(masks.tolist(), counts.tolist(), strict=True))

    def warnings(self, chosen: Array) -> dict[str, int]:
        return {
            code: int(np.count_nonzero(self._rows[chosen, layout.WARNINGS] & bit)) for code, bit in _WARNINGS.items()
        }

    def outcomes(self, chosen: Array) -> list[tuple[str, list[int], list[int]]]:
        """Status, scores and winners."""
        rows = self._rows[chosen]
        columns = (
            rows[:, field].tolist()
            for field in (layout.STATUS, layout.SEATS, slice(layout.SCORES, layout.SCORES + 4), layout.WINNERS)
        )
        return [
            ("valid" if status == layout.VALID else "unfinished", scores[:seats], _SEATS_IN_MASK[winners])
            for status, seats, scores, winners in zip(*columns, strict=True)
        ]


def _packed(records: list[Record | None]) -> bytes:
    try:
        return msgspec.msgpack.encode(records)
    except OverflowError:  # an integer beyond 64 bits: leave that game to the referee
        return msgspec.msgpack.encode([msgspec.Raw(_packed_one(record)) for record in records])


def _packed_one(record: Record | None) -> bytes:
    try:
        return msgspec.msgpack.encode(record)
    except OverflowError:
        return msgspec.msgpack.encode(None)
