"""An outside program as a player, over the line protocol of docs/simulate.md."""

from __future__ import annotations

import io
import json
import os
import queue
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import IO

from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.games import BY_NAME
from azul_records.play.bots import Bot, Forfeit

PROTOCOL = "azul-bot/1"
START_FACTOR = 3  # a program's first answer may take this many times as long
_LONGEST_LINE = 1000
_LAST_LINES = 15


class Outside(Bot):
    """Started at its first turn, and again after it is closed."""

    def __init__(self, command: Sequence[str], seconds: float):
        self._command = list(command)
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._errors: deque[bytes] = deque()
        self._error_reader: threading.Thread | None = None

    def move(self, position: Position, random: Random) -> str:
        state = BY_NAME[position.game].play.position_json(position)
        return self.ask({"type": "move", "position": state, "legal": position.legal_moves()})

    def ask(self, request: Document) -> str:
        """Returns the program's answer. Raises Forfeit."""
        seconds = self._seconds * (1 if self._process else START_FACTOR)
        try:
            process = self._process or self._start()
            assert process.stdin
            process.stdin.write(
                json.dumps({"protocol": PROTOCOL, **request, "seconds": self._seconds}).encode() + b"\n"
            )
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            raise Forfeit(f"gave no answer in {seconds:g} seconds") from None
        except OSError as error:
            if self._process:  # its pipe is broken, which Windows calls an invalid argument
                raise Forfeit("crashed: it ended without an answer") from None
            raise Forfeit(f"could not be run: {error.strerror}") from None
        if not answer:
            raise Forfeit("crashed: it ended without an answer")
        return answer.decode("utf-8", "replace").strip()

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self._errors = deque(maxlen=_LAST_LINES)
        self._error_reader = threading.Thread(target=_pass_on, args=(self._process.stderr, self._errors), daemon=True)
        self._error_reader.start()
        self._answers = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self._process.stdout, self._answers), daemon=True).start()
        return self._process

    def last_words(self) -> str:
        if self._process:  # only a forfeit ends the program between games
            return ""
        lines = self._errors
        self._errors = deque()
        return b"".join(lines).decode("utf-8", "replace")

    def close(self) -> None:
        if not (process := self._process):
            return
        self._process = None
        try:
            with suppress(OSError, subprocess.TimeoutExpired):
                assert process.stdin
                process.stdin.close()
                process.wait(0.3)
        finally:
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
            process.wait()
            if self._error_reader:
                self._error_reader.join(0.3)


def _listen(output: IO[bytes], answers: queue.SimpleQueue[bytes]) -> None:
    with output:
        while answers.qsize() < 100 and (line := output.readline(_LONGEST_LINE)):
            if line.strip():
                answers.put(line)
    answers.put(b"")


def _pass_on(errors: IO[bytes], last_lines: deque[bytes]) -> None:
    """Copy a program's standard error to ours, and keep its end."""
    with io.BufferedReader(errors) as stream:  # type: ignore[type-var]
        while line := stream.readline(_LONGEST_LINE):
            last_lines.append(line)
            with suppress(OSError):
                os.write(2, line)
