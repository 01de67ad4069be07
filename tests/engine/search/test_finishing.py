"""Endings, checked against a plain minimax over `engine.rules`."""

import pytest

from engine.analysis import analyse
from engine.rules import NIGER, Game, Reason, Rules, Side
from engine.search import choose_move
from tests.random_games import random_game

STRONG = ["master", "champion", "hint"]
LAST_DROP_BLOCKS = "bw.wbw/bw..wb/w..wbb/bwwbbw/bb.bw. w 0 1 0"
# White is far behind, and a position has already occurred twice.
WHITE_MAY_REPEAT = (
    "bb.b../b..b../.b..../.....w/..w.w. b 0 0 0",
    "d5-e5 f2-f3 e5-d5 f3-f2 d5-e5 f2-f3 e5-d5",
)


def wins_within(game, side, plies):
    if game.outcome or plies == 0:
        return bool(game.outcome) and game.outcome.winner is side
    replies = (wins_within(game.push(move), side, plies - 1) for move in game.legal_moves)
    return any(replies) if game.position.turn is side else all(replies)


def plies_to_win(game, side, most):
    return next((plies for plies in range(most + 1) if wins_within(game, side, plies)), None)


def endgames():
    for seed in range(12):
        game = random_game(Rules.parse(["niger", "open", "niger,no-return=on"][seed % 3]), seed)
        if game.outcome.winner is not None:
            for back in (1, 2, 3, 4):
                yield game.rewound(len(game.moves) - back), game.outcome.winner


def test_the_shortest_win_and_the_longest_defence():
    lengths = set()
    for game, winner in endgames():
        winning = game.position.turn is winner
        if (plies := plies_to_win(game, winner, 3 if winning else 4)) is None:
            continue
        lengths.add(plies)
        for level in STRONG:
            assert plies_to_win(game.push(choose_move(game, level, 1)), winner, 3) == plies - 1
        for depth in (None, 4):
            (line,) = analyse(game, depth=depth)
            assert (line.win_in, line.loss_in) == ((plies, None) if winning else (None, plies))
            assert len(line.moves) == plies
    assert lengths == {1, 2, 3, 4}


@pytest.mark.parametrize("level", STRONG)
def test_wins_by_blocking_with_the_last_drop(level):
    game = Game.from_text(position=LAST_DROP_BLOCKS)
    outcome = game.push(choose_move(game, level, 1)).outcome
    assert (outcome.winner, outcome.reason) == (Side.WHITE, Reason.BLOCKED)


@pytest.mark.parametrize("level", STRONG)
def test_wins_by_blocking_with_a_step(level):
    game = Game.from_text(position="bbw.../bw..../.w..../....../.....w w 0 0 0")
    outcome = game.push(choose_move(game, level, 1)).outcome
    assert (outcome.winner, outcome.reason) == (Side.WHITE, Reason.BLOCKED)


def test_a_block_is_only_a_draw_where_the_rules_say_so():
    game = Game.from_text("niger,blocked=draws", LAST_DROP_BLOCKS)
    (block,) = [move for move in game.legal_moves if game.push(move).outcome]
    assert analyse(game, only=[block])[0].score == 0


@pytest.mark.parametrize("level", STRONG)
def test_takes_a_draw_by_repetition_when_behind(level):
    game = Game.from_text("niger", WHITE_MAY_REPEAT[0], WHITE_MAY_REPEAT[1].split())
    assert game.push(choose_move(game, level, 1)).outcome.reason is Reason.REPETITION


def test_a_second_occurrence_is_not_yet_a_draw():
    game = Game.from_text("niger", WHITE_MAY_REPEAT[0], WHITE_MAY_REPEAT[1].split()[:3])
    assert analyse(game)[0].score < -100


def test_a_win_that_comes_after_sixty_quiet_steps_is_no_win():
    board = "bb..b./....../....../....../w.w..w b 0 0"
    assert analyse(Game.from_text(position=f"{board} 57"))[0].win_in == 3
    assert analyse(Game.from_text(position=f"{board} 58"))[0].score == 0


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6])
def test_master_turns_a_lead_of_three_into_a_win(seed):
    def lead(position):
        return position.count(position.turn) - position.count(position.turn.other)

    whole = random_game(NIGER, seed)
    game = Game(NIGER, (next(each for each in whole.positions if lead(each) >= 3),))
    while not game.outcome:
        game = game.push(choose_move(game, "master", seed))
    assert game.outcome.winner is game.start.turn
