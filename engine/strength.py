"""Match results under the `niger` rules. docs/programmers/engine.md has the commands."""

from typing import NamedTuple


class Record(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The average result, from 0 to 1. A draw counts half."""
        return (self.wins + self.draws / 2) / self.games


# Novice was measured against `beginner`, which captures if it can and otherwise plays at random.
AGAINST_LEVEL_BELOW: dict[str, Record] = {
    "novice": Record(235, 1, 164),
    "apprentice": Record(352, 0, 48),
    "player": Record(358, 0, 42),
    "expert": Record(343, 16, 41),
    "master": Record(344, 12, 44),
    "champion": Record(90, 7, 3),
}

# Black's results when a level plays itself. Champion had a smaller node limit than on the site.
GOING_FIRST: dict[str, Record] = {
    "expert": Record(232, 21, 147),
    "champion": Record(134, 51, 15),
}
