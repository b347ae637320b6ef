"""Dates: ISO as written, and other spellings where they have one meaning."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ](?!24)\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?[0-5]\d)?)?)?", re.ASCII)
_MONTHS = "january february march april may june july august september october november december"


@lru_cache(maxsize=1024)
def is_iso(text: str) -> bool:
    """Returns whether text is an ISO date or date-time that exists."""
    try:
        return bool(_ISO.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


@lru_cache(maxsize=1024)
def moment_of(iso: str) -> datetime:
    """Without a zone: in UTC where the text has an offset."""
    moment = datetime.fromisoformat(iso)
    with suppress(OverflowError):
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    return moment.replace(tzinfo=None)


def as_iso(text: str) -> str | None:
    """`text` as an ISO date, or None where it is no date or could be two."""
    if is_iso(text.strip().upper()):
        return text.strip().upper()
    if len(text) > 40:
        return None
    words = [word for word in re.findall("[a-z]+", text.lower()) if word not in ("st", "nd", "rd", "th", "of")]
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    readings: set[tuple[int, int, int]] = set()
    if len(words) == 1 and len(numbers) == 2 and len(words[0]) >= 3:
        months = [number for number, name in enumerate(_MONTHS.split(), 1) if name.startswith(words[0])]
        readings = {(max(numbers), month, min(numbers)) for month in months}
    elif not words and len(numbers) == 3:
        first, second, third = numbers
        readings = {(first, second, third)} if first > 31 else {(third, first, second), (third, second, first)}
    days = {day for reading in readings if reading[0] >= 1000 and (day := _day(*reading))}
    return days.pop().isoformat() if len(days) == 1 else None


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        return None
