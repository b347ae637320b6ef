"""Words for the causes that several games have."""

from __future__ import annotations

from azul_records.core.words import spelled


def room_for(room: int) -> str:
    """Returns "room for only two", of a place that has some."""
    return f"room for only {spelled(room)}"


def too_many(room: int, count: int) -> str:
    """Returns what follows "no line for", of tiles that were just named: "more than two", "them" or "it"."""
    if room:
        return f"more than {spelled(room)}"
    return "it" if count == 1 else "them"


def too_many_of(room: int, count: int, color_name: str) -> str:
    """Returns the same with the tiles named: "more than two of the five red on the table"."""
    if count == 1:
        return f"the last {color_name}"
    tiles = f"the {spelled(count)} {color_name} on the table"
    return f"more than {spelled(room)} of {tiles}" if room else tiles


def would_fill(is_filled: bool) -> str:
    """Returns what tiles would do for a line."""
    return "would fill" if is_filled else "would go towards"


def left_on_table(count: int) -> str:
    """Returns "none left on the table" or "only two left on the table"."""
    return f"only {spelled(count)} left on the table" if count else "none left on the table"


def so_many(count: int, noun: str) -> str:
    """Returns "one tile" or "three tiles". Things are counted in words, and points in digits."""
    return f"{spelled(count) if count else 'no'} {noun}{'' if count == 1 else 's'}"
