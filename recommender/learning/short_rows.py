"""Arithmetic on whole rows of float32 matrices, for compiled loops. Imported only to build.

numba's own loop over a few dozen numbers spends a third of its time on getting started. Here a
row is one LLVM vector, whose width comes as the length of a tuple, which the compiler knows.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

FLOAT, FAST = ir.FloatType(), ["fast"]


@intrinsic
def dot(_typing: Any, width: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if not len(width):
            return FLOAT(0)
        a, b = (builder.load(row, align=4) for row in _rows(context, builder, signature, values))
        kind = ir.FunctionType(FLOAT, [FLOAT, a.type])
        name = f"llvm.vector.reduce.fadd.v{len(width)}f32"
        total = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
        return builder.call(total, [FLOAT(0), builder.fmul(a, b, flags=FAST)], fastmath=FAST)

    return numba.float32(width, one, other), emit


@intrinsic
def mix(_typing: Any, width: Any, one: Any, other: Any, kept: Any, taken: Any) -> Any:
    """Each row becomes `kept` times itself and `taken` times the other."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if not len(width):
            return
        rows = _rows(context, builder, signature, values)
        a, b = (builder.load(row, align=4) for row in rows)
        lone = [builder.insert_element(a, share, ir.IntType(32)(0)) for share in values[3:]]
        first = ir.VectorType(ir.IntType(32), len(width))(None)
        keep, take = (builder.shuffle_vector(each, each, first) for each in lone)
        for row, own, theirs in (rows[0], a, b), (rows[1], b, a):
            parts = builder.fmul(keep, own, flags=FAST), builder.fmul(take, theirs, flags=FAST)
            builder.store(builder.fadd(*parts, flags=FAST), row, align=4)

    return numba.void(width, one, other, numba.float32, numba.float32), emit


def _rows(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    vector = ir.VectorType(FLOAT, len(signature.args[0])).as_pointer()
    arrays = (context.make_array(signature.args[at])(context, builder, values[at]) for at in (1, 2))
    return [builder.bitcast(array.data, vector) for array in arrays]
