"""Grows the tree of drops where players are likeliest to go, and backs its values up."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from heapq import nlargest
from itertools import islice

from engine.book.choice import CHAMPIONS_POLICY
from engine.book.keys import BOARD, EMPTY, Key, drops_made, keys_after, position_of
from engine.lab.book.jobs import Jobs
from engine.lab.book.searches import score_drops
from engine.rules.geometry import HOLE_NAMED

Scores = dict[int, int]
# How likely a player is to drop into each hole. The weights need not add up to 1.
PlayerModel = Callable[[Key, Scores], Mapping[int, float]]

EVERY_POSITION_TO = 3
MAX_DROPS = 14
# One position in this many is on a main line, and gets MAIN_EFFORT times the nodes.
MAIN_SHARE = 6
MAIN_EFFORT = 7
# A round takes this share of the main positions that are done, or that are left if those are fewer.
# Each round can change which lines are best, so the last ones must be small to follow them.
GROWTH = 1 / 12
SMALLEST_ROUND = 8
# For the same reason, the other positions are done once this share of the main ones is.
OTHERS_DONE_AT = 0.8
# A drop that scores this much less than another is chosen e times less often.
BOOK_SPREAD, STRONG_SPREAD, CLUB_SPREAD = 2.5, 8, 14
# The spreads of the first drop, Black's later ones and White's, in the games that make main lines.
# Keeping to the book takes the best lines deep, and varying prepares its answers. Scores grow with
# depth, so the first drops can be compared only if each has a deep line.
PAIRINGS = (
    (BOOK_SPREAD, BOOK_SPREAD, BOOK_SPREAD),
    (BOOK_SPREAD, BOOK_SPREAD, STRONG_SPREAD),
    (STRONG_SPREAD, STRONG_SPREAD, BOOK_SPREAD),
    (STRONG_SPREAD, STRONG_SPREAD, STRONG_SPREAD),
    (math.inf, BOOK_SPREAD, BOOK_SPREAD),
)
# Every first drop, and then up to this many good ones at each turn, gets a line of DEEP_DROPS.
DEEP_BRANCHES = (3, 3, 2)
DEEP_DROPS = 10
BEGINNER_SHARE = 0.55
# The best of many unchecked scores is usually too high, so they lose this beside a checked one.
DOUBT = 3

_NEIGHBOURS = [sum(1 << other for other in others) for others in BOARD.neighbours]
_APPEAL = [
    8 if BOARD.centre >> hole & 1 else 3 if BOARD.inner >> hole & 1 else 1 for hole in BOARD.holes
]


def preference(scores: Scores, spread: float) -> dict[int, float]:
    """Return a weight for each hole, which is 1 for the best and falls with the score."""
    best = max(scores.values())
    return {hole: math.exp((score - best) / spread) for hole, score in scores.items()}


def strong_players(spreads: tuple[float, ...], key: Key, scores: Scores) -> dict[int, float]:
    first, *later = spreads
    return preference(scores, first if key == EMPTY else later[drops_made(key) % 2])


def any_player(key: Key, scores: Scores) -> dict[int, float]:
    """Mix a club player with a beginner, who drops near the centre and beside their own pieces."""
    own = key[drops_made(key) % 2]
    naive = {hole: _APPEAL[hole] * (4 if _NEIGHBOURS[hole] & own else 1) for hole in scores}
    club = preference(scores, CLUB_SPREAD)
    per_naive = BEGINNER_SHARE / sum(naive.values())
    per_club = (1 - BEGINNER_SHARE) / sum(club.values())
    return {hole: naive[hole] * per_naive + club[hole] * per_club for hole in scores}


class Tree:
    """The positions that were searched, each with the search's own score for every legal drop."""

    def __init__(self) -> None:
        self.searched: dict[Key, Scores] = {}
        self._after: dict[Key, dict[int, Key]] = {}

    def add(self, key: Key, scores: Scores) -> None:
        self.searched[key], self._after[key] = scores, keys_after(key, list(scores))

    def backed_up(self) -> dict[Key, Scores]:
        """Return the scores by minimax. A drop that leaves the tree still counts, by its search."""
        scores: dict[Key, Scores] = {}
        values: dict[Key, int] = {}
        for key in sorted(self.searched, key=drops_made, reverse=True):
            own = self.searched[key]
            deeper = {hole: -values[to] for hole, to in self._after[key].items() if to in values}
            drift = _drift(own, deeper) - DOUBT if deeper else 0
            scores[key] = {hole: deeper.get(hole, score + drift) for hole, score in own.items()}
            values[key] = max(scores[key].values())
        return scores

    def reach(
        self, scores: dict[Key, Scores], player: PlayerModel, through: Iterable[Key]
    ) -> dict[Key, float]:
        """Return the probability of each of these positions, and of those one drop beyond them."""
        reach: dict[Key, float] = defaultdict(float, {EMPTY: 1.0})
        for key in sorted(through, key=drops_made):
            if drops_made(key) < MAX_DROPS:
                weights = player(key, scores[key])
                share = reach[key] / sum(weights.values())
                for hole, after in self._after[key].items():
                    reach[after] += share * weights[hole]
        return reach

    def _next_main(self, scores: dict[Key, Scores], main: list[Key], count: int) -> list[Key]:
        """Return where strong players most often leave the main lines."""
        total: dict[Key, float] = defaultdict(float)
        for spreads in PAIRINGS:
            for key, reach in self.reach(scores, partial(strong_players, spreads), main).items():
                total[key] += reach
        done = set(main)
        return nlargest(count, (key for key in total if key not in done), total.__getitem__)

    def _next_others(self, scores: dict[Key, Scores], known: set[Key], count: int) -> list[Key]:
        """Return the earliest positions that are missing, then those that anyone reaches most."""
        ranks = {
            key: (drops_made(key) <= EVERY_POSITION_TO, reach)
            for key, reach in self.reach(scores, any_player, self.searched).items()
            if key not in known
        }
        return nlargest(count, ranks, ranks.__getitem__)

    def grow(self, positions: int, nodes: int, jobs: Jobs) -> Iterator[None]:
        """Search until the tree has this many positions, and yield after each search."""
        main: list[Key] = []
        main_wanted = max(positions // MAIN_SHARE, 1)
        while len(self.searched) < positions:
            scores, left = self.backed_up(), main_wanted - len(main)
            count = max(int(min(len(main), left) * GROWTH), SMALLEST_ROUND)
            hard = self._next_main(scores, main, min(count, left))
            main += hard
            share = min(len(main) / main_wanted / OTHERS_DONE_AT, 1)
            known = self.searched.keys() | hard
            wanted = len(main) + int((positions - main_wanted) * share)
            others = self._next_others(scores, known, wanted - len(known))
            efforts = dict.fromkeys(hard, nodes * MAIN_EFFORT) | dict.fromkeys(others, nodes)
            yield from self._search(efforts, jobs)

    def deepen(self, most: int, nodes: int, jobs: Jobs) -> None:
        """Lengthen the good openings' main lines, with up to `most` searches.

        Where drops are level, growth by likelihood spreads out and leaves every line short.
        """
        limit, size = len(self.searched) + most, 0
        while size < len(self.searched) < limit:
            size, scores = len(self.searched), self.backed_up()
            keys = sorted(set(self._after[EMPTY].values()))
            for count in DEEP_BRANCHES:
                keys = [after for key in keys for after in self._good(scores, key, count)]
            self.extend([self._main_line(scores, key) for key in keys], limit - size, nodes, jobs)

    def _good(self, scores: dict[Key, Scores], key: Key, count: int) -> list[Key]:
        if key not in scores:
            return [key]
        best = max(scores[key].values())
        good = {
            self._after[key][hole]: score
            for hole, score in scores[key].items()
            if best - score <= CHAMPIONS_POLICY.max_loss
        }
        return nlargest(count, good, good.__getitem__)

    def _main_line(self, scores: dict[Key, Scores], key: Key) -> list[Key]:
        line = [key]
        while key in scores and drops_made(key) < DEEP_DROPS - 1:
            key = self._after[key][max(sorted(scores[key]), key=scores[key].__getitem__)]
            line.append(key)
        return line

    def extend(self, lines: Iterable[Iterable[Key]], most: int, nodes: int, jobs: Jobs) -> None:
        """Search the first position of each line that the tree lacks, as hard as a main line's."""
        firsts = (next((key for key in line if key not in self.searched), None) for line in lines)
        keys = islice(dict.fromkeys(filter(None, firsts)), most)
        list(self._search(dict.fromkeys(keys, nodes * MAIN_EFFORT), jobs))

    def _search(self, nodes: Mapping[Key, int], jobs: Jobs) -> Iterator[None]:
        calls = [(str(position_of(key)), each) for key, each in nodes.items()]
        for key, found in zip(nodes, jobs.run(score_drops, calls), strict=True):
            self.add(key, {HOLE_NAMED[name]: score for name, score in found.items()})
            yield


def _drift(own: Scores, deeper: Scores) -> int:
    """Return how far to move the scores of drops that were not followed.

    Deeper lines favour the side that is ahead, so without this the other side would always seem to
    do best by leaving the tree. The good drops' changes count most, and are averaged with no
    change at all, because one drop's refutation says little of the others.
    """
    weights = preference(own, CLUB_SPREAD)
    moved = sum(weights[hole] * (score - own[hole]) for hole, score in deeper.items())
    return round(moved / (1 + sum(weights[hole] for hole in deeper)))
