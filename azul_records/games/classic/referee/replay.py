"""Judge a record."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from azul_records.core import claims
from azul_records.core import game as verdicts
from azul_records.core.errors import BadPosition, RecordError
from azul_records.core.game import unjudged
from azul_records.core.problems import Problem
from azul_records.core.record import strays_of
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.notation.start import has_deals, is_mid_round, rules_of, starting_position
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.miswritten import with_one_cause
from azul_records.games.classic.referee.referee import Referee
from azul_records.games.classic.rules.ruleset import QUIRKS


def judge(
    record: Record | RecordError,
    quirks: Iterable[str] = (),
    require: Iterable[str] = (),
    *,
    to_first_error: bool = False,
) -> Game:
    """Replay a record under its own rules and `quirks`. Never raises for a fault of the record."""
    if isinstance(record, RecordError):
        return unjudged([record.problem], None)
    problems = [stray.warning for stray in strays_of(record)]
    misshapen = shape_problem(record)
    if misshapen:
        return unjudged([misshapen, *problems], record)
    try:
        start = starting_position(record, [quirk for quirk in quirks if quirk in QUIRKS])
    except BadPosition as error:
        return unjudged([Problem("bad-start", str(error), pointer="/start"), *problems], record)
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
        *(sorted(problems + found, key=claims.game_order) if problems else found),
        *claims.missing_claims(record, require, has_deals=has_deals(record)),
    ]
    end = referee.position
    status, winners = claims.standing(problems, end, record)
    return verdicts.Game(
        status=status,
        problems=problems,
        scores=end.scores,
        winners=winners,
        steps=referee.steps,
        record=record,
        start=start,
        first_round=referee.first_round,
        quirks=start.rules.quirks,
        checked=tuple(referee.checked),
        stopped_by=stopped_by,
    )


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
            awaits_columns = position.rules.chooses_columns and round_.columns is None and not claims_end
            is_over = said_over or (position.phase == "tiling" and not awaits_columns)
        if is_over:
            referee.score(round_.columns, round_.scores)
        if to_first_error and any(problem.severity == "error" for problem in referee.problems):
            return
    referee.close(result)


def _notices(record: Record) -> Iterator[Problem]:
    written = (record.rules and record.rules.quirks) or ()
    if quirks := list(dict.fromkeys([*written, *rules_of(record).quirks])):
        clauses = [f"{QUIRKS[name].clause} ({name})" for name in quirks]
        yield claims.house_rules(clauses, "/rules/quirks" if written else "/start")
    if not has_deals(record):
        message = "The record has no deals. Boards, turns, tile totals and scores are checked; the takes are not."
        yield Problem("no-deals", message, pointer="/rounds")
