"""A replayed game: its verdict and its steps."""

from __future__ import annotations

from msgspec import Struct

from azul_records.core.errors import RecordError, UsageError
from azul_records.core.problems import Problem
from azul_records.core.words import counted, quoted
from azul_records.games.classic.notation.record import Record, with_quirks
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import Position

# What a verdict rests on, in the order of `Game._checked`.
CHECKS = ("move", "deal", "turn claim", "tile count", "round score", "final score", "winner claim")


class Game(Struct, kw_only=True):
    """`status` is "valid", "unfinished", "invalid" or "unreadable". Seats count from 1."""

    status: str
    problems: list[Problem]
    scores: list[int]
    winners: list[int]
    steps: list[Step]
    record: Record | None
    path: str | None = None
    index: int = 1
    _start: Position | None = None
    _checked: tuple[int, ...] = (0,) * len(CHECKS)
    _stopped_by: Problem | None = None

    @property
    def players(self) -> list[str]:
        return self.record.names if self.record else []

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    def at(self, round: int | str, move: int | str | None = None) -> Position:
        """The position after a move. Move 0 is the deal, "end" the round's scoring; `at("end")` is the last position.

        `at("start")` is the one before anything that the record tells.
        Raises UsageError where the game does not get that far.
        """
        if self._start and (round == "start" or (round == "end" and not self.steps)):
            return self._start
        return self.steps[step_index(self, str(round) if move is None else f"{round}.{move}")].position

    def _as_judged(self) -> Record | RecordError:
        """The record, declaring the quirks by which it was judged."""
        if self.record is None:
            return RecordError(self.problems[0])
        return with_quirks(self.record, self._start.rules.quirks if self._start else ())

    def __repr__(self) -> str:
        return f"<Game {self.status}, players {self.players}, scores {self.scores}>"

    def _repr_html_(self) -> str:
        from azul_records.view.page import notebook_html

        return notebook_html(self)


def step_index(game: Game, label: str) -> int:
    """Where `label` (`3.4`, `3.0`, `3`, `3.end`, `end`) stands in the steps. Raises UsageError, saying what exists."""
    labels = [step.label for step in game.steps]
    wanted = label.strip().lower()
    wanted = f"{wanted}.0" if wanted.isdigit() else wanted
    if wanted in labels:
        return labels.index(wanted)
    if wanted == "end" and labels:
        return len(labels) - 1
    if wanted == "start" and labels:
        return 0
    if not labels:
        raise UsageError(f"There is no position {quoted(label)}: this game has no round that can be replayed.")
    same_round = [other for other in labels if other.startswith(wanted.partition(".")[0] + ".")]
    if moves := [other for other in same_round if not other.endswith("end")]:
        extent = f"that round has {moves[0]} to {moves[-1]}"
        if same_round != moves:
            extent += f", and {same_round[-1]}"
    elif labels[0] != "1.0":
        extent = f"the record starts from a set position, and goes from {labels[0]} to {labels[-1]}"
    else:
        extent = f"the game has {counted(game.steps[-1].round, 'round')}, and a position is written 3.4, 3.0 or 3.end"
    stopped = f" The replay stops at {game._stopped_by.location}: {game._stopped_by.code}." if game._stopped_by else ""
    raise UsageError(f"There is no position {quoted(label)}: {extent}.{stopped}")
