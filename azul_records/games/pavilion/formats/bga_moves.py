"""The moves of a log from Board Game Arena. One is open, and may be undone, until a later message makes it final."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.games.pavilion.rules.board import MIDDLE, SIDES, Board
from azul_records.games.pavilion.rules.moves import Move, Placement, Take

_ON_GRAY = {"1": "3", "3": "1"}  # the site numbers an outer star's spaces by where they lie


@dataclass
class Turn:
    """`score` is the player's after it, where the log says so. `paid` counts a placement's tiles."""

    player: Hashable
    move: Move
    score: int | None = None
    paid: int = 0


@dataclass
class Round:
    fields: Document
    turns: list[Turn] = field(default_factory=list)


class Moves:
    def __init__(self) -> None:
        self.rounds: list[Round] = []
        self.open: Turn | None = None

    @property
    def turns(self) -> list[Turn]:
        """The final moves of all rounds."""
        return [turn for round_ in self.rounds for turn in round_.turns]

    def begin(self, turn: Turn) -> None:
        """Open a move. Raises RecordError before the first deal."""
        if not self.rounds:
            raise unreadable("A move is made before any round begins: is the start of the log missing?")
        self.close()
        self.open = turn

    def close(self) -> None:
        """Make the open move final, if there is one."""
        if self.open:
            self.rounds[-1].turns.append(self.open)
        self.open = None

    def undo(self, *, is_take: bool) -> None:
        """Drop the open move, if it is of this kind."""
        if self.open and isinstance(self.open.move, Take) == is_take:
            self.open = None

    def side(self, named: str | None, remark: Callable[[str], None]) -> str:
        """Returns the side that the user has named, or else the one that the play shows. `remark` hears of a doubt."""
        fitting = [side for side in SIDES if all(_fits(side, turn) for turn in self.turns)]
        if named in SIDES:
            if fitting and named not in fitting:
                remark(f"the play fits the {fitting[0]} side, but the log was read as on the {named} one")
            return named
        if named:
            remark(f"Summer Pavilion has no side {named}, so its side was told from the play")
        if len(fitting) > 1:
            remark("the log does not show its side. It was read as on the colored one; otherwise give --wall gray")
        if not fitting:
            remark("the play fits neither side of the board. The boards of Glazed Pavilion are not supported")
        return fitting[0] if fitting else "gray"

    def written(self, players: Sequence[Hashable], side: str) -> list[Document]:
        """Returns the rounds of a record. `players` is in seat order."""
        scores = dict.fromkeys(players, Board().score)
        written = []
        for round_ in self.rounds:
            moves = [
                {"move": _text(turn.move, side), "player": players.index(turn.player) + 1} for turn in round_.turns
            ]
            scores |= {turn.player: turn.score for turn in round_.turns if turn.score is not None}
            passes = sum(not isinstance(turn.move, Take | Placement) for turn in round_.turns)
            claims = {"scores": list(scores.values())} if passes >= len(players) else {}
            written.append({**round_.fields, "moves": moves, **claims})
        return written


def _on(side: str, move: Placement) -> Placement:
    star = move.space[0]
    number = move.space[1]
    if side == "gray" and star != MIDDLE:
        return replace(move, space=star + _ON_GRAY.get(number, number))
    return replace(move, color="") if move.color == SIDES[side].own_color(star) else move


def _fits(side: str, turn: Turn) -> bool:
    if not isinstance(turn.move, Placement):
        return True
    space = _on(side, turn.move).space
    return SIDES[side].costs[space] == turn.paid and SIDES[side].own_color(space[0]) in (None, turn.move.color)


def _text(move: Move, side: str) -> str:
    return str(_on(side, move) if isinstance(move, Placement) else move)
