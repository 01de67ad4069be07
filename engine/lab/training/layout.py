"""The memory that the trainer shares with its kernel."""

import numpy as np

from engine.search.layout import BOARD_FIELDS, HIDDEN, ROWS, STRIDE

LONGEST_GAME = 400
# An example is a board's fields, then its expected result as a fraction of CERTAIN.
EXAMPLE_WORDS = len(BOARD_FIELDS) + 1
CERTAIN = 1 << 30

# A phase's parameters are one matrix. While it learns, each piece in each hole has a row of its
# own too, so that rare patterns borrow from common ones; these end up folded into the ranks' rows.
PIECE_ROWS = ROWS
DENSE_ROWS = PIECE_ROWS + 2 * 5 * STRIDE
BIAS_ROW = DENSE_ROWS + HIDDEN
OUTPUT_ROW = BIAS_ROW + 1
PHASE_ROWS = OUTPUT_ROW + 1
PARTS = ("parameters", "gradient", "its running mean", "its running mean square")

SESSION = np.dtype(
    [
        ("random", "i8"),
        ("depth", "i8"),
        ("rule_sets", "i8", 1024),  # each game draws one
        ("values", "f8", LONGEST_GAME),  # what the search made of each position, from -1 to 1
        ("strayed", "i8", LONGEST_GAME),  # whether the move played there was a random one
    ],
    align=True,
)
