"""Faience (`faience-game/1`), the records of a two-player browser game."""

from __future__ import annotations

import math
from typing import Annotated

from msgspec import Meta, Struct

from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.games.classic.formats.common import document, split_into_rounds
from azul_records.games.classic.rules.tiles import COLORS
from azul_records.sources.importing import typed

_FORMAT = "faience-game/1"
Counts = Annotated[list[Annotated[int, Meta(ge=0, le=100)]], Meta(min_length=5, max_length=5)]
Seat = Annotated[int, Meta(ge=0, le=1)]


class _Move(Struct):
    player: Seat
    action: Annotated[int, Meta(ge=0, le=179)]
    sims: object = None
    value: object = None


class _Deal(Struct):
    factories: list[Counts]
    bag: Counts | None = None
    lid: Counts | None = None


class _Final(Struct):
    finished: bool = False
    scores: list[int] | None = None
    outcome: str | None = None
    exhausted: bool = False


class _Game(Struct):
    human_seat: Seat
    moves: list[_Move]
    deals: list[_Deal]
    final: _Final | None = None
    net: Document | None = None
    think_time_s: object = None
    created_at: object = None


def is_faience(value: Document) -> bool:
    """Returns whether parsed JSON is a game of Faience, of any version."""
    return str(value.get("format")).startswith("faience-game/")


def translate(value: Document) -> Document:
    """Returns a game of Faience as a record. Raises RecordError."""
    if value["format"] != _FORMAT:
        message = f"The format {quoted(value['format'])} is not supported: this version reads {_FORMAT}."
        raise unreadable(message, "unsupported", pointer="/format")
    game = typed(value, _Game, "This Faience game")
    deals = [["".join(map(str.__mul__, COLORS, counts)) for counts in deal.factories] for deal in game.deals]
    rounds, emptied = split_into_rounds(deals, map(_move, game.moves))
    played = len(rounds)
    rounds += [{"factories": factories, "moves": []} for factories in deals[played:]]
    for round_, deal in zip(rounds, game.deals, strict=True):
        for key, counts in (("bag", deal.bag), ("lid", deal.lid)):
            round_[key] = counts and dict(zip(COLORS, counts, strict=True))

    final = game.final or _Final()
    net = game.net or {}
    result: Document = {"ending": "abandoned"}
    if final.finished:
        seats = {"human": [game.human_seat + 1], "ai": [2 - game.human_seat], "draw": [1, 2], None: None}
        outcome = final.outcome and final.outcome.strip().lower()
        if outcome not in seats:
            raise unreadable(f"The outcome {quoted(final.outcome)} is not human, ai or draw.", "schema")
        result = {"ending": "complete", "scores": final.scores, "winners": seats[outcome]}
    elif (scored := played if emptied else played - 1) > 0:
        rounds[scored - 1]["scores"] = final.scores
    players: list[object] = ["human", "human"]
    name = _bot_name(net, game.think_time_s)
    players[1 - game.human_seat] = name if net.get("elo") is None else {"name": name, "rating": net["elo"]}
    return document(
        players,
        rounds,
        source="faience",
        date=game.created_at,
        rules={"quirks": ["stall-ends-game"]} if final.exhausted else None,
        result=result if game.final else None,
        meta={
            key: item for key, item in value.items() if key not in ("format", "moves", "deals", "final", "created_at")
        },
    )


def _bot_name(net: Document, seconds: object) -> str:
    """Such as "net run4/ckpt-12 3s": another network, or another time to think, is another player."""
    words = ["net"]
    if version := [str(net[key]) for key in ("run", "checkpoint") if net.get(key) not in (None, "")]:
        words.append("/".join(version))
    elif net.get("elo") is not None:
        words.append(str(net["elo"]))
    if isinstance(seconds, int | float) and not isinstance(seconds, bool) and 0 < seconds < math.inf:
        words.append(f"{seconds}".removesuffix(".0") + "s")
    return " ".join(words)


def _move(move: _Move) -> Document:
    text = "12345C"[move.action // 30] + COLORS[move.action % 30 // 6] + "12345F"[move.action % 6]
    search = {key: item for key, item in (("sims", move.sims), ("value", move.value)) if item is not None}
    return {"move": text, "player": move.player + 1, "meta": search or None}
