"""Read a pickle as plain data. No unpickler runs, so nothing in a file is ever imported or called."""

from __future__ import annotations

import io
import pickletools
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from azul_records.core.errors import unreadable
from azul_records.core.words import quoted

T = TypeVar("T")
_MOST_STEPS = 500_000  # a real game takes about 2,000
_ENUMS = ("utils.Tile", "utils.Move", "Azul.azul_utils.Tile", "Azul.azul_utils.Action")
_CLASSES = ("utils.TileGrab", "utils.PlayerTrace", "Azul.azul_utils.TileGrab", "numpy.dtype")
_SCALARS = ("numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar")
_NUMBER_CODES = {"f8": "d", "f4": "f", "i8": "q", "i4": "i"}
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LITERALS = ("BININT", "BININT1", "BININT2", "LONG1", "BINFLOAT", "SHORT_BINBYTES", "BINBYTES")
_STRINGS = ("SHORT_BINUNICODE", "BINUNICODE")


@dataclass(eq=False, repr=False)
class Instance:
    """Stands in for an object: its class by name, the arguments it was made with, and its state."""

    name: str
    arguments: tuple[object, ...] = ()
    state: object = field(default_factory=dict)


def is_pickle(head: str) -> bool:
    """Returns whether a file that starts so is a pickle of protocol 2 to 5."""
    return head[:1] == "\ufffd" and head[1:2] in ("\x02", "\x03", "\x04", "\x05")


def load_plain(data: bytes) -> Iterator[object]:
    """Yields the value of each pickle in turn.

    Raises RecordError for a global or operation that the known logs do not use.
    """
    stream = io.BytesIO(data)
    end = len(data.rstrip(b" \r\n\0"))
    while stream.tell() < end:
        yield _next_value(stream)


def _next_value(stream: io.BytesIO) -> object:
    machine = _Machine()
    try:
        for step, (operation, argument, _) in enumerate(pickletools.genops(stream)):
            if step > _MOST_STEPS:
                raise unreadable(f"The pickle has more than the limit of {_MOST_STEPS:,} operations.", "limit")
            machine.run(operation.name, argument)
        return machine.stack.pop()
    except (ValueError, IndexError, KeyError, TypeError, OverflowError, struct.error) as error:
        if hasattr(error, "problem"):
            raise
        raise unreadable("The pickle is damaged or cut off.") from None


class _Machine:
    def __init__(self) -> None:
        self.stack: list[object] = []
        self.marks: list[int] = []
        self.memo: dict[object, object] = {}

    def take(self, count: int | None = None) -> list[object]:
        start = self.marks.pop() if count is None else len(self.stack) - count
        if start < 0:
            raise IndexError
        items = self.stack[start:]
        self.stack[start:] = []
        return items

    def run(self, name: str, argument: object) -> None:
        stack = self.stack
        if name in _LITERALS:
            stack.append(argument)
        elif name in _STRINGS:
            stack.append(str(argument).encode("utf-8", "replace").decode())
        elif name in _CONSTANTS:
            stack.append(_CONSTANTS[name])
        elif name == "MARK":
            self.marks.append(len(stack))
        elif name in ("MEMOIZE", "BINPUT", "LONG_BINPUT"):
            self.memo[len(self.memo) if name == "MEMOIZE" else argument] = stack[-1]
        elif name in ("BINGET", "LONG_BINGET"):
            stack.append(self.memo[argument])
        elif name in ("EMPTY_LIST", "EMPTY_DICT", "EMPTY_TUPLE"):
            stack.append({"EMPTY_LIST": list, "EMPTY_DICT": dict, "EMPTY_TUPLE": tuple}[name]())
        elif name in ("TUPLE", "TUPLE1", "TUPLE2", "TUPLE3"):
            stack.append(tuple(self.take(int(name[5:]) if name[5:] else None)))
        elif name in ("APPEND", "APPENDS"):
            items = self.take(1 if name == "APPEND" else None)
            _checked(stack[-1], list).extend(items)
        elif name in ("SETITEM", "SETITEMS"):
            items = self.take(2 if name == "SETITEM" else None)
            # Hashing a nested tuple or a crafted long integer can take for ever.
            if not all(isinstance(key, str) or (isinstance(key, int) and abs(key) < 2**32) for key in items[::2]):
                raise TypeError
            _checked(stack[-1], dict).update(zip(items[::2], items[1::2], strict=True))
        elif name == "GLOBAL":
            stack.append(_global(str(argument).replace(" ", ".")))
        elif name == "STACK_GLOBAL":
            stack.append(_global(".".join(_checked(part, str) for part in self.take(2))))
        elif name in ("REDUCE", "NEWOBJ"):
            maker, arguments = self.take(2)
            stack.append(_made(_checked(maker, Instance), _checked(arguments, tuple)))
        elif name == "BUILD":
            state = stack.pop()
            _checked(stack[-1], Instance).state = state
        elif name not in ("PROTO", "FRAME", "STOP"):
            raise unreadable(f"The pickle uses the operation {name}, which no Azul replay does. It was not run.")


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _global(name: str) -> Instance:
    if name not in (*_ENUMS, *_CLASSES, *_SCALARS):
        raise unreadable(f"The pickle names {quoted(name)}, which no Azul replay does. Nothing in it was run.")
    return Instance(name)


def _made(maker: Instance, arguments: tuple[object, ...]) -> object:
    if maker.name in _ENUMS:
        return arguments[0]
    if maker.name in _SCALARS:
        described, raw = arguments
        dtype = _checked(described, Instance)
        order = ">" if _checked(dtype.state, tuple)[1] == ">" else "<"
        return struct.unpack(order + _NUMBER_CODES[_checked(dtype.arguments[0], str)], _checked(raw, bytes))[0]
    return Instance(maker.name, arguments)
