"""The constants and memory layouts that Python and the compiled kernel share."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from engine.rules.geometry import Geometry

# A bitboard has one byte per rank. The two spare bits stop a shift from wrapping to the next rank.
STRIDE = 8
FIVE_RANKS, SIXTH_RANK = 0x3F3F3F3F3F, 0x3F << 5 * STRIDE

# A move is encoded as origin | target << 6 | victim << 12. Each is a bit index or NOWHERE.
NOWHERE = 63
NO_MOVE = 0
PASS_MOVE = NOWHERE | NOWHERE << 6 | NOWHERE << 12

# A rule set is encoded as these flags. Each marks a difference from `niger`.
DROPS_MAKE_ROWS = 1
DROPS_CAPTURE = 2
LONG_LINES = 4
ROWS_UNSAFE = 8
NO_RETURN = 16
TAKE_RIM = 32
TAKE_INNER = 64
BLOCKED_DRAWS = 128
TRIMS_CAPTURE = 256
CENTRE_FIRST = 512
# The flag for 6x6 is SIXTH_RANK itself, so that one mask gives the holes of either board.

MAX_DEPTH = 60
MAX_PLY = 96
MAX_MOVES = 640  # There are at most 48 steps, each with at most 12 victims.
# The number of entries in the evaluation cache.
EVALUATIONS = 1 << 15
MAX_ACTIVE = 80  # No board selects more rows of any network's first layer.
MAX_PAST = 64  # The number of earlier positions kept for detecting repetition.

# A win in n plies scores WIN - n, like a mate score in chess. Any score from PROVEN up is one.
WIN = 30_000
PROVEN = WIN - 1_000
INFINITY = WIN + 1

BOARD_FIELDS = ("mine", "theirs", "hand", "their_hand", "quiet", "ban", "their_ban", "rules")

# The memory of one search. The offline scripts use these field names too, through kernel.json.
STATE = np.dtype(
    [
        # The input.
        ("boards", "i8", (MAX_PAST + 1, len(BOARD_FIELDS))),  # The root, then earlier positions.
        ("past_count", "i8"),
        ("root_moves", "i8", MAX_MOVES),
        ("root_bonus", "i8", MAX_MOVES),  # Noise that is added to each root move's score.
        # For multi-PV: the moves before this index are already in better lines.
        ("root_first", "i8"),
        ("root_count", "i8"),
        # The search options.
        # `selective` turns on reductions and pruning, and `narrow` makes both more aggressive.
        ("selective", "i8"),
        ("narrow", "i8"),
        # The depth of the quiescence search.
        ("settle_plies", "i8"),
        ("contempt", "i8"),  # A draw scores this much below zero for the side at the root.
        ("blind_spots", "i8"),  # The search ignores captures that land in these holes.
        ("network", "i8"),  # The address of the weights, or 0 for the handcrafted evaluation.
        ("is_champions", "i8"),  # Whether those weights are Champion's.
        ("table", "i8"),  # The address of the transposition table.
        ("table_mask", "i8"),
        # The limits.
        ("node_limit", "i8"),
        ("interrupt", "i8"),  # The address of a C function that returns whether to stop, or 0.
        ("next_poll", "i8"),
        ("stopped", "i8"),
        # The result.
        ("nodes", "i8"),
        ("score", "i8"),
        ("pv", "i4", (MAX_PLY + 1, MAX_PLY + 1)),
        ("pv_length", "i8", MAX_PLY + 1),
        # Working space.
        ("expected", "i8"),  # The previous iteration's score, for the aspiration window.
        ("evaluations", "i8", EVALUATIONS),  # A cache of the network's scores.
        ("active", "u2", MAX_ACTIVE),  # The first-layer rows that a position selects.
        ("keys", "i8", MAX_PAST + MAX_PLY + 1),  # The root's key is at MAX_PAST.
        ("moves", "i8", (MAX_PLY + 1, MAX_MOVES)),
        ("killers", "i8", MAX_PLY + 1),
        ("history", "i4", (2, 1 << 12)),
        ("victim_history", "i4", (2, 64)),
    ],
    align=True,
)


def _input_sizes(board: Geometry) -> tuple[int, ...]:
    """Return each input's number of values, or 0 if the board's network has no such input."""
    ranks = board.height
    on_6x6 = board is Geometry.SIX_BY_SIX
    return (
        *[3**6] * 5,  # The contents of each rank.
        3**6 * on_6x6,
        *[3**ranks] * 6,  # The contents of each file.
        # Two holes where each side can capture, and whether the other can reach them.
        *[2 * (ranks * STRIDE + 1)] * 4,
        3**4,  # Each side's count of such holes, and of pieces that can leave a row and return.
        20 * 20,  # Each side's number of legal steps.
        13 * 13,  # Each side's pieces on the board.
        13 * 13,  # Each side's pieces in hand.
        16,  # The rule flags, four at a time.
        16,
        4 * on_6x6,
        4 * 4 * on_6x6,  # Each side's count of drops that capture.
    )


# Each board has its own network. Each value of an input selects one row of the first layer.
INPUT_SIZES = {board: _input_sizes(board) for board in Geometry}
INPUT_STARTS = {board: (0, *accumulate(sizes[:-1])) for board, sizes in INPUT_SIZES.items()}
ROWS = {board: sum(sizes) for board, sizes in INPUT_SIZES.items()}
INPUTS = len(INPUT_SIZES[Geometry.SIX_BY_SIX])
WIDTH = 128
HIDDEN = 32
# Weights are quantised: each is multiplied by its layer's scale and stored as an integer.
ROW_SCALE, DENSE_SCALE, OUTPUT_SCALE = 64, 512, 8
POINTS_PER_LOGIT = 100

# Champion has a network of its own for the Niger rules, whose inputs are small patterns.
CHAMPION = "champion"
CHAMPION_WIDTH = 64
CHAMPION_SIZES = {
    "crosses": 3 * 4186,
    "squares": 2862,
    "neighbours": 8 * 1035,
    "pressure": 3**4,
    "mobility": 20 * 20,
    "pieces": 13 * 13,
    "hands": 13 * 13,
}
# Only Champion's network has the second output, which is the likelihood of a draw.
OUTPUTS = ("output", "draw_output")


def later_layers(width: int, outputs: Sequence[str] = OUTPUTS) -> np.dtype[np.void]:
    # The dense layer's inputs are paired for multiply-add instructions.
    dense = ("dense", "<i2", (width // 2, HIDDEN, 2))
    return np.dtype([dense, *((name, "<i4", HIDDEN) for name in ["dense_bias", *outputs])])


def _network(rows: int, width: int, outputs: Sequence[str]) -> np.dtype[np.void]:
    return np.dtype([("rows", "i1", (rows, width)), *later_layers(width, outputs).descr])


# A weights file is named after its board or Champion. It holds one network for steps, then one
# for drops.
NETWORKS: dict[str, np.dtype[np.void]] = {
    **{board: _network(rows, WIDTH, OUTPUTS[:1]) for board, rows in ROWS.items()},
    CHAMPION: _network(sum(CHAMPION_SIZES.values()), CHAMPION_WIDTH, OUTPUTS),
}
