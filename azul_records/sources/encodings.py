"""Text that is not UTF-8. It is decoded a game or a line at a time, so that one odd byte changes nothing else."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from functools import lru_cache

from azul_records.core.errors import UsageError
from azul_records.core.words import listed, quoted

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets and editors save in. A few names are too little text to tell rarer ones from these.
_COMMON = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "cp932", "gb18030", "cp949", "big5")
_WESTERN = "Windows-1252"
_WESTERN_ODDS = 2  # it is by far the most common, so another must fit this many times better
# A word with a high byte. The byte after one may be the second half of a character, whatever it looks like.
_ODD_WORD = re.compile(rb"[A-Za-z]{0,30}+(?:[\x80-\xff][\x40-\x7e]?[A-Za-z]{0,30}+){1,30}+")
_MOST_WORDS = 50
_MOST_SHOWN = 3


def check_encoding(name: str | None) -> None:
    """Raise UsageError unless this names a text encoding."""
    try:
        b"Azul".decode("utf-8" if name is None else name, "replace")
    except (LookupError, ValueError, TypeError):
        examples = "windows-1250, windows-1252, mac-roman and shift-jis"
        raise UsageError(f"There is no encoding {quoted(name)}. Common ones are {examples}.") from None


def whole_file_encoding(head: bytes, given: str | None) -> str | None:
    """Returns the encoding, where not even the file's ASCII reads as UTF-8."""
    for mark, encoding in _WIDE_MARKS:
        if head.startswith(mark):
            return encoding
    even = head[0:8:2]
    odd = head[1:8:2]
    if len(odd) == 4 and all(even) and not any(odd):
        return "utf-16-le"
    if len(odd) == 4 and all(odd) and not any(even):
        return "utf-16-be"
    if given and (codecs.lookup(given).name.startswith("iso2022") or b"Azul".decode(given, "replace") != "Azul"):
        return given
    return None


def _decodes(data: bytes, encoding: str = "utf-8") -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def odd_words(data: bytes) -> tuple[bytes, ...]:
    """Returns the first distinct words that are not UTF-8."""
    if _decodes(data):
        return ()
    words: dict[bytes, None] = {}
    for found in _ODD_WORD.finditer(data):
        if found[0] not in words and not _decodes(found[0]):
            words[found[0]] = None
            if len(words) == _MOST_WORDS:
                break
    return tuple(words)


@lru_cache(maxsize=1024)
def _detected(words: tuple[bytes, ...]) -> str:
    import chardet

    sample = b" ".join(words)
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_COMMON)
    guesses = [guess for guess in guesses if _decodes(sample, guess["encoding"] or _WESTERN)] or guesses
    best = max(guesses, key=lambda guess: guess["confidence"] * (_WESTERN_ODDS if guess["encoding"] == _WESTERN else 1))
    if not best["encoding"] or sample.decode(best["encoding"], "replace") == sample.decode(_WESTERN, "replace"):
        return _WESTERN
    return best["encoding"]


def decode(data: bytes, encoding: str | None, remark: Callable[[str], None], sample: tuple[bytes, ...] = ()) -> str:
    """Returns the text. What is not UTF-8 is read in `encoding`, or in one detected from `sample` or from itself.

    `remark` hears of a detected encoding, and of bytes that the encoding lacks.
    """
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        words = sample or odd_words(data)
    if encoding is None and not _decodes(data, _detected(words)):
        words = odd_words(data)
    used = encoding or _detected(words)
    text = data.decode(used, "replace")
    if encoding is None or "\ufffd" in text:
        shown = listed(quoted(word.decode(used, "replace")) for word in words[:_MOST_SHOWN])
        remark(f"not UTF-8; read as {used}, which gives {shown}. If that is wrong, name the encoding with --encoding")
    return text
