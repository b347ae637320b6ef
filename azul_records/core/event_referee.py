"""The referee of a game whose rules tell what happens as events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from azul_records.core import claims, coverage
from azul_records.core.errors import BadPosition, IllegalMove
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Step, describe_outcome, describe_sum
from azul_records.core.game import DEALS, MOVES, ROUND_SCORES, TURNS, AnyGame
from azul_records.core.problems import Problem
from azul_records.core.record import AnyRound, Entry, Record, Result, are_plain, entry_of
from azul_records.core.referee import Referee
from azul_records.core.replay import Replay
from azul_records.core.turns import Turns
from azul_records.core.words import listed, quoted, seat_labels


def _play_entry(turns: Turns[EventPosition], entry: Entry) -> None:
    """Raises IllegalMove, also for a wrong `player`."""
    if entry.player is not None and entry.player != turns.player and turns.position().is_playing:
        raise claims.wrong_player(turns.position(), entry.player)
    turns.play(entry.move)


class EventReplay(Replay[EventPosition, AnyRound, Step]):
    step_type = Step
    _turns: Turns[EventPosition] | None = None  # kept from one move of a round to the next

    def _check_resumed_supply(self, round_: AnyRound) -> None:
        for name in ("bag", "lid"):
            if getattr(round_, name, None) is not None:
                self.problems.append(claims.unchecked_supply(name, self.position.round, "/rounds/0"))

    def _move_step(self, move: str | Entry, number: int) -> Step:
        turns = self._turns or self.position.turns()
        self._turns = None  # an illegal move would spoil it
        entry = entry_of(move)
        _play_entry(turns, entry)
        seat = self.position.player
        for code, message in turns.warnings:
            self.problems.append(self._at_move(code, message, number, seat, None))
        step = Step("move", turns.position(), number, seat, entry.move, tuple(turns.happened))
        turns.happened.clear()
        turns.warnings.clear()
        self._turns = turns
        return step

    def is_to_be_scored(self, round_: AnyRound, is_said_over: bool, result: Result | None) -> bool:
        position = self.position
        claims_end = result is not None and result.ending in (None, "complete")
        is_due = position.phase == "scoring" and position.scores_unasked
        return is_said_over or is_due or (claims_end and not position.is_playing)

    def _scoring_step(self, round_: AnyRound) -> Step:
        self._turns = None
        scored, events = self.position.end_round(round_)
        return Step("scoring", scored, events=events)

    def _end_step(self) -> Step:
        final, events = self.position.end_game()
        return Step("end", final, events=events)

    def _untaken_marker(self, here: str) -> list[Problem]:
        return [claims.untaken_marker(self.position, here, self.position.frees_opener)]

    def _round_arithmetic(self, seat: int) -> list[str]:
        return _arithmetic(self.steps[self._round_start :], seat)

    def _final_arithmetic(self, seat: int) -> list[str]:
        return _arithmetic(self.steps[-1:], seat)

    def _end_bonus(self, seat: int) -> tuple[int, str]:
        own = tuple(event for event in self.steps[-1].events if event.seat == seat)
        return self.position.end_bonus(own), "\n  ".join(self._final_arithmetic(seat))

    def _outcome(self) -> str:
        return describe_outcome(self.position)

    def _why_not_over(self) -> str:
        final = self.position
        return f"the game has {final.last_round} rounds, and the record stops in round {max(1, final.round)}"


class _BriefReplay(EventReplay):
    """Makes one step of all the whole rounds, unless there is something to say about any of them."""

    def follow(self, rounds: Sequence[AnyRound], result: Result | None, *, to_first_error: bool = False) -> None:
        claims_end = result is not None and result.ending in (None, "complete")
        whole = rounds if claims_end else rounds[:-1]
        if whole and self._played_at_once(whole):
            rounds = rounds[len(whole) :]
        super().follow(rounds, result, to_first_error=to_first_error)

    def _played_at_once(self, rounds: Sequence[AnyRound]) -> bool:
        turns = self.position.turns(with_events=False)
        checked = self.checked.copy()
        try:
            for round_ in rounds:
                turns.deal(round_)
                if are_plain(round_.moves):
                    turns.play(*round_.moves)
                else:
                    for entry in map(entry_of, round_.moves):
                        if entry.variations:
                            return False
                        if entry.player is not None:
                            checked[TURNS] += 1
                        _play_entry(turns, entry)
                turns.end_round(round_)
                if turns.warnings or turns.marker_holder is None:
                    return False
                if round_.scores is not None:
                    if round_.scores != [board.score for board in turns.boards]:
                        return False
                    checked[ROUND_SCORES] += len(round_.scores)
                checked[MOVES] += len(round_.moves)
        except IllegalMove:
            return False
        checked[DEALS] += len(rounds)
        self.checked = checked
        self._add(Step("scoring", turns.position()))
        self._end_if_due()
        return True


class EventReferee(Referee):
    """`own_rules` are the game's hard rules.

    `deal_keys` are what a round needs to be dealt, `first_keys` what round 1 needs too, `optional_keys` what a deal may
    have, and `by_seat` a round's lists with an entry for each seat.
    """

    replay = EventReplay

    def __init__(
        self,
        position: type[EventPosition],
        own_rules: coverage.HardRules,
        *,
        quirks: Mapping[str, str] | None = None,
        deal_keys: Sequence[str] = ("factories",),
        first_keys: Sequence[str] = (),
        optional_keys: Sequence[str] = (),
        by_seat: Sequence[str] = (),
        needs_setup: bool = False,
    ):
        self._position = position
        self._own_rules = own_rules
        self.quirks = quirks or {}
        self.deal_keys = deal_keys
        self._first_keys = first_keys
        self._keys_of_a_deal = (*deal_keys, *optional_keys)
        self._by_seat = by_seat
        self._needs_setup = needs_setup
        self.hard_rules = coverage.SHARED_RULES | {name: rule.meaning for name, rule in own_rules.items()}

    def verdict(self, record: Record, quirks: Iterable[str], require: Iterable[str]) -> AnyGame:
        return self._judged(_BriefReplay, record, quirks, require, False)

    def shape_problem(self, record: Record) -> Problem | None:
        try:
            start = None if record.start is None else self._set_position(record, record.start)
        except BadPosition as error:
            return Problem("bad-start", str(error), pointer="/start")
        if start is None and self._needs_setup and getattr(record, "setup", None) is None:
            return Problem("schema", 'The record has no "setup".', pointer="")
        return next(self._deal_problems(record, start), None) or next(
            claims.seat_problems(record, *self._by_seat), None
        )

    def _set_position(self, record: Record, code: str) -> EventPosition:
        start = self._position.from_code(code)
        if len(start.boards) != len(record.players):
            raise BadPosition(
                f"The start has {len(start.boards)} boards, but the record has {len(record.players)} players."
            )
        if getattr(record, "setup", None) is not None:
            raise BadPosition('The record has both a "start" and a "setup". Leave out the setup: the start holds it.')
        if start.is_half_tiled:
            raise BadPosition(
                "This position is in the middle of the tiling. Start from the round's last move, or after it."
            )
        start = replace(start, names=seat_labels(record.names))
        return start.under_rules(record)

    def _deal_problems(self, record: Record, start: EventPosition | None) -> Iterator[Problem]:
        first_round = start.first_round if start else 1
        for index, round_ in enumerate(record.rounds):
            if index == 0 and start and start.is_mid_round:
                if given := [key for key in self._keys_of_a_deal if getattr(round_, key) is not None]:
                    message = (
                        f"Round {first_round} has {listed(map(quoted, given))}, but it is dealt already: the start "
                        "shows its table. Give only the moves from the start on."
                    )
                    yield Problem("schema", message, pointer=f"/rounds/0/{given[0]}")
                continue
            number = first_round + index
            for key in (*self.deal_keys, *self._first_keys) if number == 1 else self.deal_keys:
                if getattr(round_, key) is None:
                    yield Problem("schema", f"Round {number} has no {quoted(key)}.", pointer=f"/rounds/{index}")

    def starting_position(self, record: Record) -> EventPosition:
        return self._position.start_of(record) if record.start is None else self._set_position(record, record.start)

    def coverage_mask(self, game: AnyGame) -> int:
        reached = set(coverage.shared_rules_reached(game))
        events = [event for step in game.steps for event in step.events]
        reached.update(name for name, rule in self._own_rules.items() if any(map(rule.is_met_by, events)))
        return coverage.mask_of(reached, self.hard_rules)

    def describe_move(self, position: EventPosition, move: str) -> str:
        _, events = position.after_move(position.written(move))
        return ", ".join(filter(None, (event.as_choice() for event in events)))

    def describe_turn(self, position: EventPosition) -> str:
        if position.phase == "over":
            return f"The game is over. {describe_outcome(position)}"
        if position.is_playing:
            return f"{position.names[position.player - 1]} is to move in round {position.round}."
        if position.is_mid_round:
            return f"Round {position.round} is about to be scored."
        if position.is_last_round_scored:
            return f"Round {position.round} was the last, and only the final scoring is still to come."
        return f"Round {position.round + 1} is about to be dealt."

    def describe_outcome(self, final: EventPosition) -> str:
        return describe_outcome(final)

    def decision_text(self, position: EventPosition, move: str) -> str:
        """A record learns what is hidden as the game goes on, and may write a move's chance elsewhere later."""
        return f"{position.without_lookahead().code} {position.choice(move)}"


def _arithmetic(steps: Sequence[Step], seat: int) -> list[str]:
    """Returns a line for each change of a seat's score in these steps, and one that adds them up."""
    lines = []
    own = []
    for step in steps:
        for event in step.events:
            if event.seat == seat and event.points:
                own.append(event)
                lines.append(f"move {step.move}: {event.describe()}" if step.move else event.describe())
    return [*lines, describe_sum(own, steps[-1].position.scores[seat - 1])]
