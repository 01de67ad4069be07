"""Grades the mistakes of a game, and finds its turning point."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.review.opinion import Assessment, Opinion
from engine.rules import Game, Side


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The winning chances that a move must give away to earn each grade, worst first.
COSTS = {Grade.BLUNDER: 0.30, Grade.MISTAKE: 0.15, Grade.INACCURACY: 0.07}
MIN_COST = COSTS[Grade.INACCURACY]

_UNDECIDED = 0.6


@dataclass(frozen=True)
class Mistake:
    ply: int  # The first move is ply 1.
    side: Side
    better: Opinion  # Its line starts with the better move.
    after: Opinion  # Its line starts with the reply to the mistake.
    before: float  # The side's winning chances after the better move.

    @property
    def cost(self) -> float:
        return self.before - self.after.chances_for(self.side)

    @property
    def grade(self) -> Grade:
        return next(grade for grade, cost in COSTS.items() if self.cost >= cost)


def find_mistakes(game: Game, assessments: Sequence[Assessment]) -> list[Mistake]:
    """Return the mistakes so far. `assessments` may cover only the game's first positions."""
    found = []
    for ply, assessment in enumerate(assessments[1:], start=1):
        if better := assessment.instead:
            side = game.positions[ply - 1].turn
            # The better move was searched twice. Use the lower result, so that an error of the
            # search is not counted against the player.
            results = (assessments[ply - 1].opinion, better)
            before = min(result.chances_for(side) for result in results)
            found.append(Mistake(ply, side, better, assessment.opinion, before))
    return [mistake for mistake in found if mistake.cost >= MIN_COST]


def turning_point(
    mistakes: Sequence[Mistake], assessments: Sequence[Assessment], winner: Side | None = None
) -> Mistake | None:
    """Return the costliest mistake of the side that ended behind, since the game was undecided.

    If it made none that late, return its last earlier mistake that it never recovered from. If the
    game ended undecided, return the costliest mistake of either side. Return None if the `winner`
    was not ahead on the board.
    """
    ahead = side_ahead(assessments[-1].opinion)
    if winner is not None and winner is not ahead:
        return None
    if ahead is None:
        return max(mistakes, key=lambda mistake: mistake.cost, default=None)
    chances = [each.opinion.chances_for(ahead) for each in assessments]
    last_undecided = max((ply for ply, now in enumerate(chances) if now <= _UNDECIDED), default=0)
    losers = [mistake for mistake in mistakes if mistake.side is not ahead]
    if since := [mistake for mistake in losers if mistake.ply > last_undecided]:
        return max(since, key=lambda mistake: mistake.cost)
    lasting = [mistake for mistake in losers if not _was_recovered(mistake, assessments)]
    return lasting[-1] if lasting else None


def side_ahead(opinion: Opinion) -> Side | None:
    return next((side for side in Side if opinion.chances_for(side) > _UNDECIDED), None)


def _was_recovered(mistake: Mistake, assessments: Sequence[Assessment]) -> bool:
    best_since = max(each.opinion.chances_for(mistake.side) for each in assessments[mistake.ply :])
    return best_since > mistake.before - mistake.cost / 2


def is_good_enough(mistake: Mistake, after_attempt: Opinion) -> bool:
    """Return whether an attempt is no mistake itself, and recovers most of the lost chances."""
    cost = mistake.before - after_attempt.chances_for(mistake.side)
    return cost < min(MIN_COST, mistake.cost / 2)
