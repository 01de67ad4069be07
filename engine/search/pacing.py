"""Time management, counted in nodes: how long to search, given the results so far."""

from engine.rules import Move, Position

# Pairs of a threshold and the budget's factor at or above it, highest threshold first.
Shares = tuple[tuple[int, float], ...]

# The middle drops get the most nodes. They decide games, as the search first reaches the steps
# there.
BY_HAND: Shares = ((10, 0.3), (9, 0.5), (1, 1.0), (0, 0.5))
# A side that is 350 ahead almost always goes on to win.
BY_SCORE: Shares = ((350, 0.04), (200, 0.25), (120, 0.6))
BY_LEAD: Shares = ((150, 0.15), (60, 0.6))
BY_SWING: Shares = ((11, 2.0),)
JUST_CHANGED, LONG_STOOD = 2.0, 0.35


def _share(shares: Shares, value: int) -> float:
    return next((share for threshold, share in shares if value >= threshold), 1.0)


class Pace:
    """The node budget for one move. The search starts no new iteration once `nodes` are spent."""

    def __init__(self, usual_nodes: int, position: Position) -> None:
        self._usual = usual_nodes * _share(BY_HAND, position.hands[position.turn])
        self._moves: list[Move] = []
        self._score = 0
        self.nodes = self._usual

    def note(self, move: Move, score: int, lead: int) -> None:
        """Update the budget from an iteration's best move, its score and its lead on the next."""
        self._moves.append(move)
        self.nodes = (
            self._usual
            * self._share_by_standing()
            * _share(BY_SCORE, abs(score))
            * _share(BY_LEAD, lead)
            * _share(BY_SWING, abs(score - self._score))
        )
        self._score = score

    def _share_by_standing(self) -> float:
        if len(set(self._moves[-3:])) > 1:
            return JUST_CHANGED
        last_two_thirds = self._moves[len(self._moves) // 3 :]
        return LONG_STOOD if len(set(last_two_thirds)) == 1 else 1.0
