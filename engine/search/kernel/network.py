"""The network's forward pass, as LLVM vectors so that each CPU uses its widest instructions.

All the arithmetic is in integers, so every CPU gets the same result.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types

from engine.search.kernel.jit import I64, NUMBA_TYPES, Inputs, instruction
from engine.search.layout import (
    DENSE_SCALE,
    HIDDEN,
    INPUT_STARTS,
    NETWORK,
    OUTPUT_SCALE,
    ROW_SCALE,
    WIDTH,
)

I8, I16, I32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)
PAIRS = WIDTH // 2
TOTALS = 4


def load(builder: Any, weights: Any, field: str, offset: Any, kind: Any) -> Any:
    assert NETWORK.fields
    address = builder.add(builder.add(weights, I64(NETWORK.fields[field][1])), offset)
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=1)


def lanes(builder: Any, vector: Any, indices: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(I32, len(indices))(indices))


def lane_sum(builder: Any, vector: Any, add: Any) -> Any:
    while half := vector.type.count // 2:
        vector = add(*(lanes(builder, vector, [*range(at, at + half)]) for at in (0, half)))
    return builder.extract_element(vector, I32(0))


def _positive_part(builder: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.icmp_signed(">", vector, zero), vector, zero)


def _sum_of_rows(builder: Any, weights: Any, inputs: Any) -> Any:
    total = ir.VectorType(I16, WIDTH)(None)
    for slot, start in enumerate(INPUT_STARTS):
        offset = builder.mul(
            builder.add(builder.extract_value(inputs, slot), I64(start)), I64(WIDTH)
        )
        row = load(builder, weights, "rows", offset, ir.VectorType(I8, WIDTH))
        total = builder.add(total, builder.sext(row, total.type))
    return total


def variable(builder: Any, value: Any) -> Any:
    with builder.goto_entry_block():  # LLVM keeps only the entry block's allocas in registers.
        address = builder.alloca(value.type)
    builder.store(value, address)
    return address


@contextmanager
def repeat(builder: Any, times: int) -> Iterator[Any]:
    """Emit a loop around the IR that the `with` block writes. Yields the loop counter."""
    counter = variable(builder, I64(0))
    body, after = builder.append_basic_block(), builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    turn = builder.load(counter)
    yield turn
    builder.store(builder.add(turn, I64(1)), counter)
    builder.cbranch(builder.icmp_signed("<", builder.load(counter), I64(times)), body, after)
    builder.position_at_end(after)


def dense(builder: Any, weights: Any, values: Any) -> Any:
    """Emit the dense layer, in a form that LLVM compiles to one multiply-add per pair of values."""
    narrow, wide = ir.VectorType(I16, 2 * HIDDEN), ir.VectorType(I32, 2 * HIDDEN)
    sums = ir.VectorType(I32, HIDDEN)
    pairs = builder.bitcast(variable(builder, values), I32.as_pointer())
    # Several accumulators let the CPU start an addition before the previous one ends.
    totals = [variable(builder, sums(None)) for _ in range(TOTALS)]
    with repeat(builder, PAIRS // TOTALS) as turn:
        for step, total in enumerate(totals):
            index = builder.add(builder.mul(turn, I64(TOTALS)), I64(step))
            pair = builder.load(builder.gep(pairs, [index]))
            repeated = lanes(
                builder, builder.insert_element(sums(None), pair, I32(0)), [0] * HIDDEN
            )
            factors = load(builder, weights, "dense", builder.mul(index, I64(4 * HIDDEN)), narrow)
            products = builder.mul(
                builder.sext(builder.bitcast(repeated, narrow), wide), builder.sext(factors, wide)
            )
            even, odd = (lanes(builder, products, [*range(at, 2 * HIDDEN, 2)]) for at in (0, 1))
            builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
    bias = load(builder, weights, "dense_bias", I64(0), sums)
    return reduce(builder.add, map(builder.load, totals), bias)


@instruction(types.int64, types.int64, NUMBA_TYPES[Inputs])
def forward(builder: Any, weights: Any, inputs: Any) -> Any:
    """Return the score for `inputs`. `weights` is the address of a `layout.NETWORK`."""
    first = _positive_part(builder, _sum_of_rows(builder, weights, inputs))
    second = _positive_part(builder, dense(builder, weights, first))
    second = builder.lshr(second, second.type([ROW_SCALE.bit_length() - 1] * HIDDEN))
    terms = builder.mul(second, load(builder, weights, "output", I64(0), second.type))
    score = builder.sext(lane_sum(builder, terms, builder.add), I64)
    return builder.sdiv(score, I64(DENSE_SCALE * OUTPUT_SCALE))
