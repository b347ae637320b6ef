"""Remarks and progress, on standard error."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from azul_records.batch.selection import Census
from azul_records.core.listener import Listener
from azul_records.core.words import counted, printable
from azul_records.sources.output import STDOUT

if TYPE_CHECKING:
    from rich.progress import Progress

_MOST_KEPT = 100
_QUIET_SECONDS = 0.7  # a quick command shows no bar


def say(text: str) -> None:
    """Print a line to standard error, made harmless."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def wants_color() -> bool:
    """Returns whether standard output should have colors."""
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


class Console(Listener):
    def __init__(self) -> None:
        self._started = self._drawn = time.monotonic()
        self._bar: Progress | None = None
        self.remarks: list[str] = []  # the first few, for a page to repeat

    def remark(self, text: str) -> None:
        self.hide_bar()
        say(text)
        if len(self.remarks) < _MOST_KEPT:
            self.remarks.append(text)

    def print(self, text: str) -> None:
        """Write results to standard output."""
        if text:
            if sys.stdout.isatty():
                self.hide_bar()
            sys.stdout.write(text)

    def tell_of_output(self, census: Census, done: str, output: str) -> None:
        """Say which games went into an output, and print its name."""
        self.remark(f"{done} {counted(census.used, 'game')}. {census.summary()}".strip())
        if output != STDOUT:
            self.print(printable(output) + "\n")

    def progress(self, games: int, fraction: float | None) -> None:
        now = time.monotonic()
        if not sys.stderr.isatty() or now - self._started < _QUIET_SECONDS or now - self._drawn < 0.1:
            return
        if self._bar is None:
            from rich.console import Console as Terminal
            from rich.progress import BarColumn, Progress, TextColumn

            columns = BarColumn(24), TextColumn("{task.description}")
            self._bar = Progress(
                *columns,
                console=Terminal(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("", total=None if fraction is None else 1)
            self._bar.start()
        elapsed = now - self._started
        self._drawn = now
        text = f"{games:,} games, {games / elapsed:,.{int(games < 20 * elapsed)}f} a second"
        if fraction:
            minutes, seconds = divmod(round(elapsed * max(0, 1 - fraction) / fraction), 60)
            text += f", {fraction:.0%}, {minutes}:{seconds:02} left"
        self._bar.update(self._bar.task_ids[0], completed=fraction or 0, description=text, refresh=True)

    def hide_bar(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


@contextmanager
def console() -> Iterator[Console]:
    """Yields a console, and clears its progress bar at the end."""
    opened = Console()
    try:
        yield opened
    finally:
        opened.hide_bar()
