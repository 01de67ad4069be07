"""Matches: seeded random openings, each played twice with colours swapped."""

import queue
import random
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from engine import search
from engine.lab.players import Entrant, Fault, LevelPlayer, Player, seated
from engine.lab.processes import in_a_process
from engine.levels import LEVELS
from engine.rules import NIGER, Game, Rules, RulesError

# The game in which the first entrant is Black, then the one in which it is White.
Pair = tuple[Game, Game]
# A function that plays the pair with a given number.
PairPlayer = Callable[[int], Pair]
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
        """Yield the pairs in the order of their openings, so that stopping early biases no result.

        Raises `EngineError` if an engine fails.
        """
        threads = min(threads, self.pairs)
        over = threading.Event()
        idle: queue.SimpleQueue[PairPlayer] = queue.SimpleQueue()

        def play_pair(number: int) -> Pair:
            table = idle.get()
            try:
                return table(number)
            except ChildProcessError:
                faults.append(Fault("a process of the match crashed or was killed"))
            except Fault as fault:
                faults.append(fault)
            finally:
                idle.put(table)
            over.set()
            raise faults[0]

        faults: list[Fault] = []
        with ThreadPoolExecutor(threads) as pool, ExitStack() as seats:
            try:
                for _ in range(threads):
                    idle.put(self._pair_player(seats, over, alone=threads == 1))
                for pair in _in_order(pool, play_pair, self.pairs, threads):
                    if faults:
                        raise faults[0]
                    yield pair
            finally:
                over.set()
                pool.shutdown(wait=False, cancel_futures=True)

    def _pair_player(self, seats: ExitStack, over: threading.Event, alone: bool) -> PairPlayer:
        # A shallow level spends most of its time in Python, where threads would share the GIL.
        if not alone and all(entrant.name in LEVELS for entrant in self.entrants):
            search.prepare()  # Compile once here, and not in every child process.
            return seats.enter_context(in_a_process(self._pair_of_levels))
        players = [self._seat(seats, entrant) for entrant in self.entrants]
        return lambda number: self._pair(players, number, over)

    def _pair_of_levels(self, number: int) -> Pair:
        players: list[Player] = [LevelPlayer(entrant.name) for entrant in self.entrants]
        # The event is never set: the match ends by killing this process.
        return self._pair(players, number, threading.Event())

    def _seat(self, seats: ExitStack, entrant: Entrant) -> Player:
        with _blaming(entrant):
            return seats.enter_context(seated(entrant, self.rules))

    def _pair(self, players: list[Player], number: int, over: threading.Event) -> Pair:
        return self._game(players, number, 0, over), self._game(players, number, 1, over)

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


def _in_order(pool: Executor, play_pair: PairPlayer, pairs: int, threads: int) -> Iterator[Pair]:
    """Yield results like `pool.map`, but queue only a few at a time, as SPRT asks for very many."""
    waiting: deque[Future[Pair]] = deque()
    for number in range(pairs):
        waiting.append(pool.submit(play_pair, number))
        if len(waiting) >= threads * QUEUED_PER_THREAD:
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
