"""A tournament of 200, with pages that ask as the real ones do."""

import asyncio
import json
import random
import re
import time
from contextlib import AsyncExitStack
from itertools import count

import aiohttp
from websockets.asyncio.client import connect

from tests.load.crowd import SimulatedGame, Tally, open_socket, seated, stop_playing, until
from tests.load.meter import judge, measure, note, percentile
from tests.load.scripts import long_game
from tests.load.sites import embedded, friends

PLAYERS, ROUNDS = 200, 8
SCREEN_SECONDS = 1


class Browser:
    def __init__(self, http):
        self.http, self.game, self.arrived_at = http, None, None

    def cookie(self, name):
        return next(each.value for each in self.http.cookie_jar if each.key == name)

    async def get(self, path):
        async with self.http.get(path) as response:
            if response.status != 503:
                assert response.status == 200, response.status
                return await response.text()
        await asyncio.sleep(int(response.headers["Retry-After"]))  # As the busy page does.
        return await self.get(path)

    async def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookie("csrftoken")
        async with self.http.post(path, data=fields, allow_redirects=False) as response:
            assert response.status == 302, response.status
            return response.headers["Location"]

    async def boards(self, url):
        async with self.http.get(f"{url}/state.json") as response:
            return (await response.json())["rounds"][-1]

    async def wait(self, site, url):
        """On the standings, until its game's page has loaded and its socket has spoken."""
        edition = re.search('data-edition="(.*?)"', await self.get(url))[1]
        cookie = {"Cookie": f"sessionid={self.cookie('sessionid')}"}
        address = f"{site.url.replace('http', 'ws')}/ws{url}?edition={edition}"
        async with connect(address, additional_headers=cookie, proxy=None, ping_interval=5) as hall:
            while not (game := json.loads(await hall.recv()).get("game")):
                pass
        self.game = game
        await self.get(f"/g/{self.game}")
        async with open_socket(site.url, self.game, self.cookie("sessionid")) as socket:
            await socket.recv()
            self.arrived_at = time.perf_counter()


async def project(projector, url):
    for second in count():
        await projector.get(f"{url}/screen/news?turn={second // 8}")
        await asyncio.sleep(SCREEN_SECONDS)


async def decide(host, url, boards, rng, pause=0):
    for board in boards:
        result = rng.choice(["black", "black", "white", "draw"])
        await host.post(f"{url}/act", action="result", game=board["game"], result=result)
        await asyncio.sleep(pause)


async def pair_beside_others(host, url, bystanders, rng):
    """All rounds but the last, while others on the site make 100 moves a second."""
    tally, starts, during, apart = bystanders[0].tally, [], [], []
    for _ in range(ROUNDS - 1):
        for table in bystanders:
            table.play(len(bystanders) / 100)
        await asyncio.sleep(1)
        tally.latencies.clear()
        await asyncio.sleep(1)
        apart += tally.latencies
        tally.latencies.clear()
        began = time.perf_counter()
        await host.post(f"{url}/act", action="next-round")
        starts.append(time.perf_counter() - began)
        await stop_playing(bystanders)
        during += tally.latencies
        await decide(host, url, await host.boards(url), rng)
    judge("pairing and starting a round, at worst", max(starts), 2, " s")
    for name, latencies in (("before", apart), ("during", during)):
        median, worst = percentile(latencies, 0.5), percentile(latencies, 1)
        note(
            f"others' moves {name} it",
            f"{len(latencies)}, p50 {median:.0f} ms, worst {worst:.0f} ms",
        )
    judge("others' worst move during it", percentile(during, 1), 150, " ms")


async def tournament(folder):
    """Eight Swiss rounds of 200 players with a projector, in one embedded process."""
    rng = random.Random(1)
    with embedded(folder) as (site, env):
        async with AsyncExitStack() as stack:
            browsers = []
            for _ in range(PLAYERS + 2):
                http = aiohttp.ClientSession(site.url, cookie_jar=aiohttp.CookieJar(unsafe=True))
                browsers.append(Browser(await stack.enter_async_context(http)))
                await browsers[-1].get("/join")
            host, projector, *players = browsers
            url = await host.post("/t/new", name="Schools", clock="30+5")
            for number, player in enumerate(players):
                await player.post(f"{url}/join", nickname=f"Player {number}")
            async with seated(bystanders := friends(env, 100), site.url):
                await pair_beside_others(host, url, bystanders, rng)

            async with asyncio.TaskGroup() as tasks:
                pages = [tasks.create_task(project(projector, url))]
                await arrive(tasks, site, url, host, players)
                script, tally, tables = long_game(0, 160), Tally(), {}
                for player in players:
                    tables.setdefault(player.game, []).append(player)

                def table(game):
                    sessions = [player.cookie("sessionid") for player in tables[game]]
                    return SimulatedGame({"game": game, "sessions": sessions}, tally, script=script)

                boards = await host.boards(url)
                playing = [table(board["game"]) for board in boards]
                async with seated(playing, site.url):
                    whole = await measure(playing, [site], seconds=15)

                async def send_back():
                    for board in boards[20:]:
                        await decide(host, url, [board], rng, pause=0.25)
                        await host.boards(url)
                        for player in tables[board["game"]]:
                            pages.append(tasks.create_task(player.wait(site, url)))

                async with seated(playing[:20], site.url):
                    pages.append(tasks.create_task(send_back()))
                    ending = await measure(playing[:20], [site], seconds=25, rate=20)
                for page in pages:
                    page.cancel()
    for name, run in (("all 100 games going", whole), ("as 160 return to the standings", ending)):
        note(name, run)
        judge("p99, move to opponent", percentile(run.latencies, 0.99), 150, " ms")


async def arrive(tasks, site, url, host, players):
    for player in players:
        tasks.create_task(player.wait(site, url))
        await asyncio.sleep(0.05)
    await asyncio.sleep(5)
    began = time.perf_counter()
    await host.post(f"{url}/act", action="next-round")
    await until(lambda: all(player.arrived_at for player in players), "all to reach their boards")
    judge(
        "the last player reaches the board",
        max(each.arrived_at for each in players) - began,
        2.5,
        " s",
    )
