"""Step through a game on a terminal."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from azul_records import games
from azul_records.core.words import printable, width_of
from azul_records.view.frame import Frame
from azul_records.view.keyboard import END_OF_INPUT, keyboard
from azul_records.view.notes import opinions_on
from azul_records.view.text import styled

_ACTIONS = {
    "next": ("\x1b[C", "\x1bOC", "l", "n", " ", "\n", "\r"),
    "back": ("\x1b[D", "\x1bOD", "h", "p", "\x7f", "\b"),
    "next round": ("\x1b[B", "\x1bOB", "\x1b[6~", "j", "]"),
    "previous round": ("\x1b[A", "\x1bOA", "\x1b[5~", "k", "["),
    "start": ("\x1b[H", "\x1bOH", "\x1b[1~", "s", "0"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "e", "$", "G"),
    "go to": ("g", ":"),
    "mistake": ("m",),
    "help": ("?",),
    "quit": ("q", "Q", END_OF_INPUT),
}
_HELP = """Keys

  right, l, space   next step            left, h    previous step
  down, j           next round           up, k      previous round
  Home, s           start                End, e     end
  g                 go to a position: 3.4, 3.0, 3.end or end
  m                 next fault, or next mistake of a reviewed game
  ?                 this help            q          quit

{key} Any key goes back."""


def _caption(frame: Frame) -> list[str]:
    lines = frame.caption
    if frame.review and frame.is_mistake:
        lines.append(f"Its line: {' '.join(frame.review.line)}")
    if frame.entry:
        lines += opinions_on(frame.entry)
    if frame.comment:
        lines.append(f"# {frame.comment}")
    return [*lines, *frame.warnings]


class Stepper:
    """The state of the screen, apart from the terminal."""

    def __init__(self, frames: list[Frame], index: int = 0, color: bool = False):
        self.frames = frames
        self.index = index
        self.color = color
        self.typed: str | None = None
        self.notice = ""
        self.shows_help = False

    def press(self, key: str) -> bool:
        """Returns False to quit."""
        action = next((name for name, keys in _ACTIONS.items() if key in keys), None)
        self.notice = ""
        if self.typed is not None:
            self._type(self.typed, key)
        elif action == "quit":
            return False
        elif self.shows_help or action == "help":
            self.shows_help = not self.shows_help
        elif action == "go to":
            self.typed = ""
        elif action == "mistake":
            self._go_to_mistake()
        elif action:
            self._step(action)
        return True

    def _go_to_mistake(self) -> None:
        flagged = [at for at, frame in enumerate(self.frames) if frame.kind == "fault" or frame.is_mistake]
        if flagged:
            self.index = next((at for at in flagged if at > self.index), flagged[0])
        else:
            self.notice = "This game has no fault and no reviewed mistake."

    def _step(self, action: str) -> None:
        last = len(self.frames) - 1
        deals = [at for at, frame in enumerate(self.frames) if frame.kind == "deal"]
        self.index = {
            "next": min(last, self.index + 1),
            "back": max(0, self.index - 1),
            "next round": min((at for at in deals if at > self.index), default=last),
            "previous round": max((at for at in deals if at < self.index), default=0),
            "start": 0,
            "end": last,
        }[action]

    def _type(self, typed: str, key: str) -> None:
        if key in ("\n", "\r"):
            self.typed = None
            self._go_to(f"{typed}.0" if typed.isdigit() else typed.strip().lower())
        elif key == "\x1b":
            self.typed = None
        elif key in ("\x7f", "\b"):
            self.typed = typed[:-1]
        elif key.isprintable():
            self.typed = (typed + key)[:12]

    def _go_to(self, wanted: str) -> None:
        labels = [frame.label for frame in self.frames]
        if wanted in labels:
            self.index = labels.index(wanted)
        elif wanted == "end":
            self.index = len(labels) - 1
        elif wanted:
            self.notice = f"There is no position {wanted}. Try 3.4, 3.0, 3.end or end."

    def screen(self, columns: int, rows: int) -> list[str]:
        """Returns the lines of a screen of this size."""
        frame = self.frames[self.index]
        status = f"{frame.label}  ({self.index + 1}/{len(self.frames)})   arrows step   g go to   ? help   q quit"
        footer = self.notice or styled(status[:columns], "dim", self.color)
        if self.typed is not None:
            footer = f"Go to: {self.typed}"
        body = _HELP.format(key=games.of(frame.position).view.text_key).split("\n")
        if not self.shows_help:
            body = self._body(frame, columns, rows - 1)
        return [*body[: rows - 1], *[""] * (rows - 1 - len(body)), footer]

    def _body(self, frame: Frame, columns: int, rows: int) -> list[str]:
        words = []
        for line in map(printable, _caption(frame)):
            wide_characters = width_of(line) - len(line)
            words += textwrap.wrap(line, max(10, columns - 1 - min(columns // 2, wide_characters)))
        words[0] = styled(words[0], "error" if frame.kind == "fault" else "bold", self.color)
        picture = games.of(frame.position).view.steady_text(frame.position, color=self.color)
        if len(picture) + 2 > rows:  # the words matter more than the last board's last rows
            return [*words, "", *picture]
        return [*picture, "", *words]


@contextmanager
def _full_screen() -> Iterator[None]:
    try:
        sys.stdout.write("\x1b[?1049h\x1b[?25l\x1b[?7l")
        yield
    finally:
        sys.stdout.write("\x1b[?7h\x1b[?25h\x1b[?1049l")
        sys.stdout.flush()


def can_interact() -> bool:
    """Returns whether both keys and screen are a terminal's."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def interact(stepper: Stepper) -> None:
    """Step through a game on the full screen, until the user leaves."""
    shown = None
    with keyboard() as keys, _full_screen():
        while True:
            if (lines := stepper.screen(*shutil.get_terminal_size())) != shown:  # also after a resize
                sys.stdout.write("\x1b[H" + "\r\n".join(f"\x1b[2K{line}" for line in lines))
                sys.stdout.flush()
                shown = lines
            if not all(map(stepper.press, keys())):
                return
