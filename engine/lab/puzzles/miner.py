"""Searches games between the levels for the puzzles that a collection still lacks.

The same file and seed give the same puzzles. `dara puzzles`, with its default options, made the
last 120 shipped puzzles from a file of the first 360.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.lab.puzzles.prover import Prover
from engine.lab.puzzles.recipes import RECIPES, make_puzzle
from engine.puzzles import Grade, Puzzle, Theme
from engine.rules import NIGER, Game
from engine.search import choose_move

# Games between unequal levels have the mistakes that puzzles are made from.
PLAYERS = ("apprentice", "player", "expert", "expert")
# In those games one side is nearly always far ahead by the endgame. These two levels trade pieces.
ENDING_PLAYERS = ("novice", "apprentice")
MAX_PLIES = 90
JUDGE = "master"
DROPS_JUDGE = "champion"  # Master searches too shallowly to see past six drops.


class Miner:
    def __init__(self, known: Iterable[Puzzle], each: int) -> None:
        """Aim for `each` puzzles of every theme at every grade, counting the `known` ones."""
        self._prover = Prover()
        self._ids: set[str] = set()
        self.wanted = Counter({(theme, grade): each for theme in Theme for grade in Grade})
        for puzzle in known:
            self._count(puzzle)

    def mine(self, seed: str) -> Puzzle | None:
        """Play one game and return at most one puzzle, since a game's positions are similar."""
        rng = random.Random(seed)
        wants_endings_only = all(theme is Theme.ENDING for theme, _ in self.wanted)
        games = list(self_play(rng, ENDING_PLAYERS if wants_endings_only else PLAYERS))
        rng.shuffle(games)
        scarcest_first = sorted(
            (recipe for recipe in RECIPES if self.wanted[recipe.theme, recipe.grade]),
            key=lambda recipe: (-self.wanted[recipe.theme, recipe.grade], rng.random()),
        )
        for recipe in scarcest_first:
            for game in games:
                puzzle = make_puzzle(game, recipe, self._prover)
                if puzzle and puzzle.id not in self._ids and _is_good_play(puzzle):
                    self._count(puzzle)
                    return puzzle
        return None

    def _count(self, puzzle: Puzzle) -> None:
        self._ids.add(puzzle.id)
        self.wanted -= Counter([(puzzle.theme, puzzle.grade)])


def self_play(rng: random.Random, players: Sequence[str]) -> Iterator[Game]:
    """Play one game, and yield each new position as a game with no history."""
    levels, seed = rng.choices(players, k=2), rng.getrandbits(62)
    game = Game()
    while not game.outcome and len(game.moves) < MAX_PLIES:
        if game.occurrences == 1:
            yield Game(NIGER, (replace(game.position, quiet=0),))
        game = game.push(choose_move(game, levels[game.position.turn], seed))


def _is_good_play(puzzle: Puzzle) -> bool:
    """Return whether the engine plays a right move, so that no puzzle teaches a poor one."""
    judge = DROPS_JUDGE if puzzle.theme is Theme.DROPS else JUDGE
    return choose_move(puzzle.start, judge, 0) in puzzle.answers.right
