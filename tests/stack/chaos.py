"""Fifty games go on while services are killed or frozen and come back. Nothing may be lost."""

import asyncio
import json
import os
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from engine.rules import Game
from tests.harness.client import Person
from tests.harness.waiting import wait_for
from tests.load.crowd import SimulatedGame, Tally, seated, seed, stop_playing, until

ROUNDS = int(os.environ.get("CHAOS_ROUNDS", "1"))
SEED = int(os.environ.get("CHAOS_SEED", "1"))
RECOVERY_SECONDS = 10

_OPPONENTS = ["friend"] * 38 + ["novice", "apprentice", "player", "expert"] * 3
_THINK_SECONDS = 0.8


@dataclass
class Fault:
    name: str
    strike: Callable
    mend: Callable = lambda: None


def killing(name, processes, meanwhile=lambda: None):
    def strike():
        for process in processes:
            process.stop()
        meanwhile()

    return Fault(name, strike, lambda: [process.start() for process in processes])


def freezing(name, processes, meanwhile=lambda: None):
    def thaw():
        for process in processes:
            process.thaw()

    def strike():
        for process in processes:
            process.freeze()
        try:
            meanwhile()
        except BaseException:
            thaw()
            raise

    return Fault(f"{name} frozen", strike, thaw)


def survive(site, env, faults):
    tally = Tally()
    plans = [{"opponent": name, "timed": n % 2 == 0} for n, name in enumerate(_OPPONENTS)]
    games = enumerate(seed({**env, "DARA_UNLOCK_ALL": "1"}, plans))
    tables = [SimulatedGame({**game, "seed": SEED * 100 + number}, tally) for number, game in games]
    asyncio.run(_play_through(site, tables, faults))
    print(f"\n{len(tally.accepted)} moves acknowledged; answers by status: {dict(tally.statuses)}")
    return tally


async def _play_through(site, tables, faults):
    rng = random.Random(SEED)
    async with seated(tables, site.url):
        for table in tables:
            table.play(_THINK_SECONDS)
        await _every_game_moves(tables)
        for number in range(ROUNDS):
            for fault in rng.sample(faults, len(faults)):
                await asyncio.to_thread(fault.strike)
                await asyncio.sleep(rng.uniform(0, 0.5 + 4 * number))  # Ever longer outages.
                await asyncio.to_thread(fault.mend)
                seconds = await _every_game_moves(tables)
                print(f"\n{fault.name}: every game moved within {seconds:.1f} s", end="")
                assert seconds < RECOVERY_SECONDS, fault.name
        await stop_playing(tables)
        await _check(Person(site), tables)


async def _every_game_moves(tables):
    began = time.perf_counter()
    await until(lambda: all(table.progressed_at > began for table in tables), "every game to move")
    return time.perf_counter() - began


async def _check(reader, tables):
    pages = [page for table in tables for page in table.pages]
    alone = [table.pages[0] for table in tables if len(table.pages) == 1]
    await until(lambda: all(page.is_my_turn or page.is_over for page in alone), "the computer")
    accepted = tables[0].tally.accepted

    def read(game):
        return json.loads(reader.get(f"/g/{game}/state.json").text)

    games = {game for game, _ in accepted} | {page.game for page in pages}
    stored = await asyncio.to_thread(lambda: {game: read(game) for game in games})
    for (game, version), moves in accepted.items():
        assert moves == stored[game]["moves"][version : version + 1], "lost or doubled"
    for state in stored.values():
        replayed = Game.from_text(state["rules"], None, state["moves"])
        assert str(replayed.position) == state["position"]
        assert state["version"] == len(state["moves"])
        assert state["result"] == (replayed.outcome and replayed.outcome.result)

    def all_agree():
        states = {game: read(game) for game in {page.game for page in pages}}
        return all(page.shows(states.get(page.game)) for page in pages)

    await asyncio.to_thread(wait_for, all_agree, "every page to show what is stored")
