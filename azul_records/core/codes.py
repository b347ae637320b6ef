"""A sequel's position as one line: the game's name, then each field in turn.

Users store codes, so a position's fields must keep their order and meaning.
"""

from __future__ import annotations

import re
from typing import TypeVar

import msgspec
from msgspec import Struct, inspect

from azul_records.core.errors import BadPosition
from azul_records.core.position import Position
from azul_records.core.words import counted, quoted

P = TypeVar("P", bound=Struct)
_SEPARATORS = "/:,.+"  # from the widest to the narrowest
_NOTHING = "-"
_LONGEST = 2000


def code_of(position: Position) -> str:
    """Returns the code of any position, unchecked."""
    _, *values = msgspec.structs.astuple(position)  # the names are left out
    return _text((position.game, *values), 0)


def _text(value: object, depth: int) -> str:
    if isinstance(value, Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        return _SEPARATORS[depth].join([_text(item, depth + 1) for item in value])
    if isinstance(value, bool):
        return "1" if value else "0"
    return _NOTHING if value in (None, "") else str(value)


def read_code(kind: type[P], code: str) -> P:
    """Returns a position of this type, without names and unchecked but for its fields' types. Raises BadPosition."""
    if len(code) > _LONGEST:
        raise BadPosition(f"This is {len(code):,} characters long, and no position code is that long.")
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    fields = "".join(code.split()).partition(_SEPARATORS[0])[2]  # a message or a terminal may have wrapped the line
    try:
        return msgspec.convert({"names": (), **_fields(fields, shape.fields[1:], 0, "code")}, kind, strict=False)
    except msgspec.ValidationError as error:
        place = re.findall(r"\.(\w+)", str(error).rpartition(" - at ")[2])
        raise BadPosition(f"In this code, {quoted(place[-1] if place else 'a field')} is misspelled.") from None


def _fields(text: str, fields: tuple[inspect.Field, ...], depth: int, name: str) -> dict[str, object]:
    parts = text.split(_SEPARATORS[depth])
    if len(parts) != len(fields):
        wanted = f'{len(fields)}, with "{_SEPARATORS[depth]}" between them'
        raise BadPosition(f"The {name} has {counted(len(parts), 'part')} in {quoted(text)}, but needs {wanted}.")
    pairs = zip(fields, parts, strict=True)
    return {field.name: _value(part, field.type, depth + 1, field.name) for field, part in pairs}


def _value(text: str, shape: inspect.Type, depth: int, name: str) -> object:
    if isinstance(shape, inspect.StructType):
        return _fields(text, shape.fields, depth, f"code's {quoted(name)}")
    if isinstance(shape, inspect.VarTupleType):
        items = text.split(_SEPARATORS[depth]) if text else []
        return [_value(item, shape.item_type, depth + 1, name) for item in items]
    if text == _NOTHING:
        return None if isinstance(shape, inspect.UnionType) else ""
    return text
