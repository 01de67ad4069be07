"""How Champion picks a drop from the book: one of the best, by scores and by results."""

import math
import random
from typing import NamedTuple

from engine.book.keys import drops_made
from engine.book.reader import Book, Drop
from engine.rules import Position, Side

FIRST_DROPS = 4  # A game's first drops come from the book even where its line is short.
MAX_SPREADS = 4
TRUSTED_LINE = 3
# In the engine's games, a point of score is worth about half a percent.
POINTS_PER_WIN = 200
# A drop's results count as much as its score once it has this many games. Scores find many drops
# level where one side has by far the harder task, and only results tell those apart.
TRUSTED_GAMES = 12
# A drop is refuted once it has this many games, and less than this share of their points.
REFUTING_GAMES, REFUTED_BELOW = 24, 0.1


class Policy(NamedTuple):
    # A drop that is worth a spread less than another is played e times less often. There is one
    # for each number of drops made, and the last serves for the rest.
    spreads: tuple[float, ...]
    # Whatever its results, no drop is played that scores more than this below the best one that
    # is not refuted.
    max_loss: float


# The first drop varies most, since players notice it. A review marks no loss up to `max_loss`.
CHAMPIONS_POLICY = Policy(spreads=(20, 8, 4, 4, 1.5), max_loss=20)


def choose_drop(
    book: Book, position: Position, seed: int, policy: Policy = CHAMPIONS_POLICY
) -> Drop | None:
    """Return a drop, or None where Champion should search."""
    if not (entry := book.entry(position)):
        return None
    made = drops_made(position.pieces)
    # Near its leaves the book has read less far than Champion's own search would.
    if made >= FIRST_DROPS and len(book.main_line(position)) < TRUSTED_LINE:
        return None
    spread = policy.spreads[min(made, len(policy.spreads) - 1)]
    sound = (drop.score for drop in entry.drops if not is_refuted(drop, position.turn))
    best = next(sound, entry.score)
    allowed = {
        drop: worth
        for drop, worth in zip(entry.drops, worths(entry.drops, position.turn), strict=True)
        if best - drop.score <= policy.max_loss
    }
    gaps = [(max(allowed.values()) - worth) / spread for worth in allowed.values()]
    weights = [math.exp(-gap) if gap <= MAX_SPREADS else 0 for gap in gaps]
    return random.Random(f"{seed} {position}").choices(list(allowed), weights)[0]


def is_refuted(drop: Drop, side: Side) -> bool:
    games = drop.results.games
    return games >= REFUTING_GAMES and drop.results.points(side) < REFUTED_BELOW * games


def worths(drops: tuple[Drop, ...], side: Side) -> list[float]:
    """Return the scores, each moved by how far its games did better or worse than it promised."""
    trusts = [drop.results.games / (drop.results.games + TRUSTED_GAMES) for drop in drops]
    surpluses = [
        POINTS_PER_WIN * (drop.results.points(side) / max(drop.results.games, 1) - 0.5) - drop.score
        for drop in drops
    ]
    rows = list(zip(drops, trusts, surpluses, strict=True))
    # Averaging over games would credit each untried drop with the favourite's results.
    usual = sum(trust * surplus for _, trust, surplus in rows) / (sum(trusts) + 1)
    return [drop.score + trust * (surplus - usual) for drop, trust, surplus in rows]
