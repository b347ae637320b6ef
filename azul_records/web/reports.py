"""Strategy reports on a selection of games."""

from __future__ import annotations

import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from azul_records.web.game_files import ListedGame
from azul_records.web.refusals import Refusal

_MOST_KEPT = 5
_MOST_SECONDS = 300


class Reports:
    """The last few reports, kept in memory under names that cannot be guessed."""

    def __init__(self) -> None:
        self._pages: dict[str, bytes] = {}
        self._busy = threading.Lock()

    def make(self, games: Sequence[ListedGame], player: str | None, distinct: bool) -> str:
        """Returns the new report's name. Raises Refusal where there is none to make, or one is being made."""
        if not self._busy.acquire(blocking=False):
            raise Refusal("Another report is being made. Try again when it is done.", 429)
        try:
            name = secrets.token_hex(8)
            self._pages[name] = _report(games, player, distinct)
            for old in list(self._pages)[:-_MOST_KEPT]:
                del self._pages[old]
            return name
        finally:
            self._busy.release()

    def page(self, name: str) -> bytes:
        """Raises Refusal for a report that is not kept."""
        if name not in self._pages:
            raise Refusal("This report is no longer kept. Ask for it again from the list of games.", 404)
        return self._pages[name]


def _report(games: Sequence[ListedGame], player: str | None, distinct: bool) -> bytes:
    """By the command, in a process of its own: drawing the charts here would hold up every request."""
    with tempfile.TemporaryDirectory() as folder:
        # An unreadable game goes in as one too, so that the report counts it.
        Path(folder, "selection").write_bytes(
            b"".join((game.text or b'{"format":"azul-record/1"}') + b"\n" for game in games)
        )
        command = [sys.executable, "-P", "-m", "azul_records", "report", "selection", "-o", "report.html", "--jobs=1"]
        if player:
            command.append(f"--player={player}")
        if not distinct:
            command.append("--no-distinct")
        try:
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Refusal("This report takes too long here. Use the report command on the files.") from None
        if done.returncode:
            reason = done.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
            raise Refusal(f"There is no report. {reason.removeprefix('azul-records: ')}")
        return Path(folder, "report.html").read_bytes()
