"""Servers to measure, and games to play on them."""

from contextlib import contextmanager

from tests.harness.processes import ROOT, Site, environment
from tests.load.crowd import SimulatedGame, Tally, seed
from tests.load.scripts import long_game

SETTINGS = {"DARA_UNLOCK_ALL": "1", "DARA_RATE_LIMITS": "0"}


def friends(env, count, plies=range(60), *, length=160, archive=None, checkout=ROOT):
    """Tables with a game under way, one in two with clocks."""
    scripts = [long_game(number % 25, length) for number in range(count)]
    plans = [
        {"opponent": "friend", "moves": script[: plies[n % len(plies)]], "timed": n % 2 == 0}
        for n, script in enumerate(scripts)
    ]
    tally = Tally()
    games = zip(seed(env, plans, archive, checkout), scripts, strict=True)
    return [SimulatedGame(game, tally, script=script) for game, script in games]


def against(env, levels):
    tally = Tally()
    games = seed(env, [{"opponent": level} for level in levels])
    return [SimulatedGame(game, tally) for game in games]


@contextmanager
def embedded(folder, checkout=ROOT, **settings):
    folder.mkdir(exist_ok=True)
    with Site(folder, cwd=checkout, **SETTINGS | settings) as site:
        yield site.wait_for_engine(), environment(folder, **SETTINGS)
