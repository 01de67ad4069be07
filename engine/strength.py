"""Match results, by rule set. docs/programmers/engine.md has the commands."""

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
AGAINST_LEVEL_BELOW: dict[str, dict[str, Record]] = {
    "niger": {
        "novice": Record(235, 1, 164),
        "apprentice": Record(352, 0, 48),
        "player": Record(358, 0, 42),
        "expert": Record(343, 16, 41),
        "master": Record(344, 12, 44),
        "champion": Record(92, 4, 4),
    },
    "dili": {
        "novice": Record(132, 1, 67),
        "apprentice": Record(178, 0, 22),
        "player": Record(177, 0, 23),
        "expert": Record(177, 0, 23),
        "master": Record(174, 2, 24),
        "champion": Record(182, 10, 8),
    },
    "dala": {
        "novice": Record(90, 1, 109),
        "apprentice": Record(173, 1, 26),
        "player": Record(173, 0, 27),
        "expert": Record(152, 0, 48),
        "master": Record(146, 0, 54),
        "champion": Record(145, 0, 55),
    },
    "niger,board=6x6": {
        "novice": Record(123, 0, 77),
        "apprentice": Record(171, 0, 29),
        "player": Record(177, 1, 22),
        "expert": Record(174, 3, 23),
        "master": Record(176, 0, 24),
        "champion": Record(185, 3, 12),
    },
}

# Black's results when a level plays itself from the empty board.
GOING_FIRST: dict[str, dict[str, Record]] = {
    "niger": {
        "novice": Record(227, 1, 172),
        "apprentice": Record(228, 1, 171),
        "player": Record(188, 63, 149),
        "expert": Record(203, 23, 174),
        "master": Record(208, 77, 115),
        "champion": Record(137, 129, 134),
    },
    "dili": {
        "novice": Record(218, 2, 180),
        "apprentice": Record(221, 1, 178),
        "player": Record(182, 63, 155),
        "expert": Record(200, 13, 187),
        "master": Record(203, 80, 117),
    },
    "dala": {
        "novice": Record(237, 1, 162),
        "apprentice": Record(266, 0, 134),
        "player": Record(286, 13, 101),
        "expert": Record(351, 0, 49),
        "master": Record(391, 0, 9),
        "champion": Record(100, 0, 0),
    },
    "niger,board=6x6": {
        "novice": Record(232, 1, 167),
        "apprentice": Record(240, 0, 160),
        "player": Record(204, 14, 182),
        "expert": Record(249, 3, 148),
        "master": Record(259, 9, 132),
    },
}
