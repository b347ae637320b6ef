"""Follow and check a move's side lines. A fault in one is a warning, since the game itself is not touched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from azul_records import games
from azul_records.core.claims import seat_problems
from azul_records.core.errors import RecordError
from azul_records.core.game import AnyStep
from azul_records.core.normalizing import NO_STEP
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.record import AnyRound, Document, Entry, Record, SideEntry, side_entry_of, strays_of
from azul_records.core.words import quoted


class SideLine:
    """Replays one side line, which replaces a round's move `number`. `remarks` are about keys that it passed over."""

    def __init__(self, start: Position, number: int = 1):
        self._title = games.of(start)
        self._replay = self._title.referee.replay(start, checks_side_lines=False)
        self._earlier_moves = number - 1
        self.remarks: list[str] = []
        self.has_result = False

    @property
    def position(self) -> Position:
        position: Position = self._replay.position
        return position

    def follow(self, written: str | SideEntry) -> list[AnyStep]:
        """Returns the steps that the line's next entry stands for. Raises RecordError at its first fault."""
        known_steps = len(self._replay.steps)
        known_problems = len(self._replay.problems)
        entry = side_entry_of(written)
        if self.has_result:
            raise _fault("The line has its result already.")
        if entry.move:
            self._move(written)
        else:
            self._go_between_moves(entry)
        for problem in self._replay.problems[known_problems:]:
            if problem.severity == "error":
                raise RecordError(problem)
        steps: list[AnyStep] = self._replay.steps[known_steps:]
        if self._earlier_moves and (number := entry.move and steps[0].move):
            return [replace(steps[0], move=self._earlier_moves + number)]
        return steps

    def close(self) -> list[AnyStep]:
        """Returns the scoring, and perhaps the end, that follow the line where they need nobody's choice."""
        position = self.position
        if self.has_result or position.is_playing or not position.is_mid_round:
            return []
        if position.phase == "scoring" or self._replay.is_to_be_scored(self._round({}), False, None):
            return self.follow(SideEntry(scoring={}))
        return []

    def _move(self, written: str | SideEntry) -> None:
        if not isinstance(written, str) and (written.scoring, written.deal, written.result) != (None, None, None):
            raise _fault("A move and what follows it need an object each.")
        if not self.position.is_playing:
            raise _fault("The round is over, so the next one must be dealt first.")
        self._replay.move(written)

    def _go_between_moves(self, entry: SideEntry) -> None:
        if (entry.scoring, entry.deal, entry.result, entry.meta) == (None, None, None, None):
            raise _fault(NO_STEP)
        if entry.variations:
            raise _fault("Only a move can have side lines.")
        self._check_places(entry)
        scoring = self._round(entry.scoring or {})
        result = self._record([], entry.result).result
        is_said_over = entry.deal is not None or entry.scoring is not None
        if entry.scoring is not None and not self.position.is_mid_round:
            raise _fault("The round is scored already.")
        if not is_said_over and result is None:
            return
        if self.position.is_mid_round and self._replay.is_to_be_scored(scoring, is_said_over, result):
            self._replay.score(scoring)
        if entry.deal is not None:
            self._deal(entry.deal)
        if result is not None:
            self._replay.close(result)
            self.has_result = True

    def _check_places(self, entry: SideEntry) -> None:
        scoring_keys = self._title.notation.scoring_keys
        for key in entry.scoring or ():
            if key not in scoring_keys:
                raise _fault(f"{quoted(key)} is no field of a scoring.")
        for key in entry.deal or ():
            if key in (*scoring_keys, "moves"):
                raise _fault(f"{quoted(key)} is no field of a deal.")

    def _deal(self, fields: Document) -> None:
        for key in self._title.referee.deal_keys:
            if self.position.shows_table and fields.get(key) is None:
                raise _fault(f"The deal has no {quoted(key)}.")
            if not self.position.shows_table and fields.get(key) is not None:
                raise _fault(f"The deal has {quoted(key)}, but this game is recorded without its deals.")
        self._replay.deal(self._round(fields))
        self._earlier_moves = 0

    def _round(self, fields: Document) -> AnyRound:
        round_: AnyRound = self._record([{**fields, "moves": []}]).rounds[0]
        return round_

    def _record(self, rounds: list[Document], result: Document | None = None) -> Record:
        """These parts, read as those of a record are. Raises RecordError."""
        notation = self._title.notation
        header = {"format": self._title.format, "players": list(self.position.names)}
        try:
            record = notation.from_document({**header, "rounds": rounds, "result": result})
        except RecordError as error:
            raise _fault(error.problem.message.replace(" of round 1", "")) from None
        if problem := next(seat_problems(record, *notation.scoring_keys), None):
            raise RecordError(problem)
        self.remarks += [stray.warning.message for stray in strays_of(record)]
        return record


def _fault(message: str) -> RecordError:
    return RecordError(Problem("bad-variation", message))


def step_words(entry: SideEntry) -> str:
    """Returns a side line's step as a sentence names it."""
    if entry.move:
        return entry.move
    if entry.deal is not None:
        return "a deal"
    if entry.scoring is not None:
        return "a scoring"
    return "this step" if entry.result is None else "a result"


def side_line_problems(position: Position, entry: Entry, number: int, pointer: str) -> Iterator[Problem]:
    """Yields the first fault of each line that branches from the game's move `number`, made in `position`."""
    for place, reason in _faults(position, entry, (), pointer):
        yield Problem("bad-variation", reason, position.round, number, place)


def _faults(position: Position, entry: Entry, earlier: Sequence[str], pointer: str) -> Iterator[tuple[str, str]]:
    """`earlier` are the moves of this round from the game itself to `position`."""
    for index, line in enumerate(entry.variations or ()):
        followed = SideLine(position)
        moves = list(earlier)
        for place, written in enumerate(line):
            here = f"{pointer}/variations/{index}/{place}"
            step = side_entry_of(written)
            if step.move and step.variations and followed.position.is_playing:
                yield from _faults(followed.position, step, moves, here)
            try:
                followed.follow(written)
            except RecordError as error:
                yield here, _refusal(moves, step_words(step), error.problem.message)
                break
            while followed.remarks:
                yield here, followed.remarks.pop(0)
            if step.deal is not None:
                moves = [f"its deal of round {followed.position.round} and"]
            elif step.move:
                moves.append(step.move)


def _refusal(earlier: Sequence[str], step: str, reason: str) -> str:
    if earlier:
        return f"A side line cannot go on with {step} after {' '.join(earlier).removesuffix(' and')}. {reason}"
    return f"A side line cannot start with {step}. {reason}"
