"""Check an engine from inside its own loop."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import IllegalMove, RecordError, UsageError
from azul_records.core.notation import any_quirks, from_python
from azul_records.core.position import Position, factory_texts
from azul_records.core.problems import Problem
from azul_records.core.record import ENDINGS, AnyRound, Document, Record, strays_of
from azul_records.core.words import listed, quoted, seat_labels
from azul_records.sources.output import Destination
from azul_records.sources.replacing import keeps_as_many_games
from azul_records.sources.writer import record_file

_MOST_LISTED = 12


class Recorder:
    """Records one game, and raises RecordError at the first departure from the rules.

    The faulty step is recorded too, so `save` after an error gives a file that shows it. `game` names a sequel, unless
    `start` does. `tiles` gives the box's counts by color where they are not 20; the arguments after it are the
    record's fields.
    """

    def __init__(
        self,
        players: Sequence[str] | int,
        *,
        game: str | None = None,
        wall: str = "standard",
        quirks: Iterable[str] = (),
        special_factories: bool = False,
        tiles: Mapping[str, int] | None = None,
        id: str | None = None,
        date: str | datetime.date | None = None,
        event: str | None = None,
        source: str | None = None,
        comment: str | None = None,
        meta: Document | None = None,
        setup: Mapping[str, object] | None = None,
        start: str | None = None,
    ):
        self._title = games.of_code(start) if game is None and isinstance(start, str) else games.named(game)
        names = list(players if isinstance(players, Iterable) else seat_labels([""] * int(players)))
        rules = _given(
            wall=None if wall == "standard" else wall,
            special_factories=special_factories or None,
            tiles=tiles,
            quirks=any_quirks(quirks) or None,
        )
        about = _given(id=id, date=date, event=event, source=source, comment=comment, meta=meta)
        self._header = self._record_with(
            **about, **_given(players=names, rules=rules or None, setup=setup, start=start)
        )
        referee = self._title.referee
        if problem := referee.shape_problem(self._header):
            raise UsageError(problem.message)
        self._replay = referee.replay(referee.starting_position(self._header))
        if not self.position.shows_table:
            raise UsageError("A Recorder needs a start whose table is known.")
        self._rounds = [self._round_with()] if self.position.is_mid_round else []
        self._failure: RecordError | None = None

    @property
    def position(self) -> Position:
        position: Position = self._replay.position
        return position

    @property
    def record(self) -> Record:
        rounds = [replace(round_, moves=list(round_.moves)) for round_ in self._rounds]
        if self._failure is None:  # a faulty step stays as it was told
            rounds = [round_.with_chance_filed() for round_ in rounds]
        return replace(self._header, rounds=rounds)

    def deal(
        self, factories: Iterable[Iterable[str]] | None = None, *, first: int | None = None, **fields: object
    ) -> None:
        """A round begins. Each factory is its color letters; `first` is the seat that your engine lets open.

        `fields` are the round's others, as in a record: `special`, Pavilion's `supply`, Duel's `large` and `chips`.
        Queen's Garden has `piles` in place of factories, and `wheel`.
        """
        if misplaced := fields.keys() & {"moves", *self._title.notation.scoring_keys}:
            raise UsageError(f"{quoted(min(misplaced))} is no field of a deal. Give it to move() or scores().")
        heaps_key = self._title.notation.round.heaps_key
        if factories is not None:
            fields[heaps_key] = factory_texts(factories)
        if fields.get(heaps_key) is None:
            raise UsageError(f"A deal needs its {heaps_key}.")
        round_ = self._round_with(first=first, **fields)
        self._check_open()
        if problem := self._title.referee.shape_problem(replace(self._header, rounds=[*self._rounds, round_])):
            raise UsageError(problem.message)
        self._rounds.append(round_)
        if self.position.is_mid_round:
            with self._checking():
                self._replay.score(self._rounds[-2])
        with self._checking():
            self._replay.deal(round_)

    def legal_moves(self, moves: Iterable[str]) -> None:
        """Compare your engine's list of legal moves with the rules'. Naming a full line is tolerated."""
        self._check_open("legal_moves")
        position = self.position
        offered = {position.choice(position.spelled(move)) for move in moves}
        legal = set(position.legal_moves())
        illegal = {move for move in offered - legal if not _can_be_played(position, move)}
        faults = [
            f"{verb} {listed(sorted(wrong)[:_MOST_LISTED])}{' and more' if len(wrong) > _MOST_LISTED else ''}"
            for verb, wrong in (("lacks", legal - offered), ("wrongly has", illegal))
            if wrong
        ]
        if faults:
            number = len(self._rounds[-1].moves) + 1
            message = f"The engine's list of legal moves {listed(faults)}.\n{position}"
            raise RecordError(Problem("legal-moves-mismatch", message, position.round, number, player=position.player))

    def move(
        self, move: str, *, player: int | None = None, count: int | None = None, comment: str | None = None
    ) -> None:
        """A move such as "3Y2". `player`, and in the base game `count`, are checked where given."""
        self._check_open("move")
        written = self.position.spelled(move)
        if not self._title.notation.spelling.is_move(written):
            raise UsageError(f"{quoted(move)} is a choice after the round's moves. Give those to scores(), by seat.")
        details = _given(player=player, count=count, comment=comment)
        (entry,) = self._round_with(moves=[{"move": written, **details} if details else written]).moves
        self._rounds[-1].moves.append(entry)
        with self._checking():
            self._replay.move(entry)

    def scores(self, scores: Sequence[int] | None = None, **choices: object) -> None:
        """The round is scored: running totals by seat, bonuses aside.

        `choices` are what the players chose meanwhile, as in a record: `columns` on the gray wall, `tiling` in Duel.
        """
        self._check_open("scores")
        if misplaced := choices.keys() - set(self._title.notation.scoring_keys):
            raise UsageError(f"{quoted(min(misplaced))} is no field of a scoring. Those of a deal go to deal().")
        claims = self._round_with(scores=self._by_seat(scores), **choices)
        scored = replace(self._rounds[-1], **{name: getattr(claims, name) for name in ("scores", *choices)})
        if problem := self._title.referee.shape_problem(replace(self._header, rounds=[*self._rounds[:-1], scored])):
            raise UsageError(problem.message)
        self._rounds[-1] = scored
        try:
            with self._checking():
                self._replay.score(scored)
        except RecordError:  # without scores the file would not say that the round is over, and would hide the fault
            self._rounds[-1] = replace(scored, scores=scored.scores or [None] * len(self.position.boards))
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
        result = self._record_with(result=_given(ending=ending, scores=self._by_seat(scores), winners=winners)).result
        self._header = replace(self._header, result=result)
        if self.position.is_mid_round and self._replay.is_to_be_scored(self._rounds[-1], False, result):
            with self._checking():
                self._replay.score(self._rounds[-1])
        with self._checking():
            self._replay.close(result)

    def save(self, path: Destination, *, force: bool = False) -> None:
        """Write the record, in the form that the file's name asks for.

        Without `force` it replaces a file of one game, and raises UsageError for any other.
        """
        with record_file(path, force=force, guard=keeps_as_many_games) as file:
            file.add_record(self.record)

    def _record_with(self, **fields: object) -> Record:
        """Raises UsageError for a value that a record has no place for."""
        try:
            record: Record = from_python({"format": self._title.format, "players": ["", ""], "rounds": [], **fields})
        except RecordError as error:
            raise UsageError(error.problem.message) from None
        if strays := strays_of(record):
            raise UsageError(strays[0].warning.message.removesuffix(" It is not used."))
        return record

    def _round_with(self, **fields: object) -> AnyRound:
        return self._record_with(rounds=[{"moves": [], **fields}]).rounds[0]

    def _by_seat(self, scores: Sequence[int] | None) -> Sequence[int] | None:
        if isinstance(scores, Mapping):
            raise UsageError("Give the scores as a list, in the order of the seats.")
        if scores is not None and len(scores) != len(self.position.boards):
            raise UsageError(f"Give one score for each of the {len(self.position.boards)} players, not {len(scores)}.")
        return scores

    def _check_open(self, needs_round: str | None = None) -> None:
        """Refuse a call that a record has no place for. `needs_round` names one that belongs within a round."""
        if self._failure:
            raise self._failure
        if self._header.result is not None:
            raise UsageError("This game has its result. Start a new Recorder for the next one.")
        if needs_round and not self.position.is_mid_round:
            raise UsageError(f"{needs_round}() belongs within a round: after deal(), and before the round is scored.")

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """Raises the first error that the block finds, as every later call does again."""
        known = len(self._replay.problems)
        try:
            yield
            if errors := [problem for problem in self._replay.problems[known:] if problem.severity == "error"]:
                raise RecordError(errors[0])
        except RecordError as error:
            self._failure = error
            raise


def _given(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value is not None}


def _can_be_played(position: Position, move: str) -> bool:
    try:
        position.play(move)
    except IllegalMove:
        return False
    return True
