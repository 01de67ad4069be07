"""What Champion spends and how well it plays, beside the release's Champion."""

import os
import random
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from engine.lab.tally import Tally
from engine.rules import Game
from tests.harness.commits import unpack
from tests.harness.processes import ROOT
from tests.load.meter import judge, note

RELEASE = "2558e34"
SEED = 1


class Champion:
    def __init__(self, process):
        self.process, self.nodes, self.seconds, self.moves = process, 0, 0, 0

    def move(self, game, seed):
        print(seed, *game.moves, file=self.process.stdin, flush=True)
        move, nodes, seconds = self.process.stdout.readline().split()
        self.nodes += int(nodes)
        self.seconds += float(seconds)
        self.moves += 1
        return move


class RandomMover:
    def move(self, game, seed):
        return random.Random(f"{seed} {len(game.moves)}").choice(game.legal_moves)


@contextmanager
def champion_of(checkout, divisor):
    command = [sys.executable, "-P", Path(__file__).with_name("scaled_champion.py"), str(divisor)]
    env = {**os.environ, "PYTHONPATH": str(checkout)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as process:
        yield Champion(process)


def played(players, seed, random_drops):
    game = Game()
    while not game.outcome:
        player = RandomMover() if len(game.moves) < random_drops else players[game.position.turn]
        game = game.push(player.move(game, seed))
    return game


def match(first, second, games, name):
    """Pairs with colours swapped: by turns from the empty board and from four random drops."""
    tally = Tally()
    for number in range(games // 2):
        seed, drops = random.Random(f"{name} {number}").getrandbits(31), number % 2 * 4
        tally.add((played((first, second), seed, drops), played((second, first), seed, drops)))
    return tally


def against_release(release, divisor, games, seed=SEED):
    """Returns the ratio of nodes and the score."""
    with champion_of(ROOT, divisor) as new, champion_of(release, divisor) as old:
        tally = match(new, old, games, f"{seed} {divisor}")
    games_line, score_line, *_ = tally.report()
    note(f"against the release, budgets ÷ {divisor}", games_line)
    note("", score_line)
    note("", f"{new.nodes / old.nodes:.2f}× its nodes, {new.seconds / old.seconds:.2f}× its CPU")
    return new.nodes / old.nodes, tally.score


def against_random_moves(release, games, seed=SEED):
    note("against random moves, full budgets", f"{games} games each")
    spent = []
    for name, checkout in (("this checkout", ROOT), ("the release", release)):
        with champion_of(checkout, 1) as champion:
            tally = match(champion, RandomMover(), games, seed)
        spent.append(champion.nodes)
        a_move = f"{champion.nodes // champion.moves:,} nodes a move"
        note(f"  {name}", f"{tally.score:.0%}, {a_move}, {champion.moves / games:.0f} moves a game")
    note("  nodes for a game", f"{spent[0] / spent[1]:.2f}× the release's")


async def thrift(folder):
    """Champion against the release's Champion, with both budgets scaled down alike."""
    release = unpack(RELEASE, folder / "release")
    ratio, score = against_release(release, divisor=50, games=400)
    against_release(release, divisor=5, games=40)
    against_random_moves(release, games=8)
    judge("nodes for a game, against the release's", ratio, 0.5, "×")
    verdict = "met" if score >= 0.48 else "MISSED"
    note("score over 400 games", f"{score:.1%}  (at least 48%: {verdict})")
