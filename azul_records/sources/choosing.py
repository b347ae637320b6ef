"""What `--game` and `game=` choose of an input: the games of one title, or the one game with a number."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable
from numbers import Integral
from typing import NamedTuple

from azul_records import games
from azul_records.core.errors import NoUsableGame, RecordError, UsageError
from azul_records.core.record import Record
from azul_records.core.words import counted
from azul_records.sources.reader import Entry


class GameChoice(NamedTuple):
    name: str | None = None
    number: int | None = None  # across all the input's files, from 1

    def accepts(self, number: int, game: Record | RecordError) -> bool:
        """Returns whether this game of the input is chosen. An unreadable one may be of any title."""
        if self.number not in (None, number):
            return False
        return self.name is None or isinstance(game, RecordError) or game.game == self.name

    def none_among(self, count: int) -> UsageError | NoUsableGame:
        """Returns the error for an input of so many games, of which none is chosen."""
        if self.number:
            return UsageError(f"There is no game {self.number}: the input has {counted(count, 'game')}.")
        if self.name:
            return NoUsableGame(f"There is no game of {games.BY_NAME[self.name].title} in the input.")
        return NoUsableGame("No game was found.")


EVERY_GAME = GameChoice()


def game_choice(given: str | int | None) -> GameChoice:
    """Returns the choice that a name or a number stands for. Raises UsageError for anything else."""
    if given is None:
        return EVERY_GAME
    is_number = isinstance(given, Integral) or re.fullmatch(r"\s*-?[0-9]{1,18}\s*", str(given))
    if not is_number:
        return GameChoice(name=games.named(str(given)).name)
    if int(given) < 1:
        raise UsageError(f"There is no game {given}: games count from 1.")
    return GameChoice(number=int(given))


def chosen_entries(stream: Iterable[Entry], choice: GameChoice) -> Generator[Entry, None, None]:
    """Yields the chosen games. Raises UsageError or NoUsableGame where a number or a name meets none."""
    number = 0
    is_met = choice == EVERY_GAME
    for number, entry in enumerate(stream, 1):
        if choice.accepts(number, entry.game):
            is_met = True
            yield entry
        if number == choice.number:
            break
    if not is_met:
        raise choice.none_among(number)
