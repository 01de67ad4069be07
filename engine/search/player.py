"""How a level chooses its move: a search, weakened by that level's seeded mistakes."""

import random
from dataclasses import replace

from engine.book import shipped_book
from engine.book.choice import choose_drop
from engine.levels import LEVELS, Level
from engine.rules import NIGER, PIECES, Game, Geometry, Move, Rules
from engine.search.layout import CHAMPION
from engine.search.openings import opening_move
from engine.search.searcher import Limits, Line, Search, SearchOptions, TranspositionTable
from engine.search.weights import Weights, network_of

# Every level adds noise to its first drops, so that games vary.
OPENING_DROPS = 2
OPENING_WHIM = 20
# Champion's own network is slower, so it gets this share of the nodes.
OWN_NETWORK_SPEED = 0.8


def choose_move(game: Game, level: str, seed: int) -> Move:
    """Return the level's move, which is deterministic. Raises `ValueError` if the game is over."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}; choose from {', '.join(LEVELS)}")
    if game.outcome:
        raise ValueError("the game is over")
    if len(game.legal_moves) == 1:
        return game.legal_moves[0]
    if not (line := book_line(game, level, seed)):
        *_, (line,) = level_search(game, LEVELS[level], seed).deepen()
    return line.moves[0]


def book_line(game: Game, level: str, seed: int) -> Line | None:
    """Return the level's drop from the book, if it has one. Only Champion knows the book."""
    if level != "champion" or game.rules != NIGER:
        return None
    drop = choose_drop(shipped_book(), game.position, seed)
    return Line((drop.move,), drop.score, depth=1) if drop else None


def level_search(
    game: Game,
    level: Level,
    seed: int,
    limits: Limits | None = None,
    table: TranspositionTable | None = None,
    weights: Weights | None = None,
) -> Search:
    rng = random.Random(f"{seed} {game.position}")
    holes = game.rules.board.holes
    blind_spots = sum(1 << hole for hole in holes if rng.random() < level.overlooks)
    limits = limits or level_limits(level)
    is_own_network = game.rules == NIGER and (weights is None or network_of(weights) == CHAMPION)
    if limits.usual_nodes and is_own_network:
        limits = replace(limits, usual_nodes=int(limits.usual_nodes * OWN_NETWORK_SPEED))
    options = SearchOptions(
        selective=level.depth is None,
        learned=level.learned,
        settle_plies=level.settle_plies,
        blind_spots=blind_spots,
        contempt=level.contempt,
        narrow=level.depth is None,
        champion=level.depth is None,
    )
    moves = _noticed_moves(game, blind_spots)
    rng.shuffle(moves)
    if level.depth == 0:
        moves = [max(moves, key=lambda move: move.victim is not None)]
    whim = _whim(level, game)
    candidates = {move: rng.randint(0, whim) for move in moves}
    if limits.usual_nodes and _is_opening(game) and weights is None:
        candidates = {opening_move(game, candidates, limits.usual_nodes, options): 0}
    return Search(game, candidates, limits, options, table, weights)


def level_limits(level: Level) -> Limits:
    depth = None if level.depth is None else max(level.depth, 1)
    return Limits(depth, level.nodes, usual_nodes=level.usual_nodes)


def hand_after_opening(rules: Rules) -> int:
    """Return a side's hand once its noisy drops are made. Those into the centre hardly vary."""
    return PIECES - OPENING_DROPS - rules.centre_drops // 2


def _is_opening(game: Game) -> bool:
    return game.position.hands[game.position.turn] > hand_after_opening(game.rules)


def _whim(level: Level, game: Game) -> int:
    """Return the largest random bonus that a move can get in this position."""
    is_like_dala = game.rules.drop_rows == "capture" and game.rules.board is Geometry.SIX_BY_SIX
    for_drops = level.dala_drop_whim if is_like_dala else level.drop_whim
    return max(level.whim, for_drops * game.position.dropping, OPENING_WHIM * _is_opening(game))


def _noticed_moves(game: Game, blind_spots: int) -> list[Move]:
    noticed = [
        move
        for move in game.legal_moves
        if move.victim is None or move.target is None or not blind_spots >> move.target & 1
    ]
    return noticed or list(game.legal_moves)
