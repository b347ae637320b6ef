"""The errors that the package raises on purpose."""

from __future__ import annotations

from math import inf
from numbers import Real
from types import UnionType
from typing import Any

from azul_records.core.problems import Problem


class AzulError(Exception):
    """Base of every error that the package raises on purpose."""


class UsageError(AzulError, ValueError):
    """An argument that cannot work, such as a missing file or an unknown name."""


class BadPosition(UsageError):
    """A position code that is misspelled, or that describes what cannot be."""


class NoUsableGame(AzulError):
    """The input holds no game that the operation can use."""


class IllegalMove(AzulError, ValueError):
    """A move, deal or column that the rules forbid. `code` is a problem code, `reason` says why in words."""

    def __init__(self, code: str, rule: str, instead: str = "", player: int | None = None, line: int | None = None):
        super().__init__(code, rule, instead, player, line)
        self.code = code
        self.reason = f"{rule} {instead}".strip()
        self.player = player
        self.line = line
        self.rule = rule
        self.instead = instead
        self.pointer = ""  # within the round, or within the set-up

    def at(self, *keys: str | int) -> IllegalMove:
        """Returns itself, as being about this key of a record's round or set-up."""
        self.pointer = "".join(f"/{key}" for key in keys)
        return self

    def __str__(self) -> str:
        return f"{self.code}: {self.reason}"


class RecordError(AzulError, ValueError):
    """A record that cannot be read, or that breaks the rules. `problem` has the code, place and cause."""

    def __init__(self, problem: Problem, place: str = ""):
        super().__init__(problem, place)
        self.problem = problem
        self.code = problem.code
        self._place = place

    def __str__(self) -> str:
        parts = (self._place, self.problem.location, self.code, self.problem.message)
        return ": ".join(part for part in parts if part)


def positive(name: str, value: Any) -> int:
    """Returns an argument as an int, also from 1e6 or numpy.

    Raises UsageError unless it is a whole number from 1 up.
    """
    if not isinstance(value, Real) or not 1 <= float(value) < inf or value % 1:
        raise UsageError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)  # type: ignore[call-overload, no-any-return]


def expect(kind: type | UnionType, value: object, wanted: str) -> None:
    """Raises UsageError unless the value is of this kind, which `wanted` puts in words."""
    if not isinstance(value, kind):
        raise UsageError(f"Expected {wanted}, not {type(value).__name__}.")


def unreadable(
    message: str, code: str = "not-readable", *, pointer: str | None = None, line: int | None = None
) -> RecordError:
    """Returns the error for input that is no record, at a JSON pointer or a line of the file."""
    if line is not None:
        message = f"Line {line}: {message}"
    return RecordError(Problem(code, message, pointer=pointer, file_line=line))
