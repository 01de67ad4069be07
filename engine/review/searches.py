"""The searches for reviews and the analysis board. Each call is short enough for one job."""

from collections.abc import Iterable, Sequence

from engine.analysis import Line, analyse, winning_chances
from engine.review.grading import COSTS, MIN_COST, Grade, find_mistakes, turning_point
from engine.review.opinion import Assessment, Opinion
from engine.review.playouts import extend_lines
from engine.rules import Game, Move, Side
from engine.rules.symmetry import equivalent_moves

POSITION_NODES = 400_000
BOARD_NODES = 1_500_000
FEW_LINES = 3
# A search for more than FEW_LINES, as for the heat map, gets this many times the nodes.
MAP_EFFORT = 2
# These limit each of the searches that extend a mistake's lines.
REASON_NODES = 15_000
TURNING_POINT_NODES = (60_000, 100_000, 160_000)
SKETCH_NODES = 600_000  # This is shared among all the positions of a game.
SKETCH_POINTS = 200
# A longer game gets the same total nodes as one this long, which bounds the cost of a review.
FULL_DEPTH_PLIES = 160


def best_lines(game: Game, count: int) -> list[Opinion]:
    """Return the best lines, without mirror-image duplicates. A finished game gives its result."""
    if count == 1:
        return _opinions(game, 1, POSITION_NODES)
    distinct = equivalent_moves(game)
    nodes = BOARD_NODES * (MAP_EFFORT if count > FEW_LINES else 1)
    return _opinions(game, count, nodes, distinct)


def assess(game: Game, previous: Opinion | None, plies_in_all: int) -> Assessment:
    """Grade and explain `game`'s last move. `previous` evaluates the position before that move."""
    return find_reason(game, grade_move(game, previous, plies_in_all), plies_in_all)


def grade_move(game: Game, previous: Opinion | None, plies_in_all: int) -> Assessment:
    """Evaluate the position. If the last move lost chances, evaluate the better move too."""
    nodes = _scaled_nodes(POSITION_NODES, plies_in_all)
    [opinion] = _opinions(game, 1, nodes)
    if previous is None or previous.line[0] == game.moves[-1]:
        return Assessment(opinion)
    mover, better_move = game.position.turn.other, previous.line[0]
    if previous.chances_for(mover) - opinion.chances_for(mover) < MIN_COST:
        return Assessment(opinion)
    # The played move has now been searched one ply deeper than the better one, so match that.
    [check] = _opinions(game.rewound(len(game.moves) - 1).push(better_move), 1, nodes)
    return Assessment(opinion, Opinion(check.chances, (better_move, *check.line), check.proven))


def find_reason(game: Game, assessed: Assessment, plies_in_all: int) -> Assessment:
    """Make one quick attempt to explain the last move, if it is worse than an inaccuracy."""
    mover, better = game.position.turn.other, assessed.instead
    cost = better.chances_for(mover) - assessed.opinion.chances_for(mover) if better else 0
    if cost < COSTS[Grade.MISTAKE]:
        return assessed
    return extend_lines(game, assessed, _search, [_scaled_nodes(REASON_NODES, plies_in_all)])


def explain_turning_point(
    game: Game, assessments: Sequence[Assessment], winner: Side | None
) -> dict[int, Assessment]:
    """Search harder for the turning point's reason, and return its new assessment by ply."""
    turning = turning_point(find_mistakes(game, assessments), assessments, winner)
    if turning is None:
        return {}
    ply = turning.ply
    return {ply: extend_lines(game.rewound(ply), assessments[ply], _search, TURNING_POINT_NODES)}


def _search(game: Game, nodes: int) -> Opinion:
    return _opinions(game, 1, nodes)[0]


def _scaled_nodes(nodes: int, plies_in_all: int) -> int:
    return nodes * FULL_DEPTH_PLIES // max(plies_in_all, FULL_DEPTH_PLIES)


def sketch(game: Game) -> list[float]:
    """Estimate Black's chances in every position, for the graph that is shown during a review.

    In a long game, neighbouring positions share one search.
    """
    plies = len(game.moves)
    stride = plies // SKETCH_POINTS + 1
    nodes = min(SKETCH_NODES * stride // (plies + 1), POSITION_NODES)
    results = {ply: _opinions(game.rewound(ply), 1, nodes) for ply in range(plies, -1, -stride)}
    return [results[ply + (plies - ply) % stride][0].chances for ply in range(plies + 1)]


def _opinions(
    game: Game, count: int, nodes: int, only: Iterable[Move] | None = None
) -> list[Opinion]:
    if game.outcome:
        return [Opinion.of_outcome(game.outcome)]
    return [_opinion(game, line) for line in analyse(game, lines=count, nodes=nodes, only=only)]


def _opinion(game: Game, line: Line) -> Opinion:
    chances = winning_chances(line.score if game.position.turn is Side.BLACK else -line.score)
    plies = line.win_in or line.loss_in
    end = game
    for move in line.moves:
        if end.outcome:  # The search's line may continue past a draw that ends the game.
            break
        end = end.push(move)
    return Opinion(
        round(chances, 4), end.moves[len(game.moves) :], bool(plies), plies and (plies + 1) // 2
    )
