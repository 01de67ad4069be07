"""How many nodes a move deserves, judged by what the search has found so far."""

from engine.rules import Move, Position

# Pairs of a threshold and the share of the usual nodes from there on, highest first.
Shares = tuple[tuple[int, float], ...]

# Games are decided in the middle drops, where the search first sees as far as the steps.
BY_HAND: Shares = ((10, 0.3), (9, 0.5), (1, 1.0), (0, 0.5))
# From 350, either way, games are all but never turned round.
BY_SCORE: Shares = ((350, 0.04), (200, 0.25), (120, 0.6))
BY_LEAD: Shares = ((150, 0.15), (60, 0.6))
BY_SWING: Shares = ((11, 2.0),)
JUST_CHANGED, LONG_STOOD = 2.0, 0.35


def _share(shares: Shares, value: int) -> float:
    return next((share for threshold, share in shares if value >= threshold), 1.0)


class Pace:
    """Is told each depth's result. No further depth is worth starting once `nodes` are spent."""

    def __init__(self, usual_nodes: int, position: Position) -> None:
        self._usual = usual_nodes * _share(BY_HAND, position.hands[position.turn])
        self._moves: list[Move] = []
        self._score = 0
        self.nodes = self._usual

    def note(self, move: Move, score: int, lead: int) -> None:
        """The best move one depth further, and by how much it leads the next best."""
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
