"""Words for the causes that several games have."""

from __future__ import annotations

from azul_records.core.words import spelled


def room_for(room: int) -> str:
    """Returns "no room for any" or "room for only two"."""
    return f"room for only {spelled(room)}" if room else "no room for any"


def left_on_table(count: int) -> str:
    """Returns "none left on the table" or "only two left on the table"."""
    return f"only {spelled(count)} left on the table" if count else "none left on the table"


def so_many(count: int, noun: str) -> str:
    """Returns "one tile" or "three tiles". Things are counted in words, and points in digits."""
    return f"{spelled(count) if count else 'no'} {noun}{'' if count == 1 else 's'}"
