"""The browser's kernel and the scripts that drive it, under Node."""

import json
import random
import subprocess
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from engine.levels import LEVELS
from tests.harness.services import find_program


def as_asked(game):
    switches = ["=".join(switch) for switch in game.rules.switches().items()]
    return {"switches": switches, "start": str(game.start), "moves": list(map(str, game.moves))}


def level_data(name):
    return {**asdict(LEVELS[name]), "name": name}


class Kernel:
    def __init__(self, process):
        self.process = process

    def ask(self, kind, game, **more):
        question = json.dumps({"kind": kind, **as_asked(game), **more})
        print(question, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def choose(self, game, level, seed):
        rng = random.Random(f"device {seed} {game.position}")
        dice = [rng.random() for _ in range(30 + 2 * len(game.legal_moves))]
        return self.ask("choose", game, level=level_data(level), dice=dice)


@contextmanager
def kernel(build):
    command = [find_program(["node"], "nodejs"), Path(__file__).with_suffix(".js"), build]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        yield Kernel(node)
