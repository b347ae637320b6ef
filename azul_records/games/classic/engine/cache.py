"""Where numba keeps compiled code. This module does not import numba, so asking is cheap."""

from __future__ import annotations

import hashlib
import os
import pickle
import shutil
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_GAME_FOLDER = Path(__file__).parents[1]
_COMPILED_IN = ("engine/**/*.py", "rules/*.py", "events.py")


@cache
def cache_folder() -> Path:
    """Returns a folder that is named after the compiled sources, since numba misses edits to what a function calls."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {_GAME_FOLDER}".encode("utf-8", "replace"))
    for pattern in _COMPILED_IN:
        for path in sorted(_GAME_FOLDER.glob(pattern)):
            digest.update(path.read_bytes())
    root = os.environ.get("AZUL_RECORDS_CACHE") or user_cache_path("azul-records", appauthor=False)
    return Path(root, digest.hexdigest()[:16])


def _is_compiled(function: str) -> bool:
    return any(cache_folder().glob(f"*/*.{function}-*.nbc"))


def is_replay_compiled() -> bool:
    """Returns whether the bulk replay would load at once."""
    return _is_compiled("replay_games")


def is_search_compiled(seats: int) -> bool:
    """Returns whether the search for so many players would load at once, by the function that it compiles last."""
    return _is_compiled("known_move" if seats == 2 else "grow")


def load(first_call: Callable[[], object]) -> None:
    """Make the call that loads or compiles some code. A damaged cache, on which numba would fail, is emptied."""
    try:
        first_call()
    except (pickle.UnpicklingError, EOFError):
        shutil.rmtree(cache_folder(), ignore_errors=True)
        first_call()


def prepare_search(seats: int, remark: Callable[[str], None]) -> None:
    """Load the search for this many players. If that means compiling it, say so."""
    if not is_search_compiled(seats):
        table = "two" if seats == 2 else "three or four"
        remark(f"Compiling the search for {table} players. This happens once, and takes about 30 seconds.")
    load(lambda: import_module("azul_records.games.classic.engine.searcher").thread_searcher(seats))
