"""A Numba type for one row of the network, which LLVM keeps in vector registers."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, overload, register_model

from engine.search.kernel.jit import instruction
from engine.search.kernel.network import lane_sum, lanes
from engine.search.layout import WIDTH

SINGLE = ir.FloatType()
LANES = ir.VectorType(SINGLE, WIDTH)
ROW_BYTES = 4 * WIDTH


class RowType(types.Type):  # type: ignore[misc]
    pass


ROW = RowType("Row")
register_model(RowType)(lambda manager, kind: models.PrimitiveModel(manager, kind, LANES))


def _define(operation: Callable[[Any, Any], Any], name: str) -> None:
    apply = instruction(ROW, ROW, ROW)(lambda builder, a, b: getattr(builder, name)(a, b))
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == ROW else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@instruction(types.CPointer(types.float32), types.int64)
def floats_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, SINGLE.as_pointer())


@instruction(ROW, types.int64)
def load(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, LANES.as_pointer()), align=4)


@instruction(types.int64, types.int64, ROW)
def save(builder: Any, address: Any, row: Any) -> Any:
    builder.store(row, builder.inttoptr(address, LANES.as_pointer()), align=4)
    return address


@instruction(ROW, types.float64)
def broadcast(builder: Any, value: Any) -> Any:
    first = builder.insert_element(LANES(None), builder.fptrunc(value, SINGLE), ir.IntType(32)(0))
    return lanes(builder, first, [0] * WIDTH)


@instruction(ROW, ROW, ROW)
def where_positive(builder: Any, test: Any, row: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, LANES(None)), row, LANES(None))


@instruction(ROW, ROW)
def square_root(builder: Any, row: Any) -> Any:
    kind, name = ir.FunctionType(LANES, [LANES]), f"llvm.sqrt.v{WIDTH}f32"
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), [row])


@instruction(types.float32, ROW)
def row_sum(builder: Any, row: Any) -> Any:
    return lane_sum(builder, row, builder.fadd)
