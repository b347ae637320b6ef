"""Between the tables' columns and numpy's arrays, where a null is UNKNOWN or NaN and a category is its code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from azul_records.games.classic.events import UNKNOWN
from azul_records.games.classic.tabulation.columns import CATEGORIES
from azul_records.tabulation.columns import Array

Values: TypeAlias = Array | Sequence[str | None] | pa.Array | None


def to_arrow(values: Values, field: pa.Field, length: int) -> pa.Array:
    """Returns a column. Nulls are UNKNOWN among integers and category codes, NaN, NaT and None; None is all null."""
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if pa.types.is_dictionary(field.type):
        codes = to_arrow(values, field.with_type(pa.int16()), length)
        labels = () if values is None else CATEGORIES[field.name]
        return pa.DictionaryArray.from_arrays(codes, pa.array(labels, pa.string()), safe=False)
    if values is None:
        return pa.nulls(length, field.type)
    if not isinstance(values, np.ndarray):
        return pa.array(values, pa.string())
    is_missing = None
    if field.nullable:
        is_missing = np.isnan(values) if values.dtype.kind in "fM" else values == UNKNOWN
    if field.type == pa.bool_():
        values = values == 1
    return pa.array(values, field.type, mask=is_missing, safe=False)


def hex_texts(numbers: NDArray[np.uint64], present: Array | None = None) -> pa.Array:
    """Returns each number as 16 hex digits. Null where not `present`."""
    digits = np.frombuffer(numbers.astype(">u8").tobytes().hex().encode(), "S16")
    return pa.array(digits, pa.string(), mask=None if present is None else ~present)


def to_numpy(table: pa.Table, name: str) -> Array:
    """Returns a column of numbers, flags or category codes. One that has nulls comes as floats, with NaN."""
    column = table[name].combine_chunks()
    if pa.types.is_dictionary(column.type):
        code_of = {label: code for code, label in enumerate(CATEGORIES[name])}
        codes = [code_of[label] for label in column.dictionary.to_pylist()]
        column = pa.array(codes, pa.int64()).take(column.indices)
    elif pa.types.is_timestamp(column.type):
        column = column.cast(pa.int64())
    if column.null_count:
        column = column.cast(pa.float64(), safe=False)
    values: Array = column.to_numpy(zero_copy_only=False)
    return values


def is_null(table: pa.Table, name: str) -> Array:
    """Returns a flag for each row of a column."""
    flags: Array = table[name].is_null().to_numpy()
    return flags
