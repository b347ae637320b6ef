"""The search that suits a table, one for each thread."""

from __future__ import annotations

import threading

from azul_records.games.classic.engine.deepening import TwoPlayerSearcher
from azul_records.games.classic.engine.multiplayer.searcher import MultiplayerSearcher
from azul_records.games.classic.engine.state import pack
from azul_records.games.classic.engine.thought import Searcher
from azul_records.games.classic.rules.position import opening
from azul_records.games.classic.rules.ruleset import OFFICIAL

_threads = threading.local()


def thread_searcher(seats: int) -> Searcher:
    """Returns this thread's searcher, with all its code loaded so that no clock runs during that."""
    if seats == 2:
        if not hasattr(_threads, "two_player"):
            searcher = TwoPlayerSearcher()
            start = pack(opening(OFFICIAL, [""] * 2).deal(["BYRK"] * 5))
            searcher.margin(start, 0)
            searcher.line(start, searcher.think(start, 1).moves[0].code)
            _threads.two_player = searcher
        return _threads.two_player  # type: ignore[no-any-return]
    if not hasattr(_threads, "multiplayer"):
        _threads.multiplayer = MultiplayerSearcher().loaded(pack(opening(OFFICIAL, [""] * 3).deal(["BYRK"] * 7)))
    return _threads.multiplayer  # type: ignore[no-any-return]
