"""A round's moves in their order, also where a sheet gives each player a line of their own."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.drafting import CENTER
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.core.words import counted
from azul_records.games.classic.formats.sheet_moves import MoveReader


class RoundMoves:
    """Fills in a round. `opener` is who should open it, where the sheet has shown that."""

    def __init__(self, round_: Document, names: Sequence[str], opener: int | None, *, is_resumed: bool):
        self.reader = MoveReader(round_["moves"], names)
        self._round = round_
        self._names = names
        self._opener = opener
        self._is_resumed = is_resumed
        self._owners: list[int | None] = []  # by move, the one name on its line
        self._first_line = 0

    def read(self, text: str, line: int) -> str:
        """Read a line of moves, and return its comment. Raises RecordError."""
        moves = self._round["moves"]
        before = len(moves)
        comment = self.reader.read(text, line)
        named = [place for place in range(before, len(moves)) if place in self.reader.named]
        owner = moves[before]["player"] if named == [before] else None
        self._owners += [owner] * (len(moves) - before)
        self._first_line = self._first_line or line
        return comment

    def finish(self) -> int | None:
        """Put the moves in order, and return who opens the next round. Raises RecordError where they have none."""
        self.reader.finish()
        moves = self._round["moves"]
        moves[:] = self.reader.in_numbered_order()
        has_own_lines = all(self._owners) and len(self.reader.named) < len(moves)
        first_named = moves[0]["player"] if 0 in self.reader.named else None
        opener = self._round.get("first") or self._opener or first_named or 1
        if self._is_resumed:
            opener = first_named or opener
        if has_own_lines:
            moves[:] = self._in_turns(opener)
        if self._is_resumed:
            return None
        if self._opener is None and opener != 1:
            self._round["first"] = opener
        for turn, move in enumerate(moves):
            if move["move"].startswith(CENTER):
                return (opener - 1 + turn) % len(self._names) + 1
        return opener

    def _in_turns(self, opener: int) -> list[Document]:
        seats = len(self._names)
        waiting: dict[int | None, list[Document]] = {}
        for place, (move, owner) in enumerate(zip(self._round["moves"], self._owners, strict=True)):
            if place in self.reader.named:
                del move["player"]
            waiting.setdefault(owner, []).append(move)
        ordered = []
        for turn in range(len(self._owners)):
            seat = (opener - 1 + turn) % seats + 1
            if not waiting.get(seat):
                message = (
                    f"These lines do not add up to turns. With {self._names[(opener - 1) % seats]} opening, "
                    f"{self._names[seat - 1]} needs {counted(turn // seats + 1, 'move')} or more."
                )
                raise unreadable(message, line=self._first_line)
            ordered.append(waiting[seat].pop(0))
        return ordered
