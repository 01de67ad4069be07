"""What a position is worth to the side to move, without looking ahead."""

from engine.rules import QUIET_LIMIT
from engine.search.kernel.board import is_dropping, steps, total, turned
from engine.search.kernel.inputs import inputs
from engine.search.kernel.jit import Board, State, compiled, count, inlined
from engine.search.kernel.network import forward
from engine.search.layout import NETWORK

NETWORK_BYTES = NETWORK.itemsize
LARGEST = 2_000


@inlined
def rule_of_thumb(board: Board) -> int:
    """Pieces, rows one step away and freedom to move: what a club player would count."""
    free, threats = steps(board)
    their_free, their_threats = steps(turned(board))
    pieces = count(board.mine) + board.hand - count(board.theirs) - board.their_hand
    rows = min(total(threats), 3) - min(total(their_threats), 3)
    return 100 * pieces + 20 * rows + 2 * (total(free) - total(their_free))


@compiled
def evaluate(state: State, board: Board) -> int:
    if state.network:
        weights = state.network + is_dropping(board) * NETWORK_BYTES
        score: int = max(-LARGEST, min(LARGEST, forward(weights, inputs(board))))
    else:
        score = rule_of_thumb(board)
    # A lead fades as the no-captures draw nears, so the side ahead gets on with it.
    return score * min(64, max(16, QUIET_LIMIT + 16 - board.quiet)) // 64
