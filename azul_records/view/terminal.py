"""Step through a game on a terminal."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from azul_records.core.words import printable, width_of
from azul_records.games.classic.notation.review import FAULTY_GRADES
from azul_records.games.classic.view.step_frames import Frame
from azul_records.view.keyboard import END_OF_INPUT, keyboard
from azul_records.view.notes import opinions_on
from azul_records.view.text import draw_position, styled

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

Tiles: B blue, Y yellow, R red, K black, W white, 1 the marker.
On a wall, a small letter is an empty cell. Any key goes back."""


def _caption(frame: Frame) -> list[str]:
    lines = list(frame.text)
    if frame.review and frame.review.grade in FAULTY_GRADES:
        lines.append(f"Its line: {' '.join(frame.review.line)}")
    if frame.entry:
        lines += opinions_on(frame.entry)
    if frame.comment:
        lines.append(f"# {frame.comment}")
    return [*lines, *frame.warnings]


class Stepper:
    """The state of the screen, apart from the terminal."""

    def __init__(self, frames: list[Frame], index: int = 0, color: bool = False):
        self.frames, self.index, self.color = frames, index, color
        self.typed: str | None = None
        self.notice, self.shows_help = "", False

    def press(self, key: str) -> bool:
        """Returns False to quit."""
        action = next((name for name, keys in _ACTIONS.items() if key in keys), None)
        self.notice, last = "", len(self.frames) - 1
        if self.typed is not None:
            self._type(self.typed, key)
        elif action == "quit":
            return False
        elif self.shows_help or action == "help":
            self.shows_help = not self.shows_help
        elif action == "go to":
            self.typed = ""
        elif action == "mistake":
            flagged = [
                at
                for at, frame in enumerate(self.frames)
                if frame.kind == "fault" or (frame.review and frame.review.grade in FAULTY_GRADES)
            ]
            self.index = next((at for at in flagged if at > self.index), flagged[0] if flagged else self.index)
            self.notice = "" if flagged else "This game has no fault and no reviewed mistake."
        elif action:
            deals = [at for at, frame in enumerate(self.frames) if frame.kind == "deal"]
            self.index = {
                "next": min(last, self.index + 1),
                "back": max(0, self.index - 1),
                "next round": min((at for at in deals if at > self.index), default=last),
                "previous round": max((at for at in deals if at < self.index), default=0),
                "start": 0,
                "end": last,
            }[action]
        return True

    def _type(self, typed: str, key: str) -> None:
        if key not in ("\n", "\r"):
            self.typed = (
                None if key == "\x1b" else typed[:-1] if key in "\x7f\b" else (typed + key * key.isprintable())[:12]
            )
            return
        labels, self.typed = [frame.label for frame in self.frames], None
        wanted = f"{typed}.0" if typed.isdigit() else typed.strip().lower()
        if wanted in labels or wanted == "end":
            self.index = labels.index(wanted) if wanted in labels else len(labels) - 1
        elif wanted:
            self.notice = f"There is no position {wanted}. Try 3.4, 3.0, 3.end or end."

    def screen(self, columns: int, rows: int) -> list[str]:
        frame = self.frames[self.index]
        status = f"{frame.label}  ({self.index + 1}/{len(self.frames)})   arrows step   g go to   ? help   q quit"
        footer = (
            f"Go to: {self.typed}"
            if self.typed is not None
            else self.notice or styled(status[:columns], "dim", self.color)
        )
        body = _HELP.split("\n")
        if not self.shows_help:
            picture = draw_position(frame.position, color=self.color)
            texts = list(map(printable, _caption(frame)))
            words = [
                part
                for line in texts
                for part in textwrap.wrap(line, max(10, columns - 1 - min(columns // 2, width_of(line) - len(line))))
            ]
            # The boards keep their rows when the table is not drawn.
            padding = next(
                3 - row
                for row, line in enumerate(picture)
                if row + 6 < len(picture) and picture[row + 6].startswith("F ")
            )
            body = [
                *[""] * padding,
                *picture,
                "",
                styled(words[0], "error" if frame.kind == "fault" else "bold", self.color),
                *words[1:],
            ]
        return [*body[: rows - 1], *[""] * (rows - 1 - len(body)), footer]


@contextmanager
def _full_screen() -> Iterator[None]:
    try:
        sys.stdout.write("\x1b[?1049h\x1b[?25l\x1b[?7l")
        yield
    finally:
        sys.stdout.write("\x1b[?7h\x1b[?25h\x1b[?1049l")
        sys.stdout.flush()


def can_interact() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def interact(stepper: Stepper) -> None:
    shown = None
    with keyboard() as keys, _full_screen():
        while True:
            if (lines := stepper.screen(*shutil.get_terminal_size())) != shown:  # also after a resize
                sys.stdout.write("\x1b[H" + "\r\n".join(f"\x1b[2K{line}" for line in lines))
                sys.stdout.flush()
                shown = lines
            if not all(map(stepper.press, keys())):
                return
