"""Between numpy and Arrow, by their buffers: pyarrow's own conversions import pandas, which costs half a second."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from azul_records.games.classic.events import UNKNOWN
from azul_records.games.classic.tabulation.columns import CATEGORIES

Array = NDArray[Any]
_NUMPY = {
    pa.int16(): np.int16,
    pa.int32(): np.int32,
    pa.int64(): np.int64,
    pa.float64(): np.float64,
    pa.timestamp("us"): np.int64,
}


def _bits(flags: Array) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _texts(texts: Sequence[str | None]) -> pa.Array:
    encoded = [text.encode() if text else b"" for text in texts]
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int32, len(texts) + 1)
    known = _bits(np.array([text is not None for text in texts], bool)) if None in texts else None
    return pa.Array.from_buffers(
        pa.string(), len(texts), [known, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    )


def to_arrow(values: Array | Sequence[str | None] | pa.Array | None, field: pa.Field, length: int) -> pa.Array:
    """A column.

    Nulls are UNKNOWN among integers and category codes, NaN among floats, NaT and None. None is all null.
    """
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values
    if pa.types.is_dictionary(field.type):
        codes = to_arrow(values, field.with_type(pa.int16()), length)
        return pa.DictionaryArray.from_arrays(
            codes, _texts(CATEGORIES[field.name] if values is not None else ()), safe=False
        )
    if values is None:
        return pa.nulls(length, field.type)
    if not isinstance(values, np.ndarray):
        return _texts(values)
    known = None
    if field.nullable:
        present = values == values if values.dtype.kind in "fM" else values != UNKNOWN
        known = None if present.all() else _bits(present)
    data = (
        _bits(values == 1)
        if field.type == pa.bool_()
        else pa.py_buffer(np.ascontiguousarray(values.astype(_NUMPY[field.type], copy=False)))
    )
    return pa.Array.from_buffers(field.type, length, [known, data])


def hex_texts(numbers: NDArray[np.uint64], present: Array | None = None) -> pa.Array:
    """Returns each number as 16 hex digits. Null where not `present`."""
    known = None if present is None or present.all() else _bits(present)
    digits = numbers.astype(">u8").tobytes().hex().encode()
    offsets = np.arange(0, len(digits) + 1, 16, dtype=np.int32)
    return pa.Array.from_buffers(pa.string(), len(numbers), [known, pa.py_buffer(offsets), pa.py_buffer(digits)])


def to_numpy(table: pa.Table, name: str) -> Array:
    """A column of numbers, flags or category codes. One that has nulls comes as floats, with NaN."""
    column = table[name].chunk(0) if table[name].num_chunks == 1 else table[name].combine_chunks()
    if column.null_count == len(column):
        return (
            np.full(len(column), np.nan)
            if len(column)
            else np.zeros(0, bool if column.type == pa.bool_() else np.int64)
        )
    recode = None
    if pa.types.is_dictionary(column.type):
        places = {label: code for code, label in enumerate(CATEGORIES[name])}
        recode = np.array([places[label] for label in column.dictionary.to_pylist()])
        column = column.indices.cast(pa.int16(), safe=False) if column.indices.type != pa.int16() else column.indices
    span = slice(column.offset, column.offset + len(column))
    known, data = column.buffers()

    def flags(buffer: pa.Buffer) -> Array:
        return np.unpackbits(np.frombuffer(buffer, np.uint8), bitorder="little")[span].view(bool)

    values = flags(data) if column.type == pa.bool_() else np.frombuffer(data, _NUMPY[column.type], span.stop)[span]
    values = values if recode is None else recode.take(values, mode="clip")
    return np.where(flags(known), values, np.nan) if column.null_count else values


def is_null(table: pa.Table, name: str) -> Array:
    """Returns a flag for each row of a column."""
    if table[name].null_count == len(table):
        return np.ones(len(table), bool)
    return np.array([value is None for value in table[name].to_pylist()], bool)
