"""Melbourne COMP90054 replays of 2020: a pickle with a seed and each seat's own moves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.games.classic.formats.common import document
from azul_records.games.classic.formats.melbourne import Dealer, PlayerCount, forfeit, state_of, translate_move
from azul_records.games.classic.formats.pickles import is_pickle, load_plain
from azul_records.sources.importing import each_translated, typed
from azul_records.sources.log import Log


class _Replay(Struct):
    seed: int
    player_num: PlayerCount
    players_namelist: list[str]
    warning_limit: int | None = None
    warning_positions: list[tuple[int, int, int]] = []


class _Trace(Struct):
    moves: Annotated[list[Annotated[list[object], Meta(max_length=50)]], Meta(max_length=limits.ROUNDS)]
    round_scores: list[int]
    bonuses: int = 0


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    return is_pickle(head)


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    return each_translated(load_plain(log.content()), _translated)


def _translated(value: object) -> Document:
    if not isinstance(value, dict) or "player_num" not in value:
        is_stub = isinstance(value, dict) and 0 in value
        raise unreadable(
            f"This pickle is {'the stub of a forfeit, with no seed or moves' if is_stub else 'no Azul replay'}."
        )
    replay = typed({key: item for key, item in value.items() if isinstance(key, str)}, _Replay, "The replay")
    pairs = [typed(value.get(seat), tuple[int, object], f"Seat {seat}'s entry") for seat in range(replay.player_num)]
    traces = [typed(state_of(trace), _Trace, "A player's trace") for _, trace in pairs]
    scores = [score for score, _ in pairs]
    forfeited = forfeit(scores)
    rounds = _rounds(replay, traces)
    totals = zip(*(accumulate(trace.round_scores) for trace in traces), strict=False)
    for round_, running in zip(rounds[:-1] if forfeited else rounds, totals, strict=False):
        round_["scores"] = list(running)
    return document(
        replay.players_namelist[: replay.player_num],
        rounds,
        source="melbourne-2020",
        result=forfeited or {"scores": scores, "bonuses": [trace.bonuses for trace in traces]},
        meta={"seed": replay.seed, "timeouts": [list(place) for place in replay.warning_positions]},
    )


def _rounds(replay: _Replay, traces: list[_Trace]) -> list[Document]:
    seats = replay.player_num
    dealer = Dealer(replay.seed, seats, draws_seeds=replay.warning_limit is not None)
    rounds: list[Document] = []
    opener: int | None = None
    for index in range(max(len(trace.moves) for trace in traces)):
        if index:
            dealer.end_round()
            dealer.reseed(sum(len(round_["moves"]) for round_ in rounds) + index - 1)
            opener = dealer.marker_holder
        factories = dealer.deal()
        if not index:
            opener = dealer.random.randrange(seats)
        # After an untaken marker the engine opens with seat -1, the last, and gives it two turns a lap.
        order = [seats - 1, *range(seats)] if opener is None else [(opener + turn) % seats for turn in range(seats)]
        waiting = [list(trace.moves[index]) if index < len(trace.moves) else [] for trace in traces]
        moves = []
        while any(waiting):
            moves += [translate_move(waiting[seat].pop(0), seat) for seat in order if waiting[seat]]
        for move in moves:
            dealer.follow(move)
        rounds.append({"first": order[0] + 1, "factories": factories, "moves": moves})
    return rounds
