"""The area `opener`: who opens a round."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.core.words import counted, sentence_case
from azul_records.games.classic.diagnosis.choosing import Question, Rule
from azul_records.games.classic.diagnosis.traces import RoundTrace, Trace
from azul_records.games.classic.diagnosis.trial_games import trial_traces
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS

Choice = Callable[[RoundTrace], Collection[int | None]]


class Handover(NamedTuple):
    """A scored round, and who opened the next."""

    trace: Trace
    before: RoundTrace
    logged: int

    @property
    def size(self) -> int:
        return self.before.number

    @property
    def place(self) -> str:
        return self.trace.place(self.before.number)

    @property
    def situation(self) -> str:
        before = self.before
        marker = "nobody takes the marker"
        if before.holder:
            tiles = _tiles_under_marker(before)
            floor = f"a floor with {counted(tiles, 'tile')}" if tiles else "an empty floor"
            marker = f"seat {before.holder} takes the marker onto {floor}"
        return f"seat {before.opener} of {len(before.seats)} opens, {marker}, seat {before.last_mover} moves last"

    @property
    def outcome(self) -> str:
        return f"seat {self.logged} opens the next round"


def handovers(traces: Sequence[Trace]) -> list[Handover]:
    """Returns each step from one round to the next, with who opened."""
    return [Handover(trace, before, after.opener) for trace in traces for before, after in pairwise(trace.rounds)]


def _tiles_under_marker(round_: RoundTrace) -> int:
    return (round_.seats[round_.holder - 1].marker_at or 0) if round_.holder else 0


def _beside(round_: RoundTrace, seat: int | None, steps: int) -> list[int]:
    return [(seat - 1 + steps) % len(round_.seats) + 1] if seat else _anyone(round_)


def _anyone(round_: RoundTrace) -> list[int]:
    return list(range(1, len(round_.seats) + 1))


def _extreme(values: Sequence[int | None], pick: Callable[[list[int]], int]) -> list[int]:
    known = [value for value in values if value is not None]
    return [seat for seat, value in enumerate(values, 1) if known and value == pick(known)]


def _holder(round_: RoundTrace) -> list[int]:
    return _beside(round_, round_.holder, 0)


_CHOICES: dict[str, Choice] = {
    "the same player": lambda round_: [round_.opener],
    "the last mover": lambda round_: [round_.last_mover],
    "seat 1": lambda round_: [1],
    "the seat after the last opener": lambda round_: _beside(round_, round_.opener, 1),
    "the seat after the last mover": lambda round_: _beside(round_, round_.last_mover, 1),
    "the seat after the marker's taker": lambda round_: _beside(round_, round_.holder, 1),
    "the seat before the last opener": lambda round_: _beside(round_, round_.opener, -1),
    "the seat before the marker's taker": lambda round_: _beside(round_, round_.holder, -1),
    "the last to take from the center": lambda round_: _beside(round_, round_.last_center_taker, 0),
    "the last seat": lambda round_: [len(round_.seats)],
    "the player with most points": lambda round_: _extreme([seat.claim for seat in round_.seats], max),
    "the player with fewest points": lambda round_: _extreme([seat.claim for seat in round_.seats], min),
    "the player with most floor tiles": lambda round_: _extreme([len(seat.floor) for seat in round_.seats], max),
}
_MARKER_CASES: dict[str, Callable[[RoundTrace], bool]] = {
    "the marker is taken onto a floor that has tiles": lambda round_: _tiles_under_marker(round_) > 0,
    "the marker is taken onto a full floor": lambda round_: _tiles_under_marker(round_) >= FLOOR_SLOTS,
    "the marker's taker ends the round with floor tiles": lambda round_: any(
        seat.floor and seat.marker_at is not None for seat in round_.seats
    ),
    "seat 1 takes the marker": lambda round_: round_.holder == 1,
    "the last seat takes the marker": lambda round_: round_.holder == len(round_.seats),
    "it is not round 1": lambda round_: round_.number > 1,
}
_SENTENCES = {
    "the same player": "The same player opens every round.",
    "the seat after the last opener": "The opener rotates: each round is opened by the next seat.",
}
_QUIRKS = {"the same player": "fixed-opener", "the last mover": "last-mover-opens"}


def _always(choice: Choice) -> Callable[[Handover], Collection[object]]:
    return lambda handover: choice(handover.before)


def _only_when(case: Callable[[RoundTrace], bool], choice: Choice) -> Callable[[Handover], Collection[object]]:
    return lambda handover: choice(handover.before) if case(handover.before) else _holder(handover.before)


def _marker_if_first(round_: RoundTrace) -> list[int | None]:
    return [round_.holder if round_.holder and not _tiles_under_marker(round_) else round_.last_mover]


def _rules() -> Iterator[Rule[Handover]]:
    for who, choice in _CHOICES.items():
        text = _SENTENCES.get(who, f"{sentence_case(who)} opens.")
        yield Rule(text, _always(choice), _QUIRKS.get(who))
    text = "The marker counts only if it is first on its floor; otherwise the last mover opens."
    yield Rule(text, _always(_marker_if_first), "marker-missed")
    for clause, case in _MARKER_CASES.items():
        for who in list(_CHOICES)[:5]:
            yield Rule(f"When {clause}, {who} opens the next round.", _only_when(case, _CHOICES[who]))


def _conditions() -> Iterator[tuple[str, Callable[[Handover], object]]]:
    for clause, case in _MARKER_CASES.items():
        yield clause, lambda handover, case=case: case(handover.before)  # type: ignore[misc]
    yield "there are three or four players", lambda handover: len(handover.before.seats) > 2
    yield "it is round 1", lambda handover: handover.before.number == 1
    yield "seat 1 does not open", lambda handover: handover.before.opener != 1
    yield "the opener takes the marker", lambda handover: handover.before.holder == handover.before.opener
    yield "the opener does not take the marker", lambda handover: handover.before.holder != handover.before.opener
    yield "the last move is from a factory", lambda each: each.before.last_mover != each.before.last_center_taker


def _trials() -> list[Handover]:
    """Our own games' handovers, and the same with the last move from a factory, which they rarely have."""
    played = handovers(trial_traces())
    from_factory = [
        each._replace(
            before=replace(each.before, last_center_taker=_beside(each.before, each.before.last_mover, -1)[0])
        )
        for each in played[:20]
    ]
    return played + from_factory


OPENER = Question(
    area="opener",
    official=Rule("Whoever first took from the center should open the next round.", _always(_holder)),
    rules=list(_rules()),
    conditions=dict(_conditions()),
    trials=_trials,
    unfitted="The opener follows no rule that was tried: it is wrong after {wrong} of {cases} rounds.",
    slip_rate=0.3,
)


def due_opener(quirks: Collection[str], round_: RoundTrace) -> int:
    """Returns who opens after this round under these quirks, where a log does not say."""
    if "fixed-opener" in quirks:
        return round_.opener
    if "last-mover-opens" in quirks:
        return round_.last_mover or round_.opener
    if "marker-missed" in quirks:
        return _marker_if_first(round_)[0] or round_.opener
    return round_.holder or round_.opener
