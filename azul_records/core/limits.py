"""Limits far above real use, so that a wrong file is refused quickly."""

from __future__ import annotations

import json

from azul_records.core.errors import RecordError, unreadable

GAME_BYTES = 16 * 2**20
ROUNDS = 200
MOVES_A_ROUND = 1000
FACTORY_TILES = 20
NESTING = 64
_BRACKETS = bytes.maketrans(b"{[}]", b"(())")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{[}]"))


def too_large(line: int | None = None) -> RecordError:
    """Returns the error for a game of too many bytes."""
    return unreadable(f"This game is larger than the limit of {GAME_BYTES // 2**20} MB.", "limit", line=line)


def too_deep(line: int | None = None) -> RecordError:
    """Returns the error for JSON that is nested too deep."""
    return unreadable(f"The JSON is nested deeper than the limit of {NESTING} levels.", "limit", line=line)


def too_many_rounds() -> RecordError:
    """Returns the error for a game of too many rounds."""
    return unreadable(f"This game has more rounds than the limit of {ROUNDS}.", "limit", pointer="/rounds")


def too_many_moves(pointer: str | None = None) -> RecordError:
    """Returns the error for a round of too many moves."""
    return unreadable(f"A round has more moves than the limit of {MOVES_A_ROUND}.", "limit", pointer=pointer)


def check_parsed(value: object, line: int | None = None) -> None:
    """Refuse what Python's JSON parser accepts and nothing after it could handle."""
    if is_too_deep(value):
        raise too_deep(line)
    try:
        json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True).encode()
    except UnicodeEncodeError:
        message = "A string has half of a surrogate pair (\\ud800 to \\udfff), which is no character."
        raise unreadable(message, line=line) from None


def has_deep_brackets(data: bytes) -> bool:
    """Returns whether JSON text needs a closer look: its brackets nest to half the limit, or do not match."""
    brackets = data.translate(_BRACKETS, _NOT_BRACKETS)
    for _ in range(NESTING // 2):
        brackets = brackets.replace(b"()", b"")
        if not brackets:
            return False
    return True


def is_too_deep(document: object, levels: int = NESTING) -> bool:
    """Returns whether parsed JSON is nested beyond so many levels."""
    level = [document]
    for _ in range(levels):
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in (value.values() if isinstance(value, dict) else value)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True
