import pytest

from engine import search
from engine.rules import Game, Rules, legal_moves, parse_position, perft
from tests.random_games import EVERY_RULE_SET, random_game
from tests.vectors import MOVES, PERFT


@pytest.mark.parametrize(("rules", "position", "depth", "count"), PERFT)
def test_perft(rules, position, depth, count):
    rules = Rules.parse(rules)
    assert search.perft(parse_position(position, rules), rules, depth) == count


def test_the_moves_of_every_listed_case():
    for case in MOVES:
        game = Game.from_text(case["rules"], case["position"])
        generated = search.generated_moves(game.position, game.rules)
        assert sorted(map(str, generated)) == sorted(case["legal"]), case["case"]


@pytest.mark.parametrize("seed", range(len(EVERY_RULE_SET)))
def test_agrees_with_the_readable_rules_through_a_random_game(seed):
    rules = EVERY_RULE_SET[seed]
    game = random_game(rules, seed, plies=150)
    for position in game.positions:
        generated = search.generated_moves(position, rules)
        assert sorted(map(str, generated)) == sorted(map(str, legal_moves(position, rules)))
    # Depth 3 also tests a move's effects: the end of the drops, bans and the end of the game.
    for position in (game.positions[22], game.positions[-2]):
        depth = 3 if search.perft(position, rules, 2) < 300 else 2
        assert search.perft(position, rules, depth) == perft(position, rules, depth)


@pytest.mark.parametrize("depth", [-1, 13])
def test_perft_refuses_a_depth_out_of_range(depth):
    with pytest.raises(ValueError, match="from 0 to 12"):
        search.perft(Game().position, Rules(), depth)
