"""What makes two games the same evidence, in the tables of any title."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from azul_records.stats.estimates import Array
from azul_records.stats.repeats import SeenKeys, from_hex
from azul_records.tabulation.columns import ArrowTables

_ODD = np.uint64(0x9E3779B97F4A7C15)


class GameKeys(NamedTuple):
    """Hashes and flags, by game."""

    play: Array  # of the rules, deals, moves and winners, and of where the report's players sat
    names: Array  # in any order
    seating: Array
    in_focus: Array
    is_reviewed: Array


def keys_of(tables: ArrowTables, focus: Sequence[str]) -> GameKeys:
    """Returns the keys of some games, of which there must be at least one."""
    games = tables["games"]
    players = tables["players"]
    seats = games["player_count"].to_numpy().astype(np.int64)
    firsts = np.cumsum(seats) - seats
    seat_bits = np.uint64(1) << players["player"].to_numpy().astype(np.uint64)
    names = _hashes(players["name"])
    # The default way of numpy 2.0 overflows on such large numbers.
    is_focus = np.isin(names, [_hash(name) for name in focus], kind="sort")
    is_winner = players["win_share"].fill_null(0).to_numpy() > 0
    focus_seats = np.add.reduceat(np.where(is_focus, seat_bits, 0), firsts)
    winning_seats = np.add.reduceat(np.where(is_winner, seat_bits, 0), firsts)
    seating = np.add.reduceat(_joined(names, seat_bits), firsts)
    play = from_hex(games["game_key"].to_pylist())
    for part in (_hashes(games["rules"]), winning_seats, focus_seats):
        play = _joined(play, part)
    if "wall" in games.column_names:
        play = _joined(play, _hashes(games["wall"]))
    # Games that were given up before a move differ only in who met, and when.
    occasion = _joined(seating, games["date"].cast(pa.int64()).fill_null(0).to_numpy().view(np.uint64))
    play = np.where(games["move_count"].to_numpy() == 0, _joined(play, occasion), play)
    in_focus = focus_seats > 0 if focus else np.ones(len(games), bool)
    return GameKeys(play, np.add.reduceat(names, firsts), seating, in_focus, _reviewed(tables))


def _hash(text: str) -> np.uint64:
    return np.frombuffer(hashlib.sha256(text.encode()).digest(), np.uint64)[0]  # type: ignore[no-any-return]


def _hashes(texts: pa.ChunkedArray) -> Array:
    encoded = texts.cast(pa.string()).combine_chunks().dictionary_encode()
    hashes = np.array(list(map(_hash, encoded.dictionary.to_pylist())), np.uint64)
    return np.take(hashes, encoded.indices.to_numpy())  # type: ignore[no-any-return]


def _joined(key: Array, other: Array) -> Array:
    mixed = (key ^ other) * _ODD
    return mixed ^ (mixed >> np.uint64(32))


def _reviewed(tables: ArrowTables) -> Array:
    """Returns, by game, whether every move has a grade."""
    games = tables["games"]
    moves = tables["moves"]
    if "points_lost" not in moves.column_names or moves["points_lost"].null_count == len(moves):
        return np.zeros(len(games), bool)
    ungraded = moves["game"].filter(moves["points_lost"].is_null())
    has_moves: Array = games["move_count"].to_numpy() > 0
    return has_moves & ~np.isin(games["game"].to_numpy(), ungraded.to_numpy())


class Duplicates:
    """Finds the games that repeat an earlier one, under any names. The same players in other seats are no repeat.

    A review is usually saved as a second copy. Where such a copy came too late, `late_reviews` has its key, and a
    finder that is given those as `reviewed` lets it count in place of the first.
    """

    def __init__(self, reviewed: Sequence[int] = ()) -> None:
        self.late_reviews: list[int] = []
        self.under_other_names = 0
        self._reviewed = np.array(reviewed, np.uint64)
        self._plays = SeenKeys()
        self._line_ups = SeenKeys()
        self._seatings = SeenKeys()
        self._reviews = SeenKeys()

    def among(self, keys: GameKeys) -> Array:
        """Returns a flag for each game that must not count, and remembers the others."""
        flags = np.isin(keys.play, self._reviewed, kind="sort") & ~keys.is_reviewed
        rest = ~flags
        play = keys.play[rest]
        is_known_play = self._plays.repeats(play)
        is_known_line_up = self._line_ups.repeats(_joined(play, keys.names[rest]))
        is_known_seating = self._seatings.repeats(_joined(play, keys.seating[rest]))
        is_renamed = is_known_play & ~is_known_line_up
        self.under_other_names += int(is_renamed.sum())
        flags[rest] = is_known_seating | is_renamed
        reviews = keys.play[keys.is_reviewed]
        is_first_review = ~self._reviews.repeats(reviews)
        self.late_reviews += reviews[is_first_review & flags[keys.is_reviewed]].tolist()
        return flags
