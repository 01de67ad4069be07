"""Finds the moves that achieve an aim, and builds a puzzle's tree of answers.

A proof uses no evaluation, so retraining the network cannot make a puzzle wrong.
"""

from pathlib import Path

import numpy as np

from engine.puzzles import Aim, Answers, Branch, Goal, puzzle
from engine.rules import NIGER, Move, Position, judge, legal_moves, play
from engine.search.encoding import decode_move, encode_position, encode_rules
from engine.search.layout import STATE
from engine.search.native import KERNEL_SOURCES, Library

# The prover ignores repetition, which changes no answer up to this many moves. A third occurrence
# takes at least eight plies. It is then of the starting position, which no puzzle solves in one
# move.
MAX_MOVES = 5

PROVER = Library(
    "engine.lab.puzzles.kernel",
    (*KERNEL_SOURCES, Path(__file__).with_name("kernel.py"), Path(puzzle.__file__)),
)


class Prover:
    """The interface to the puzzle kernel. It is not thread-safe."""

    def __init__(self) -> None:
        self._state = np.zeros((), STATE)
        self._address = self._state.ctypes.data
        self._rules = encode_rules(NIGER)

    def right_moves(self, position: Position, aim: Aim) -> list[Move]:
        if not 1 <= aim.moves <= MAX_MOVES:
            raise ValueError(f"an aim has from 1 to {MAX_MOVES} moves")
        self._state["boards"][0] = encode_position(position, self._rules)
        goal = list(Goal).index(aim.goal)
        size = PROVER.call("right_moves", self._address, goal, aim.moves, aim.captures)
        return sorted(map(decode_move, self._state["moves"][0, :size].tolist()), key=str)

    def answers(self, position: Position, aim: Aim) -> Answers:
        proven = self.right_moves(position, aim)
        right, refutations = {}, {}
        for move in legal_moves(position, NIGER):
            after, rest = play(position, move, NIGER), aim.after(move)
            if move in proven:
                right[move] = None if _is_done(after, rest) else self._branch(after, rest)
            elif rest.moves or aim.goal is Goal.HOLD:
                refutations[move] = self.refutation(after, rest)
        quickest_first = sorted(right, key=lambda move: (_length(right[move]), str(move)))
        return Answers({move: right[move] for move in quickest_first}, refutations)

    def _branch(self, position: Position, aim: Aim) -> Branch:
        """Choose the reply that delays the aim longest, and then leaves the fewest right moves."""

        def resistance(reply: Move) -> tuple[int, int]:
            after = play(position, reply, NIGER)
            needed = self._moves_needed(after, aim)
            return needed, -len(self.right_moves(after, aim))

        reply = max(legal_moves(position, NIGER), key=resistance)
        return Branch(reply, self.answers(play(position, reply, NIGER), aim))

    def _moves_needed(self, position: Position, aim: Aim) -> int:
        sooner = () if aim.goal is Goal.HOLD else range(1, aim.moves)
        enough = (n for n in sooner if self.right_moves(position, aim._replace(moves=n)))
        return next(enough, aim.moves)

    def refutation(self, position: Position, aim: Aim) -> Move:
        """Return the clearest refutation: a capture, or else the reply that defends best."""
        replies = legal_moves(position, NIGER)
        captures = [reply for reply in replies if reply.victim is not None]
        if captures and aim.goal is not Goal.WIN:
            return captures[0]
        sterner = range(1, aim.moves) if aim.goal is Goal.HOLD else (aim.moves + 1,)
        for moves in (*sterner, aim.moves):
            for reply in replies:
                if not self.right_moves(play(position, reply, NIGER), aim._replace(moves=moves)):
                    return reply
        raise AssertionError(f"the two rule implementations differ at {position}")


def _is_done(position: Position, rest: Aim) -> bool:
    """Return whether the puzzle ends after a right move that leads to `position`."""
    has_taken_all = rest.goal is Goal.TAKE and not rest.captures
    return has_taken_all or not rest.moves or judge(position, NIGER) is not None


def _length(branch: Branch | None) -> int:
    return 1 + _length(next(iter(branch.answers.right.values()))) if branch else 0
