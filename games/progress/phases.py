"""Counts a player's reviewed mistakes by the phase of the game."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from engine.review import Grade
from games.progress.models import ReviewedSeat

RECENT_GAMES = 100
_THIRD_OF_THE_DROPS = 8
_ENDING_PIECES = 12


class Phase(Enum):
    FIRST_DROPS = auto()
    MIDDLE_DROPS = auto()
    LAST_DROPS = auto()
    STEPS = auto()
    ENDING = auto()

    @staticmethod
    def of(in_hand: int, on_board: int) -> "Phase":
        if not in_hand:
            return Phase.STEPS if on_board > _ENDING_PIECES else Phase.ENDING
        if in_hand <= _THIRD_OF_THE_DROPS:
            return Phase.LAST_DROPS
        return Phase.MIDDLE_DROPS if in_hand <= 2 * _THIRD_OF_THE_DROPS else Phase.FIRST_DROPS


@dataclass(frozen=True)
class PhaseCounts:
    games: int
    counts: Counter[tuple[Phase, Grade]]

    @staticmethod
    def of(player_id: int) -> "PhaseCounts":
        seats = ReviewedSeat.objects.of(player_id).order_by("-game__updated_at", "game")
        games: set[str] = set()
        counts: Counter[tuple[Phase, Grade]] = Counter()
        # On one device the player has both seats.
        for game_id, mistakes in seats.values_list("game", "mistakes")[: 2 * RECENT_GAMES]:
            if len(games) == RECENT_GAMES and game_id not in games:
                break
            games.add(game_id)
            counts.update((Phase.of(*pieces), Grade(grade)) for grade, *pieces in mistakes)
        return PhaseCounts(len(games), counts)

    def total(self, phase: Phase) -> int:
        return sum(self.counts[phase, grade] for grade in Grade)

    @property
    def worst(self) -> Phase | None:
        """The phase with the most mistakes, or None if there is a tie."""
        first, second, *_ = sorted(Phase, key=self.total, reverse=True)
        return first if self.total(first) > self.total(second) else None
