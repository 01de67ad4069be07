"""The abstract model with the score of a series of games between the same players."""

from django.db import models

from engine.rules import Reason, Side
from games.models.base import NO_RESULT, BaseGame

_ON_THE_BOARD = (Reason.TWO_PIECES, Reason.BLOCKED)


class MatchFields(BaseGame):
    """A series is a chain of rematches. It is a match if it has a target score."""

    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    rematch_id: str | None
    # Each seat's points from the earlier games of this series.
    black_points = models.FloatField(default=0)
    white_points = models.FloatField(default=0)
    match_target = models.PositiveSmallIntegerField(default=0, db_default=0)  # 0 is no match.
    # The side that resigned the whole match after this game, or deserted it.
    match_forfeited_by = models.CharField(max_length=5, blank=True, default="", db_default="")

    class Meta:
        abstract = True

    def series_points(self) -> tuple[float, float]:
        """Return Black's and White's points, this game included."""
        if self.match_target:
            black, white = (self.match_points if side is self.winner else 0 for side in Side)
            return self.black_points + black, self.white_points + white
        earned = {"black": (1, 0), "white": (0, 1), "draw": (0.5, 0.5)}.get(self.result, (0, 0))
        return self.black_points + earned[0], self.white_points + earned[1]

    @property
    def match_points(self) -> int:
        """The winner's points: one, or two for a win on the board with no piece lost."""
        if self.winner is None:
            return 0
        lost = (self.white_taken, self.black_taken)[self.winner]
        return 2 if self.reason in _ON_THE_BOARD and not lost else 1

    @property
    def match_winner(self) -> Side | None:
        if self.match_forfeited_by:
            return Side[self.match_forfeited_by.upper()].other
        reached = (side for side in Side if self.series_points()[side] >= self.match_target)
        return next(reached, None) if self.match_target else None

    @property
    def match_goes_on(self) -> bool:
        is_called_off = self.result == NO_RESULT and not (self.match_has_score or self.rematch_id)
        return bool(self.match_target) and self.match_winner is None and not is_called_off

    @property
    def match_has_score(self) -> bool:
        """Whether an earlier game of the match gave anyone a point."""
        return bool(self.match_target and (self.black_points or self.white_points))

    @property
    def has_next_in_match(self) -> bool:
        return self.match_goes_on and self.rematch_id is not None

    @property
    def is_between_games(self) -> bool:
        """Whether the match waits for either player to start its next game."""
        is_last = bool(self.result) and self.rematch_id is None
        return is_last and self.match_goes_on and self.allows_rematch
