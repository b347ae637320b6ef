"""Read MessagePack from compiled code.

msgspec checks a record's JSON and writes it again as MessagePack, with known types and its keys in a known order.
Each function takes the bytes and a place, and returns the place after what it read.
"""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.layout import Array

NOT_SMALL = -(10**9)  # stands for a null, or a number too large to be right
_LONGEST_WORD = 6
# The bytes that follow each tag from 0xc0 to 0xdb, where that is fixed; for a string, the bytes of its length.
_WIDTHS = np.array([0] * 10 + [4, 8, 1, 2, 4, 8, 1, 2, 4, 8] + [0] * 5 + [1, 2, 4])


def key_of(name: str) -> int:
    """Returns a key's length, first and last letter. A test holds that these tell all keys of an object apart."""
    return len(name) << 16 | ord(name[0]) << 8 | ord(name[-1])


def word_of(text: str) -> int:
    """Returns what `word_at` gives for this text."""
    return len(text) << 8 * _LONGEST_WORD | int.from_bytes(text.encode())


@helper
def byte(data: Array, at: int) -> int:
    """Returns the byte at a place, as a wide integer."""
    return wide(data[at])


@helper
def digit(data: Array, at: int) -> int:
    """Returns the value of the digit at a place. Another character gives a number that is not 0 to 9."""
    return byte(data, at) - 0x30


@helper
def is_null(data: Array, at: int) -> bool:
    """Returns whether the value at a place is null."""
    return byte(data, at) == 0xC0


@helper
def is_map(data: Array, at: int) -> bool:
    """Returns whether a map of at most 15 keys starts here."""
    return byte(data, at) >> 4 == 8


@helper
def _unsigned(data: Array, at: int, width: int) -> int:
    value = 0
    for index in range(width):
        value = value << 8 | byte(data, at + index)
    return value


@helper
def read_key(data: Array, at: int) -> tuple[int, int]:
    """Returns a number for a short key, from its length and its two end letters, and the place after it."""
    length = byte(data, at) - 0xA0
    return length << 16 | byte(data, at + 1) << 8 | byte(data, at + length), at + 1 + length


@helper
def read_text(data: Array, at: int) -> tuple[int, int]:
    """Returns where a string's characters start, and the place after them."""
    tag = byte(data, at)
    if tag < 0xC0:
        return at + 1, at + 1 + tag - 0xA0
    width = _WIDTHS[tag - 0xC0]
    return at + 1 + width, at + 1 + width + _unsigned(data, at + 1, width)


@helper
def word_at(data: Array, at: int, end: int) -> int:
    """Returns a number that only these characters have, or 0 where they are too many."""
    if end - at > _LONGEST_WORD:
        return 0
    return (end - at) << 8 * _LONGEST_WORD | _unsigned(data, at, end - at)


@helper
def read_size(data: Array, at: int) -> tuple[int, int]:
    """Returns the number of items in an array or map."""
    tag = byte(data, at)
    if tag < 0xA0:
        return tag & 15, at + 1
    width = 4 if tag & 1 else 2
    return _unsigned(data, at + 1, width), at + 1 + width


@helper
def read_int(data: Array, at: int) -> tuple[int, int]:
    """Returns the integer at a place, and the place after it."""
    tag = byte(data, at)
    if tag < 0x80 or tag >= 0xE0:
        return tag - (256 if tag >= 0xE0 else 0), at + 1
    width = _WIDTHS[tag - 0xC0]
    value = NOT_SMALL
    if tag == 0xCC or tag == 0xCD:
        value = _unsigned(data, at + 1, width)
    elif tag == 0xD0 or tag == 0xD1:  # these are used for negative numbers only
        value = _unsigned(data, at + 1, width) - (1 << 8 * width)
    return value, at + 1 + width


@subroutine
def skip(data: Array, at: int) -> int:
    """Returns the place after a whole value."""
    pending = 1
    while pending:
        tag = byte(data, at)
        pending -= 1
        if 0x80 <= tag < 0xA0 or 0xDC <= tag < 0xE0:
            size, at = read_size(data, at)
            pending += size * (2 if tag < 0x90 or tag >= 0xDE else 1)
        elif 0xA0 <= tag < 0xC0 or 0xD9 <= tag < 0xDC:
            at = read_text(data, at)[1]
        elif 0xC0 <= tag < 0xD9:
            at += 1 + _WIDTHS[tag - 0xC0]
        else:
            at += 1
    return at
