"""The area `winner`: who wins, given the log's own final scores."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from azul_records.core.words import listed
from azul_records.games.classic.diagnosis.choosing import Question, Rule
from azul_records.games.classic.diagnosis.outcomes import Standing, Standings
from azul_records.games.classic.diagnosis.traces import Trace
from azul_records.games.classic.diagnosis.trial_games import trial_traces

Seats = list[int]


class Finish(NamedTuple):
    """A complete game that names its winners."""

    trace: Trace
    seats: list[Standing]
    scores_before_bonuses: list[int]
    logged: tuple[int, ...]

    @property
    def size(self) -> int:
        return 100 * len(self.seats) + sum(seat.rows + seat.columns + seat.colors for seat in self.seats)

    @property
    def place(self) -> str:
        return f"{self.trace.case.place}, result"

    @property
    def situation(self) -> str:
        parts = [
            f"the final scores are {listed(seat.score for seat in self.seats)}",
            f"with {listed(seat.rows for seat in self.seats)} full rows",
        ]
        if any(seat.columns for seat in self.seats):
            parts.append(f"and {listed(seat.columns for seat in self.seats)} full columns")
        return " ".join(parts)

    @property
    def outcome(self) -> str:
        if len(self.logged) > 1:
            return f"seats {listed(self.logged)} share the win"
        return f"seat {self.logged[0]} wins" if self.logged else "nobody wins"


def finishes(traces: Sequence[Trace], standings: Sequence[Standings]) -> list[Finish]:
    """Returns the standing and the claimed winners of each complete game that names any."""
    found = []
    for trace, standing in zip(traces, standings, strict=True):
        if trace.is_complete and trace.result and trace.result.winners is not None:
            before = [seat.score for seat in standing.rounds[trace.rounds[-1].number]]
            found.append(Finish(trace, standing.final, before, tuple(sorted(set(trace.result.winners)))))
    return found


Narrowing = Callable[[Finish, Seats], Seats]


def _most(value: Callable[[Finish, int], int]) -> Narrowing:
    """Keeps the seats with the greatest value."""

    def narrow(finish: Finish, seats: Seats) -> Seats:
        greatest = max(value(finish, seat - 1) for seat in seats)
        return [seat for seat in seats if value(finish, seat - 1) == greatest]

    return narrow


def _everyone(finish: Finish) -> Seats:
    return list(range(1, len(finish.seats) + 1))


_SCORE = _most(lambda finish, index: finish.seats[index].score)
_ROWS = _most(lambda finish, index: finish.seats[index].rows)
_BEFORE_BONUSES = _most(lambda finish, index: finish.scores_before_bonuses[index])
_FIRST = _most(lambda finish, index: -index)
_LAST = _most(lambda finish, index: index)


def _nobody(finish: Finish, seats: Seats) -> Seats:
    return seats if len(seats) == 1 else []


def _rows_of_everyone(finish: Finish, seats: Seats) -> Seats:
    return seats if len(seats) == 1 else _ROWS(finish, _everyone(finish))


def _wins(text: str, *steps: Narrowing, quirk: str | None = None) -> Rule[Finish]:
    def allows(finish: Finish) -> Collection[object]:
        seats = _everyone(finish)
        for narrow in steps:
            seats = narrow(finish, seats)
        return [tuple(seats)]

    return Rule(text, allows, quirk)


def _rules() -> Iterator[Rule[Finish]]:
    yield _wins("Equal scores share the win, whatever the full rows.", _SCORE, quirk="no-tie-break")
    text = "A tie goes to whoever has most full rows, even a player who is not among the tied."
    yield _wins(text, _SCORE, _rows_of_everyone, quirk="tie-break-over-all")
    ends = {"the first of the tied seats": _FIRST, "the last of the tied seats": _LAST, "nobody": _nobody}
    for who, end in ends.items():
        yield _wins(f"A tie goes to {who}, whatever the full rows.", _SCORE, end)
    for who, end in ends.items():
        yield _wins(f"A tie that full rows do not break goes to {who}.", _SCORE, _ROWS, end)
    breaks = {
        "fewest full rows": _most(lambda finish, index: -finish.seats[index].rows),
        "most full columns": _most(lambda finish, index: finish.seats[index].columns),
        "most complete colors": _most(lambda finish, index: finish.seats[index].colors),
        "most wall tiles": _most(lambda finish, index: finish.seats[index].tiles),
        "the higher score before the bonuses": _BEFORE_BONUSES,
    }
    for what, narrow in breaks.items():
        yield _wins(f"A tie goes to {what}.", _SCORE, narrow)
        yield _wins(f"A tie goes to {what}, and then to the first seat.", _SCORE, narrow, _FIRST)
        yield _wins(f"A tie that full rows do not break goes to {what}.", _SCORE, _ROWS, narrow)
    lowest = _most(lambda finish, index: -finish.seats[index].score)
    for text, narrow in (
        ("The winner is named before the bonuses are added", _BEFORE_BONUSES),
        ("The lowest score wins", lowest),
    ):
        yield _wins(f"{text}.", narrow, _ROWS)
        yield _wins(f"{text}, and a tie is shared.", narrow)
    yield _wins("Most full rows win, and the score only breaks a tie.", _ROWS, _SCORE)
    yield _wins(
        "Only a player with a full row can win.",
        _most(lambda each, index: min(1, each.seats[index].rows)),
        _SCORE,
        _ROWS,
    )
    yield _wins("Only seats 1 and 2 can win.", lambda finish, seats: seats[:2], _SCORE, _ROWS)
    yield _wins("The last seat cannot win.", lambda finish, seats: seats[:-1], _SCORE, _ROWS)
    yield _wins("Seat 1 cannot win.", lambda finish, seats: seats[1:], _SCORE, _ROWS)
    yield _wins("Seat 1 always wins.", _FIRST)
    yield _wins("The last seat always wins.", _LAST)


@cache
def _trials() -> list[Finish]:
    """Small ties of every shape. Games have too few."""
    kinds = [
        Standing(score, rows, columns, 0, 10 + rows) for score, rows, columns in product((40, 30), (0, 1, 2), (0, 1))
    ]
    tables = [*product(kinds, repeat=2), *product(kinds, repeat=3)]
    return [
        Finish(trial_traces()[0], list(seats), [seat.score - 2 * seat.rows - 7 * seat.columns for seat in seats], ())
        for seats in tables
        if any(seat.rows for seat in seats)
    ]


def _tied(finish: Finish) -> Seats:
    return _SCORE(finish, _everyone(finish))


WINNER = Question(
    area="winner",
    official=_wins(
        "The best score should win; among the tied, most full rows; and then the win is shared.", _SCORE, _ROWS
    ),
    rules=list(_rules()),
    conditions={
        "the best score is tied": lambda finish: len(_tied(finish)) > 1,
        "the tied players have equal full rows": lambda finish: len(_ROWS(finish, _tied(finish))) > 1,
        "full rows break a tie": lambda finish: len(_ROWS(finish, _tied(finish))) < len(_tied(finish)),
        "the bonuses change the lead": lambda finish: _BEFORE_BONUSES(finish, _everyone(finish)) != _tied(finish),
        "the best score does not have most full rows": lambda finish: (
            not (set(_tied(finish)) & set(_ROWS(finish, _everyone(finish))))
        ),
        "there are three or four players": lambda finish: len(finish.seats) > 2,
        "seat 1 has the best score": lambda finish: 1 in _tied(finish),
        "seat 1 does not have the best score": lambda finish: 1 not in _tied(finish),
        "seat 3 or 4 has the best score": lambda finish: max(_tied(finish)) > 2,
        "two players have equal scores": lambda finish: len({seat.score for seat in finish.seats}) < len(finish.seats),
        "the last seat has the best score": lambda finish: len(finish.seats) in _tied(finish),
    },
    trials=_trials,
    unfitted="The winner follows no rule that was tried: it is wrong in {wrong} of {cases} games.",
    slip_rate=1.0,  # a game has only one claim of its winner
)
