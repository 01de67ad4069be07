"""Looks through games between the levels for the puzzles that a collection still lacks."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.lab.puzzles.prover import Prover
from engine.lab.puzzles.recipes import RECIPES, make_puzzle
from engine.puzzles import Grade, Puzzle, Theme
from engine.rules import NIGER, Game
from engine.search import choose_move

# Uneven pairs make the mistakes that puzzles punish.
PLAYERS = ("apprentice", "player", "expert", "expert")
# Between those, one side is nearly always far ahead by the ending. These two trade pieces.
ENDING_PLAYERS = ("novice", "apprentice")
MAX_PLIES = 90
JUDGE = "master"
DROPS_JUDGE = "champion"  # The Master does not see past six drops.


class Miner:
    def __init__(self, known: Iterable[Puzzle], each: int) -> None:
        """Wants `each` puzzles of every theme at every grade, `known` ones included."""
        self._prover = Prover()
        self._ids: set[str] = set()
        self.wanted = Counter({(theme, grade): each for theme in Theme for grade in Grade})
        for puzzle in known:
            self._count(puzzle)

    def mine(self, seed: str) -> Puzzle | None:
        """Plays one game. It gives one puzzle at most, as its positions are much alike."""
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
    """Each new position of one game, as the start of a game with no past."""
    levels, seed = rng.choices(players, k=2), rng.getrandbits(62)
    game = Game()
    while not game.outcome and len(game.moves) < MAX_PLIES:
        if game.occurrences == 1:
            yield Game(NIGER, (replace(game.position, quiet=0),))
        game = game.push(choose_move(game, levels[game.position.turn], seed))


def _is_good_play(puzzle: Puzzle) -> bool:
    """The proof needs no opinion, but a puzzle should not teach a move that the engine shuns."""
    judge = DROPS_JUDGE if puzzle.theme is Theme.DROPS else JUDGE
    return choose_move(puzzle.start, judge, 0) in puzzle.answers.right
