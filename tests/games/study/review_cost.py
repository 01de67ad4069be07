"""What reviewing an 80-move game costs a real server: `python -m tests.games.study.review_cost`."""

import itertools
import tempfile
import time
from pathlib import Path

import psutil

from engine import search
from engine.rules import Game
from tests.harness.client import Person
from tests.harness.markup import parse
from tests.harness.processes import Site

MOVES = 80
GAMES = 3
POLL_SECONDS = 0.6  # The page polls this often.


def long_games():
    for seed in itertools.count():
        game = Game()
        while not game.outcome and len(game.moves) < MOVES:
            game = game.push(search.choose_move(game, "player", seed * MOVES + len(game.moves)))
        if len(game.moves) == MOVES:
            yield game


def cpu_seconds_to_review(site, game):
    me, server = Person(site), psutil.Process(site.popen.pid)
    review = me.post("/import", record=" ".join(map(str, game.moves))).url.removeprefix(site.url)
    before, since = sum(server.cpu_times()[:2]), 0
    while since <= MOVES:
        answer = me.post(f"{review}/progress", version=MOVES, since=since)
        assert answer.status < 300, answer.text
        if findings := parse(answer).select_one("#findings"):
            since = int(findings["value"])
        time.sleep(POLL_SECONDS)
    return sum(server.cpu_times()[:2]) - before


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        site.wait_for_engine()
        for game in itertools.islice(long_games(), GAMES):
            print(f"{cpu_seconds_to_review(site, game):.1f} CPU-seconds", flush=True)
