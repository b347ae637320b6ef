"""When the compiled replay is worth its wait. The verdicts are the same either way."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from azul_records.batch.bulk import Bulk
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.rules.ruleset import QUIRKS

if TYPE_CHECKING:
    from azul_records.games.classic.engine.bulk import Replayed

# In games: loading compiled code costs what the referee needs for the first number, and compiling for the second.
_WORTH_LOADING = 800
_WORTH_COMPILING = 8000
_games_met = 0


def _forced() -> str | None:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return "plain"
    return os.environ.get("AZUL_RECORDS_REPLAY")  # "plain" or "compiled"


def prepare(games: int, remark: Callable[[str], None]) -> bool:
    """Compile once, before each worker would. Returns whether the question is settled."""
    if _forced() == "plain" or (games < _WORTH_COMPILING and _forced() != "compiled"):
        return _forced() == "plain"
    from azul_records.games.classic.engine.cache import is_replay_compiled

    if not is_replay_compiled():
        remark("Compiling the fast replay. This happens once, and takes about 30 seconds.")
        from azul_records.games.classic.engine.bulk import Replayed

        Replayed([])
    return True


def replay(
    games: Sequence[object], quirks: Sequence[str], *, with_events: bool = False, with_positions: bool = False
) -> Replayed | None:
    """Returns the kernel's findings, or None where the referee should judge every game."""
    global _games_met
    own = sum(isinstance(game, ClassicRecord) for game in games)
    _games_met += own
    if not own or _forced() == "plain":
        return None
    if _forced() != "compiled":
        if _games_met < _WORTH_LOADING or own < 20:
            return None
        from azul_records.games.classic.engine.cache import is_replay_compiled

        if _games_met < _WORTH_COMPILING and not is_replay_compiled():
            return None
    from azul_records.games.classic.engine.bulk import Replayed

    own_quirks = [quirk for quirk in quirks if quirk in QUIRKS]
    return Replayed(games, own_quirks, with_events=with_events, with_positions=with_positions)


BULK = Bulk(prepare, replay)
