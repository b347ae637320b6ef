"""Name the quirks that explain a set of logs."""

from __future__ import annotations

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import IO, NamedTuple

from msgspec import Struct

from azul_records.errors import NoUsableGame, RecordError
from azul_records.notation.record import Record
from azul_records.problems import Problem
from azul_records.referee.game import Game
from azul_records.referee.replay import judge
from azul_records.rules.ruleset import QUIRKS
from azul_records.words import counted, listed

MOST_QUIRKS = 3
_FAILING_SAMPLE, _PASSING_SAMPLE = 20, 20
_PASSES = 3
_CLEAN = 10**9
QuirkSet = tuple[str, ...]


class _Case(NamedTuple):
    place: str
    record: Record
    progress: int  # how far it gets under the rules as given


class Example(Struct, frozen=True):
    place: str
    problem: Problem
    moves: int


class Diagnosis(Struct, frozen=True):
    """`failing` games have an error under the rules as given, `unexplained` ones under `quirks`. Prints in words."""

    games: int
    failing: int
    quirks: list[str]
    alternatives: list[list[str]]
    unexplained: int
    unreadable: int = 0
    _examples: dict[str, Example] = {}
    _codes: dict[str, tuple[int, Example]] = {}

    def __str__(self) -> str:
        lines = [
            f"All {counted(self.games, 'game')} follow the rules." if self.games != 1 else "The game follows the rules."
        ]
        if self.failing:
            lines = [
                f"{self.failing:,} of {counted(self.games, 'game')} "
                f"{'breaks' if self.failing == 1 else 'break'} the rules."
            ]
        if self.quirks:
            share = (
                f"All but {self.unexplained:,} are" if self.unexplained else "All are" if self.failing > 1 else "It is"
            )
            lines[0] += f" {share} explained if {listed(QUIRKS[name].clause for name in self.quirks)}."
            for name, example in self._examples.items():
                lines += ["", f"{name}. First seen: {_shown(example)}"]
            lines += ["", f"To judge by these rules: validate {' '.join(f'--quirk {name}' for name in self.quirks)}"]
            if self.alternatives:
                lines.append(
                    f"These games fit as well: {listed((' + '.join(other) for other in self.alternatives), 'or')}."
                )
        elif self.failing:
            lines[0] += f" No set of up to {MOST_QUIRKS} known quirks explains {'them' if self.failing > 1 else 'it'}."
        if self._codes:
            lines += ["", "Unexplained, by first error:"]
            lines += [
                f"{code}, {counted(count, 'game')}. Shortest: {_shown(example)}"
                for code, (count, example) in self._codes.items()
            ]
        if self.unreadable:
            lines += ["", f"{counted(self.unreadable, 'more game')} could not be read; validate says why."]
        return "\n".join(lines)


def _shown(example: Example) -> str:
    problem = example.problem
    return f"{example.place}: {problem.location}: {problem.code}\n  " + problem.message.replace("\n", "\n  ")


def _progress(game: Game) -> int:
    """How late the first error comes."""
    if not (errors := game.errors):
        return _CLEAN
    if errors[0].round is None:
        return _CLEAN - (1 if errors[0].code == "winner-mismatch" else 2)
    at_scoring = errors[0].code in ("score-mismatch", "column-illegal", "round-incomplete")
    return errors[0].round * 10_000 + (errors[0].move or 9_999 * at_scoring)


def _merit(case: _Case, progress: int) -> int:
    """A game mended counts 1. One that goes wrong sooner than before counts -2, so that luck does not pay."""
    return -2 if progress < case.progress else int(progress == _CLEAN > case.progress)


class _Sample:
    """An even sample of a stream."""

    def __init__(self, size: int):
        self.size, self.seen, self._random = size, 0, Random(0)
        self.cases: list[_Case] = []

    def offer(self, case: _Case) -> None:
        self.seen += 1
        if len(self.cases) < self.size:
            self.cases.append(case)
        elif (slot := self._random.randrange(self.seen)) < self.size:
            self.cases[slot] = case


def _stored(spool: IO[bytes]) -> Iterator[_Case]:
    spool.seek(0)
    while spool.peek(1):  # type: ignore[attr-defined]
        yield pickle.load(spool)  # our own scratch file


def diagnose(games: Iterable[tuple[str, Record | RecordError]], given: Sequence[str] = ()) -> Diagnosis:
    """Search on a sample and confirm on every game. `games` are records with their places."""
    failing, passing, unreadable = _Sample(_FAILING_SAMPLE), _Sample(_PASSING_SAMPLE), 0
    with tempfile.TemporaryFile() as spool:
        for place, record in games:
            game = judge(record, given)
            if game.status == "unreadable" or not game.record:
                unreadable += 1
                continue
            case = _Case(place, game.record, _progress(game))
            (passing if case.progress == _CLEAN else failing).offer(case)
            pickle.dump(case, spool)
        if not failing.seen + passing.seen:
            raise NoUsableGame("No readable game was found." + " validate says why." * bool(unreadable))
        best = _best_sets(spool, failing.cases + passing.cases, tuple(given)) if failing.seen else [()]
        examples, codes = _evidence(spool, best[0], tuple(given)) if failing.seen else ({}, {})
    unexplained = sum(count for count, _ in codes.values())
    alternatives = [sorted(other) for other in best[1:]]
    return Diagnosis(
        failing.seen + passing.seen,
        failing.seen,
        sorted(best[0]),
        alternatives,
        unexplained,
        unreadable,
        examples,
        codes,
    )


def _best_sets(spool: IO[bytes], sample: list[_Case], given: QuirkSet) -> list[QuirkSet]:
    merits: dict[QuirkSet, int] = {(): 0}  # over all the games
    best: list[QuirkSet] = [()]
    for _ in range(_PASSES):
        if not (fresh := [quirks for quirks in _search(sample, given) if quirks not in merits][:8]):
            break
        misfits = _Sample(_FAILING_SAMPLE // 2)
        merits |= dict.fromkeys(fresh, 0)
        for case in _stored(spool):
            for quirks in fresh:
                progress = _progress(judge(case.record, given + quirks, to_first_error=True))
                merits[quirks] += _merit(case, progress)
                if quirks is fresh[0] and progress != _CLEAN and case not in sample:
                    misfits.offer(case)
        top = max((merit, -len(quirks)) for quirks, merit in merits.items())
        best = [quirks for quirks, merit in merits.items() if (merit, -len(quirks)) == top]
        if not misfits.cases:
            break
        sample = misfits.cases + sample  # a rare second quirk shows only in these
    return best


def _search(sample: list[_Case], given: QuirkSet) -> list[QuirkSet]:
    """The smallest sets of the greatest merit on the sample."""
    names = [name for name in QUIRKS if name not in given]
    mendable = sum(case.progress != _CLEAN for case in sample)
    best: list[QuirkSet] = []
    needed = 1
    for size in range(1, MOST_QUIRKS + 1):
        for quirks in combinations(names, size):
            reachable = mendable
            for case in sample:
                reachable += _merit(case, _progress(judge(case.record, given + quirks, to_first_error=True))) - (
                    case.progress != _CLEAN
                )
                if reachable < needed:
                    break
            else:
                best = [*best, quirks] if reachable == needed and best and len(best[0]) == size else [quirks]
                needed = reachable
        needed += bool(best and len(best[0]) == size)  # a larger set must do better
        if needed > mendable:
            break
    return best


def _example(case: _Case, game: Game) -> Example:
    problem = game.errors[0]
    reached = sum(step.kind == "move" and step.round <= (problem.round or step.round) for step in game.steps)
    return Example(case.place, problem, reached)


def _evidence(
    spool: IO[bytes], quirks: QuirkSet, given: QuirkSet
) -> tuple[dict[str, Example], dict[str, tuple[int, Example]]]:
    """For each quirk the game that shows it soonest, and the unexplained games by code."""
    shown: dict[str, Example] = {}
    misfits: dict[str, Example] = {}
    counts: Counter[str] = Counter()

    def keep(examples: dict[str, Example], key: str, example: Example) -> None:
        if key not in examples or example.moves < examples[key].moves:
            examples[key] = example

    for case in _stored(spool):
        if (game := judge(case.record, given + quirks)).errors:
            counts[game.errors[0].code] += 1
            keep(misfits, game.errors[0].code, _example(case, game))
        elif case.progress != _CLEAN:
            for name in quirks:
                if (without := judge(case.record, given + tuple(other for other in quirks if other != name))).errors:
                    keep(shown, name, _example(case, without))
    return shown, {code: (count, misfits[code]) for code, count in counts.most_common()}
