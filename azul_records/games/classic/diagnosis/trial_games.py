"""Games of our own, in which to look for a case that tells two rules apart."""

from __future__ import annotations

from functools import cache

from azul_records.games.classic.diagnosis.following import follow
from azul_records.games.classic.diagnosis.mechanics import Mechanics
from azul_records.games.classic.diagnosis.traces import Case, Trace
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.notation.start import starting_position
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match

_LINE_UPS = ("greedy random", "lookahead greedy greedy", "greedy random greedy random")
_GAMES = 20  # of each


@cache
def trial_traces() -> list[Trace]:
    """Returns the same few dozen games by the official rules at every call."""
    traces: list[Trace] = []
    for line_up in _LINE_UPS:
        for record in Match(entrants_of(line_up.split()), paired=False).play(range(1, _GAMES + 1)):
            assert isinstance(record, ClassicRecord)
            case = Case(len(traces), "", record, starting_position(record))
            traces.append(follow(case, Mechanics(), lambda round_: round_.holder or round_.opener))
    return traces
