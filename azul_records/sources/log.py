"""One input's bytes, decompressed and decoded. Every format reads through this, so each oddity is mended once."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.sources.compression import BLOCK, compression_of, decompressed, peek
from azul_records.sources.encodings import decode, odd_words, whole_file_encoding

_LINE_END = re.compile(rb"\r\n|\r|\n")
_HIGH_BYTES = bytes(range(128, 256))
_MOST_REMARKS = 20
_MOST_LAYERS = 2  # a browser may zip a download that is zipped already


class Log:
    """What an importer reads. Take the content once, by `lines()`, `text()` or `content()`.

    The attributes are for this package's readers: `head` is the start of `blocks`, and `offset` their place in the
    file, or None where they are not its very bytes. `damage` says why they ended too soon, once they have.
    `on_unpacked` hears the size of each decompressed block, and may raise RecordError.
    """

    def __init__(
        self,
        read: Callable[[int], bytes],
        encoding: str | None = None,
        on_unpacked: Callable[[int], None] = lambda size: None,
    ):
        self.encoding = encoding
        self.wall: str | None = None  # as the user has named it
        self.remarks: list[str] = []
        self.damage: RecordError | None = None
        self.offset: int | None = 0
        head, self.blocks = peek(iter(lambda: read(BLOCK), b""))
        for _ in range(_MOST_LAYERS):
            if compression := compression_of(head):
                self.offset = None
                head, self.blocks = peek(_counted(decompressed(self.blocks, compression, self._note), on_unpacked))
        if not head.startswith(b"PK") and (wide := whole_file_encoding(head, encoding)):
            self.offset = None
            head, self.blocks = peek(self._transcoded(self.blocks, wide))
        elif head.startswith(codecs.BOM_UTF8):
            self.offset = None if self.offset is None else len(codecs.BOM_UTF8)
            head, self.blocks = peek(chain([next(self.blocks).removeprefix(codecs.BOM_UTF8)], self.blocks))
        self.head = head[:BLOCK]

    def remark(self, text: str) -> None:
        """Tell the user something about this file, such as a column that was ignored."""
        if text not in self.remarks and len(self.remarks) < _MOST_REMARKS:
            self.remarks.append(text)

    def content(self) -> bytes:
        """All the bytes, for a file of one game."""
        whole = bytearray()
        for block in self.blocks:
            whole += block
            if len(whole) > limits.GAME_BYTES:
                raise limits.too_large()
        if self.damage:
            raise self.damage
        return bytes(whole)

    def text(self) -> str:
        """All the text, for a file of one game."""
        content = self.content()
        with suppress(UnicodeDecodeError):  # a cut inside the last character says nothing of the encoding
            return codecs.getincrementaldecoder("utf-8")().decode(content)
        return "".join(map(self._decoded, content.splitlines(keepends=True)))

    def lines(self) -> Iterator[str]:
        """The lines without their ends, streamed."""
        pending = b""
        for block in self.blocks:
            pending += block
            held_back = b"\r" if pending.endswith(b"\r") else b""  # its \n may be in the next block
            *whole, pending = _LINE_END.split(pending.removesuffix(held_back))
            pending += held_back
            for line in whole:
                yield self._decoded(line).removeprefix("\ufeff")
            if len(pending) > limits.GAME_BYTES:
                raise limits.too_large()
        if self.damage:
            raise self.damage
        if pending:
            yield self._decoded(pending.rstrip(b"\r"))

    @cached_property
    def sample(self) -> tuple[bytes, ...]:
        """One name must read the same on every line, so the encoding is detected from the whole head."""
        return odd_words(self.head.rstrip(_HIGH_BYTES))  # it may end inside a character

    def _decoded(self, line: bytes) -> str:
        try:
            return line.decode("utf-8")
        except UnicodeDecodeError:
            self.sample = self.sample or odd_words(line)
            return decode(line, self.encoding, self.remark, self.sample)

    def _note(self, damage: RecordError) -> None:
        self.damage = self.damage or damage

    def _transcoded(self, blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
        try:
            yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
        except UnicodeError:
            self._note(unreadable(f"The {encoding.upper()} text is damaged or cut off."))


def _counted(blocks: Iterator[bytes], on_block: Callable[[int], None]) -> Iterator[bytes]:
    for block in blocks:
        on_block(len(block))
        yield block
