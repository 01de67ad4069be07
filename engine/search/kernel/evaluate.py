"""Static evaluation, from the point of view of the side to move."""

from engine.rules.outcome import QUIET_LIMIT
from engine.search.kernel.board import is_dropping, steps, total, turned
from engine.search.kernel.inputs import inputs
from engine.search.kernel.jit import Board, State, compiled, count, inlined
from engine.search.kernel.network import forward
from engine.search.kernel.table import position_key, scrambled
from engine.search.layout import EVALUATIONS, NETWORK

NETWORK_BYTES = NETWORK.itemsize
LARGEST = 2_000


@inlined
def rule_of_thumb(board: Board) -> int:
    """Score material, capture threats and mobility."""
    free, threats = steps(board)
    their_free, their_threats = steps(turned(board))
    pieces = count(board.mine) + board.hand - count(board.theirs) - board.their_hand
    rows = min(total(threats), 3) - min(total(their_threats), 3)
    return 100 * pieces + 20 * rows + 2 * (total(free) - total(their_free))


@inlined
def _learned(state: State, board: Board) -> int:
    key = scrambled(position_key(board) + board.rules) >> 16
    known: int = state.evaluations[key & EVALUATIONS - 1]
    if known >> 16 == key:
        return (known & 0xFFFF) - LARGEST
    weights = state.network + is_dropping(board) * NETWORK_BYTES
    score: int = max(-LARGEST, min(LARGEST, forward(weights, inputs(board))))
    state.evaluations[key & EVALUATIONS - 1] = key << 16 | score + LARGEST
    return score


@compiled
def evaluate(state: State, board: Board) -> int:
    score = _learned(state, board) if state.network else rule_of_thumb(board)
    # Scale the score down as the no-captures draw nears, so that the side ahead makes progress.
    return score * min(64, max(16, QUIET_LIMIT + 16 - board.quiet)) // 64
