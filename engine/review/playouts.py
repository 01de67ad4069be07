"""Extends a mistake's line and the better line past the drops, until they show a reason."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from engine.review.explaining import explain
from engine.review.opinion import Assessment, Opinion
from engine.rules import Game, Side

Searcher = Callable[[Game, int], Opinion]  # Searches a position with a node limit.

KEPT_PLIES = 6  # This many plies are kept from the review's own line.
STRIDE = 3  # This many plies are taken from each further search.
STEPS = (8, 14, 20)  # Look for a reason when the lines are this many plies past the drops.
CLEARLY_BETTER = 1.5  # A ratio of odds: 60% against 50%.


class _Playout:
    """A line that is being extended, and the latest evaluation of its end."""

    def __init__(self, start: Game, opinion: Opinion) -> None:
        self._first, self._opinion = len(start.moves), opinion
        kept = opinion.line if opinion.proven else opinion.line[:KEPT_PLIES]
        self._game = reduce(Game.push, kept, start)
        self.latest = opinion

    @property
    def opinion(self) -> Opinion:
        return replace(self._opinion, played_on=self._game.moves[self._first :])

    def extend_to(self, plies: int, search: Searcher, nodes: int) -> None:
        while len(self._game.moves) < plies and not self._game.outcome:
            self.latest = search(self._game, nodes)
            self._game = reduce(Game.push, self.latest.line[:STRIDE], self._game)


def extend_lines(
    game: Game, assessed: Assessment, search: Searcher, tries: Iterable[int]
) -> Assessment:
    """Return the assessment of a mistake with lines that explain it, or unchanged if none do.

    The mistake is `game`'s last move. `tries` gives the node limit per search for each attempt. If
    an attempt finds no motif, the next one starts again.
    """
    before, move = game.rewound(len(game.moves) - 1), game.moves[-1]
    generic = None
    for after, better in _longer_lines(game, assessed, search, tries):
        if (found := explain(before, move, after, better)) and found.line:
            if not found.is_generic:
                return Assessment(after, better)
            generic = generic or Assessment(after, better)
    return generic or assessed


def _longer_lines(
    game: Game, assessed: Assessment, search: Searcher, tries: Iterable[int]
) -> Iterator[tuple[Opinion, Opinion]]:
    """Yield the played line and the better line: first as found, then longer and longer."""
    assert assessed.instead
    before = game.rewound(len(game.moves) - 1)
    after, better = (replace(each, played_on=()) for each in (assessed.opinion, assessed.instead))
    yield after, better
    first_step = len(before.moves) + sum(before.position.hands)
    for nodes in tries:
        played, instead = _Playout(game, after), _Playout(before, better)
        for steps in STEPS:
            for playout in (played, instead):
                playout.extend_to(first_step + steps, search, nodes)
            # If the better line is no longer clearly better, the playout has made its own mistake.
            if not _is_worse(played.latest, instead.latest, before.position.turn):
                break
            yield played.opinion, instead.opinion


def _is_worse(one: Opinion, other: Opinion, side: Side) -> bool:
    """Compare by odds, because two losing lines differ by only a few points of chances."""
    low, high = one.chances_for(side), other.chances_for(side)
    return high * (1 - low) > CLEARLY_BETTER * low * (1 - high)
