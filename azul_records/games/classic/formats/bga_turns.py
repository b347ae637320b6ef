"""A Board Game Arena game as its events arrive, from either log: turns that can be undone, and points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from azul_records.core import limits
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.games.classic.formats.common import document


class Turns:
    """Players are any keys; `document` turns them into seats, in the order of their first moves."""

    def __init__(self) -> None:
        self.rounds: list[Document] = []
        self.pending: Document | None = None
        self._sent: dict[str, str] = {}  # in the pending turn: by color, the factory that it was spread to
        self.changes: list[Counter[Hashable] | None] = []  # by round: wall points less floor cost, once scored
        self.columns: list[dict[tuple[Hashable, int], int]] = []
        self.bonuses: Counter[Hashable] = Counter()

    def new_round(self, **fields: object) -> None:
        self.commit()
        if len(self.rounds) == limits.ROUNDS:
            raise limits.too_many_rounds()
        self.rounds.append({**fields, "moves": []})
        self.changes.append(None)
        self.columns.append({})

    def take(self, player: Hashable, source: str, color: str, count: int) -> None:
        self.commit()
        if not self.rounds:
            raise unreadable("Tiles are taken before any round begins: is the start of the log missing?")
        self.pending = {"move": source + color, "player": player, "count": count}
        self._sent = {}

    def spread(self, factory: str, colors: Sequence[str]) -> None:
        """Note tiles that were sent to a factory. Only those between a take and its placement are the player's."""
        if self.pending and len(self.pending["move"]) < 3:
            self._sent |= dict.fromkeys(colors, factory)

    def place(self, player: Hashable, color: str, count: int, line: int, to_floor: int | None = None) -> None:
        turn = self.pending
        if not turn or (turn["player"], turn["move"][1:], turn["count"]) != (player, color, count):
            raise unreadable("A placement does not match the take before it.")
        turn.update(move=turn["move"] + "F12345"[line], to_floor=to_floor)

    def undo_placement(self) -> None:
        if not self.pending:
            raise unreadable("A placement is undone, but no turn is under way.")
        self.pending["move"] = self.pending["move"][:2]

    def undo_take(self) -> None:
        self.pending = None

    def commit(self) -> None:
        if self.pending and len(self.pending["move"]) < 3:
            raise unreadable("Tiles are taken, and then neither placed nor put back.")
        if self.pending and self._sent:
            self.pending["move"] += "/" + "".join(color + factory for color, factory in self._sent.items())
        if self.pending:
            self.rounds[-1]["moves"].append(self.pending)
        self.pending = None

    def score(self, player: Hashable = None, points: int = 0) -> None:
        """Note points of the round's scoring; with no player, only that scoring has begun."""
        self.commit()
        if not self.rounds:
            raise unreadable("Points are scored before any round begins: is the start of the log missing?")
        changes = self.changes[-1] = self.changes[-1] or Counter()
        changes[player] += points

    def close(self) -> list[Hashable]:
        """End the log, dropping a take that was never placed, and return each move's player."""
        if self.pending and len(self.pending["move"]) < 3:
            self.pending = None
        self.commit()
        return [move["player"] for round_ in self.rounds for move in round_["moves"]]

    def document(
        self, names: Mapping[Hashable, str], last_is_scored: bool, rules: Document | None = None, **fields: object
    ) -> Document:
        """Returns the record.

        `names` is in seat order. A last round that the log leaves mid-scoring claims no scores.
        """
        seats = {player: seat for seat, player in enumerate(names, 1)}
        totals = dict.fromkeys(names, 0)
        for round_, changes, columns in zip(self.rounds, self.changes, self.columns, strict=True):
            for move in round_["moves"]:
                move["player"] = seats[move["player"]]
            if round_ is not self.rounds[-1] or (changes is not None and last_is_scored):
                totals = {player: max(0, total + (changes or Counter())[player]) for player, total in totals.items()}
                round_["scores"] = list(totals.values())
                if "wall" in (rules or ()):
                    round_["columns"] = [[columns.get((player, row)) for row in range(1, 6)] for player in names]
        return document(list(names.values()), self.rounds, rules=rules, **fields)
