"""Carrying the two lines of a mistake on, past the drops, until they show a reason for it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from engine.review.explaining import explain
from engine.review.opinion import Assessment, Opinion
from engine.rules import Game, Side

Look = Callable[[Game, int], Opinion]  # A search of so many nodes.

KEPT_PLIES = 6  # Of the line that the review's own search found.
STRIDE = 3  # Moves taken from each further search.
STEPS = (8, 14, 20)  # How far into the stepping the lines go before each look for a reason.
CLEARLY_BETTER = 1.5  # Times the odds: 60% against 50%.


class _Playout:
    """An opinion's line, as far as it has been played, and the latest look at how it stands."""

    def __init__(self, start: Game, opinion: Opinion) -> None:
        self._first, self._opinion = len(start.moves), opinion
        kept = opinion.line if opinion.proven else opinion.line[:KEPT_PLIES]
        self._game = reduce(Game.push, kept, start)
        self.standing = opinion

    @property
    def opinion(self) -> Opinion:
        return replace(self._opinion, played_on=self._game.moves[self._first :])

    def reach(self, plies: int, look: Look, nodes: int) -> None:
        while len(self._game.moves) < plies and not self._game.outcome:
            self.standing = look(self._game, nodes)
            self._game = reduce(Game.push, self.standing.line[:STRIDE], self._game)


def play_on(game: Game, weighed: Assessment, look: Look, tries: Iterable[int]) -> Assessment:
    """`weighed` holds `game`'s last move to be a mistake. It is kept if no reason is found.

    `tries` are nodes for each search. When one finds no shape, the next starts afresh.
    """
    before, move = game.rewound(len(game.moves) - 1), game.moves[-1]
    plain = None
    for after, better in _longer_lines(game, weighed, look, tries):
        if (found := explain(before, move, after, better)) and found.line:
            if not found.is_plain:
                return Assessment(after, better)
            plain = plain or Assessment(after, better)
    return plain or weighed


def _longer_lines(
    game: Game, weighed: Assessment, look: Look, tries: Iterable[int]
) -> Iterator[tuple[Opinion, Opinion]]:
    """After the move, and after the better one: first as they were found, then played on."""
    assert weighed.instead
    before = game.rewound(len(game.moves) - 1)
    after, better = (replace(each, played_on=()) for each in (weighed.opinion, weighed.instead))
    yield after, better
    first_step = len(before.moves) + sum(before.position.hands)
    for nodes in tries:
        played, instead = _Playout(game, after), _Playout(before, better)
        for steps in STEPS:
            for playout in (played, instead):
                playout.reach(first_step + steps, look, nodes)
            # Lines that end up ranked otherwise than they began hold a fresh mistake.
            if not _is_worse(played.standing, instead.standing, before.position.turn):
                break
            yield played.opinion, instead.opinion


def _is_worse(one: Opinion, other: Opinion, side: Side) -> bool:
    """By odds, since two lines that both lead downhill end only a few points apart."""
    low, high = one.chances_for(side), other.chances_for(side)
    return high * (1 - low) > CLEARLY_BETTER * low * (1 - high)
