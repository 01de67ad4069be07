"""Self-play games, labelled by temporal differences."""

import math

import numba

from engine.lab.training.layout import DECISIVE, DRAWN, EXAMPLE_WORDS, FIXED_ONE, SESSION, UNKNOWN
from engine.rules import PIECES
from engine.search.kernel.alphabeta import NOT_TERMINAL, search_root, terminal_score
from engine.search.kernel.board import generate, is_dropping, play
from engine.search.kernel.jit import (
    NUMBA_TYPES,
    Board,
    Record,
    State,
    compiled,
    inlined,
    words_at,
)
from engine.search.kernel.table import mix_bits
from engine.search.layout import BOARD_FIELDS, MAX_PAST, POINTS_PER_LOGIT

# Random moves show the network the bad positions that a search must evaluate.
RANDOM_MOVE_PERCENT = 5
NOISE = 12
DECIDED = 0.9
PLAYED_OUT_PERCENT = 20  # The other games stop once they are decided.
STALLED = 24  # A game stops after this many quiet steps.
# A game counts as drawn while it is level after this many quiet steps, and won once it is clear.
LOCKED, LEVEL, CLEAR = 12, 0.3, 0.75
QUIET = BOARD_FIELDS.index("quiet")
TD_LAMBDA = 0.7
DISCOUNT = 0.998  # This applies per ply, so that a near win is worth more than a distant one.


class Session(Record):
    """One thread's `layout.SESSION`."""


NUMBA_TYPES[Session] = numba.from_dtype(SESSION)


@inlined
def _random(session: Session, below: int) -> int:
    session.random += 0x1E3779B97F4A7C15
    return (mix_bits(session.random) >> 1 & 0xFFFFFFFFFF) % below


@inlined
def _expected(score: int) -> float:
    """Convert a score to an expected result from -1 to 1, on the logistic curve."""
    return math.tanh(score / (2 * POINTS_PER_LOGIT))


@compiled
def _search(state: State, session: Session, board: Board) -> None:
    state.root_count = generate(state, board, 0, False)
    for index in range(state.root_count):
        state.root_moves[index] = state.moves[0, index]
        state.root_bonus[index] = _random(session, NOISE)
    # The first drops are easy to judge, and costly to search.
    limit = state.nodes + session.nodes // (4 if board.hand > 8 else 1)
    for depth in range(1, session.depth + 1):
        search_root(state, board, depth)
        if state.nodes >= limit:
            break


@inlined
def _remember_position(state: State, quiet: int) -> None:
    for index in range(MAX_PAST - quiet, MAX_PAST):
        state.keys[index] = state.keys[index + 1]
    state.past_count = quiet


@compiled
def _label(session: Session, examples: int, size: int, outcome: float) -> None:
    """Label each position by TD(lambda). A random move cuts off the results that follow it."""
    words = words_at(examples)
    ending = DRAWN if outcome == 0 else UNKNOWN
    for index in range(size - 1, -1, -1):
        if abs(session.values[index]) > CLEAR:
            ending = DECISIVE
        elif abs(session.values[index]) < LEVEL and words[index * EXAMPLE_WORDS + QUIET] >= LOCKED:
            ending = DRAWN
        elif session.was_random[index]:
            ending = UNKNOWN
        words[(index + 1) * EXAMPLE_WORDS - 2] = ending
        trace = 0.0 if session.was_random[index] else TD_LAMBDA
        outcome = DISCOUNT * ((1 - trace) * session.values[index] - trace * outcome)
        words[(index + 1) * EXAMPLE_WORDS - 1] = int((outcome + 1) / 2 * FIXED_ONE)


@compiled
def play_game(state: State, session: Session, examples: int, room: int) -> int:
    rules = session.rule_sets[_random(session, len(session.rule_sets))]
    board = Board(0, 0, PIECES, PIECES, 0, 0, 0, rules)
    words = words_at(examples)
    opening = _random(session, 7)
    played_out = _random(session, 100) < PLAYED_OUT_PERCENT
    size = state.past_count = 0
    while True:
        score = terminal_score(state, board, 0)
        if score != NOT_TERMINAL:
            break
        _search(state, session, board)
        score, value = state.score, _expected(state.score)
        if size == room or board.quiet == STALLED:
            break
        for field in range(len(board)):
            words[size * EXAMPLE_WORDS + field] = board[field]
        is_random = size < opening or _random(session, 100) < RANDOM_MOVE_PERCENT
        session.values[size], session.was_random[size] = value, is_random
        size += 1
        if abs(value) > DECIDED and not played_out and not is_dropping(board):
            score = -score
            break
        board = play(
            board, state.root_moves[_random(session, state.root_count) if is_random else 0]
        )
        _remember_position(state, board.quiet)
    _label(session, examples, size, _expected(score))
    return size
