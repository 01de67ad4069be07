"""The first drops, which recur from game to game: each is searched once, then remembered.

The search is always of one fixed mirror image and knows no seed, so memory changes only the cost.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from engine.rules import Game, Move, Position, Rules, play
from engine.rules.geometry import mirrored
from engine.search.layout import PROVEN
from engine.search.searcher import Limits, Search, Style

REMEMBERED = 4096
SHORTLIST = 4
SHARE_OF_USUAL_NODES = 0.3


def opening_move(game: Game, bonuses: Mapping[Move, int], usual_nodes: int, style: Style) -> Move:
    """The best of the shortlisted drops, once each has its bonus."""
    nodes = int(usual_nodes * SHARE_OF_USUAL_NODES)
    scores = shortlist(game.rules, _fixed_image(game.position), nodes, style)
    worth = {}
    for move, bonus in bonuses.items():
        score = scores.get(_fixed_image(play(game.position, move, game.rules)))
        if score is not None:
            worth[move] = score if abs(score) >= PROVEN else score + bonus
    return max(worth, key=worth.__getitem__)


@lru_cache(REMEMBERED)
def shortlist(rules: Rules, position: Position, nodes: int, style: Style) -> Mapping[Position, int]:
    """The scores of the best few drops, by the position that each leads to."""
    game = Game(rules, (position,))
    distinct = {_fixed_image(play(position, move, rules)): move for move in game.legal_moves}
    leads_to = {move: after for after, move in distinct.items()}
    *_, lines = Search(game, dict.fromkeys(leads_to, 0), Limits(nodes=nodes), style).deepen(
        SHORTLIST
    )
    return {leads_to[line.moves[0]]: line.score for line in lines}


def _fixed_image(position: Position) -> Position:
    black, white = position.pieces
    pieces = min(
        (mirrored(black, across, over), mirrored(white, across, over))
        for across in (False, True)
        for over in (False, True)
    )
    return replace(position, pieces=pieces)
