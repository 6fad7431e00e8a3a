"""A numba type for LANES float32 values, which LLVM maps onto whatever vector unit the processor has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from wsd.kernels import LANES

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row(builder: Any, pointer: Any, row: Any, element: Any) -> Any:
    return builder.gep(builder.bitcast(pointer, ir.VectorType(element, LANES).as_pointer()), [row])


def _load(_: Any, pointer: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if pointer.dtype == types.int8:
            return builder.sitofp(
                builder.load(_row(builder, args[0], args[1], ir.IntType(8)), align=1), _VECTOR
            )
        return builder.load(_row(builder, args[0], args[1], ir.FloatType()), align=4)

    return _LANES(pointer, types.int64), emit


def _store(_: Any, pointer: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row(builder, args[0], args[1], ir.FloatType()), align=4)

    return types.void(pointer, types.int64, _LANES), emit


def _splat(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.float32), emit


def _absolute(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f32"), args
        )

    return _LANES(_LANES), emit


def _above(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(
            builder.bitcast(builder.fcmp_ordered(">", *args), ir.IntType(LANES)), ir.IntType(64)
        )

    return types.int64(_LANES, _LANES), emit


def _total(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, width = args[0], LANES
        while width := width // 2:
            turn = ir.VectorType(ir.IntType(32), LANES)([(i + width) % LANES for i in range(LANES)])
            vector = builder.fadd(vector, builder.shuffle_vector(vector, vector, turn))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_LANES), emit


def _arithmetic(operation: Callable[..., Any], instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*args)

    apply = intrinsic(lambda _, a, b: (_LANES(_LANES, _LANES), emit))
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None)


load = intrinsic(_load)  # load(pointer, row): the row'th group of LANES float32 or int8 values
store = intrinsic(_store)  # store(pointer, row, lanes)
splat = intrinsic(_splat)  # splat(number): the number in every lane
absolute = intrinsic(_absolute)
above = intrinsic(_above)  # above(a, b): a bit for each lane in which a > b
total = intrinsic(_total)  # the sum of the lanes, in a fixed order
_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
