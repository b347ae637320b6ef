"""What the board asks a person, and what they have answered so far."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec import Struct

from azul_records.core.position import Position
from azul_records.view.marks import NO_MARKS, Marks
from azul_records.view.scene import Choice


class Field(Struct, frozen=True, omit_defaults=True):
    """An entry of a form: one of the `options` (words by value), a number within `bounds`, or text of a `pattern`."""

    name: str
    words: str
    value: str
    options: dict[str, str] | None = None
    bounds: tuple[int, int] | None = None
    pattern: str | None = None


class Prompt(Struct, frozen=True):
    """A question. Its answer is the letter of one of the `colors`, or the name of one of the `choices`.

    Where it is a player's decision it has their `seat`, and what a bot would answer is `suggested`.
    """

    text: list[str]
    position: Position | None = None
    marks: Marks = NO_MARKS
    colors: str = ""
    choices: Sequence[Choice] = ()
    seat: int = 0
    suggested: str = ""

    @property
    def answers(self) -> list[str]:
        return [*self.colors, *(choice.name for choice in self.choices)]


class Waiting(Exception):
    """The answers have run out at this prompt."""

    def __init__(self, prompt: Prompt):
        super().__init__()
        self.prompt = prompt


class Answers:
    """Hands out a person's answers in turn. So a game asks in plain code, which is run again for each new answer."""

    def __init__(self, given: Sequence[str] = (), bots: Collection[int] = ()):
        self.used: list[str] = []
        self._given = given
        self._bots = bots

    def to(self, prompt: Prompt) -> str:
        """Returns the next answer, or else a bot's or the only choice. Raises Waiting where none is left that fits."""
        if len(prompt.choices) == 1:
            return prompt.choices[0].name
        if prompt.seat in self._bots:
            return prompt.suggested
        place = len(self.used)
        if place == len(self._given) or self._given[place] not in prompt.answers:
            raise Waiting(prompt)
        self.used.append(self._given[place])
        return self._given[place]


def buttons(words: dict[str, str]) -> list[Choice]:
    """Returns a choice for each name, which is made by a button with these words."""
    return [Choice(name, (label,)) for name, label in words.items()]
