"""Builds a book: first the tree, then rounds of games, each of which learns from those before."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from tqdm import tqdm

from engine.book import Book
from engine.book.storage import encode
from engine.lab.book.games import (
    Opening,
    Played,
    missing_openings,
    play_game,
    with_models,
    with_results,
)
from engine.lab.book.jobs import Jobs
from engine.lab.book.tree import Tree
from engine.rules import Move, Side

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
    tree.deepen(plan.positions // 10, plan.nodes, jobs)
    games.play_missing()
    rows = with_results(tree.backed_up(), games.played)
    return encode(*with_models(Book(encode(rows)), rows, games.played))


class _Games:
    def __init__(self, plan: BookPlan, tree: Tree, jobs: Jobs) -> None:
        self._plan, self._tree, self._jobs = plan, tree, jobs
        self._rng = random.Random(plan.seed)
        self.played: list[Played] = []

    def play_round(self, count: int) -> None:
        """Play with the book against without it, and add the position where each game left it."""
        games = self._play([Opening(book_side=Side(number % 2)) for number in range(count)])
        self._tree.extend([game.counts_for for game in games], count, self._plan.nodes, self._jobs)

    def play_missing(self) -> None:
        book = Book(self._encoded())
        self._play(list(missing_openings(book, self.played, self._plan.games, self._rng)))

    def _encoded(self) -> bytes:
        return encode(with_results(self._tree.backed_up(), self.played))

    def _play(self, openings: Sequence[Opening]) -> list[Played]:
        data = self._encoded()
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
