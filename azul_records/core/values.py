"""Readers of single values. Each accepts more than the schema does, wherever there is only one meaning.

What it cannot make sense of comes back as it is, for the schema to explain.
"""

from __future__ import annotations

import json
import math
import re
from typing import TypeVar

from azul_records.core.dates import as_iso
from azul_records.core.record import MARKS, Document
from azul_records.core.words import listed

T = TypeVar("T")


class NotMetadata(Exception):
    """An optional value is of no use; the argument says what it should be."""


def as_it_is(value: T) -> T:
    """Returns the value."""
    return value


def whole_number(value: T) -> T | int:
    """Returns 12 for 12.0 or "12"."""
    if isinstance(value, str) and re.fullmatch(r"[+\-−]?[0-9]{1,18}([.,]0{1,2})?", value.strip()):
        return int(re.split("[.,]", value.strip().replace("−", "-"))[0])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def letters(value: T) -> T | str:
    """Returns text in capitals, without spaces."""
    return "".join(value.split()).upper() if isinstance(value, str) else value


def word(value: T) -> T | str:
    """Returns text in lower case, with the American spelling of gray."""
    return value.strip().lower().replace("grey", "gray") if isinstance(value, str) else value


def name(value: T) -> T | str:
    """Returns a whole number as text."""
    return str(value) if type(value) is int else value


def text(value: object) -> str:
    """Returns text. Raises NotMetadata, as the readers below do too."""
    found = name(value)
    if not isinstance(found, str):
        raise NotMetadata("text")
    return found


def date(value: object) -> str:
    """Returns an ISO date."""
    if not isinstance(value, str) or not (iso := as_iso(value)):
        raise NotMetadata("a date with one meaning, such as 2026-03-14")
    return iso


def number(value: object) -> int | float:
    """Returns a finite number."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,15}(\.[0-9]+)?\s*", value):
        value = whole_number(float(value))
    if not isinstance(value, int | float) or isinstance(value, bool) or not abs(value) < math.inf:
        raise NotMetadata("a number")
    return value


def seconds(value: object) -> float:
    """Returns a number that is not negative."""
    found = number(value)
    if not 0 <= found < 1e300:
        raise NotMetadata("a number of seconds, 0 or more")
    return found


def meta(value: object) -> Document:
    """Returns an object that JSON can hold."""
    if not isinstance(value, dict):
        raise NotMetadata("an object")
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise NotMetadata("JSON, which has no NaN or Infinity") from None
    return value


def mark(value: object) -> str:
    """Returns one of the marks of a move."""
    if not isinstance(value, str) or value.strip() not in MARKS:
        raise NotMetadata(listed(MARKS, "or"))
    return value.strip()
