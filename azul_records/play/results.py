"""The result of a match, and how it reads."""

from __future__ import annotations

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from azul_records.core.record import Document, Record
from azul_records.core.words import counted, fitted, listed, printable, width_of
from azul_records.stats.sequential import SequentialTest

_SURELY_WEAKER = 0.001  # stricter than an interval, since the match stopped on a bad run


class Interval(Struct, frozen=True):
    """A value with its 95% interval. What is unknown or infinite is None."""

    value: float | None
    low: float | None
    high: float | None


class Standing(Struct, frozen=True):
    """`elo` and `margin` are against the other players' mean. `superiority` is the chance that the Elo is above 0."""

    name: str
    win_rate: Interval
    elo: Interval
    superiority: float
    score: Interval
    margin: Interval
    forfeits: int


class Sprt(Struct, frozen=True):
    """`accepted` is "H0", "H1", or None where the games ran out first."""

    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    accepted: str | None


class MatchResult(Struct, frozen=True, kw_only=True):
    """`stopped` is None, "sprt", "repeats", "forfeits" or "interrupted". Prints as a table.

    Of the `games` played, `repeats` were like an earlier one, and the figures are from `counted`.
    """

    games: int
    repeats: int
    counted: int
    endings: dict[str, int]
    standings: list[Standing]
    sprt: Sprt | None
    stopped: str | None
    first_forfeit: str | None
    printed: str
    records: list[Record]

    def __repr__(self) -> str:
        return str(self)

    def __str__(self) -> str:
        endings = listed(f"{count:,} {ending}" for ending, count in self.endings.items())
        lines = [f"Played {counted(self.games, 'game')}: {endings}."]
        if self.stopped != "forfeits":
            lines += [*self._about_repeats(), *self._table(), self._verdict()]
        return "\n".join(filter(None, [*map(printable, lines), forfeit_text(self)]))

    def _about_repeats(self) -> Iterator[str]:
        if self.repeats:
            repeats = counted(self.repeats, "game repeats", "games repeat")
            yield f"{repeats} an earlier one move for move, so the figures are from {self.counted:,}."
        if self.repeats and (unmatched := self.games - self.repeats - self.counted):
            yield f"They leave out {counted(unmatched, 'new game')} too, for lack of as many from the other seats."
        if self.stopped == "repeats":
            yield "The match was stopped: from some seat, these players only repeat their games. Give more openings."

    def _table(self) -> Iterator[str]:
        rows = [["", "wins", "Elo", "mean score", "margin"]]
        for standing in self.standings:
            score = "-" if standing.score.value is None else f"{standing.score.value:.1f}"
            cells = [_shown(standing.win_rate, ".1%"), _shown_elo(standing), score, _shown(standing.margin, "+.1f")]
            rows.append([printable(standing.name), *cells])
        widths = [min(40, max(map(width_of, column))) for column in zip(*rows, strict=True)]
        for row in rows:
            yield "  " + "  ".join(map(fitted, row, widths)).rstrip()

    def _verdict(self) -> str:
        if self.sprt:
            return self._sprt_verdict(self.sprt)
        best = max(self.standings, key=lambda standing: standing.superiority)
        # With more players, one of them leads by chance more often.
        needed = 1 - 0.05 / len(self.standings)
        if best.superiority < needed and self.stopped == "repeats":
            return "These games do not show who is stronger. Intervals are 95%."
        if best.superiority < needed:
            return "These games do not show who is stronger. Play more, or use --sprt. Intervals are 95%."
        return f"{best.name} is stronger than {self._rivals_of(best)}. Intervals are 95%."

    def _rivals_of(self, standing: Standing) -> str:
        rivals = [other.name for other in self.standings if other is not standing]
        return rivals[0] if len(rivals) == 1 else "the others on average"

    def _sprt_verdict(self, sprt: Sprt) -> str:
        first = self.standings[0]
        low, high = SequentialTest(sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta).bounds
        test = f"SPRT of {sprt.elo0:g} against {sprt.elo1:g} Elo: LLR {sprt.llr:.2f} ({low:.2f}, {high:.2f})."
        rivals = self._rivals_of(first)
        if sprt.accepted is None:
            return f"{test} No answer yet; it needs more {'openings' if self.stopped == 'repeats' else 'games'}."
        if sprt.accepted == "H1" and sprt.elo0 == 0:
            return f"{test} H1 is accepted: {first.name} is stronger than {rivals}."
        if sprt.accepted == "H1":
            return f"{test} H1 is accepted: {first.name} is above {sprt.elo0:+g} Elo against {rivals}."
        verdict = f"{test} H0 is accepted: {first.name} is below {sprt.elo1:+g} Elo against {rivals}"
        if first.superiority < _SURELY_WEAKER:
            return f"{verdict}, and is the weaker."
        return f"{verdict}."


def match_json(result: MatchResult) -> Document:
    """Returns the object of `simulate --json`."""
    return {name: msgspec.to_builtins(getattr(result, name)) for name in result.__struct_fields__ if name != "records"}


def forfeit_text(result: MatchResult) -> str:
    """Returns the first forfeit with what its player printed; empty without one."""
    if not result.first_forfeit:
        return ""
    lines = [f"The first forfeit is {result.first_forfeit}"]
    if result.printed:
        lines += ["Its last output was:", *(f"  | {line}" for line in result.printed.expandtabs().splitlines())]
    return "\n".join(map(printable, lines))


def _shown(interval: Interval, style: str) -> str:
    if interval.value is None:
        return "-"
    if interval.low is None or interval.high is None:
        return format(interval.value, style)
    return f"{interval.value:{style}} ({interval.low:{style}} to {interval.high:{style}})"


def _shown_elo(standing: Standing) -> str:
    elo = standing.elo
    if elo.value is None and elo.low is not None:
        return f"above {elo.low:+.0f}"
    if elo.value is None and elo.high is not None:
        return f"below {elo.high:+.0f}"
    return _shown(elo, "+.0f")
