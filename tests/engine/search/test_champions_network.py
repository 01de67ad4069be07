import random
from dataclasses import replace

import pytest

from engine.levels import LEVELS
from engine.rules import PRESETS, Game
from engine.rules.symmetry import mirror_images
from engine.search.kernel import champion, patterns
from engine.search.layout import CHAMPION, CHAMPION_SIZES, MAX_ACTIVE
from engine.search.player import level_search
from engine.search.searcher import Limits, Search, SearchOptions
from engine.search.weights import shipped_weights


def random_game(plies, seed, rules="niger"):
    game, rng = Game(PRESETS[rules]), random.Random(seed)
    while len(game.moves) < plies and not game.outcome:
        game = game.push(rng.choice(game.legal_moves))
    return game


def best_line(game, limits, weights=None, **options):
    moves = dict.fromkeys(game.legal_moves, 0)
    *_, (line,) = Search(game, moves, limits, SearchOptions(**options), weights=weights).deepen()
    return line


def test_every_pattern_has_a_row_of_the_weights():
    assert patterns.ALONG_RANK.max() + patterns.ALONG_FILE.max() < len(patterns.CROSSES)
    assert patterns.CROSSES.max() + 1 == CHAMPION_SIZES["crosses"]
    assert patterns.SQUARES.max() + 1 == CHAMPION_SIZES["squares"]
    assert patterns.NEIGHBOURS.max() + 1 == CHAMPION_SIZES["neighbours"]
    assert champion.ACTIVE <= MAX_ACTIVE


def test_it_foresees_a_draw_on_a_locked_board_and_none_on_a_won_one():
    def cost_of_contempt(position):
        game = Game.from_text("niger", position)
        plain, shunning = (
            best_line(game, Limits(depth=1), champion=True, contempt=each).score for each in (0, 40)
        )
        return plain - shunning

    assert cost_of_contempt("bwwb../wbbwbw/bwwbwb/.wbwb./.bw.bw b 0 0 0") > 40
    assert abs(cost_of_contempt("bb.b../w.b.w./.bwb../b..w.b/.b..w. b 0 0 0")) < 10


@pytest.mark.parametrize("plies", [5, 12, 19, 26, 33])
def test_mirror_images_get_the_same_score(plies):
    game = random_game(plies, seed=plies)
    images = mirror_images(game.rules.board, *game.position.pieces)
    games = [Game(game.rules, (replace(game.position, pieces=tuple(each)),)) for each in images]
    assert len({best_line(each, Limits(depth=1), champion=True).score for each in games}) == 1


@pytest.mark.parametrize(
    ("level", "rules", "network"),
    [("champion", "niger", CHAMPION), ("champion", "dili", "6x5"), ("master", "niger", "6x5")],
)
def test_only_champion_uses_it_and_only_under_the_niger_rules(level, rules, network):
    def lines(weights):
        game, limits = random_game(10, 1, rules), Limits(depth=4)
        return list(level_search(game, LEVELS[level], 1, limits, weights=weights).deepen())

    assert lines(None) == lines(shipped_weights(network))


def test_its_weights_are_refused_under_other_rules():
    with pytest.raises(ValueError, match="Champion's weights are for niger, not for dili"):
        best_line(Game(PRESETS["dili"]), Limits(depth=1), shipped_weights(CHAMPION))


def test_it_beats_the_boards_network_at_equal_depth():
    margin = 0
    for seed in range(300):
        game, ours = random_game(6, seed // 2), seed % 2
        while not game.outcome and game.position.quiet < 12:
            line = best_line(game, Limits(depth=3), champion=game.position.turn == ours)
            game = game.push(line.moves[0])
        if game.outcome and game.outcome.winner is not None:
            margin += 1 if game.outcome.winner == ours else -1
    # Between equal networks the margin's standard deviation is about 12.
    assert margin >= 36
