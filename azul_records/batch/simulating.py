"""`simulate`: a match's games, played by the workers, and written and counted in order until it should stop."""

from __future__ import annotations

import atexit
import math
import pickle
import uuid
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import NamedTuple

from msgspec import Struct

from azul_records.batch.run import Settings
from azul_records.batch.workers import job_total, start_workers
from azul_records.core.errors import UsageError
from azul_records.core.record import Record
from azul_records.games import BY_NAME
from azul_records.play.bots import Bot
from azul_records.play.match import Match
from azul_records.play.results import MatchResult
from azul_records.play.tally import Outcome, Tally
from azul_records.sources.holding import holds
from azul_records.sources.output import Destination
from azul_records.sources.replacing import earlier_games, is_dispensable, loss_of
from azul_records.sources.writer import Form, RecordFile, record_file
from azul_records.stats.sequential import SequentialTest

_QUICK_GAMES = 20  # in a job of built-in bots. A slower player's games come back one by one, so that few are lost.
_CLUSTER_GAMES = 50  # in a job that starts its outside programs anew
_seated: dict[str, list[Bot]] = {}  # in this process, by match


class Plan(NamedTuple):
    match: Match
    games: int  # at most
    test: SequentialTest | None = None
    destination: Destination | None = None
    keeps_records: bool = False


class _Played(NamedTuple):
    outcome: Outcome
    encoded: bytes
    record: Record | None


class _GamePlayer(Struct, frozen=True):
    """Plays games by their numbers. An outside program stays seated from job to job, except on a cluster."""

    match: Match
    form: Form | None
    returns_records: bool
    match_id: str | None  # under which its bots stay seated

    def __call__(self, numbers: range) -> list[_Played]:
        if self.match_id is None:
            with ExitStack() as stack:
                bots = [stack.enter_context(closing(bot)) for bot in self.match.seat_bots()]
                return [self._play(number, bots) for number in numbers]
        if self.match_id not in _seated:
            _seated[self.match_id] = self.match.seat_bots()
        return [self._play(number, _seated[self.match_id]) for number in numbers]

    def _play(self, number: int, bots: list[Bot]) -> _Played:
        record = self.match.play_one(number, bots)
        printed = "".join(bot.last_words() for bot in bots)
        encoded = self.form.encode([record], [number])[0] if self.form else b""
        outcome = Outcome.of(record, self.match.seating(number), printed)
        return _Played(outcome, encoded, record if self.returns_records else None)

    def close(self) -> None:
        for bot in _seated.pop(self.match_id or "", ()):
            bot.close()


@atexit.register
def _close_seated_bots() -> None:
    """A worker process hears of the match's end only by ending."""
    for bots in _seated.values():
        for bot in bots:
            bot.close()


def _games(plan: Plan, settings: Settings, returns_records: bool) -> Generator[list[_Played], None, None]:
    entrants = plan.match.entrants
    size = _QUICK_GAMES if all(entrant.is_quick for entrant in entrants) else 1
    if settings.scheduler:
        size = min(_CLUSTER_GAMES, math.ceil(plan.games / job_total(settings.jobs)))
    jobs = (range(first, min(first + size, plan.games + 1)) for first in range(1, plan.games + 1, size))
    form = None if plan.destination is None else Form.of(plan.destination)
    play = _GamePlayer(plan.match, form, returns_records, None if settings.scheduler else uuid.uuid4().hex)
    with (
        closing(play),
        closing(start_workers(settings.jobs, settings.scheduler, math.ceil(plan.games / size))) as workers,
    ):
        yield from workers.in_order(play, jobs)


class _EarlierGames:
    """The games in the file that a match is to replace. It may only where it plays each of them again, in order."""

    def __init__(self, destination: Destination, plan: Plan):
        """Raises UsageError where that is plain beforehand."""
        self._destination = destination
        format = Form.of(destination).format
        for old in earlier_games(destination, format):
            assert isinstance(old.game, Record)
            if old.index > plan.games or not plan.match.may_have_played(old.game, old.index):
                raise loss_of(destination, old)
        self._waiting = earlier_games(destination, format)

    def check_next(self, new: Record | None) -> None:
        """Raises UsageError unless this game holds the next earlier one. None stands for the match's end."""
        old = next(self._waiting, None)
        if old is None:
            return
        assert isinstance(old.game, Record)
        if new is None or not holds(new, old.game):
            self._waiting.close()
            raise loss_of(self._destination, old, [new] if new else [])


class _Scorer:
    """Takes the games in order, up to the one that ends the match."""

    def __init__(self, plan: Plan, file: RecordFile | None, earlier: _EarlierGames | None):
        self.tally = Tally([entrant.name for entrant in plan.match.entrants], plan.test, len(plan.match.openings))
        self.records: list[Record] = []
        self.stopped: str | None = None
        self._file = file
        self._earlier = earlier
        self._keeps_records = plan.keeps_records

    def add(self, games: list[_Played]) -> None:
        for game in games:
            if self._earlier:
                self._earlier.check_next(game.record)
            if self._file:
                self._file.add([game.encoded])
            if game.record and self._keeps_records:
                self.records.append(game.record)
            self.tally.add(game.outcome)
            self.stopped = self.tally.reason_to_stop()
            if self.stopped:
                return


def _check_functions_travel(match: Match) -> None:
    import cloudpickle

    try:
        cloudpickle.dumps(match)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UsageError(f"A player's function cannot be sent to other processes ({error}). Use jobs=1.") from None


def simulate(plan: Plan, settings: Settings, on_interrupt: Callable[[BaseException], object]) -> MatchResult:
    """Play the match, and return its result.

    After Ctrl-C the finished games are kept, and `on_interrupt` gets the signal's exception. With no finished game it
    is raised instead, and nothing is written. Raises UsageError rather than replace games that it does not play again.
    """
    if job_total(settings.jobs) > 1:
        _check_functions_travel(plan.match)
    earlier = None
    if plan.destination is not None and not settings.force and not is_dispensable(plan.destination):
        earlier = _EarlierGames(plan.destination, plan)
    returns_records = plan.keeps_records or earlier is not None
    BY_NAME[plan.match.game].play.prepare(plan.match, settings.listener.remark)
    with ExitStack() as stack:
        file = None if plan.destination is None else stack.enter_context(record_file(plan.destination, force=True))
        scorer = _Scorer(plan, file, earlier)
        try:
            # A signal is raised in the main thread only, so it cannot cut another thread's writing short.
            with closing(_games(plan, settings, returns_records)) as stream, ThreadPoolExecutor(1) as writer:
                for games in stream:
                    writer.submit(scorer.add, games).result()
                    if scorer.stopped:
                        break
                    settings.listener.progress(
                        scorer.tally.games, None if plan.test else scorer.tally.games / plan.games
                    )
        except BaseException as stop:
            if isinstance(stop, Exception | SystemExit) or not scorer.tally.games:
                raise
            scorer.stopped = "interrupted"
            on_interrupt(stop)
        if earlier:
            earlier.check_next(None)
    return scorer.tally.result(scorer.stopped, scorer.records)
