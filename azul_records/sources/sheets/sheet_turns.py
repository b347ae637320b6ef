"""A round's moves in their order, also where a sheet gives each player a line of their own."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.drafting import CENTER
from azul_records.core.handwriting import Handwriting
from azul_records.core.record import Document
from azul_records.sources.sheets.sheet_moves import MoveReader
from azul_records.sources.sheets.turns import OwnLines, Turns


class RoundMoves:
    """Fills in a round. Once it is finished, `own_lines` says whether each player has lines of their own."""

    def __init__(self, round_: Document, names: Sequence[str], handwriting: Handwriting):
        self.reader = MoveReader(round_["moves"], names, handwriting)
        self.own_lines: OwnLines | None = None
        self._round = round_
        self._names = names
        self._owners: list[int] = []  # by move, the seat of the one name on its line, or 0
        self._first_line = 0

    def read(self, text: str, line: int) -> str:
        """Read a line of moves, and return its comment. Raises RecordError."""
        moves = self._round["moves"]
        before = len(moves)
        comment = self.reader.read(text, line)
        named = [place for place in range(before, len(moves)) if place in self.reader.named]
        owner = moves[before]["player"] if named == [before] else 0
        self._owners += [owner] * (len(moves) - before)
        self._first_line = self._first_line or line
        return comment

    def finish(self) -> None:
        """Put numbered moves in order. Raises RecordError for a side line that is still open."""
        self.reader.finish()
        moves = self._round["moves"]
        moves[:] = self.reader.in_numbered_order()
        if all(self._owners) and len(self.reader.named) < len(moves):
            self.own_lines = OwnLines(self._owners, self._names, self._first_line)
            for place in self.reader.named:
                del moves[place]["player"]

    def settle_plain_turns(self, due: int | None, *, is_resumed: bool) -> int | None:
        """Put the moves in turns, and return who opens the next round. Raises RecordError where they have none.

        `due` is who should open this one, where the sheet has shown that.
        """
        moves = self._round["moves"]
        seats = len(self._names)
        first_named = self._owners[0] if self.own_lines else None
        if 0 in self.reader.named and not self.own_lines:
            first_named = moves[0]["player"]
        opener = self._round.get("first") or due or first_named or 1
        if is_resumed:
            opener = first_named or opener
        if self.own_lines:
            moves[:] = self.own_lines.in_turns(moves, Turns(seats, (opener - 1) % seats + 1))
        if is_resumed:
            return None
        if due is None and opener != 1:
            self._round["first"] = opener
        for turn, move in enumerate(moves):
            if move["move"].startswith(CENTER):
                return (opener - 1 + turn) % seats + 1
        return opener
