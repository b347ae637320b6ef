"""From `--player` to a named player."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, quoted
from azul_records.games import BY_NAME
from azul_records.play.bots import Bot, Function
from azul_records.play.engine_bot import ENGINE_NAME
from azul_records.play.outside import Outside

_SIMPLE = ("random", "greedy", "lookahead")
Player = str | Callable[..., object]


class Entrant(Struct, frozen=True):
    name: str
    spec: str
    function: Callable[..., object] | None = None  # with the spec "function"

    @property
    def is_quick(self) -> bool:
        return self.spec in _SIMPLE

    @property
    def is_engine(self) -> bool:
        return bool(ENGINE_NAME.fullmatch(self.spec))

    def start(self, game: str, move_seconds: float) -> Bot:
        """Returns the player, ready for this game. Raises UsageError where the game has no such bot."""
        if self.function:
            return Function(self.function)
        if self.spec.startswith("cmd:"):
            return Outside(_command(self.spec), move_seconds)
        return Bot() if self.spec == "random" else BY_NAME[game].play.bot(self.spec)


def command_words(command: str, *, has_escapes: bool) -> list[str]:
    """Returns a command's words. On Windows a backslash or an apostrophe is part of a path. Raises ValueError."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if not has_escapes:
        lexer.escape = ""
        lexer.quotes = "'\"" if re.search(r"(^|\s)'", command) else '"'
    return list(lexer)


def _command(spec: str) -> list[str]:
    try:
        words = command_words(spec.removeprefix("cmd:"), has_escapes=os.name != "nt")
    except ValueError as error:
        raise UsageError(f"The command {quoted(spec)} cannot be read: {error}.") from None
    if not words or not shutil.which(words[0]):
        raise UsageError(f"The program of {quoted(spec)} is not found, or is not executable.")
    return words


def entrants_of(players: Sequence[Player] | Mapping[str, Player]) -> list[Entrant]:
    """Returns the players, each given as BOT, NAME=BOT or a function. Those that would share a name are numbered.

    Raises UsageError for an unknown bot, or for fewer than 2 or more than 4.
    """
    if isinstance(players, str) or not isinstance(players, Sequence | Mapping):
        raise UsageError('Give the players as a list, such as [my_function, "greedy"], or as a dict by name.')
    if not 2 <= len(players) <= 4:
        raise UsageError(f"Name 2 to 4 players, not {len(players)}: for example --player greedy --player random.")
    if isinstance(players, Mapping):
        entrants = [replace(_entrant(player), name=str(name)) for name, player in players.items()]
    else:
        entrants = list(map(_entrant, players))
    names = [entrant.name for entrant in entrants]
    return [
        replace(entrant, name=f"{entrant.name}-{seat}") if names.count(entrant.name) > 1 else entrant
        for seat, entrant in enumerate(entrants, 1)
    ]


def _entrant(player: Player) -> Entrant:
    if callable(player):
        name = getattr(player, "__name__", type(player).__name__)
        return Entrant(name.strip("<>"), "function", player)
    if not isinstance(player, str):
        raise UsageError(f"A player is a bot's name or a function of a position, not {type(player).__name__}.")
    name = ""
    spec = player
    if "=" in player and not player.startswith("cmd:"):
        name, spec = player.split("=", 1)
    if spec.startswith("cmd:"):
        words = _command(spec)
        name = name or os.path.basename(next((word for word in words[1:] if os.path.isfile(word)), words[0]))
    elif spec not in _SIMPLE and not ENGINE_NAME.fullmatch(spec):
        known = "random, greedy, lookahead, engine, engine:NODES, engine:100ms and cmd:COMMAND"
        hint = did_you_mean(spec, [*_SIMPLE, "engine"])
        raise UsageError(f"There is no bot {quoted(spec)}.{hint} The bots are {known}.")
    return Entrant(name or spec, spec)
