"""Each kind of heavy work, at its largest. A part does it, and says what it got done."""

import asyncio
import json
import secrets
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from urllib.parse import urlencode

import aiohttp
from websockets.asyncio.client import connect

from engine.puzzles import shipped_puzzles
from engine.rules import START
from tests.games.offline.long_games import longest
from tests.harness.processes import DARA, ROOT
from tests.load.crowd import open_socket
from tests.load.imports import SHAPES, filled
from tests.load.scripts import long_game

AT_ONCE = 8
SECONDS = 4
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Visitor:
    """Unpacks no answer, since a pause in this process would count as the server's."""

    def __init__(self, http, session=None):
        token = secrets.token_hex(16)
        cookie = f"csrftoken={token}" + (f"; sessionid={session}" if session else "")
        self.http, self.headers = http, {"Cookie": cookie, "X-CSRFToken": token}

    async def ask(self, path, body=None, headers=FORM):
        method, headers = ("GET", {}) if body is None else ("POST", headers)
        async with self.http.request(
            method, path, data=body, headers=self.headers | headers, allow_redirects=False
        ) as response:
            async for _ in response.content.iter_any():
                pass
            return response.status


def client_of(site):
    return aiohttp.ClientSession(
        site.url,
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
        max_field_size=2**16,  # A redirect to the analysis board holds a whole game.
    )


class Parts:
    """`largest` is what `tests.load.largest` printed. The parts that delete things come last."""

    NAMES = (
        *("records", "state", "table", "corrections", "round", "club", "flood", "pictures", "game"),
        *("sockets", "study", "lists", "imports", "offline", "backup", "forget", "remove", "prune"),
    )

    def __init__(self, site, env, http, largest):
        self.site, self.env, self.http, self.largest = site, env, http, largest
        self.swiss = f"/t/{largest['swiss']['id']}"
        self.round_robin = f"/t/{largest['round_robin']['id']}"
        self.long = f"/g/{largest['long']['id']}"
        self.host = Visitor(http, largest["round_robin"]["session"])
        self.regular = Visitor(http, largest["regular"])
        # Made now, since a pause in this process during a part would count as the server's.
        many = f'[Black "A"]\n\n{" ".join(long_game(0, 40))}\n\n' * 2000
        texts = [" ".join(longest()), many, *(filled(*shape) for shape in SHAPES.values())]
        self.record_forms = [urlencode({"record": text}) for text in texts]
        self.puzzles = shipped_puzzles()

    async def records(self):
        """Eight downloads of 10,000 records, whose clients then hang up"""
        downloads = (each.ask(f"{self.swiss}/games.txt") for each in self._strangers())
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*downloads), SECONDS)
        began = time.perf_counter()
        assert await Visitor(self.http).ask(f"{self.swiss}/games.txt") == 200
        return f"then one whole download in {time.perf_counter() - began:.1f} s"

    async def state(self):
        """state.json and the CSV of a round robin of 39,600 games"""
        paths = [f"{self.round_robin}/{name}" for name in ("state.json", "results.csv")]
        return await self._repeat(self._strangers(), paths)

    async def table(self):
        """Its cross-table, its page, a player's, and the projector's"""
        player = f"/players/{self.largest['round_robin']['entrant']}"
        paths = [*(f"/table?page={page}" for page in range(1, 4)), "", player, "/screen"]
        return await self._repeat(self._strangers(), [self.round_robin + path for path in paths])

    async def corrections(self):
        """Forty corrections there, each followed by its page, while another page waits"""
        address = f"{self.site.url.replace('http', 'ws')}/ws{self.round_robin}?edition=0"
        async with connect(address, proxy=None, max_queue=None):
            for number in range(40):
                game = f"{self.largest['round_robin']['prefix']}{number * 900}"
                await self._act(action="result", game=game, result="draw")
                await self._as_host(self.round_robin, None, 200)

    async def round(self):
        """Renaming one of its players, starting its last round, and finishing it"""
        await self._act(
            action="rename", player=self.largest["round_robin"]["entrant"], nickname="A"
        )
        await self._act(action="next-round")
        await self._act(action="finish")

    async def club(self):
        """The table, files and a member's page of a club with 200 members and 200 meetings"""
        club = self.largest["club"]
        paths = ["", "/state.json", "/results.csv", "/screen", f"/members/{club['member']}"]
        return await self._repeat(self._strangers(), [f"/c/{club['id']}{path}" for path in paths])

    async def flood(self):
        """One visitor who asks for 150 cross-tables at once, and then hangs up"""
        visitor = Visitor(self.http)
        tasks = [asyncio.create_task(visitor.ask(f"{self.swiss}/table")) for _ in range(150)]
        done, waiting = await asyncio.wait(tasks, timeout=SECONDS)
        for task in waiting:
            task.cancel()
        return f"their own answers: {dict(Counter(task.result() for task in done))}"

    async def pictures(self):
        """Link previews, each of another position"""
        paths = [f"/puzzles/{puzzle}/preview.png" for puzzle in self.puzzles]
        return await self._repeat(self._strangers(), paths)

    async def game(self):
        """The page, board, state and record of the longest game"""
        paths = ["", "/board", "/state.json", "/record.txt"]
        return await self._repeat(self._strangers(), [self.long + path for path in paths])

    async def sockets(self):
        """A hundred sockets to that game at once, from one visitor"""

        async def visit():
            game = self.largest["long"]
            async with open_socket(self.site.url, game["id"], game["session"]) as socket:
                await socket.recv()

        await asyncio.gather(*(visit() for _ in range(100)))

    async def study(self):
        """Its review, and the analysis board with all its moves"""
        moves = urlencode({"moves": ",".join(longest()[:-1])}, safe=",")
        progress = (f"{self.long}/review/progress", f"version={self.largest['long']['version']}")
        asked = [f"{self.long}/review", progress, f"/analysis?{moves}", ("/analysis/board", moves)]
        return await self._repeat(self._strangers(), asked)

    async def lists(self):
        """Home, Your games, progress and mistakes, for a player with 3,000 reviewed games"""
        paths = ["/", "/games", "/games?page=200&result=won", "/progress", "/mistakes", "/devices"]
        return await self._repeat([self.regular] * AT_ONCE, paths)

    async def imports(self):
        """Records of 256 KB in awkward shapes, the longest game, and a file of 2,000 games"""
        asked = [("/import", form) for form in self.record_forms]
        return await self._repeat([self.regular] * AT_ONCE, asked, expected=(200, 302, 413, 422))

    async def offline(self):
        """Six batches of ten of the longest games, from devices"""
        game = {"opponent": "local", "rules": "niger", "start": str(START)}
        game["moves"] = " ".join(longest())

        def send(visitor):
            games = [{**game, "token": secrets.token_hex(16)} for _ in range(10)]
            headers = {"Content-Type": "application/json"}
            return visitor.ask("/offline/games", json.dumps({"games": games}), headers)

        statuses = await asyncio.gather(*map(send, self._strangers()[:6]))
        assert 200 in statuses and set(statuses) <= {200, 503}, statuses
        return f"answers {dict(Counter(statuses))}"

    async def backup(self):
        """dara backup"""
        return await self._run("backup", str(self.site.folder / "site.dara"))

    async def forget(self):
        """Forget me, by the player with 3,000 games"""
        assert await self.regular.ask("/devices/forget", "") == 302

    async def remove(self):
        """dara remove, of a nickname in 1,500 games"""
        return await self._run("remove", "nickname", "Hadiza")

    async def prune(self):
        """dara prune --games, of 10,000 games and their tournament"""
        return await self._run("prune", "--games", "365")

    def _strangers(self):
        return [Visitor(self.http) for _ in range(AT_ONCE)]

    async def _act(self, **fields):
        await self._as_host(f"{self.round_robin}/act", urlencode(fields), 302)

    async def _as_host(self, path, body, expected):
        """Whoever causes the load may be told to try again."""
        status = 503
        while status == 503:
            status = await self.host.ask(path, body)
        assert status == expected, (status, path)

    async def _repeat(self, visitors, asked, expected=(200, 286)):
        """Each asks again as soon as it is answered. What has a body is a pair."""
        turns, answers, ends = cycle(asked), Counter(), time.monotonic() + SECONDS

        async def keep_asking(visitor):
            while time.monotonic() < ends:
                request = each if isinstance(each := next(turns), tuple) else (each,)
                status = await visitor.ask(*request)
                assert status in (*expected, 429, 503), (status, request[0])
                answers[status] += 1
                await asyncio.sleep(0.5 * (status not in expected))

        await asyncio.gather(*map(keep_asking, visitors))
        return f"answers {dict(answers)}"

    async def _run(self, *arguments):
        command = await asyncio.create_subprocess_exec(
            *DARA, *arguments, cwd=ROOT, env=self.env, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await command.communicate()
        assert command.returncode == 0
        return "; ".join(line for line in output.decode().splitlines() if line[-3:] != ": 0")
