"""Check an engine from inside its own loop."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from azul_records.core.errors import RecordError, UsageError
from azul_records.core.notation import from_python
from azul_records.core.problems import Problem
from azul_records.core.record import ENDINGS, Result
from azul_records.core.words import listed, quoted
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import FORMAT, MoveEntry, Record, RecordWithStrays, Round
from azul_records.games.classic.notation.start import is_mid_round, starting_position
from azul_records.games.classic.referee.referee import Referee
from azul_records.games.classic.rules.dealing import as_factories
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import known_quirks
from azul_records.games.classic.rules.scoring import Columns
from azul_records.sources.output import Destination
from azul_records.sources.replacing import keeps_as_many_games
from azul_records.sources.writer import record_file


class Recorder:
    """Records one game, and raises RecordError at the first departure from the rules.

    The faulty step is recorded too, so `save` after an error gives a file that shows it.
    `tiles` gives the box's counts by color where they are not 20; the arguments after it are the record's fields.
    """

    def __init__(
        self,
        players: Sequence[str] | int,
        *,
        wall: str = "standard",
        quirks: Iterable[str] = (),
        tiles: Mapping[str, int] | None = None,
        id: str | None = None,
        date: str | datetime.date | None = None,
        event: str | None = None,
        source: str | None = None,
        comment: str | None = None,
        meta: dict[str, Any] | None = None,
        start: str | None = None,
    ):
        rules = {"wall": wall if wall != "standard" else None, "quirks": known_quirks(quirks) or None, "tiles": tiles}
        names = list(players if isinstance(players, Iterable) else Position.start(players).names)
        fields = {"id": id, "date": date, "event": event, "source": source, "comment": comment, "meta": meta}
        header = {"format": FORMAT, "players": names, "rounds": [], "rules": rules if any(rules.values()) else None}
        self._header = from_python({**header, **fields, "start": start})
        if isinstance(self._header, RecordWithStrays):
            raise UsageError(self._header.strays[0].warning.message.removesuffix(" It is not used."))
        if problem := shape_problem(self._header):
            raise UsageError(problem.message)
        self._referee = Referee(starting_position(self._header))
        if self.position.factories is None:
            raise UsageError("A Recorder needs a start whose table is known.")
        self._rounds = [Round(moves=[])] if is_mid_round(self.position) else []
        self._result: Result | None = None
        self._failure: RecordError | None = None

    @property
    def position(self) -> Position:
        return self._referee.position

    @property
    def record(self) -> Record:
        rounds = [msgspec.structs.replace(round_, moves=list(round_.moves)) for round_ in self._rounds]
        record: Record = msgspec.structs.replace(self._header, rounds=rounds, result=self._result)
        return record

    def deal(self, factories: Sequence[Iterable[str]], *, first: int | None = None) -> None:
        """A round begins. Each factory is its color letters; `first` is the seat that your engine lets open."""
        round_ = _checked({"first": _int(first), "moves": []}, Round)
        round_ = msgspec.structs.replace(round_, factories=as_factories(factories))
        self._check_open()
        self._check(lambda: self._rounds.append(round_), self._score_if_due, lambda: self._referee.deal(round_))

    def legal_moves(self, moves: Iterable[str]) -> None:
        """Compare your engine's list of legal moves with the rules'. Naming a full line is tolerated."""
        self._check_open("legal_moves")
        position = self.position
        offered = set(map(Move, moves))
        legal = set(position.legal_moves())
        lines = position.boards[position.player - 1].lines
        aliases = {m for m in offered if m.line and lines[m.line - 1] == m.color * m.line and f"{m[:2]}F" in legal}
        faults = [
            f"{verb} {listed(sorted(wrong)[:12])}{' and more' if len(wrong) > 12 else ''}"
            for verb, wrong in (("lacks", legal - offered), ("wrongly has", offered - legal - aliases))
            if wrong
        ]
        if faults:
            number = len(self._rounds[-1].moves) + 1
            message = f"The engine's list of legal moves {listed(faults)}.\n{position}"
            raise RecordError(Problem("legal-moves-mismatch", message, position.round, number, player=position.player))

    def move(
        self, move: str, *, player: int | None = None, count: int | None = None, comment: str | None = None
    ) -> None:
        """A move such as "3Y2". `player` and `count` are checked where given."""
        self._check_open("move")
        entry = _checked(
            {"move": str(Move(move)), "player": _int(player), "count": _int(count), "comment": comment}, MoveEntry
        )
        written = entry.move if entry == MoveEntry(entry.move) else entry
        self._check(lambda: self._rounds[-1].moves.append(written), lambda: self._referee.move(written))

    def scores(self, scores: Sequence[int] | None = None, *, columns: Columns | None = None) -> None:
        """The round is scored: running totals by seat, bonuses aside, and on the gray wall the columns chosen."""
        self._check_open("scores")
        cells = None if columns is None else [[_int(column) for column in entries] for entries in columns]
        claims = _checked({"moves": [], "scores": self._by_seat(scores), "columns": cells}, Round)
        self._rounds[-1] = msgspec.structs.replace(self._rounds[-1], scores=claims.scores, columns=claims.columns)
        try:
            self._check(lambda: self._referee.score(claims.columns, claims.scores))
        except RecordError:  # without scores the file would not say that the round is over, and would hide the fault
            unknown: list[int | None] = [None] * len(self.position.boards)
            self._rounds[-1] = msgspec.structs.replace(self._rounds[-1], scores=claims.scores or unknown)
            raise

    def result(
        self, scores: Sequence[int] | None = None, *, winners: Sequence[int] | None = None, ending: str | None = None
    ) -> None:
        """The game is over: final scores with bonuses, the winning seats, and the ending if it stopped early.

        That is "conceded", "forfeited", "abandoned" or "stalled".
        """
        self._check_open()
        if ending not in (None, *ENDINGS):
            raise UsageError(f"The ending is {listed(ENDINGS, 'or')}, not {quoted(ending)}.")
        seats = None if winners is None else [_int(seat) for seat in winners]
        self._result = _checked({"scores": self._by_seat(scores), "winners": seats, "ending": ending}, Result)
        if self.position.phase == "tiling" and (
            not self.position.rules.chooses_columns or ending in (None, "complete")
        ):
            self._check(self._score_if_due)
        self._check(lambda: self._referee.close(self._result))

    def save(self, path: Destination, *, force: bool = False) -> None:
        """Write the record, in the form that the file's name asks for.

        Without `force` it replaces a file of one game, and raises UsageError for any other.
        """
        with record_file(path, force=force, guard=keeps_as_many_games) as file:
            file.add_record(self.record)

    def _by_seat(self, scores: Sequence[int] | None) -> list[Any] | None:
        if isinstance(scores, Mapping):
            raise UsageError("Give the scores as a list, in the order of the seats.")
        if scores is not None and len(scores) != len(self.position.boards):
            raise UsageError(f"Give one score for each of the {len(self.position.boards)} players, not {len(scores)}.")
        return None if scores is None else [_int(score) for score in scores]

    def _check_open(self, needs_round: str | None = None) -> None:
        """Refuse a call that a record has no place for. `needs_round` names one that belongs within a round."""
        self._check()
        if self._result is not None:
            raise UsageError("This game has its result. Start a new Recorder for the next one.")
        if needs_round and self.position.phase in ("deal", "over"):
            raise UsageError(f"{needs_round}() belongs within a round: after deal(), and before the round is scored.")

    def _score_if_due(self) -> None:
        if self.position.phase in ("draft", "tiling"):
            self._referee.score(None, None)

    def _check(self, *actions: Callable[[], None]) -> None:
        try:
            for action in () if self._failure else actions:
                known = len(self._referee.problems)
                action()
                if errors := [problem for problem in self._referee.problems[known:] if problem.severity == "error"]:
                    raise RecordError(errors[0])
        except RecordError as error:
            self._failure = error
        if self._failure:
            raise self._failure


def _int(value: Any) -> Any:
    """A plain int for any whole number, such as numpy's."""
    return int(value) if hasattr(value, "__int__") and value == int(value) else value


def _checked(fields: dict[str, Any], kind: Any) -> Any:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"{error}. Seats count from 1.") from None
