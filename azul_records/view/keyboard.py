"""Keys from a terminal as they are pressed, on Windows and elsewhere. Special keys come as their escape codes."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

END_OF_INPUT = "\x04"
_WAIT_SECONDS = 0.25
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]|.", re.DOTALL)
_WINDOWS_PREFIXES = ("\x00", "\xe0")
_WINDOWS_KEYS = {
    "H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D",
    "G": "\x1b[H", "O": "\x1b[F", "I": "\x1b[5~", "Q": "\x1b[6~",
}  # fmt: skip
_ESCAPE_CODES_MODE = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def enable_escape_codes() -> None:
    """Have a Windows console obey colors and cursor moves, as other terminals do."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
                mode = ctypes.c_ulong()
                if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
                    ctypes.windll.kernel32.SetConsoleMode(handle, mode.value | _ESCAPE_CODES_MODE)


def windows_keys(is_pressed: Callable[[], object], next_character: Callable[[], str]) -> list[str]:
    """Returns the next key from a Windows console's two functions, or none after a moment."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while not is_pressed():
        if time.monotonic() > deadline:
            return []
        time.sleep(0.01)
    character = next_character()
    if character in _WINDOWS_PREFIXES:
        return [key] if (key := _WINDOWS_KEYS.get(next_character())) else []
    return [END_OF_INPUT if character in "\x03\x1a" else character]


@contextmanager
def keyboard() -> Iterator[Callable[[], list[str]]]:
    """Yields a function that returns the keys pressed, or none after a moment."""
    if sys.platform == "win32":
        import msvcrt

        yield lambda: windows_keys(msvcrt.kbhit, msvcrt.getwch)
    else:
        import select
        import termios
        import tty

        def keys() -> list[str]:
            if not select.select([terminal], [], [], _WAIT_SECONDS)[0]:
                return []
            return _KEY.findall(os.read(terminal, 1024).decode("utf-8", "ignore")) or [END_OF_INPUT]

        terminal = sys.stdin.fileno()
        saved = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            yield keys
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, saved)
