"""Champion's network for the Niger rules. It adds up a row for each of the board's `patterns`.

One row serves a pattern wherever it stands, so it learns much faster than rows of whole lines. A
drop changes up to 18 crosses and squares, and the kinds of holes all along its rows, so an
incremental sum would save almost nothing.
"""

from itertools import accumulate
from typing import Any

from llvmlite import ir
from numba import types

from engine.search.kernel.board import empty_holes, is_dropping, lines, steps, swap_sides
from engine.search.kernel.inputs import (
    FILE_A,
    beside,
    counts,
    file_bytes,
    file_pattern,
    rank_pattern,
)
from engine.search.kernel.jit import I64, Board, State, compiled, inlined, instruction
from engine.search.kernel.network import I16, add_row, outputs, repeat, variable
from engine.search.kernel.patterns import ALONG_FILE, ALONG_RANK, CROSSES, NEIGHBOURS, SQUARES
from engine.search.layout import CHAMPION, CHAMPION_SIZES, CHAMPION_WIDTH, NETWORKS, OUTPUTS, STRIDE

SQUARE_ROWS, NEIGHBOUR_ROWS, PRESSURE_ROWS, MOBILITY_ROWS, PIECE_ROWS, HAND_ROWS, ALL_ROWS = (
    accumulate(CHAMPION_SIZES.values())
)
# A board selects 30 crosses, 12 squares, 30 holes with their neighbours and 4 counts.
SQUARES_AT, NEIGHBOURS_AT, COUNTS_AT, ACTIVE = accumulate((30, 12, 30, 4))


@inlined
def _row_holes(board: Board) -> tuple[int, int]:
    """Return the empty holes where the mover would make a line, and the pieces that count for one.

    A line is three or more. A piece counts if it is in a row of three, or during the drops, if it
    is beside such a hole.
    """
    rows, long = lines(board.mine)
    holes = (rows | long) & empty_holes(board)
    return holes, board.mine & (beside(holes) if is_dropping(board) else rows)


@inlined
def _kinds(low: int, middle: int, high: int, file: int) -> int:
    """Return a byte for each hole of a file: 1 plus its three bits, or 0 off the board."""
    if not 0 <= file < 6:
        return 0
    bits = (low >> file & FILE_A) + 2 * (middle >> file & FILE_A) + 4 * (high >> file & FILE_A)
    return bits + (FILE_A >> STRIDE)


@inlined
def _list_neighbours(state: State, board: Board) -> None:
    holes, pieces = _row_holes(board)
    their_holes, their_pieces = _row_holes(swap_sides(board))
    # An empty hole's kind says whose line it would make. A piece's says whose it is, and whether
    # it counts for a line.
    bits = (holes | pieces | their_pieces, their_holes | board.theirs, board.mine | board.theirs)
    for file in range(6):
        kinds = _kinds(*bits, file)
        across = 9 * _kinds(*bits, file - 1) + _kinds(*bits, file + 1)
        along = 9 * (kinds << STRIDE) + (kinds >> STRIDE)
        for rank in range(5):
            at = rank * STRIDE
            around = 81 * (across >> at & 255) + (along >> at & 255)
            code = 9**4 * ((kinds >> at & 255) - 1) + around
            state.active[NEIGHBOURS_AT + 5 * file + rank] = NEIGHBOUR_ROWS + NEIGHBOURS[code]


@inlined
def list_champion_rows(state: State, board: Board) -> int:
    """List the first-layer rows that `board` selects in `state.active`, and return their number."""
    for file in range(6):
        along_file = file_pattern(board, file)
        for rank in range(5):
            cross = ALONG_RANK[rank_pattern(board, rank), file] + ALONG_FILE[along_file, rank]
            state.active[5 * file + rank] = CROSSES[cross]
    for file in range(4):
        left, middle = file_bytes(board, file), file_bytes(board, file + 1)
        threes = left + 3 * middle + 9 * file_bytes(board, file + 2)
        for rank in range(3):
            three = threes >> rank * STRIDE
            square = (
                (three & 255) + 27 * (three >> STRIDE & 255) + 729 * (three >> 2 * STRIDE & 255)
            )
            state.active[SQUARES_AT + 3 * file + rank] = SQUARE_ROWS + SQUARES[square]
    _list_neighbours(state, board)
    pressure, mobility, pieces, hands = counts(board, steps(board), steps(swap_sides(board)))
    state.active[COUNTS_AT] = PRESSURE_ROWS + pressure
    state.active[COUNTS_AT + 1] = MOBILITY_ROWS + mobility
    state.active[COUNTS_AT + 2] = PIECE_ROWS + pieces
    state.active[COUNTS_AT + 3] = HAND_ROWS + hands
    return ACTIVE


@instruction(types.UniTuple(types.int64, 2), types.int64, types.voidptr)
def _forward(builder: Any, network: Any, active: Any) -> Any:
    total = variable(builder, ir.VectorType(I16, CHAMPION_WIDTH)(None))
    indices = builder.bitcast(active, I16.as_pointer())
    with repeat(builder, ACTIVE) as slot:
        index = builder.zext(builder.load(builder.gep(indices, [slot])), I64)
        builder.store(add_row(builder, builder.load(total), network, index), total)
    weights = builder.add(network, I64(ALL_ROWS * CHAMPION_WIDTH))
    both = ir.ArrayType(I64, 2)(None)
    for place, points in enumerate(outputs(builder, builder.load(total), weights, *OUTPUTS)):
        both = builder.insert_value(both, points, place)
    return both


NETWORK_BYTES = NETWORKS[CHAMPION].itemsize


@compiled
def champion_score(state: State, board: Board, draw: int) -> int:
    """Return the score for a side to which a draw is worth `draw`."""
    # Constant rules let the compiler leave out the code of all the others.
    list_champion_rows(
        state, Board(board.mine, board.theirs, board.hand, board.their_hand, 0, 0, 0, 0)
    )
    network = state.network + is_dropping(board) * NETWORK_BYTES
    score, drawish = _forward(network, state.active.ctypes)
    # A straight line stands in for the logistic curve, which gives the likelihood of a draw.
    return int(score + draw * max(0, min(drawish + 256, 512)) // 512)
