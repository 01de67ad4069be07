"""The searches behind a review and the analysis board. Each call is one short slice of work."""

from engine.analysis import Line, analyse, winning_chances
from engine.review.grading import NOTICEABLE
from engine.review.opinion import Assessment, Opinion
from engine.rules import Game, Side

POSITION_NODES = 400_000
BOARD_NODES = 1_500_000
SKETCH_NODES = 600_000  # For all the positions of a game together.
SKETCH_POINTS = 200
# A longer game shares out the work of one this long, which bounds the cost of any review.
FULL_DEPTH_PLIES = 160


def best_lines(game: Game, count: int) -> list[Opinion]:
    """Best first; for a game that is over, just its result."""
    return _opinions(game, count, POSITION_NODES if count == 1 else BOARD_NODES)


def assess(game: Game, previous: Opinion | None, plies_in_all: int) -> Assessment:
    """`previous` is the opinion of the position before `game`'s last move."""
    nodes = POSITION_NODES * FULL_DEPTH_PLIES // max(plies_in_all, FULL_DEPTH_PLIES)
    [opinion] = _opinions(game, 1, nodes)
    if previous is None or previous.line[0] == game.moves[-1]:
        return Assessment(opinion)
    mover, rival = game.position.turn.other, previous.line[0]
    if previous.chances_for(mover) - opinion.chances_for(mover) < NOTICEABLE:
        return Assessment(opinion)
    # The played move has now been seen one ply deeper than its rival. Even that up.
    [check] = _opinions(game.rewound(len(game.moves) - 1).push(rival), 1, nodes)
    return Assessment(opinion, Opinion(check.chances, (rival, *check.line), check.proven))


def sketch(game: Game) -> list[float]:
    """Black's chances in each position, at a glance. In a long game, neighbours share a look."""
    plies = len(game.moves)
    stride = plies // SKETCH_POINTS + 1
    nodes = min(SKETCH_NODES * stride // (plies + 1), POSITION_NODES)
    looks = {ply: _opinions(game.rewound(ply), 1, nodes) for ply in range(plies, -1, -stride)}
    return [looks[ply + (plies - ply) % stride][0].chances for ply in range(plies + 1)]


def _opinions(game: Game, count: int, nodes: int) -> list[Opinion]:
    if game.outcome:
        return [Opinion.of_outcome(game.outcome)]
    return [_opinion(game, line) for line in analyse(game, lines=count, nodes=nodes)]


def _opinion(game: Game, line: Line) -> Opinion:
    chances = winning_chances(line.score if game.position.turn is Side.BLACK else -line.score)
    proven = line.win_in is not None or line.loss_in is not None
    end = game
    for move in line.moves:
        if end.outcome:  # The search may read past a draw that the rules call at once.
            break
        end = end.push(move)
    return Opinion(round(chances, 4), end.moves[len(game.moves) :], proven)
