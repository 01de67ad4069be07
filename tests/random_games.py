"""Seeded random rule sets and games."""

import itertools
import random

from engine.rules import SWITCHES, Game, Rules

EVERY_RULE_SET = [Rules(*values) for values in itertools.product(*SWITCHES.values())]


def random_game(rules, seed, plies=1000):
    rng = random.Random(seed)
    game = Game(rules)
    while not game.outcome and len(game.moves) < plies:
        game = game.push(rng.choice(game.legal_moves))
    return game


def won_by_black():
    games = (random_game(Rules(), seed) for seed in itertools.count())
    return [str(move) for move in next(g for g in games if g.outcome.result == "black").moves]
