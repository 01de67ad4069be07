"""Matches: seeded random openings, each played twice with colours swapped."""

import queue
import random
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from engine.lab.players import Entrant, Fault, Player, seated
from engine.rules import NIGER, Game, Rules, RulesError

# The game in which the first entrant is Black, then the one in which it is White.
Pair = tuple[Game, Game]
QUEUED_PER_THREAD = 32


@dataclass(frozen=True)
class Match:
    entrants: tuple[Entrant, Entrant]
    pairs: int
    rules: Rules = NIGER
    opening_drops: int = 4
    seed: int = 1

    def opening(self, number: int) -> Game:
        rng, game = random.Random(f"{self.seed} {number}"), Game(self.rules)
        for _ in range(self.opening_drops):
            game = game.push(rng.choice(game.legal_moves))
        return game

    def play(self, threads: int) -> Generator[Pair, None, None]:
        """Pairs in the order of their openings, so that stopping early favours no result.

        Raises `Fault` if an engine fails.
        """
        over = threading.Event()
        idle: queue.SimpleQueue[list[Player]] = queue.SimpleQueue()

        def play_pair(number: int) -> Pair:
            players = idle.get()
            try:
                return self._game(players, number, 0, over), self._game(players, number, 1, over)
            except Fault as fault:
                faults.append(fault)
                over.set()
                raise
            finally:
                idle.put(players)

        faults: list[Fault] = []
        with ThreadPoolExecutor(threads) as pool, ExitStack() as seats:
            try:
                for _ in range(min(threads, self.pairs)):
                    idle.put([self._seat(seats, entrant) for entrant in self.entrants])
                for pair in _in_order(pool, play_pair, self.pairs, threads * QUEUED_PER_THREAD):
                    if faults:
                        raise faults[0]
                    yield pair
            finally:
                over.set()
                pool.shutdown(wait=False, cancel_futures=True)

    def _seat(self, seats: ExitStack, entrant: Entrant) -> Player:
        with _blaming(entrant):
            return seats.enter_context(seated(entrant, self.rules))

    def _game(self, players: list[Player], number: int, black: int, over: threading.Event) -> Game:
        game = self.opening(number)
        if over.is_set():
            return game
        for index, player in enumerate(players):
            with _blaming(self.entrants[index]):
                player.new_game(
                    random.Random(f"{self.seed} {number} {black} {index}").getrandbits(31)
                )
        while not game.outcome and not over.is_set():
            index = game.position.turn ^ black
            with _blaming(self.entrants[index], game):
                game = game.push(players[index].move(game))
        return game


def _in_order(
    pool: ThreadPoolExecutor, play_pair: Callable[[int], Pair], pairs: int, queued: int
) -> Iterator[Pair]:
    """`pool.map` would queue every pair before it gave the first, and SPRT asks for very many."""
    waiting: deque[Future[Pair]] = deque()
    for number in range(pairs):
        waiting.append(pool.submit(play_pair, number))
        if len(waiting) >= queued:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


@contextmanager
def _blaming(entrant: Entrant, game: Game | None = None) -> Iterator[None]:
    try:
        yield
    except (Fault, RulesError) as error:
        what = error if isinstance(error, Fault) else f"played an illegal move: {error}"
        where = f", at {game.position}" if game else ""
        raise Fault(f"{entrant.name} {what}{where}") from None
