"""Long legal games, so that a benchmark's games never end under it."""

import random
from functools import cache

from engine.rules import PASS, Game

_PATIENCE = 40  # Steps without a capture before one is looked for.


@cache
def long_game(seed, plies):
    """Both sides put off capturing, and never repeat a position."""
    rng = random.Random(seed)
    game, setbacks = Game(), 0
    while len(game.moves) < plies:
        if after := _next(game, rng):
            game = after
        else:
            setbacks += 1
            kept = 0 if setbacks % 20 == 0 else len(game.moves) - rng.randint(1, 60)
            game = game.rewound(max(kept, 0))
    return [str(move) for move in game.moves]


def _next(game, rng):
    wants_capture = game.position.quiet >= _PATIENCE
    moves = rng.sample(game.legal_moves, len(game.legal_moves))
    for move in sorted(moves, key=lambda move: (move.victim is not None) != wants_capture):
        after = game.push(move)
        if after.legal_moves and after.occurrences == 1 and PASS not in after.legal_moves:
            return after
    return None
