"""Builds a book: first the tree, then rounds of games, each of which learns from those before."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from tqdm import tqdm

from engine.book import Book
from engine.book.choice import CHAMPIONS_POLICY
from engine.book.storage import encode
from engine.lab.book.games import (
    Opening,
    Played,
    follow_book,
    missing_openings,
    play_game,
    with_models,
    with_results,
)
from engine.lab.book.jobs import Jobs
from engine.lab.book.tree import Tree
from engine.rules import Game, Move, Side

ROUND = 20


@dataclass(frozen=True)
class BookPlan:
    positions: int
    nodes: int
    games: int
    game_nodes: int
    seed: int


def build_book(plan: BookPlan, jobs: Jobs) -> bytes:
    tree = Tree()
    with tqdm(total=plan.positions, unit="position", disable=None) as progress:
        for _ in tree.grow(plan.positions, plan.nodes, jobs):
            progress.update(len(tree.searched) - progress.n)
    games, firsts = _Games(plan, tree, jobs), range(0, plan.games, ROUND)
    for number, first in enumerate(tqdm(firsts, unit="round", disable=None)):
        # The side lines get their games halfway, so that any lucky drop is then tested.
        if number == len(firsts) // 2:
            games.play_missing()
        games.play_round(min(ROUND, plan.games - first))
    # Lines that beat a search can still lose to the book's own answers, which deepening adds to.
    deepening = plan.positions // 10
    tree.deepen(deepening, plan.nodes, jobs)
    for _ in tqdm(range(len(firsts) // 3), unit="round", disable=None):
        games.play_both_sides()
    tree.deepen(deepening, plan.nodes, jobs)
    games.play_missing()
    # The engine can repeat one slip in dozens of games, which would make a level line look lost.
    rows = with_results(tree.backed_up(), games.played, count_repeats=False)
    return encode(*with_models(Book(encode(rows)), rows, games.played))


class _Games:
    def __init__(self, plan: BookPlan, tree: Tree, jobs: Jobs) -> None:
        self._plan, self._tree, self._jobs = plan, tree, jobs
        self._rng = random.Random(plan.seed)
        self.played: list[Played] = []

    def play_round(self, count: int) -> None:
        """Play with the book against without it."""
        self._learn(self._encoded(), [Opening(book_side=Side(n % 2)) for n in range(count)])

    def play_both_sides(self) -> None:
        """Play a round of the lines that Champion would choose against itself."""
        data = self._encoded()
        book, seeds = Book(data), (self._rng.getrandbits(31) for _ in range(ROUND))
        games = [follow_book(book, Game(), seed, CHAMPIONS_POLICY) for seed in seeds]
        self._learn(data, [Opening(game.moves) for game in games])

    def play_missing(self) -> None:
        data = self._encoded()
        openings = missing_openings(Book(data), self.played, self._plan.games, self._rng)
        self._play(data, list(openings))

    def _learn(self, data: bytes, openings: Sequence[Opening]) -> None:
        """Play these, and add the position where each game left the tree."""
        lines = [game.counts_for for game in self._play(data, openings)]
        self._tree.extend(lines, len(lines), self._plan.nodes, self._jobs)

    def _encoded(self) -> bytes:
        # Repeats count here, so that the games move on from a line that keeps losing.
        return encode(with_results(self._tree.backed_up(), self.played, count_repeats=True))

    def _play(self, data: bytes, openings: Sequence[Opening]) -> list[Played]:
        book, checksum = Book(data), zlib.crc32(data)

        # The checksum keeps a checkpoint from answering with another book's game.
        def book_game(_checksum: int, drops: list[str], side: int | None, *rest: int) -> list[str]:
            return play_game(book, drops, side, *rest)

        nodes = self._plan.game_nodes
        calls = [
            (checksum, list(map(str, each.drops)), each.book_side, nodes, self._rng.getrandbits(31))
            for each in openings
        ]
        results = self._jobs.run(book_game, calls)
        finished = tqdm(results, total=len(calls), unit="game", leave=False, disable=None)
        games = [
            Played(each.forced, result, tuple(map(Move.parse, moves)))
            for each, (result, *moves) in zip(openings, finished, strict=True)
        ]
        self.played += games
        return games
