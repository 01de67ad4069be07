"""Champion's games from the book, which give each position its results and model game."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain

from engine.book import Book, Results
from engine.book.choice import Policy, choose_drop
from engine.book.keys import Key, drops_made, key_of
from engine.book.storage import Row
from engine.lab.book.tree import MAX_DROPS, Scores
from engine.levels import LEVELS
from engine.rules import PIECES, Game, Move, Side
from engine.search.player import level_search

# These games try any drop, and do not give one up after a little bad luck.
POLICY = Policy((8, 8, 8, 8, 3), math.inf)
# For each this many games from the empty board, a position of that kind gets at least one.
GAMES_PER_MAIN_GAME, GAMES_PER_SIDE_GAME = 50, 500
MIN_GAMES_FOR_A_MODEL = 2
RESULTS = ("black", "draw", "white")


@dataclass(frozen=True)
class Opening:
    """How a game begins. It counts only for the positions from `forced` drops on."""

    drops: tuple[Move, ...] = ()
    forced: int = 0
    book_side: Side | None = None
    """The side that may use the book after `drops`. The other always searches."""


@dataclass(frozen=True)
class Played:
    forced: int
    result: str
    moves: tuple[Move, ...]

    @cached_property
    def counts_for(self) -> list[Key]:
        game = Game.from_text(moves=map(str, self.moves[:MAX_DROPS]))
        return [key_of(position) for position in game.positions[self.forced :]]

    @cached_property
    def after_drops(self) -> Key:
        return key_of(Game.from_text(moves=map(str, self.moves[: 2 * PIECES])).position)


def play_game(book: Book, drops: list[str], side: int | None, nodes: int, seed: int) -> list[str]:
    """Have Champion play itself at these usual nodes, and return the result and then every move."""
    game, champion = Game.from_text(moves=drops), replace(LEVELS["champion"], usual_nodes=nodes)
    while not game.outcome:
        if game.position.turn == side and (drop := choose_drop(book, game.position, seed, POLICY)):
            game = game.push(drop.move)
        else:
            *_, (line,) = level_search(game, champion, seed).deepen()
            game = game.push(line.moves[0])
    return [game.outcome.result, *map(str, game.moves)]


def follow_book(book: Book, game: Game, seed: int, policy: Policy) -> Game:
    """Return the game after both sides have dropped from the book for as long as it allows."""
    while drop := choose_drop(book, game.position, seed, policy):
        game = game.push(drop.move)
    return game


def missing_openings(
    book: Book, played: Iterable[Played], games: int, rng: random.Random
) -> Iterator[Opening]:
    """Yield openings for the positions that people look at most, where those have too few games."""
    counts = Counter(key for each in played for key in each.counts_for)
    for start, one_in in _needing_games(book):
        while start.position in book and counts[key_of(start.position)] < games // one_in:
            game = follow_book(book, start, rng.getrandbits(31), POLICY)
            counts.update(map(key_of, game.positions[len(start.moves) :]))
            yield Opening(game.moves, len(start.moves))


def _needing_games(book: Book) -> Iterator[tuple[Game, int]]:
    """Yield the main line, and each first drop with its own main line and every answer to it."""
    for game in _along_main_line(book, Game()):
        yield game, GAMES_PER_MAIN_GAME
    for first in map(Game().push, Game().legal_moves):
        yield first, GAMES_PER_MAIN_GAME
        for game in chain(map(first.push, first.legal_moves), _along_main_line(book, first)):
            yield game, GAMES_PER_SIDE_GAME


def _along_main_line(book: Book, game: Game) -> Iterator[Game]:
    return accumulate(book.main_line(game.position), Game.push, initial=game)


def with_results(
    scores: dict[Key, Scores], played: Sequence[Played], count_repeats: bool
) -> dict[Key, Row]:
    """Return the rows. Games with one position after the drops and one result are repeats."""
    tally: dict[tuple[Key, str], list[Key]] = defaultdict(list)
    for game in played:
        for key in game.counts_for:
            tally[key, game.result].append(game.after_drops)
    counted = list if count_repeats else set
    return {
        key: Row(each, Results(*(len(counted(tally[key, result])) for result in RESULTS)))
        for key, each in scores.items()
    }


def with_models(
    book: Book, rows: dict[Key, Row], played: Sequence[Played]
) -> tuple[dict[Key, Row], list[tuple[Move, ...]]]:
    """Return the rows with their model games' numbers, and those games.

    A model has the commonest result, keeps closest to the best drops and is short.
    """
    ranked: dict[Key, list[tuple[int, int, int, int]]] = defaultdict(list)
    for number, game in enumerate(played):
        losses = _losses(book, game)
        for key in rows.keys() & game.counts_for:
            alike = rows[key].results[RESULTS.index(game.result)]
            ranked[key].append((-alike, sum(losses[drops_made(key) :]), len(game.moves), number))
    rows, models = dict(rows), dict[tuple[Move, ...], int]()
    for key in sorted(ranked):
        if len(ranked[key]) >= MIN_GAMES_FOR_A_MODEL:
            moves = played[min(ranked[key])[-1]].moves
            rows[key] = rows[key]._replace(model_game=models.setdefault(moves, len(models)))
    return rows, list(models)


def _losses(book: Book, played: Played) -> list[int]:
    """Return the points that each drop gave away, or 0 where the book does not know."""
    game, losses = Game(), []
    for move in played.moves[:MAX_DROPS]:
        drops = entry.drops if (entry := book.entry(game.position)) else ()
        losses.append(sum(drops[0].score - drop.score for drop in drops if drop.move == move))
        game = game.push(move)
    return losses
