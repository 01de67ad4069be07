"""The network's input features: one index for each entry of `layout.INPUT_SIZES`.

They are whole lines and threats, since those decide games. Any move can change threats and mobility
all over the board, so the network's first layer is summed afresh and not updated incrementally.
"""

from engine.search.kernel.board import (
    drops,
    empty_holes,
    is_6x6,
    lines,
    steps,
    swap_sides,
    total,
    union,
)
from engine.search.kernel.jit import (
    Board,
    Inputs,
    Steps,
    highest_bit,
    inlined,
    lowest_bit,
    popcount,
)
from engine.search.layout import STRIDE

FILE_A = 0x010101010101
# Multiplying five bytes by this adds them up as the digits of a number in base 3.
BASE_THREE = 81 | 27 << 8 | 9 << 16 | 3 << 24 | 1 << 32


@inlined
def file_bytes(board: Board, file: int) -> int:
    """Return one byte for each hole of the file: 0 if empty, 1 if mine, 2 if theirs."""
    return (board.mine >> file & FILE_A) + 2 * (board.theirs >> file & FILE_A)


@inlined
def file_pattern(board: Board, file: int) -> int:
    holes = file_bytes(board, file)
    five = holes * BASE_THREE >> 32 & 255
    return five + 3**5 * (holes >> 5 * STRIDE) if is_6x6(board) else five


@inlined
def rank_pattern(board: Board, rank: int) -> int:
    left = file_bytes(board, 0) + 3 * file_bytes(board, 1) + 9 * file_bytes(board, 2)
    right = file_bytes(board, 3) + 3 * file_bytes(board, 4) + 9 * file_bytes(board, 5)
    return (left >> rank * STRIDE & 255) + 27 * (right >> rank * STRIDE & 255)


@inlined
def beside(holes: int) -> int:
    return holes << 1 | holes >> 1 | holes << STRIDE | holes >> STRIDE


@inlined
def _threats(board: Board, holes: int, contested: int) -> tuple[int, int]:
    """Encode the first and the last of `holes`, each with a bit for whether it is `contested`."""
    none = STRIDE * (6 if is_6x6(board) else 5)  # This is the first bit beyond the board.
    first = lowest_bit(holes | 1 << none)
    last = highest_bit(holes) if holes & holes - 1 else none
    return 2 * first + (contested >> first & 1), 2 * last + (contested >> last & 1)


@inlined
def _pressure(board: Board, threats: int) -> int:
    """Encode the number of threats, and of pieces that can leave a row with no enemy adjacent."""
    empty = empty_holes(board)
    swinging = board.mine & lines(board.mine)[0] & beside(empty) & ~beside(board.theirs)
    return 3 * min(popcount(threats), 2) + min(popcount(swinging), 2)


@inlined
def _mobility(board: Board, free: Steps) -> int:
    """Encode the number of steps. The larger board has more, so it counts them in twos."""
    return min(total(free) >> is_6x6(board), 19)


@inlined
def counts(
    board: Board, mine: tuple[Steps, Steps], theirs: tuple[Steps, Steps]
) -> tuple[int, int, int, int]:
    """Encode both sides' pressure, mobility, pieces and hands, given each side's `steps`."""
    (free, takes), (their_free, their_takes) = mine, theirs
    return (
        9 * _pressure(board, union(takes)) + _pressure(swap_sides(board), union(their_takes)),
        20 * _mobility(board, free) + _mobility(board, their_free),
        13 * popcount(board.mine) + popcount(board.theirs),
        13 * board.hand + board.their_hand,
    )


@inlined
def _capturing_drops(board: Board) -> int:
    return min(popcount(drops(board)[1]), 3) if is_6x6(board) else 0


@inlined
def inputs(board: Board) -> Inputs:
    other = swap_sides(board)
    free, takes = steps(board)
    their_free, their_takes = steps(other)
    first, last = _threats(board, union(takes), union(their_free))
    their_first, their_last = _threats(board, union(their_takes), union(free))
    pressure, mobility, pieces, hands = counts(board, (free, takes), (their_free, their_takes))
    return (
        rank_pattern(board, 0),
        rank_pattern(board, 1),
        rank_pattern(board, 2),
        rank_pattern(board, 3),
        rank_pattern(board, 4),
        rank_pattern(board, 5),
        file_pattern(board, 0),
        file_pattern(board, 1),
        file_pattern(board, 2),
        file_pattern(board, 3),
        file_pattern(board, 4),
        file_pattern(board, 5),
        first,
        last,
        their_first,
        their_last,
        pressure,
        mobility,
        pieces,
        hands,
        board.rules & 15,
        board.rules >> 4 & 15,
        board.rules >> 8 & 3,
        4 * _capturing_drops(board) + _capturing_drops(other),
    )
