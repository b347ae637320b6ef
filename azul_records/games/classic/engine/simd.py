"""Sums over float32 rows that stay in vector registers, which numba's own loops do not manage.

A row's length is a multiple of `ROW`. The order of the additions is fixed, so every processor gets the same result.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from azul_records.games.classic.engine.layout import Array

ROW = 64
_CACHE_LINE = 64  # bytes
_INT = ir.IntType(32)
_BLOCK = ir.VectorType(ir.FloatType(), ROW)
_ZEROS = ir.Constant(_BLOCK, None)


def aligned_zeros(*shape: int) -> Array:
    """Returns float32 zeros that start on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    room = np.zeros(size + _CACHE_LINE // 4, np.float32)
    skipped = -room.ctypes.data % _CACHE_LINE // 4
    return room[skipped : skipped + size].reshape(shape)


def aligned(array: Array) -> Array:
    """Returns a float32 copy that starts on a cache line."""
    copy = aligned_zeros(*array.shape)
    copy[...] = array
    return copy


def _arrays(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    return [context.make_array(kind)(context, builder, value) for kind, value in zip(kinds, values, strict=False)]


def _block_count(builder: Any, array: Any) -> Any:
    return builder.udiv(array.nitems, array.nitems.type(ROW))


def _block_at(builder: Any, array: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(array.data, _BLOCK.as_pointer()), [index])


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


@intrinsic  # type: ignore[untyped-decorator]
def sum_rows(typing: Any, total: Any, matrix: Any, indices: Any, weights: Any, count: Any) -> Any:
    """total[:] = the sum over i < count of weights[i] * matrix[indices[i]]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        out, rows, picks, scales = _arrays(context, builder, signature.args[:4], arguments)
        blocks = _block_count(builder, out)
        running = cgutils.alloca_once_value(builder, _ZEROS)
        with cgutils.for_range(builder, blocks) as block:
            builder.store(_ZEROS, running)
            with cgutils.for_range(builder, arguments[4]) as term:
                pick = builder.sext(builder.load(builder.gep(picks.data, [term.index])), blocks.type)
                place = builder.add(builder.mul(pick, blocks), block.index)
                row = builder.load(_block_at(builder, rows, place), align=4)
                scale = builder.insert_element(_ZEROS, builder.load(builder.gep(scales.data, [term.index])), _INT(0))
                scaled = builder.fmul(row, _lanes(builder, scale, [0] * ROW))
                builder.store(builder.fadd(builder.load(running), scaled), running)
            builder.store(builder.load(running), _block_at(builder, out, block.index), align=4)
        return context.get_dummy_value()

    return types.void(total, matrix, indices, weights, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def rectified_dot(typing: Any, levels: Any, weights: Any) -> Any:
    """Returns the sum over i of max(0, levels[i]) * weights[i]."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = _arrays(context, builder, signature.args, arguments)
        running = cgutils.alloca_once_value(builder, _ZEROS)
        with cgutils.for_range(builder, _block_count(builder, left)) as block:
            level = builder.load(_block_at(builder, left, block.index), align=4)
            rectified = builder.select(builder.fcmp_ordered(">", level, _ZEROS), level, _ZEROS)
            product = builder.fmul(rectified, builder.load(_block_at(builder, right, block.index), align=4))
            builder.store(builder.fadd(builder.load(running), product), running)
        total = builder.load(running)
        while total.type.count > 1:
            lanes = list(range(total.type.count))
            half = len(lanes) // 2
            total = builder.fadd(_lanes(builder, total, lanes[:half]), _lanes(builder, total, lanes[half:]))
        return builder.extract_element(total, _INT(0))

    return types.float32(levels, weights), generate
