"""The referee of every sequel. It follows a record through that game's positions, and checks its claims."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from azul_records.core import claims
from azul_records.core import game as verdicts
from azul_records.core.errors import IllegalMove, RecordError
from azul_records.core.events import Events, Step, describe_outcome, describe_sum
from azul_records.core.game import CHECKS, AnyGame, Game, Referee, unjudged
from azul_records.core.notation import with_quirks
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.record import AnyRecord, Entry, Result, strays_of
from azul_records.core.side_lines import side_line_problems


class SequelReferee(Referee):
    """`quirks` has a clause for each of the game's quirks. `by_seat` names a round's lists with an entry a seat."""

    def __init__(self, position: type[Position], quirks: Mapping[str, str] | None = None, by_seat: Sequence[str] = ()):
        self.position = position
        self._quirks = quirks or {}
        self._by_seat = by_seat

    def notices(self, record: Any) -> Iterator[Problem]:
        """Yields the warnings about a record as a whole."""
        if declared := getattr(record.rules, "quirks", None):
            clauses = [f"{self._quirks[name]} ({name})" for name in dict.fromkeys(declared)]
            yield claims.house_rules(clauses, "/rules/quirks")

    def step_warnings(self, step: Step) -> Iterator[tuple[str, str]]:
        """Yields the code and the message of each warning about a move."""
        return iter(())

    def judge(self, record: Any, quirks: Iterable[str], require: Iterable[str], to_first_error: bool) -> AnyGame:
        problems = [stray.warning for stray in strays_of(record)]
        if misshapen := next(claims.seat_problems(record, *self._by_seat), None):
            return unjudged([misshapen, *problems], record)
        ruled = with_quirks(record, tuple(quirks))
        try:
            start = self.position.start_of(ruled)
        except IllegalMove as error:
            problem = Problem(error.code, error.reason, pointer=f"/setup{error.pointer}", player=error.player)
            game = unjudged([problem, *problems], record)
            game.status = "invalid"
            return game
        replay = _Replay(start, self, checks_side_lines=not to_first_error)
        stopped_by = None
        try:
            replay.follow(record)
        except RecordError as error:
            stopped_by = error.problem
            replay.problems.append(stopped_by)
        problems = sorted(problems + replay.problems, key=claims.game_order) if problems else replay.problems
        problems = [*self.notices(record), *problems, *claims.missing_claims(record, require)]
        status, winners = claims.standing(problems, replay.position, record)
        return Game(
            status=status,
            problems=problems,
            scores=replay.position.scores,
            winners=winners,
            steps=replay.steps,
            record=record,
            start=start,
            quirks=tuple(getattr(ruled.rules, "quirks", None) or ()),
            checked=tuple(replay.checked),
            stopped_by=stopped_by,
        )


def play_entry(before: Position, entry: Entry) -> tuple[Position, Events]:
    """Returns the position after a move object, and what it did. Raises IllegalMove, also for a wrong `player`."""
    if not before.is_playing:
        raise before.no_more_moves()
    if entry.player not in (None, before.player):
        assert entry.player
        due = before.names[before.player - 1]
        rule = f"It is {due}'s turn, but the record gives this move to {claims.seat_name(before, entry.player)}."
        raise IllegalMove("wrong-player", rule)
    return before.after_move(entry.move)


def steps_after(position: Position, events: Events = ()) -> list[Step]:
    """Returns the scoring of a round that is played out, and after the last the end. `events` led up to it."""
    scored, of_scoring = position.end_round()
    steps = [Step("scoring", scored, events=events + of_scoring)]
    if scored.round == scored.last_round:
        final, of_end = scored.end_game()
        steps.append(Step("end", final, events=of_end))
    return steps


class _Replay:
    """`follow` raises RecordError at an error that stops the replay. Other findings gather in `problems`."""

    def __init__(self, start: Position, referee: SequelReferee, *, checks_side_lines: bool):
        self.position = start
        self.steps: list[Step] = []
        self.problems: list[Problem] = []
        self.checked = [0] * len(CHECKS)
        self._referee = referee
        self._checks_side_lines = checks_side_lines
        self._offsets = claims.Offsets(len(start.boards))
        self._round_start = 0  # the index of this round's deal among the steps

    def follow(self, record: AnyRecord) -> None:
        claims_end = record.result is not None and record.result.ending in (None, "complete")
        for number, round_ in enumerate(record.rounds, 1):
            self._deal(round_, number)
            self._play(round_.moves)
            is_said_over = number < len(record.rounds) or round_.claims_scoring
            is_due = self.position.phase == "scoring" and self.position.scores_unasked
            if is_said_over or is_due or (claims_end and not self.position.is_playing):
                self._score(round_)
        if record.result:
            self._close(record.result)

    def _stop(self, error: IllegalMove, round_number: int) -> RecordError:
        pointer = f"/rounds/{round_number - 1}{error.pointer}"
        return RecordError(Problem(error.code, error.reason, round_number, None, pointer, error.player, error.line))

    def _deal(self, round_: Any, number: int) -> None:
        try:
            self.position = self.position.start_round(round_)
        except IllegalMove as error:
            is_of_factories = not error.pointer and error.code.startswith(("deal-", "factory-"))
            raise self._stop(error.at("factories") if is_of_factories else error, number) from None
        self.checked[verdicts.DEALS] += 1
        self._round_start = len(self.steps)
        self.steps.append(Step("deal", self.position))

    def _play(self, moves: Sequence[str | Entry]) -> None:
        warnings_of = self._referee.step_warnings
        for number, move in enumerate(moves, 1):
            before = self.position
            try:
                if isinstance(move, str) and before.is_playing:
                    text = move
                    self.position, events = before.after_move(move)
                else:
                    text, events = self._play_entry(Entry(move) if isinstance(move, str) else move, number)
            except IllegalMove as error:
                player = before.player if before.is_playing else None
                raise RecordError(self._at_move(error.code, error.reason, number, player, error.line)) from None
            step = Step("move", self.position, number, before.player, text, events)
            self.steps.append(step)
            self.checked[verdicts.MOVES] += 1
            for code, message in warnings_of(step):
                self.problems.append(self._at_move(code, message, number, before.player, None))

    def _play_entry(self, entry: Entry, number: int) -> tuple[str, Events]:
        before = self.position
        if entry.variations and self._checks_side_lines:
            pointer = f"/rounds/{before.round - 1}/moves/{number - 1}"
            self.problems += side_line_problems(before, entry, number, pointer, play_entry)
        self.position, events = play_entry(before, entry)
        if entry.player is not None:
            self.checked[verdicts.TURNS] += 1
        return entry.move, events

    def _at_move(self, code: str, message: str, number: int, player: int | None, line: int | None) -> Problem:
        round_number = self.position.round
        pointer = f"/rounds/{round_number - 1}/moves/{number - 1}"
        return Problem(code, message, round_number, number, pointer, player, line)

    def _score(self, round_: Any) -> None:
        before = self.position
        here = f"/rounds/{before.round - 1}"
        try:
            if before.is_playing:
                raise before.wrong_phase()
            scoring, *end = steps_after(*before.after_tiling(round_))
        except IllegalMove as error:
            raise self._stop(error, before.round) from None
        if before.marker_holder is None:
            self.problems.append(claims.untaken_marker(before, here, before.frees_opener))
        self.steps.append(scoring)
        if round_.scores is not None:
            self.checked[verdicts.ROUND_SCORES] += len(round_.scores) - round_.scores.count(None)
            for seat, said in self._offsets.newly_wrong(round_.scores, scoring.position):
                message = "\n  ".join([said, *_arithmetic(self.steps[self._round_start :], seat)])
                self.problems.append(
                    Problem("score-mismatch", message, before.round, None, f"{here}/scores/{seat - 1}", seat)
                )
        self.steps += end
        self.position = self.steps[-1].position

    def _close(self, result: Result) -> None:
        final = self.position
        ending = result.ending or "complete"
        if ending == "complete" and final.phase != "over":
            why = f"the game has {final.last_round} rounds, and the record stops in round {max(1, final.round)}"
            raise RecordError(claims.not_over(why))
        if ending == "complete":
            self._check_result(result)
        elif ending == "stalled" or final.phase == "over":
            raise RecordError(claims.wrong_ending(ending, final))
        else:
            self.problems += claims.absent_winners(result.winners, len(final.boards))

    def _check_result(self, result: Result) -> None:
        final = self.position
        end = self.steps[-1]
        reported = set()
        for seat, said in self._offsets.newly_wrong(result.scores, final) if result.scores else ():
            reported.add(seat)
            message = "\n  ".join([said, *_arithmetic([end], seat)])
            self.problems.append(Problem("score-mismatch", message, None, None, f"/result/scores/{seat - 1}", seat))
        for seat, claim in enumerate(result.bonuses or (), 1):
            points = final.end_bonus(tuple(event for event in end.events if event.seat == seat))
            if claim != points and seat not in reported:
                arithmetic = "\n  ".join(_arithmetic([end], seat))
                self.problems.append(claims.wrong_bonus(final, seat, claim, points, arithmetic))
        self.checked[verdicts.FINAL_SCORES] += len(result.scores or ())
        if result.winners is not None:
            self.checked[verdicts.WINNERS] += 1
            if set(result.winners) != set(final.winners):
                self.problems.append(claims.wrong_winners(result.winners, final, describe_outcome(final)))


def _arithmetic(steps: Sequence[Step], seat: int) -> list[str]:
    """A line for each change of a seat's score in these steps, and one that adds them up."""
    lines = []
    own = []
    for step in steps:
        for event in step.events:
            if event.seat == seat and event.points:
                own.append(event)
                lines.append(f"move {step.move}: {event.describe()}" if step.move else event.describe())
    return [*lines, describe_sum(own, steps[-1].position.scores[seat - 1])]
