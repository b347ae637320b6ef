"""The area `ending`: after which round a game is over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.core.words import counted, listed
from azul_records.games.classic.diagnosis.choosing import Question, Rule
from azul_records.games.classic.diagnosis.outcomes import Standing, Standings, standings_of
from azul_records.games.classic.diagnosis.score_changes import OFFICIAL_SCORING
from azul_records.games.classic.diagnosis.traces import RoundTrace, Trace
from azul_records.games.classic.diagnosis.trial_games import trial_traces
from azul_records.games.classic.rules.tiles import EMPTY, LINES


class Boundary(NamedTuple):
    """A scored round, and whether the game ended with it."""

    trace: Trace
    round: RoundTrace
    seats: list[Standing]
    logged: bool

    @property
    def size(self) -> int:
        return self.round.number

    @property
    def place(self) -> str:
        return self.trace.place(self.round.number)

    @property
    def situation(self) -> str:
        parts = []
        for seat, standing in enumerate(self.seats, 1):
            counts = {"row": standing.rows, "column": standing.columns, "color": standing.colors}
            if full := listed(counted(count, f"full {kind}") for kind, count in counts.items() if count):
                parts.append(f"seat {seat} has {full}")
        return f"{listed(parts) or 'no row, column or color is full'} after round {self.round.number}"

    @property
    def outcome(self) -> str:
        return "the game ends" if self.logged else "the game goes on"


def boundaries(traces: Sequence[Trace], standings: Sequence[Standings]) -> list[Boundary]:
    """Returns each round after which the log shows that the game ended, or that it went on."""
    found = []
    for trace, standing in zip(traces, standings, strict=True):
        for round_ in trace.rounds:
            is_last = round_ is trace.rounds[-1]
            if round_.is_scored and (trace.is_complete or not is_last):
                found.append(Boundary(trace, round_, standing.rounds[round_.number], is_last))
    return found


def _has_row(boundary: Boundary) -> bool:
    return any(seat.rows for seat in boundary.seats)


def _has_column(boundary: Boundary) -> bool:
    return any(seat.columns for seat in boundary.seats)


def _has_color(boundary: Boundary) -> bool:
    return any(seat.colors for seat in boundary.seats)


def _had_row(boundary: Boundary) -> bool:
    return any(EMPTY not in row for seat in boundary.round.seats for row in seat.wall_before)


def _is_full(line: int, boundary: Boundary) -> bool:
    return any(EMPTY not in seat.wall[line - 1] for seat in boundary.round.seats)


def _has_row_of(tiles: int, boundary: Boundary) -> bool:
    return any(5 - row.count(EMPTY) >= tiles for seat in boundary.round.seats for row in seat.wall)


def _is_stalled(boundary: Boundary) -> bool:
    return boundary.round.tiles_on_boards >= sum(boundary.trace.case.start.rules.tiles)


def _cannot_deal_from_first_bag(boundary: Boundary) -> bool:
    one_deal = FACTORY_SIZE * factory_count(len(boundary.seats))
    return (boundary.round.number + 1) * one_deal > sum(boundary.trace.case.start.rules.tiles)


def _reaches_round(number: int, boundary: Boundary) -> bool:
    return boundary.round.number >= number


def _reaches_score(points: int, boundary: Boundary) -> bool:
    return any(seat.score >= points for seat in boundary.seats)


Test = Callable[[Boundary], object]


def _ends(text: str, *tests: Test, quirk: str | None = None) -> Rule[Boundary]:
    """The game ends when any of the tests holds."""
    return Rule(text, lambda boundary: [any(test(boundary) for test in tests)], quirk)


def _rules() -> Iterator[Rule[Boundary]]:
    yield _ends(
        "The game ends after round 5, whatever the walls hold.", partial(_reaches_round, 5), quirk="five-rounds"
    )
    text = "The game also ends, with bonuses, when nothing is left to deal."
    yield _ends(text, _has_row, _is_stalled, quirk="stall-ends-game")
    yield _ends("A full column ends the game too.", _has_row, _has_column)
    yield _ends("A complete color ends the game too.", _has_row, _has_color)
    yield _ends("A full column or a complete color ends the game too.", _has_row, _has_column, _has_color)
    yield _ends("A full column ends the game, and a full row does not.", _has_column)
    yield _ends("A complete color ends the game, and a full row does not.", _has_color)
    yield _ends("One more round is played after a row is full.", _had_row)
    yield _ends("The game goes on until a player has two full rows.", lambda each: max(s.rows for s in each.seats) > 1)
    yield _ends("The game goes on until two rows are full.", lambda each: sum(seat.rows for seat in each.seats) > 1)
    yield _ends("The game goes on until everyone has a full row.", lambda each: all(seat.rows for seat in each.seats))
    yield _ends("Only seat 1's full row ends the game.", lambda each: each.seats[0].rows)
    yield _ends("Only the last seat's full row ends the game.", lambda each: each.seats[-1].rows)
    yield _ends("The last seat's full row does not end the game.", lambda each: any(s.rows for s in each.seats[:-1]))
    yield _ends("Only the opener's full row ends the game.", lambda each: each.seats[each.round.opener - 1].rows)
    yield _ends("The game ends when the bag cannot fill the factories.", _has_row, _cannot_deal_from_first_bag)
    for tiles in (4, 3):
        yield _ends(f"A wall row with {tiles} tiles ends the game.", partial(_has_row_of, tiles))
    for line in LINES:
        yield _ends(f"Only a full row {line} ends the game.", partial(_is_full, line))
        others = [partial(_is_full, other) for other in LINES if other != line]
        yield _ends(f"A full row {line} does not end the game.", *others)
    for number in range(1, 13):
        reached = partial(_reaches_round, number)
        if number != 5:
            yield _ends(f"The game ends after round {number}, whatever the walls hold.", reached)
        if number > 4:
            yield _ends(f"The game ends after round {number} at the latest.", _has_row, reached)
    for points in range(20, 101, 5):
        reached = partial(_reaches_score, points)
        yield _ends(f"The game also ends when a player has {points} points.", _has_row, reached)
        yield _ends(f"The game ends when a player has {points} points, whatever the walls hold.", reached)


def _trials() -> list[Boundary]:
    return boundaries(trial_traces(), standings_of(trial_traces(), OFFICIAL_SCORING))


ENDING = Question(
    area="ending",
    official=_ends("It should end after the round in which any wall gets a full row.", _has_row),
    rules=list(_rules()),
    conditions={
        "a row is full": _has_row,
        "no row is full": lambda boundary: not _has_row(boundary),
        "a column is full": _has_column,
        "a color is complete": _has_color,
        "a row has four tiles or more": partial(_has_row_of, 4),
        "nothing is left to deal": _is_stalled,
        "there are three or four players": lambda boundary: len(boundary.seats) > 2,
        **{f"{number} rounds or more are played": partial(_reaches_round, number) for number in range(2, 9)},
    },
    trials=_trials,
    unfitted="The ending follows no rule that was tried: games end, or go on, wrongly after {wrong} of {cases} rounds.",
    slip_rate=0.25,
)
