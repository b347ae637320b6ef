"""Judge a record."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from azul_records.core.errors import BadPosition, RecordError
from azul_records.core.problems import Problem
from azul_records.core.words import listed
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import Record, RecordWithStrays
from azul_records.games.classic.notation.start import has_deals, is_mid_round, rules_of, starting_position
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.miswritten import with_one_cause
from azul_records.games.classic.referee.referee import Referee
from azul_records.games.classic.rules.ruleset import QUIRKS

REQUIRABLE = {"scores": "final scores", "winners": "winners", "deals": "deals"}


def judge(
    record: Record | RecordError,
    quirks: Iterable[str] = (),
    require: Iterable[str] = (),
    *,
    to_first_error: bool = False,
) -> Game:
    """Replay a record under its own rules and `quirks`. Never raises for a fault of the record."""
    if isinstance(record, RecordError):
        return Game(status="unreadable", problems=[record.problem], scores=[], winners=[], steps=[], record=None)
    problems = [stray.warning for stray in record.strays] if isinstance(record, RecordWithStrays) else []
    misshapen = shape_problem(record)
    try:
        start = None if misshapen else starting_position(record, quirks)
    except BadPosition as error:
        start, misshapen = None, Problem("bad-start", str(error), pointer="/start")
    if start is None:
        assert misshapen
        return Game(
            status="unreadable", problems=[misshapen, *problems], scores=[], winners=[], steps=[], record=record
        )
    referee = Referee(start, checks_side_lines=not to_first_error)
    stopped_by = None
    try:
        _follow(record, referee, to_first_error)
    except RecordError as error:
        stopped_by = error.problem
    found = [*referee.problems, *filter(None, [stopped_by])]
    if not to_first_error:
        found = with_one_cause(found, record, referee.steps)
    problems = [
        *_notices(record),
        *(sorted(problems + found, key=_game_order) if problems else found),
        *_missing(record, require),
    ]
    end = referee.position
    status, winners = "valid", end.winners
    if any(problem.severity == "error" for problem in problems):
        status = "invalid"
    elif end.phase != "over":
        status, winners = "unfinished", sorted(set((record.result and record.result.winners) or ()))
    return Game(
        status=status,
        problems=problems,
        scores=end.scores,
        winners=winners,
        steps=referee.steps,
        record=record,
        _start=start,
        _checked=tuple(referee.checked),
        _stopped_by=stopped_by,
    )


def judge_at(
    path: str | None, index: int, record: Record | RecordError, quirks: Iterable[str] = (), require: Iterable[str] = ()
) -> Game:
    """Judge a record whose place in the input is known."""
    game = judge(record, quirks, require)
    game.path, game.index = path, index
    return game


def _follow(record: Record, referee: Referee, to_first_error: bool) -> None:
    result = record.result
    claims_end = result is not None and result.ending in (None, "complete", "stalled")
    for number, round_ in enumerate(record.rounds, 1):
        if number == 1 and is_mid_round(referee.position):
            referee.resume(round_)
        else:
            referee.deal(round_)
        for move in round_.moves:
            referee.move(move)
        said_over = number < len(record.rounds) or round_.scores is not None
        if referee.position.factories is None:
            is_over = said_over or claims_end
            referee.count_takes(round_, is_over)
        else:
            position = referee.position
            awaits_columns = position.rules.wall == "gray" and round_.columns is None and not claims_end
            is_over = said_over or (position.phase == "tiling" and not awaits_columns)
        if is_over:
            referee.score(round_.columns, round_.scores)
        if to_first_error and any(problem.severity == "error" for problem in referee.problems):
            return
    referee.close(result)


def _notices(record: Record) -> Iterator[Problem]:
    written = (record.rules and record.rules.quirks) or ()
    if quirks := list(dict.fromkeys([*written, *rules_of(record).quirks])):
        rules = listed(f"{QUIRKS[name].clause} ({name})" for name in quirks)
        pointer = "/rules/quirks" if written else "/start"
        yield Problem("house-rules", f"Judged by the rules that the record declares: {rules}.", pointer=pointer)
    if not has_deals(record):
        message = "The record has no deals. Boards, turns, tile totals and scores are checked; the takes are not."
        yield Problem("no-deals", message, pointer="/rounds")


def _missing(record: Record, require: Iterable[str]) -> Iterator[Problem]:
    for claim in require:
        if not (has_deals(record) if claim == "deals" else getattr(record.result, claim, None) is not None):
            message = f"The record gives no {REQUIRABLE[claim]}, and they are required."
            yield Problem("claim-missing", message, pointer="/rounds" if claim == "deals" else "/result")


def _game_order(problem: Problem) -> tuple[float, float]:
    if problem.round is None:
        return (float("inf") if (problem.pointer or "").startswith(("/result", "/rounds")) else 0, 0)
    at_scoring = problem.code in ("score-mismatch", "column-illegal", "round-incomplete", "marker-untaken", "stalled")
    return problem.round, problem.move or (
        float("inf") if at_scoring or (problem.pointer or "").endswith("/moves") else 0
    )
