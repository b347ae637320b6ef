"""Columns and their types, from a short notation."""

from __future__ import annotations

from typing import Any

import pyarrow as pa
from numpy.typing import NDArray

Array = NDArray[Any]
ArrowTables = dict[str, pa.Table]
TABLE_NAMES = ("games", "players", "rounds", "moves", "placements")
OFFICIAL_RULES = "official"
BOARD_PREFIXES = ("", "rival1_", "rival2_", "rival3_")  # the mover, then the others in the order of their turns
_TYPES = {
    "long": pa.int64(),
    "int": pa.int32(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "text": pa.string(),
    "time": pa.timestamp("us"),
    "category": pa.dictionary(pa.int16(), pa.string()),
}


def schema_of(specs: str) -> pa.Schema:
    """Returns the schema of columns such as "name:text score place?": ints unless they say, "?" where null may be."""
    fields = []
    for spec in specs.split():
        name, _, kind = spec.removesuffix("?").partition(":")
        fields.append(pa.field(name, _TYPES[kind or "int"], nullable=spec.endswith("?")))
    return pa.schema(fields)


def pandas_dtype(field: pa.Field) -> str | None:
    """Returns the dtype, where it is not the one that Arrow would choose."""
    if field.type == pa.string():
        return "string"
    nullable = {pa.int32(): "Int32", pa.bool_(): "boolean", pa.float64(): "Float64"}
    return nullable.get(field.type) if field.nullable else None
