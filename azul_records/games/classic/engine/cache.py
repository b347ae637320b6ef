"""Where compiled code is kept. This module does not import numba, so asking is cheap."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parents[3]
_COMPILED_ENTRIES = ("games.classic.engine.c_entry", "games.classic.engine.native", "games.classic.engine.searcher")
_IMPORT = re.compile(rb"^from azul_records\.?([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def compiled_sources() -> dict[str, bytes]:
    """Returns every module that compiled code imports, however indirectly: numba freezes their constants too."""
    sources: dict[str, bytes] = {}
    waiting = list(_COMPILED_ENTRIES)
    while waiting:
        name = waiting.pop()
        path = _PACKAGE.joinpath(*name.split(".")).with_suffix(".py")
        if name in sources or not path.is_file():
            continue
        sources[name] = path.read_bytes()
        for parent, members in _IMPORT.findall(sources[name]):
            if _PACKAGE.joinpath(*parent.decode().split(".")).is_dir():
                waiting += [f"{parent.decode()}.{member}" for member in re.findall(r"\w+", members.decode())]
            else:
                waiting.append(parent.decode())
    return sources


@cache
def cache_folder() -> Path:
    """A folder of the user's, named after the compiled sources: numba itself misses edits to inlined functions."""
    digest = hashlib.sha256(f"{sys.version}{Path(__file__).parent}".encode("utf-8", "replace"))
    for _, source in sorted(compiled_sources().items()):
        digest.update(source)
    if (numba := find_spec("numba")) and numba.origin:
        digest.update(str(os.stat(numba.origin).st_mtime_ns).encode())
    user = os.getuid() if hasattr(os, "getuid") else None
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    shared = Path(tempfile.gettempdir(), f"azul-records-{user}")
    chosen = os.environ.get("AZUL_RECORDS_CACHE")
    for root in [*([Path(chosen)] if chosen else []), Path(home, "azul-records"), shared]:
        folder = root / digest.hexdigest()[:16]
        try:
            root.mkdir(0o700, parents=True, exist_ok=True)
            if root is shared and user is not None and (shared.is_symlink() or shared.stat().st_uid != user):
                continue  # code from another user's folder must not be run
            folder.mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return Path(tempfile.mkdtemp(prefix="azul-records-"))


def replay_file() -> Path:
    """Returns where the compiled replay is kept for this kind of machine."""
    return cache_folder() / f"replay-{sys.platform}-{platform.machine()}.bin"


def _files_of(function: str) -> list[Path]:
    """Numba's index and code of a function, named as module.function."""
    return list(cache_folder().glob(f"*/{function}-*.nb[ic]"))


def _seal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _is_sound(path: Path) -> bool:
    try:
        return _seal_of(path).read_bytes() == hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return False


def seal(function: str) -> None:
    """Note what a function's files hold, just after they were written."""
    for path in _files_of(function):
        with suppress(OSError):  # a cache that fails costs only time
            _seal_of(path).write_bytes(hashlib.sha256(path.read_bytes()).digest())


def discard_if_damaged(function: str) -> bool:
    """Returns whether a function's files are as they were written, and removes them if not."""
    files = _files_of(function)
    if all(map(_is_sound, files)):
        return True
    for path in files:
        with suppress(OSError):
            path.unlink()
    return False


def is_search_compiled(seats: int) -> bool:
    """Returns whether the function that such a table's search compiles last is there, and nothing is damaged."""
    last = "known_move" if seats == 2 else "grow"
    return bool(_files_of(f"*.{last}")) and all(map(_is_sound, cache_folder().glob("*/*.nb[ic]")))


def prepare_search(seats: int, remark: Callable[[str], None]) -> None:
    """Compile the search for this many players if it is its first use, and say so."""
    if not is_search_compiled(seats):
        for path in list(cache_folder().glob("*/*.nb[ic]")):
            discard_if_damaged(path.name.partition("-")[0])
        table = "two" if seats == 2 else "three or four"
        remark(f"Compiling the search for {table} players. This happens once, and takes about 20 seconds.")
        import_module("azul_records.games.classic.engine.searcher").thread_searcher(seats)
