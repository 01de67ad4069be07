import pytest

from engine.rules import Game, Rules, parse_position, perft
from tests.vectors import ENDINGS, MOVES, PERFT


@pytest.mark.parametrize("case", MOVES, ids=lambda case: case["case"])
def test_legal_moves_and_the_position_after(case):
    game = Game.from_text(case["rules"], case["position"])
    assert sorted(map(str, game.legal_moves)) == sorted(case["legal"])
    assert str(game.push(case["play"]).position) == case["after"]


@pytest.mark.parametrize("case", ENDINGS, ids=lambda case: case["case"])
def test_endings(case):
    game = Game.from_text(case["rules"], case["position"], case["moves"].split())
    assert str(game.position) == case["after"]
    ending = (game.outcome.result, game.outcome.reason) if game.outcome else (None, None)
    assert ending == (case["result"], case["reason"])


# The compiled generator runs the larger counts too.
@pytest.mark.parametrize(("rules", "position", "depth", "count"), [c for c in PERFT if c[3] < 1e5])
def test_perft(rules, position, depth, count):
    rules = Rules.parse(rules)
    assert perft(parse_position(position, rules), rules, depth) == count
