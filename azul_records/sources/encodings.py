"""Text that is not UTF-8. A few names are too little to tell one legacy encoding from another, so none is guessed."""

from __future__ import annotations

import codecs
import re

from azul_records.core.errors import UsageError
from azul_records.core.words import listed, quoted

ASSUMED = "Windows-1252"
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WORD = r"(?![a-z]+\b)[A-Za-z'\-\x80-\U0010ffff]++"  # any but a plain one in lowercase
_NAME = re.compile(rf"(?<!\w){_WORD}(?: {_WORD})*")
_MOST_SHOWN = 6


def check_encoding(name: str | None) -> None:
    """Raise UsageError unless this names a text encoding."""
    try:
        b"Azul".decode("utf-8" if name is None else name, "replace")
    except (LookupError, ValueError, TypeError):
        examples = "windows-1250, windows-1252, mac-roman and shift-jis"
        raise UsageError(f"There is no encoding {quoted(name)}. Common ones are {examples}.") from None


def whole_file_encoding(head: bytes, given: str | None) -> str | None:
    """Returns the encoding of a file that starts so, where not even its ASCII reads as UTF-8. Otherwise None."""
    if b"\0" in head:  # only then is the detector worth loading
        import chardet

        detected = chardet.detect(head, include_encodings=["utf-8", *_WIDE, ASSUMED])["encoding"]
        if detected and detected.lower() in _WIDE:
            return detected
    if given and (codecs.lookup(given).name.startswith("iso2022") or b"Azul".decode(given, "replace") != "Azul"):
        return given
    return None


def is_utf8(data: bytes) -> bool:
    """Returns whether this is UTF-8."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def remark_on(text: str, encoding: str) -> str:
    """Returns the remark on text that was read in this encoding, with the first names that depend on it."""
    names = dict.fromkeys(name for name in _NAME.findall(text) if not name.isascii())
    shown = listed(map(quoted, list(names)[:_MOST_SHOWN]))
    return f"not UTF-8; read as {encoding}, which gives {shown}. If that is wrong, name the encoding with --encoding"
