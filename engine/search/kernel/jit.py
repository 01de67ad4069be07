"""Decorators that compile a function from its type annotations, and a few LLVM intrinsics."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.search.layout import INPUTS, STATE

F = TypeVar("F", bound=Callable[..., Any])
I64 = ir.IntType(64)
TRUE = ir.IntType(1)(1)


class Board(NamedTuple):
    """A position from the mover's point of view. A ban is a move code without its victim, or 0."""

    mine: int
    theirs: int
    hand: int
    their_hand: int
    quiet: int
    ban: int
    their_ban: int
    rules: int


class Steps(NamedTuple):
    """One bitboard of target holes for each direction of step."""

    east: int
    west: int
    north: int
    south: int


class Record:
    """A pointer to a NumPy record, whose fields are attributes."""

    def __getattr__(self, field: str) -> Any: ...
    def __setattr__(self, field: str, value: Any) -> None: ...


class State(Record):
    """One search's `layout.STATE`."""


NUMBA_TYPES: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    type(None): types.void,
    tuple[int, int]: types.UniTuple(types.int64, 2),
    tuple[int, int, int, int]: types.UniTuple(types.int64, 4),
    Board: types.NamedUniTuple(types.int64, len(Board._fields), Board),
    Steps: types.NamedUniTuple(types.int64, len(Steps._fields), Steps),
    State: numba.from_dtype(STATE),
}
Inputs = tuple[int, ...]
NUMBA_TYPES[Inputs] = types.UniTuple(types.int64, INPUTS)
NUMBA_TYPES[tuple[Steps, Steps]] = types.UniTuple(NUMBA_TYPES[Steps], 2)

# Kernel code never allocates or raises, so it needs none of Numba's runtime (NRT).
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def _signature(function: Callable[..., Any]) -> Any:
    hints = {name: NUMBA_TYPES[hint] for name, hint in get_type_hints(function).items()}
    return hints.pop("return")(*hints.values())


def compiled(function: F, **options: bool) -> F:
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(_signature(function), **_OPTIONS, **options)(function))


def inlined(function: F) -> F:
    return compiled(function, forceinline=True)


def exported(function: Callable[..., int]) -> Any:
    """Compile a C function for Python to call. Its arguments are pointers and integers."""
    return numba.cfunc(_signature(function), **_OPTIONS)(function)


def instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *arguments)`, which writes LLVM IR, into a Numba intrinsic."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def typed(typing_context: Any, *arguments: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
                values = (builder.extract_value(packed[0], i) for i in range(len(parameters)))
                return emit(builder, *values)

            return result(types.StarArgTuple.from_types(parameters)), generate

        return intrinsic(typed)

    return decorate


_on_integer = instruction(types.int64, types.int64)
popcount: Callable[[int], int] = _on_integer(lambda builder, holes: builder.ctpop(holes))
lowest_bit: Callable[[int], int] = _on_integer(lambda builder, holes: builder.cttz(holes, TRUE))
highest_bit: Callable[[int], int] = _on_integer(
    lambda builder, holes: builder.sub(I64(63), builder.ctlz(holes, TRUE))
)


@instruction(types.CPointer(types.int64), types.int64)
def words_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, I64.as_pointer())


@instruction(types.int64, types.int64)
def call_at(builder: Any, address: Any) -> Any:
    return builder.call(builder.inttoptr(address, ir.FunctionType(I64, []).as_pointer()), [])


@instruction(types.int64, types.int64)
def prefetch(builder: Any, address: Any) -> Any:
    """Start to load the data at `address` into the CPU's cache, without waiting for it."""
    pointer, flag = builder.inttoptr(address, I64.as_pointer()), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(function, [pointer, flag(0), flag(3), flag(1)])
    return address
