"""What Python and the compiled kernel agree on: codes, limits and the shape of shared memory."""

from itertools import accumulate

import numpy as np

# A bitboard gives each rank a byte, so the two spare bits stop lines from wrapping round.
STRIDE = 8
FULL_BOARD = 0x3F3F3F3F3F
INNER_HOLES = 0x001E1E1E00

# A move is origin | target << 6 | victim << 12, each a bit's index or NOWHERE.
NOWHERE = 63
NO_MOVE = 0
PASS_MOVE = NOWHERE | NOWHERE << 6 | NOWHERE << 12

# A rule set is a sum of these departures from `niger`.
DROPS_MAKE_ROWS = 1
DROPS_CAPTURE = 2
LONG_LINES = 4
ROWS_UNSAFE = 8
NO_RETURN = 16
TAKE_RIM = 32
TAKE_INNER = 64
BLOCKED_DRAWS = 128

MAX_DEPTH = 60
MAX_PLY = 96
MAX_MOVES = 640  # 48 steps, each with 12 victims at most
EVALUATIONS = 1 << 15
MAX_PAST = 64  # positions since the last drop or capture

# A win in n plies scores WIN - n; anything beyond PROVEN is such a score.
WIN = 30_000
PROVEN = WIN - 1_000
INFINITY = WIN + 1

BOARD_FIELDS = ("mine", "theirs", "hand", "their_hand", "quiet", "ban", "their_ban", "rules")

STATE = np.dtype(
    [
        # The question.
        ("boards", "i8", (MAX_PAST + 1, len(BOARD_FIELDS))),  # the root, then back in time
        ("past_count", "i8"),
        ("root_moves", "i8", MAX_MOVES),
        ("root_bonus", "i8", MAX_MOVES),  # a level's whims, added to each root move's score
        ("root_first", "i8"),  # moves before this one belong to better lines
        ("root_count", "i8"),
        # The options of search.
        ("selective", "i8"),
        ("narrow", "i8"),  # a selective search that skips still more
        ("settle_plies", "i8"),
        ("contempt", "i8"),  # how far below level a draw is for the side at the root
        ("blind_spots", "i8"),  # captures that land in these holes go unseen
        ("network", "i8"),  # address of the weights; 0 for the rule of thumb
        ("table", "i8"),  # address of the transposition table
        ("table_mask", "i8"),
        # When to stop.
        ("node_limit", "i8"),
        ("interrupt", "i8"),  # address of a C function that says whether to stop, or 0
        ("next_poll", "i8"),
        ("stopped", "i8"),
        # The answer.
        ("nodes", "i8"),
        ("score", "i8"),
        ("pv", "i4", (MAX_PLY + 1, MAX_PLY + 1)),
        ("pv_length", "i8", MAX_PLY + 1),
        # Working space.
        ("expected", "i8"),  # the best line's score one depth earlier
        ("evaluations", "i8", EVALUATIONS),  # the network's recent answers
        ("keys", "i8", MAX_PAST + MAX_PLY + 1),  # the root's is at MAX_PAST
        ("moves", "i8", (MAX_PLY + 1, MAX_MOVES)),
        ("killers", "i8", MAX_PLY + 1),
        ("history", "i4", (2, 1 << 12)),
        ("victim_history", "i4", (2, 64)),
    ],
    align=True,
)

# The network's inputs. Each names one row of the first layer, out of this many.
INPUT_SIZES = (
    *[3**6] * 5,  # what stands on each rank
    *[3**5] * 6,  # and on each file
    *[2 * 41] * 4,  # two holes where each side can capture, and whether the other can get there
    3**4,  # how many such holes, and how many rows that can open and close undisturbed
    20 * 20,  # how many steps each side has
    13 * 13,  # pieces on the board
    13 * 13,  # pieces in hand
    16,  # the rules, in two halves
    16,
)
*INPUT_STARTS, ROWS = accumulate(INPUT_SIZES, initial=0)
WIDTH = 128
HIDDEN = 32
# Weights are stored as integers, in these fractions of one.
ROW_SCALE, DENSE_SCALE, OUTPUT_SCALE = 64, 512, 8
POINTS_PER_LOGIT = 100

# There are two of these: for steps, then for drops.
NETWORK = np.dtype(
    [
        ("rows", "i1", (ROWS, WIDTH)),
        ("dense", "<i2", (WIDTH // 2, HIDDEN, 2)),  # inputs in pairs, as processors multiply them
        ("dense_bias", "<i4", HIDDEN),
        ("output", "<i4", HIDDEN),
    ]
)
