"""Time management, counted in nodes: how long to search, given the results so far."""

from engine.rules import Move, Position

# Pairs of a threshold and the budget's factor at or above it, highest threshold first.
Factors = tuple[tuple[int, float], ...]

# The middle drops get the most nodes. They decide games, as the search first reaches the steps
# there.
BY_HAND: Factors = ((10, 0.3), (9, 0.5), (1, 1.0), (0, 0.5))
# A side that is 350 ahead almost always goes on to win.
BY_SCORE: Factors = ((350, 0.04), (200, 0.25), (120, 0.6))
BY_LEAD: Factors = ((150, 0.15), (60, 0.6))
BY_SCORE_CHANGE: Factors = ((11, 2.0),)
UNSTABLE_MOVE, STABLE_MOVE = 2.0, 0.35


def _factor(factors: Factors, value: int) -> float:
    return next((factor for threshold, factor in factors if value >= threshold), 1.0)


class Pace:
    """The node budget for one move. The search starts no new iteration once `nodes` are spent."""

    def __init__(self, usual_nodes: int, position: Position) -> None:
        self._usual = usual_nodes * _factor(BY_HAND, position.hands[position.turn])
        self._moves: list[Move] = []
        self._score = 0
        self.nodes = self._usual

    def update(self, move: Move, score: int, lead: int) -> None:
        """Update the budget from an iteration's best move, its score and its lead on the next."""
        self._moves.append(move)
        self.nodes = (
            self._usual
            * self._stability_factor()
            * _factor(BY_SCORE, abs(score))
            * _factor(BY_LEAD, lead)
            * _factor(BY_SCORE_CHANGE, abs(score - self._score))
        )
        self._score = score

    def _stability_factor(self) -> float:
        if len(set(self._moves[-3:])) > 1:
            return UNSTABLE_MOVE
        last_two_thirds = self._moves[len(self._moves) // 3 :]
        return STABLE_MOVE if len(set(last_two_thirds)) == 1 else 1.0
