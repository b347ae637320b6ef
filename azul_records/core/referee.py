"""Judge a record of any game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from azul_records import games
from azul_records.core import claims
from azul_records.core.errors import BadPosition, IllegalMove, RecordError
from azul_records.core.game import AnyGame, Game, Slip, unjudged
from azul_records.core.notation import with_quirks
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.record import Record, strays_of
from azul_records.core.replay import AnyReplay
from azul_records.core.words import listed


class Referee:
    """A game says what its records' shape must be, where they start, and how they are replayed."""

    replay: type[AnyReplay]
    hard_rules: Mapping[str, str]  # in the order of the bits of `coverage_mask`, each with its meaning
    quirks: Mapping[str, str]  # each with a clause that says what it changes
    deal_keys: Sequence[str] = ("factories",)  # what a round needs to be dealt
    miscounts: Sequence[str] = ()  # the codes of the errors that a review goes past

    def judge(self, record: Record, quirks: Iterable[str], require: Iterable[str], to_first_error: bool) -> AnyGame:
        """Returns the game. Never raises for a fault of the record, and passes over the quirks of other games."""
        return self._judged(self.replay, record, quirks, require, to_first_error)

    def verdict(self, record: Record, quirks: Iterable[str], require: Iterable[str]) -> AnyGame:
        """Returns what `judge` does, but rounds without a problem may lack their steps."""
        return self.judge(record, quirks, require, False)

    def _judged(
        self,
        kind: type[AnyReplay],
        record: Record,
        quirks: Iterable[str],
        require: Iterable[str],
        to_first_error: bool,
    ) -> AnyGame:
        problems = [stray.warning for stray in strays_of(record)]
        if misshapen := self.shape_problem(record):
            return unjudged([misshapen, *problems], record)
        try:
            start = self.starting_position(with_quirks(record, tuple(quirks)))
        except BadPosition as error:
            return unjudged([Problem("bad-start", str(error), pointer="/start"), *problems], record)
        except IllegalMove as error:
            problem = Problem(error.code, error.reason, pointer=f"/setup{error.pointer}", player=error.player)
            game = unjudged([problem, *problems], record)
            game.status = "invalid"
            return game
        replay = kind(start, checks_side_lines=not to_first_error)
        stopped_by = None
        try:
            replay.follow(record.rounds, record.result, to_first_error=to_first_error)
        except RecordError as error:
            stopped_by = error.problem
            replay.problems.append(stopped_by)
        found = replay.problems if to_first_error else self.with_one_cause(record, replay)
        if problems:
            found = sorted(problems + found, key=claims.game_order)
        missing = claims.missing_claims(record, require, has_deals=self.has_deals(record))
        problems = [*self.notices(record), *found, *missing]
        status, winners = claims.standing(problems, replay.position, record)
        return Game(
            status=status,
            problems=problems,
            scores=replay.position.scores,
            winners=winners,
            steps=replay.steps,
            record=record,
            start=start,
            first_round=replay.first_round,
            quirks=start.quirks,
            checked=tuple(replay.checked),
            stopped_by=stopped_by,
            corrections=tuple(replay.corrections),
        )

    def shape_problem(self, record: Record) -> Problem | None:
        """Returns the first demand across fields, which the schema does not state, that the record fails."""
        raise NotImplementedError

    def starting_position(self, record: Record) -> Position:
        """Returns the position before anything that a record without a `shape_problem` tells.

        Raises BadPosition for a start that its rules make impossible, and IllegalMove for an impossible set-up.
        """
        raise NotImplementedError

    def notices(self, record: Record) -> Iterator[Problem]:
        """Yields the warnings about a record as a whole."""
        of_start = () if record.start is None else games.of(record).position.from_code(record.start).quirks
        if quirks := dict.fromkeys([*record.quirks, *of_start]):
            clauses = listed(f"{self.quirks[name]} ({name})" for name in quirks)
            message = f"Judged by the rules that the record declares: {clauses}."
            yield Problem("house-rules", message, pointer="/rules/quirks" if record.quirks else "/start")

    def coverage_mask(self, game: AnyGame) -> int:
        """Returns a bit for each of the hard rules that the game reached."""
        raise NotImplementedError

    def has_deals(self, record: Record) -> bool:
        """Returns whether the record shows the tiles on the table."""
        return True

    def with_one_cause(self, record: Record, replay: AnyReplay) -> list[Problem]:
        """Returns a replay's problems, with one in place of several that have the same cause."""
        return replay.problems

    def find_slip(self, game: AnyGame) -> Slip | None:
        """Returns the one slip of the pen that explains a game's errors, if it is found."""
        return None

    def describe_move(self, position: Any, move: str) -> str:
        """Returns a legal move in words, such as "two red from factory 2 to line 4". What chance adds is left out."""
        raise NotImplementedError

    def describe_turn(self, position: Any) -> str:
        """Returns a sentence on what happens next."""
        raise NotImplementedError

    def describe_outcome(self, final: Any) -> str:
        """Returns a sentence on who has won, and why."""
        raise NotImplementedError

    def decision_text(self, position: Any, move: str) -> str:
        """Returns all that a review of this move rests on, which the review keeps as a hash."""
        return f"{position.code} {move}"

    def without_counts(self, record: Record) -> Record:
        """Returns the record without the claims that can be `miscounts`."""
        return record

    def with_migrated_reviews(self, game: AnyGame) -> Record:
        """Returns a readable game's record, with the reviews of earlier releases in today's form."""
        assert isinstance(game.record, Record)
        return game.record
