"""A question about how games are won: which figure answers it, and how."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from azul_records.reporting.figure import Figure
from azul_records.reporting.group import Group
from azul_records.reporting.readings import Reading
from azul_records.reporting.sections import Answer, Section, Verdict

LIKE_WITH_LIKE = "Each player is set against their own other games with the same opponents."
NEEDS_REMATCHES = "It needs the same players to meet more than once, and to differ in this from game to game."


@dataclass(frozen=True)
class Question:
    text: str
    figure: Figure
    reading: Reading
    note: str = ""
    needs: str = ""  # what is lacking where hardly a game bears on it
    more: Sequence[Figure] = ()  # folded away
    picture: Figure | None = None  # drawn in place of a figure that is a single value
    habits: Sequence[str] = ()  # whose matches and tips are about the same thing
    name: str = ""  # for links, where it is not the figure's

    def section(self, group: Group, tipped: Sequence[str]) -> Section:
        """Returns the question with a group's answer. `tipped` are the habits that the report advises against."""
        plot = group.plot(self.figure)
        answer = self.reading(plot)
        if answer.verdict is Verdict.LACKING:
            answer = Answer(answer.verdict, f"{answer.sentence} {self.needs}".strip(), answer.labels)
        picture = group.plot(self.picture) if self.picture else None
        plots = [plot, *filter(None, [picture]), *map(group.plot, self.more)]
        tested = group.reporter.tested(group.key, self.habits)
        if answer.verdict is not Verdict.LACKING:
            tested = self._which_to_follow(group, tested, tipped)
        return Section(self.name or plot.name, self.text, answer, plots, self.note, tested, picture)

    def _which_to_follow(self, group: Group, matches: str, tipped: Sequence[str]) -> str:
        for habit in self.habits:
            if habit in tipped:
                advice = group.reporter.habits[habit].advice
                return f"This answer shows what goes with winning. For what to change, follow the tip: {advice}"
        return matches and f"{matches} Where that and this answer differ, go by the matches: they tested the habit."
