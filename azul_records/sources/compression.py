"""Streams of blocks of bytes, and their decompression."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from itertools import chain

from azul_records.core.errors import RecordError, unreadable

BLOCK = 2**18
_SIGNS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\x00": "xz", **{b"BZh%d1AY&SY" % level: "bz2" for level in range(1, 10)}}


class BlockStream(io.RawIOBase):
    """Blocks as a file."""

    def __init__(self, blocks: Iterator[bytes]):
        self._blocks = filter(None, blocks)
        self._pending = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: bytearray) -> int:  # type: ignore[override]
        self._pending = self._pending or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._pending))
        buffer[:size] = self._pending[:size]
        self._pending = self._pending[size:]
        return size


def peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Returns at least a block's worth of the start, where there is that much, and all the blocks again."""
    head = b""
    while len(head) < BLOCK and (block := next(blocks, None)) is not None:
        head += block
    return head, chain([head], blocks)


def compression_of(head: bytes) -> str | None:
    """Returns "gzip", "xz" or "bz2" for a stream that starts so."""
    return next((name for sign, name in _SIGNS.items() if head.startswith(sign)), None)


def decompressed(blocks: Iterator[bytes], name: str, on_damage: Callable[[RecordError], None]) -> Iterator[bytes]:
    """Yields all that can be read. `on_damage` hears why the rest cannot."""
    import bz2
    import gzip
    import lzma
    import zlib

    stream = io.BufferedReader(BlockStream(blocks))  # type: ignore[type-var]
    pending = bytearray()
    try:
        with {"gzip": gzip, "xz": lzma, "bz2": bz2}[name].open(stream) as content:
            while block := content.read1(BLOCK):
                pending += block
                if len(pending) >= BLOCK:
                    yield bytes(pending)
                    pending.clear()
    except EOFError:
        on_damage(unreadable(f"The file is cut off inside its {name} stream; whatever followed is lost."))
    except (OSError, zlib.error, lzma.LZMAError) as error:
        on_damage(unreadable(f"The {name} stream is damaged or cut off ({error}); the rest cannot be read."))
    yield bytes(pending)
