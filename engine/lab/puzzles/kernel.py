"""The exhaustive search that proves puzzles. It has no evaluation and tries every defence."""

from engine.puzzles import Goal
from engine.search.kernel.board import (
    count_moves,
    generate,
    is_capture,
    is_down_to_two,
    play,
    targets,
)
from engine.search.kernel.jit import Board, State, compiled, exported

TAKE, HOLD, WIN = (list(Goal).index(goal) for goal in (Goal.TAKE, Goal.HOLD, Goal.WIN))


@compiled
def _is_forced(state: State, board: Board, goal: int, moves: int, captures: int) -> bool:
    """Return whether the solver, who has just moved, can force the goal in `moves` more moves."""
    if count_moves(board) == 0 or (goal == TAKE and captures == 0):
        return True
    if goal != WIN and targets(board)[1]:
        return False
    if moves == 0:
        return goal == HOLD
    for reply in range(generate(state, board, 2 * moves, False)):
        turn = play(board, state.moves[2 * moves, reply])
        if is_down_to_two(turn):
            return False
        for index in range(generate(state, turn, 2 * moves - 1, False)):
            move = state.moves[2 * moves - 1, index]
            if _is_forced(state, play(turn, move), goal, moves - 1, captures - is_capture(move)):
                break
        else:
            return False
    return True


@exported
def right_moves(state: State, goal: int, moves: int, captures: int) -> int:
    """Fill `state.moves[0]` with the moves that achieve the aim, and return their number."""
    row = state.boards[0]
    board = Board(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7])
    if is_down_to_two(board):
        return 0
    size = 0
    for index in range(generate(state, board, 0, False)):
        move = state.moves[0, index]
        if _is_forced(state, play(board, move), goal, moves - 1, captures - is_capture(move)):
            state.moves[0, size] = move
            size += 1
    return size
