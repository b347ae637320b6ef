"""From `--player` to a named player."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Sequence

from msgspec import Struct

from azul_records.errors import UsageError
from azul_records.play.bots import Bot, Engine, Greedy, Lookahead
from azul_records.play.outside import Outside
from azul_records.words import did_you_mean, quoted

_SIMPLE = {"random": Bot, "greedy": Greedy, "lookahead": Lookahead}
_ENGINE = re.compile(r"engine(?::([1-9]\d{0,11})(k|m|ms|s)?)?", re.IGNORECASE)
_ENGINE_NODES = 100_000


class Entrant(Struct, frozen=True):
    name: str
    spec: str

    @property
    def is_engine(self) -> bool:
        return bool(_ENGINE.fullmatch(self.spec))

    def start(self, move_seconds: float) -> Bot:
        if found := _ENGINE.fullmatch(self.spec):
            amount, unit = int(found[1] or _ENGINE_NODES), (found[2] or "").lower()
            if unit.endswith("s"):
                return Engine(2**60, amount / (1000 if unit == "ms" else 1))
            return Engine(amount * {"": 1, "k": 1000, "m": 10**6}[unit], None)
        return _SIMPLE[self.spec]() if self.spec in _SIMPLE else Outside(_command(self.spec), move_seconds)


def _command(spec: str) -> list[str]:
    try:
        words = shlex.split(spec.removeprefix("cmd:"), posix=os.name != "nt")
    except ValueError as error:
        raise UsageError(f"The command {quoted(spec)} cannot be read: {error}.") from None
    if not words or not shutil.which(words[0]):
        raise UsageError(f"The program of {quoted(spec)} is not found, or is not executable.")
    return words


def entrants_of(players: Sequence[str]) -> list[Entrant]:
    """Each is BOT or NAME=BOT. Players that would share a name are numbered."""
    if not 2 <= len(players) <= 4:
        raise UsageError(f"Name 2 to 4 players, not {len(players)}: for example --player greedy --player random.")
    named = []
    for text in players:
        name, spec = text.split("=", 1) if "=" in text and not text.startswith("cmd:") else ("", text)
        if spec.startswith("cmd:"):
            words = _command(spec)
            name = name or os.path.basename(next((word for word in words[1:] if os.path.isfile(word)), words[0]))
        elif spec not in _SIMPLE and not _ENGINE.fullmatch(spec):
            known = "random, greedy, lookahead, engine, engine:NODES, engine:100ms and cmd:COMMAND"
            raise UsageError(
                f"There is no bot {quoted(spec)}.{did_you_mean(spec, [*_SIMPLE, 'engine'])} The bots are {known}."
            )
        named.append((name or spec, spec))
    names = [name for name, _ in named]
    return [
        Entrant(f"{name}-{seat}" if names.count(name) > 1 else name, spec) for seat, (name, spec) in enumerate(named, 1)
    ]
