"""The answer of `diagnose`, and how it reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import Struct

from azul_records import games
from azul_records.core.errors import NoUsableGame
from azul_records.core.listener import Listener
from azul_records.core.record import Document
from azul_records.core.words import counted, listed
from azul_records.sources.reader import Entry


class Finding(Struct, frozen=True):
    """One departure from the rules. `games` show it, and `example` is the shortest case, if any one is wrong."""

    area: str
    games: int
    text: str
    quirk: str | None
    example: str | None


class Leftover(Struct, frozen=True):
    """Games that no finding covers, by their first error."""

    code: str
    games: int
    example: str


class Diagnosis(Struct, frozen=True, kw_only=True):
    """`failing` games have an error under the rules as given, `unexplained` ones under `quirks`. Prints in words.

    Where `sampled` is below `games`, the other counts are estimates from a sample of that size.
    """

    games: int
    failing: int
    quirks: list[str]
    alternatives: list[list[str]]
    unexplained: int
    unreadable: int = 0
    findings: list[Finding] = []
    notes: list[str] = []
    sampled: int = 0
    _quirks_in_words: list[str] = []
    _leftovers: list[Leftover] = []
    _has_unjudged: bool = False

    def __str__(self) -> str:
        paragraphs = [self._headline()]
        for finding in self.findings:
            quirk = f" (quirk {finding.quirk})" if finding.quirk else ""
            lines = [f"{finding.area}, {counted(finding.games, 'game')}{quirk}", f"  {finding.text}"]
            if finding.example:
                lines.append(f"  Shortest case: {finding.example}")
            paragraphs.append("\n".join(lines))
        paragraphs += self.notes
        if self.quirks:
            advice = f"To judge by these quirks: validate {' '.join(f'--quirk {name}' for name in self.quirks)}"
            if self.unexplained:
                advice += f"\nUnder them {counted(self.unexplained, 'game')} would still fail."
            paragraphs.append(advice)
        if self._leftovers:
            lines = [
                "Errors that follow no rule, as slips do; a rare bug may need more games to show. By each game's first:"
            ]
            for leftover in self._leftovers:
                lines.append(f"{leftover.code}, {counted(leftover.games, 'game')}. Shortest: {leftover.example}")
            paragraphs.append("\n".join(lines))
        if self.sampled < self.games:
            paragraphs.append(f"This rests on a random sample of {self.sampled:,} games; the counts are estimates.")
        if self.unreadable:
            paragraphs.append(f"{counted(self.unreadable, 'more game')} could not be read; validate says why.")
        return "\n\n".join(paragraphs)

    def _headline(self) -> str:
        if not self.failing:
            if self._has_unjudged:
                return f"No sampled game breaks the rules. To check all {self.games:,}, use validate."
            if self.games == 1:
                return "The game follows the rules."
            return f"All {self.games:,} games follow the rules{', each taken alone' if self.findings else ''}."
        verb = "breaks" if self.failing == 1 else "break"
        headline = f"{self.failing:,} of {counted(self.games, 'game')} {verb} the rules."
        if self.quirks and not self.unexplained:
            subject = "It is" if self.failing == 1 else "All are"
            return f"{headline} {subject} explained if {listed(self._quirks_in_words)}."
        if areas := list(dict.fromkeys(finding.area for finding in self.findings)):
            return f"{headline} What is wrong: {listed(areas)}."
        return headline if self.notes else f"{headline} The errors show no changed rule."


Diagnoser = Callable[[Iterable[Entry], Sequence[str], Listener], Diagnosis]  # of games, beyond these quirks


def diagnose(title: games.Title, entries: Iterable[Entry], quirks: Sequence[str], listener: Listener) -> Diagnosis:
    """Returns the diagnosis of this title's games. Raises NoUsableGame where there is none to work on."""
    if title.diagnoser is None:
        raise NoUsableGame(f"Diagnosis does not know {title.title}.")
    return title.diagnoser(entries, quirks, listener)


def diagnosis_json(diagnosis: Diagnosis) -> Document:
    """Returns the object of `diagnose --json`."""
    names = ("games", "failing", "quirks", "alternatives", "unexplained", "findings", "notes", "sampled")
    return {name: msgspec.to_builtins(getattr(diagnosis, name)) for name in names}
