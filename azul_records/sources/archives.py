"""The files inside a zip or a tar, streamed. Nothing is unpacked to disk."""

from __future__ import annotations

import copy
import io
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, NamedTuple, Self

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.words import printable, shorten
from azul_records.sources.compression import BlockStream
from azul_records.sources.log import Log

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Read = Callable[[int], bytes]
MOST_NESTED = 3
_FREE_BYTES = 2**28
_MOST_GROWTH = 200  # records shrink to a tenth or a twentieth
_FILE_BYTES = 2**12  # what each file counts for, however small
_MOST_HELD = 2**28  # of a zip that is no file of its own, and so must be held in memory
_BZIP2 = 12
_LZMA = 14
_LZMA_STEP = 2**12
_IS_UTF8 = 0x800


class Inner(NamedTuple):
    name: str
    read: Read


class TooMuch(RecordError):
    """An archive unpacks to far more than games would. Nothing more of it is read."""


class Allowance:
    """What one archive may unpack to, with all that is nested in it: a fixed amount, or one in step with its size."""

    def __init__(self, fixed: int | None = None):
        self._fixed = fixed
        self._left = fixed or _FREE_BYTES

    def earn(self, packed: int) -> None:
        if self._fixed is None:
            self._left += _MOST_GROWTH * packed

    def spend(self, unpacked: int) -> None:
        """Raises TooMuch once it is used up."""
        self._left -= unpacked
        if self._left < 0:
            limit = f"{self._fixed >> 20} MB" if self._fixed else f"{_MOST_GROWTH} times its size"
            message = f"The archive unpacks to over {limit}, which is the limit."
            raise TooMuch(unreadable(f"{message} The rest is not read.", "limit").problem)


def is_zip(head: bytes) -> bool:
    """Returns whether a file that starts so is a zip."""
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    """Returns whether a file that starts so is a tar."""
    return head[257:262] == b"ustar"


def _damaged(error: Exception) -> RecordError:
    return unreadable(f"The archive is damaged or cut off ({printable(shorten(str(error), 100))}).")


def _guarded(read: Read, allowance: Allowance) -> Read:
    allowance.spend(_FILE_BYTES)

    def guarded(size: int) -> bytes:
        try:
            data = read(size)
        except RecordError:
            raise
        except Exception as error:  # each method of compression has errors of its own
            raise _damaged(error) from None
        allowance.spend(len(data))
        return data

    return guarded


def open_zip(log: Log, file: IO[bytes] | None) -> ZipFile:
    """Returns the zip in a log, read from its `file` where it is one. Raises RecordError."""
    from zipfile import ZipFile

    if file is None or log.offset != 0 or not file.seekable():
        file = io.BytesIO()
        for block in log.blocks:
            if file.tell() + file.write(block) > _MOST_HELD:
                message = f"A zip in a stream or in another archive may have {_MOST_HELD >> 20} MB. Give it as a file."
                raise unreadable(message, "limit")
    try:
        return ZipFile(file)
    except Exception as error:
        raise log.damage or _damaged(error) from None


def _refusing(error: RecordError) -> Read:
    def refuse(size: int) -> bytes:
        raise error

    return refuse


def zipped_files(archive: ZipFile, allowance: Allowance) -> Iterator[Inner]:
    """Yields the files by name. Reading one raises RecordError where it is damaged or needs a password."""
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if member.filename.endswith("/"):
            continue
        try:
            content = archive.open(_bounded(member))
        except Exception as error:
            needs_password = member.flag_bits & 1
            fault = unreadable("The file needs a password. Unpack it first.") if needs_password else _damaged(error)
            yield Inner(_name_of(member), _refusing(fault))
            continue
        with content:
            read = _in_small_steps(content) if member.compress_type == _LZMA else content.read
            yield Inner(_name_of(member), _guarded(read, allowance))


def _bounded(member: ZipInfo) -> ZipInfo:
    """zipfile unpacks bzip2 without a bound, so such a member is handed on packed, as a .bz2 file is."""
    if member.compress_type != _BZIP2:
        return member
    packed = copy.copy(member)
    packed.compress_type = 0
    packed.file_size = member.compress_size
    del packed.CRC
    return packed


def _in_small_steps(content: IO[bytes]) -> Read:
    """zipfile unpacks all the LZMA that it reads at once."""
    return lambda size: content.read(min(size, _LZMA_STEP))


def _name_of(member: ZipInfo) -> str:
    """Some programs write UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & _IS_UTF8 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def tarred_files(log: Log, allowance: Allowance) -> Iterator[Inner]:
    """Yields the plain files in their order. Raises RecordError where the archive is damaged."""
    import tarfile

    class CheckedHeader(tarfile.TarInfo):
        """tarfile takes a damaged or missing header for the archive's end."""

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            try:
                return super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                if type(error).__name__ == "EOFHeaderError":
                    raise
                raise tarfile.ReadError(str(error)) from None

    stream = io.BufferedReader(BlockStream(log.blocks))  # type: ignore[type-var]
    try:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=CheckedHeader) as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or it would keep every header
                if member.isfile() and (content := archive.extractfile(member)):
                    yield Inner(member.name.removeprefix("./"), _guarded(content.read, allowance))
    except (tarfile.TarError, ValueError, RecursionError) as error:
        raise log.damage or _damaged(error) from None
    if log.damage:
        raise log.damage
