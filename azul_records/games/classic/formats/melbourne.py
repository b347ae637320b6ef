"""What the two Melbourne replay formats share: their moves, and how their engine shuffles.

A replay stores a seed and no deals. The deals follow from the seed and from the order in which tiles reach the lid.
"""

from __future__ import annotations

from random import Random
from typing import Annotated

from msgspec import Meta, Struct

from azul_records.core.drafting import CENTER, FACTORY_SIZE, factory_count
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.core.tiles import MARKER
from azul_records.games.classic.formats.common import Display
from azul_records.games.classic.formats.pickles import Instance
from azul_records.games.classic.rules.board import Board, receive, room
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.ruleset import OFFICIAL
from azul_records.games.classic.rules.tiles import COLORS
from azul_records.games.classic.rules.tiling import tile
from azul_records.sources.importing import typed

PlayerCount = Annotated[int, Meta(ge=2, le=4)]
_Count = Annotated[int, Meta(ge=0, le=100)]


class _Grab(Struct):
    tile_type: Annotated[int, Meta(ge=0, le=4)]
    number: _Count
    pattern_line_dest: Annotated[int, Meta(ge=-1, le=4)]
    num_to_floor_line: _Count


def state_of(value: object) -> object:
    """Returns a pickled object's fields, or any other value as it is."""
    return value.state if isinstance(value, Instance) else value


def translate_move(value: object, seat: int) -> Document:
    """Returns a move object with its claims. Raises RecordError."""
    kind, factory, grabbed = typed(value, tuple[int, Annotated[int, Meta(ge=-1, le=8)], object], "A move")
    grab = typed(state_of(grabbed), _Grab, "A move's tiles")
    if kind not in (1, 2) or (kind == 1 and factory < 0):
        raise unreadable("A move takes neither from a factory nor from the centre.", "schema")
    text = (CENTER if kind == 2 else str(factory + 1)) + COLORS[grab.tile_type] + "12345F"[grab.pattern_line_dest]
    return {"move": text, "player": seat + 1, "count": grab.number, "to_floor": grab.num_to_floor_line}


def forfeit(scores: list[int]) -> Document | None:
    """Returns the result of a forfeited game, where the engine gives the offender -1 and the others 0."""
    if sorted(scores) != [-1] + [0] * (len(scores) - 1):
        return None
    return {"ending": "forfeited", "winners": [seat for seat, score in enumerate(scores, 1) if score == 0]}


class Dealer:
    def __init__(self, seed: int, seats: int, *, draws_seeds: bool = True):
        self.random = Random(seed)
        self.seeds = [self.random.randint(0, 10**10) for _ in range(1000 * draws_seeds)]
        self.bag = list(COLORS * 20)
        self.random.shuffle(self.bag)
        self.lid: list[str] = []
        self.boards = [Board()] * seats
        self.table = Display(())
        self.marker_holder: int | None = None

    def reseed(self, step: int) -> None:
        if step < len(self.seeds):
            self.random = Random(self.seeds[step])
        elif self.seeds:
            raise unreadable("The game is longer than its engine can play, so its deals cannot be rebuilt.", "limit")

    def deal(self) -> list[str]:
        factories = []
        for _ in range(factory_count(len(self.boards))):
            if len(self.bag) < FACTORY_SIZE and self.lid:
                self.random.shuffle(self.lid)
                self.bag = self.bag + self.lid
                self.lid = []
            factories.append("".join(self.bag[:FACTORY_SIZE]))
            del self.bag[:FACTORY_SIZE]
        self.table = Display(factories)
        self.marker_holder = None
        return factories

    def follow(self, entry: Document) -> None:
        move = Move(entry["move"])
        seat = entry["player"] - 1
        taken = self.table.take(move)
        board = self.boards[seat]
        marker = MARKER if move.source == CENTER and self.marker_holder is None else ""
        if marker:
            self.marker_holder = seat
        line = move.line if move.line and room(board, move.line, move.color) else None
        self.boards[seat], _, spilled = receive(board, move.color, taken, line, marker)
        self.lid += spilled

    def end_round(self) -> None:
        tilings = [tile(board, OFFICIAL) for board in self.boards]
        self.boards = [tiling.after for tiling in tilings]
        self.lid += "".join(tiling.discards for tiling in tilings)
