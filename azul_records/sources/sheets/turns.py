"""Whose turn it is, in a game that people wrote down."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import BadPosition, IllegalMove, RecordError, unreadable
from azul_records.core.notation import from_document, notation_of
from azul_records.core.record import AnyRound, Document, Record, entry_of
from azul_records.core.replay import AnyReplay
from azul_records.core.words import counted


class Turns:
    """Turns that go round the table. `player` is the seat to move."""

    def __init__(self, seats: int, player: int = 1):
        self.seats = seats
        self.player = player

    @property
    def is_sure(self) -> bool:
        """Whether `player` must be the next to move."""
        return True

    def play(self, move: str) -> None:
        self.player = self.player % self.seats + 1


class RuledTurns(Turns):
    """Turns as the rules give them. After a fault, which is the referee's to name, they go round the table."""

    def __init__(self, record: Record):
        super().__init__(len(record.players))
        self._replay: AnyReplay | None = None
        self._round: AnyRound | None = None
        referee = games.of(record).referee
        if referee.shape_problem(record) is None:
            with suppress(BadPosition, IllegalMove):
                self._replay = referee.replay(referee.starting_position(record), checks_side_lines=False)

    @property
    def is_sure(self) -> bool:
        return self._replay is not None and self._replay.position.is_playing

    def begin(self, round_: AnyRound, mover: int | None = None) -> int | None:
        """Go on to this round, and return the `first` that it needs, if any, for `mover` to make its first move."""
        replay = self._replay
        if replay is None:
            return None
        first = None
        try:
            if self._round is not None:
                replay.score(self._round)
            if not replay.position.is_mid_round:
                first = self._opener_for(replay, round_, mover) if mover and round_.first is None else None
                replay.deal(replace(round_, first=first) if first else round_)
            self.player = replay.position.player
        except RecordError:
            self._replay = None
        self._round = round_
        return first

    def _opener_for(self, replay: AnyReplay, round_: AnyRound, mover: int) -> int | None:
        for first in (None, *range(1, self.seats + 1)):
            with suppress(IllegalMove):
                if replay.position.start_round(replace(round_, first=first)).player == mover:
                    return first
        return None

    def play(self, move: str) -> None:
        super().play(move)
        if self._replay is None:
            return
        try:
            self._replay.move(move)
            self.player = self._replay.position.player
        except RecordError:
            self._replay = None


class OwnLines(NamedTuple):
    """A round that is written with a line for each player: whose each move is, and where the first such line is."""

    owners: Sequence[int]
    names: Sequence[str]
    line: int

    def in_turns(self, moves: Sequence[Document], turns: Turns) -> list[Document]:
        """Returns the moves in the order of play. Raises RecordError where a player has too few."""
        waiting: dict[int, list[Document]] = {}
        for move, owner in zip(moves, self.owners, strict=True):
            waiting.setdefault(owner, []).append(move)
        opener = turns.player
        ordered = []
        for _ in moves:
            seat = turns.player
            if not waiting.get(seat) and turns.is_sure:
                message = (
                    f"These lines do not add up to turns. With {self.names[opener - 1]} opening, "
                    f"{self.names[seat - 1]} needs {counted(self.owners.count(seat) + 1, 'move')} or more."
                )
                raise unreadable(message, line=self.line)
            ordered.append((waiting.get(seat) or max(waiting.values(), key=len)).pop(0))
            turns.play(ordered[-1]["move"])
        return ordered


def settle_turns(game: Document, own_lines: Mapping[int, OwnLines]) -> None:
    """Give `first` to the rounds whose first mover needs it, and put those with own lines, by index, in turns.

    Raises RecordError for lines that do not add up. It leaves a game that is no record as it is.
    """
    try:
        record = from_document(game)
    except RecordError:
        return
    turns = RuledTurns(record)
    for index, (round_, written) in enumerate(zip(record.rounds, game["rounds"], strict=True)):
        moves = written["moves"]
        lines = own_lines.get(index)
        mover = moves[0].get("player") if moves else None
        if lines and index == 0:  # later the lines may well stand in seat order
            mover = lines.owners[0]
        if first := turns.begin(round_, mover):
            written["first"] = first
        if lines:
            moves[:] = lines.in_turns(moves, turns)
        else:
            for move in moves:
                turns.play(move["move"])


def movers_of(record: Record) -> list[list[int]]:
    """Returns whose turn each move was, by round: as the record claims, or else as it was due."""
    handwriting = notation_of(record).handwriting
    if handwriting.has_plain_turns:
        return handwriting.plain_movers(record)
    turns = RuledTurns(record)
    movers: list[list[int]] = []
    for round_ in record.rounds:
        turns.begin(round_)
        movers.append([])
        for entry in map(entry_of, round_.moves):
            movers[-1].append(min(entry.player or turns.player, turns.seats))
            turns.play(entry.move)
    return movers
