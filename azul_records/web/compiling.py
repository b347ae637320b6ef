"""Compile the searches in processes of their own, since in the board's they would hold up every request."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE, Popen

from azul_records import games


def compile_apart(title: games.Title, player_counts: Iterable[int]) -> None:
    """Returns when a game's searches for these tables are compiled, or that has failed."""
    with ExitStack() as stack:
        compilers = []
        for seats in player_counts:
            if not title.engine.is_compiled(seats):
                command = [sys.executable, "-P", "-m", __name__, title.name, str(seats)]
                compilers.append(stack.enter_context(Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)))
        for compiler in compilers:
            compiler.wait()


def _end_with_parent(pipe: int) -> None:
    """Our input is the parent's pipe, which closes however the parent ends."""
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    # On Windows a library that loads while a thread waits on standard input may wait as long.
    from_parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_parent, args=(from_parent,), daemon=True).start()
    games.BY_NAME[sys.argv[1]].engine.prepare(int(sys.argv[2]), lambda remark: None)
