"""A weighted sum of matrix rows that stays in vector registers, which numba's own loops do not manage."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

ROW = 64


@intrinsic  # type: ignore[untyped-decorator]
def sum_rows(typing: Any, total: Any, matrix: Any, indices: Any, weights: Any, count: Any) -> Any:
    """total[:] = the sum over i < count of weights[i] * matrix[indices[i]], for float32 rows of 64."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        out, rows, picks, scales = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:4], arguments, strict=False)
        )
        vector, lanes = ir.VectorType(ir.FloatType(), ROW), ir.VectorType(ir.IntType(32), ROW)
        rows, zeros = builder.bitcast(rows, vector.as_pointer()), ir.Constant(vector, None)
        running = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, arguments[4]) as loop:
            row = builder.load(builder.gep(rows, [builder.load(builder.gep(picks, [loop.index]))]), align=4)
            scale = builder.insert_element(zeros, builder.load(builder.gep(scales, [loop.index])), ir.IntType(32)(0))
            scaled = builder.fmul(row, builder.shuffle_vector(scale, zeros, ir.Constant(lanes, None)))
            builder.store(builder.fadd(builder.load(running), scaled), running)
        builder.store(builder.load(running), builder.bitcast(out, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(total, matrix, indices, weights, types.int64), generate
