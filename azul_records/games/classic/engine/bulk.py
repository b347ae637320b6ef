"""The compiled replay, as Python calls it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

import msgspec
import numpy as np

from azul_records.games.classic.engine.cache import load
from azul_records.games.classic.engine.layout import SCORES, SEATS, Array
from azul_records.games.classic.engine.replay import fields
from azul_records.games.classic.engine.replay.admission import Admission
from azul_records.games.classic.engine.replay.emitting import BRANCHES_AT
from azul_records.games.classic.engine.replay.records import replay_games
from azul_records.games.classic.events import FIELDS, Events
from azul_records.games.classic.notation.record import ClassicRecord

# A first guess at each kind of event's rows.
_ROWS_A_GAME = {"games": 1, "players": 4, "rounds": 24, "moves": 110, "placements": 70, "deals": 54}
_POSITION_ROWS_A_GAME = {"positions": 70, "boards": 160}
_MOST_BRANCHES = 1024  # a game with more moves that have side lines is doubted
_WARNINGS = {"line-full": fields.LINE_FULL, "marker-untaken": fields.MARKER_UNTAKEN}
_CLAIMS = {"scores": fields.HAS_SCORES, "winners": fields.HAS_WINNERS, "deals": 0}
_SEATS_IN_MASK = [[seat + 1 for seat in range(4) if mask >> seat & 1] for mask in range(16)]


class Replayed:
    """What the kernel found in a list of decoded games, under their rules and `quirks`.

    What is no record is doubted, and so is a record that has strays. `house_rules` has, by the place of
    each game that declares quirks, a value that is equal where the warning about them is.
    """

    def __init__(
        self,
        games: Sequence[object],
        quirks: Sequence[str] = (),
        *,
        with_events: bool = False,
        with_positions: bool = False,
    ):
        admission = Admission(games, quirks)
        self.house_rules = admission.house_rules
        data = np.frombuffer(_packed(admission.records), np.uint8)
        branches = np.empty((_MOST_BRANCHES, fields.GAME_WIDTH), np.int64)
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
            self._rows = np.zeros((len(games), fields.GAME_WIDTH), np.int64)
            self._rows[:, fields.RULES :] = admission.rules()
            counts = np.zeros((2, BRANCHES_AT + 1), np.int64)
            load(partial(replay_games, data, self._rows, branches, events, counts))
            needed = counts[0, :BRANCHES_AT]
            if not with_events or (needed <= sizes).all():
                break
            sizes = needed
        self.events = Events(*(table[:count] for table, count in zip(events, needed, strict=True)))
        self.accepted: Array = self._rows[:, fields.STATUS] != fields.DOUBTED

    def with_claims(self, require: Collection[str]) -> Array:
        """Returns which games are accepted, and make these claims."""
        claims = sum(_CLAIMS[name] for name in set(require))
        has_claims: Array = self._rows[:, fields.CLAIMED] & claims == claims
        return self.accepted & has_claims

    def warning_bits(self, but_for: Collection[str] = ()) -> Array:
        """Returns a number for each game's set of warnings about its play; 0 for none."""
        wanted = sum(bit for code, bit in _WARNINGS.items() if code not in but_for)
        return self._rows[:, fields.WARNINGS] & wanted

    def is_finished(self, chosen: Array) -> Array:
        is_valid: Array = self._rows[chosen, fields.STATUS] == fields.VALID
        return is_valid

    def checked(self, chosen: Array) -> list[int]:
        return [int(total) for total in self._rows[chosen, fields.CHECKED : fields.RULES].sum(axis=0)]

    def coverage(self, chosen: Array) -> dict[int, int]:
        """Returns the number of games with each coverage mask."""
        masks, counts = np.unique(self._rows[chosen, fields.COVERAGE], return_counts=True)
        return dict(zip(masks.tolist(), counts.tolist(), strict=True))

    def warnings(self, chosen: Array) -> dict[str, int]:
        return {
            code: int(np.count_nonzero(self._rows[chosen, fields.WARNINGS] & bit)) for code, bit in _WARNINGS.items()
        }

    def outcomes(self, chosen: Array) -> list[tuple[str, list[int], list[int]]]:
        """Status, scores and winners."""
        rows = self._rows[chosen]
        columns = (
            rows[:, field].tolist() for field in (fields.STATUS, SEATS, slice(SCORES, SCORES + 4), fields.WINNERS)
        )
        return [
            ("valid" if status == fields.VALID else "unfinished", scores[:seats], _SEATS_IN_MASK[winners])
            for status, seats, scores, winners in zip(*columns, strict=True)
        ]


def _packed(records: list[ClassicRecord | None]) -> bytes:
    try:
        return msgspec.msgpack.encode(records)
    except OverflowError:  # an integer beyond 64 bits: leave that game to the referee
        return msgspec.msgpack.encode([msgspec.Raw(_packed_one(record)) for record in records])


def _packed_one(record: ClassicRecord | None) -> bytes:
    try:
        return msgspec.msgpack.encode(record)
    except OverflowError:
        return msgspec.msgpack.encode(None)
