"""One input's bytes, unzipped and decoded. Every format reads through this, so each oddity is mended once."""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import chain

from azul_records.errors import RecordError, unreadable
from azul_records.notation import limits

_BLOCK = 2**18
_HEAD = 2**18
WINDOWS_REMARK = "not UTF-8; read as Windows-1252"
_LINE_END = re.compile(rb"\r\n|\r|\n")
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, remark: Callable[[str], None], *, may_be_cut: bool = True) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        if may_be_cut and error.reason == "unexpected end of data" and error.end - error.start > 1:
            return data.decode("utf-8", "replace")  # cut off inside a character, which says nothing of the encoding
    remark(WINDOWS_REMARK)
    return codecs.charmap_decode(data, "strict", _WINDOWS)[0]


# Windows reads the five bytes that its code page leaves undefined as the controls of the same number.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


class Log:
    """What an importer reads. Take the content once, by `lines()`, `text()` or `content()`."""

    def __init__(self, read: Callable[[int], bytes]):
        self._remarks: list[str] = []
        self._damage: RecordError | None = None
        self._offset: int | None = 0  # where the content starts in the file; None once it is transformed
        head, self._blocks = self._peek(iter(lambda: read(_BLOCK), b""))
        for _ in range(2):  # a browser may zip a download that is zipped already
            if head.startswith(b"\x1f\x8b"):
                self._offset = None
                head, self._blocks = self._peek(self._unzipped(self._blocks))
        if encoding := _wide_encoding(head):
            self._offset = None
            head, self._blocks = self._peek(self._transcoded(self._blocks, encoding))
        elif head.startswith(codecs.BOM_UTF8):
            self._offset = None if self._offset is None else len(codecs.BOM_UTF8)
            head, self._blocks = self._peek(chain([next(self._blocks)[len(codecs.BOM_UTF8) :]], self._blocks))
        self._head = head[:_HEAD]

    def remark(self, text: str) -> None:
        """Tell the user something about this file, such as a column that was ignored."""
        if text not in self._remarks and len(self._remarks) < 20:
            self._remarks.append(text)

    def content(self) -> bytes:
        """All the bytes, for a file of one game."""
        whole = bytearray()
        for block in self._blocks:
            whole += block
            if len(whole) > limits.GAME_BYTES:
                raise limits.too_large()
        if self._damage:
            raise self._damage
        return bytes(whole)

    def text(self) -> str:
        """All the text, for a file of one game."""
        return decode(self.content(), self.remark)

    def lines(self) -> Iterator[str]:
        """The lines without their ends, streamed."""
        pending = b""
        for block in self._blocks:
            pending += block
            held_back = b"\r" if pending.endswith(b"\r") else b""  # its \n may be in the next block
            *whole, pending = _LINE_END.split(pending[: len(pending) - len(held_back)])
            pending += held_back
            for line in whole:
                yield decode(line, self.remark, may_be_cut=False).removeprefix("\ufeff")
            if len(pending) > limits.GAME_BYTES:
                raise limits.too_large()
        if self._damage:
            raise self._damage
        if pending:
            yield decode(pending.rstrip(b"\r"), self.remark, may_be_cut=False)

    @staticmethod
    def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
        head = b""
        while len(head) < _HEAD and (block := next(blocks, None)) is not None:
            head += block
        return head, chain([head], blocks)

    def _unzipped(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        pending = bytearray()
        try:
            with gzip.GzipFile(fileobj=io.BufferedReader(_Stream(blocks))) as unzipped:  # type: ignore[type-var]
                while block := unzipped.read1(_BLOCK):
                    pending += block
                    if len(pending) >= _BLOCK:
                        yield bytes(pending)
                        pending.clear()
        except EOFError:
            self._damage = unreadable("The file is cut off inside its gzip stream; whatever followed is lost.")
        except (gzip.BadGzipFile, zlib.error) as error:
            self._damage = unreadable(f"The gzip stream is damaged or cut off ({error}); the rest cannot be read.")
        yield bytes(pending)

    def _transcoded(self, blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
        try:
            yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
        except UnicodeError:
            self._damage = self._damage or unreadable(f"The {encoding.upper()} text is damaged or cut off.")


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:8:2], head[1:8:2]
    if len(odd) == 4 and (not any(odd)) != (not any(even)) and all(even if any(even) else odd):
        return "utf-16-le" if any(even) else "utf-16-be"
    return None


class _Stream(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]):
        self._blocks = filter(None, blocks)
        self._pending = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: bytearray) -> int:  # type: ignore[override]
        self._pending = self._pending or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._pending))
        buffer[:size], self._pending = self._pending[:size], self._pending[size:]
        return size
