"""Whether a Swiss still has rounds to play in which nobody meets an opponent again.

Players are numbered from 0. An odd field gets one more number, which stands for the bye.
"""

from collections.abc import Collection, Iterator, Sequence

Pair = tuple[int, int]  # The lower number comes first.
Matching = list[Pair]

# The search is exponential, so it is bounded. Past this, a round is paired without it.
_MAX_STEPS = 3_000_000


class GaveUp(Exception):
    """The search has used all its steps."""


class Planner:
    """Searches depth first for whole rounds among the `allowed` pairs.

    A pair is played once, unless it holds `repeatable`, which lets a player have a second bye.
    """

    def __init__(self, size: int, allowed: Collection[Pair], repeatable: int | None = None) -> None:
        self._size, self._repeatable = size, repeatable
        self._steps = 0
        self._dead_ends: set[tuple[int, ...]] = set()
        self._opponents = [0] * size  # For each player, a bit for each possible opponent.
        for one, other in allowed:
            self._opponents[one] |= 1 << other
            self._opponents[other] |= 1 << one

    def is_safe(self, rounds: int) -> bool:
        """By Dirac's theorem, a round exists while everyone can still meet half of the field."""
        return min(map(int.bit_count, self._opponents)) - (rounds - 1) >= self._size / 2

    def plan(self, rounds: int, after: Sequence[Pair] = ()) -> list[Matching] | None:
        """Return that many rounds that can follow the round `after`, or None if there are none."""
        return self._plan(self._without(self._opponents, after), rounds)

    def _plan(self, opponents: list[int], rounds: int) -> list[Matching] | None:
        if not rounds:
            return []
        if (key := (rounds, *opponents)) in self._dead_ends:
            return None
        if self._has_enough(opponents, rounds):
            for matching in self._matchings(opponents, (1 << self._size) - 1):
                later = self._plan(self._without(opponents, matching), rounds - 1)
                if later is not None:
                    return [matching, *later]
        self._dead_ends.add(key)
        return None

    def _has_enough(self, opponents: list[int], rounds: int) -> bool:
        """Count the pairs that are left, which rules out most dead ends at once."""
        if self._repeatable is None:
            return all(each.bit_count() >= rounds for each in opponents)
        seats = sum(each.bit_count() - 1 for each in opponents[: self._repeatable])
        return seats >= rounds * (self._size - 2)

    def _matchings(self, opponents: list[int], unpaired: int) -> Iterator[Matching]:
        if not unpaired:
            yield []
            return
        self._steps += self._size
        if self._steps > _MAX_STEPS:
            raise GaveUp
        players = [each for each in range(self._size) if unpaired >> each & 1]
        one = min(players, key=lambda each: (opponents[each] & unpaired).bit_count())
        for other in players:
            if opponents[one] >> other & 1:
                for rest in self._matchings(opponents, unpaired & ~(1 << one | 1 << other)):
                    yield [(min(one, other), max(one, other)), *rest]

    def _without(self, opponents: list[int], matching: Sequence[Pair]) -> list[int]:
        left = list(opponents)
        for one, other in matching:
            if other != self._repeatable:
                left[one] &= ~(1 << other)
                left[other] &= ~(1 << one)
        return left
