"""Many pages at once, on real sockets. Each moves, pings, reconnects and resends as pages do."""

import asyncio
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.harness.processes import ROOT

VISIBLE, HIDDEN = 2, 25  # Seconds of silence before a page pings.
RECONNECT_SECONDS = 1.5
RESEND_SECONDS = 1

_ACK = re.compile(r'<p data-ack="(.*?)" data-status="(\d+)"')
_DATA = re.compile(r'data-(version|position|kept|moves|victims|rematch)="(.*?)"')
_PLAYED = re.compile(r'data-after="[^>]*>([^<]+)<')


def seed(env, games, archive=None, checkout=ROOT):
    """`games` are arguments for `tests.load.seed.new_game`."""
    plan = json.dumps({"games": games, "archive": archive})
    command = [sys.executable, "-m", "tests.load.seed"]
    done = subprocess.run(
        command, input=plan, env=env, cwd=checkout, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def open_socket(url, game, session):
    return connect(
        f"{url.replace('http', 'ws')}/ws/g/{game}",
        additional_headers={"Cookie": f"sessionid={session}"},
        proxy=None,
        ping_interval=None,
        close_timeout=1,
    )


@dataclass
class Tally:
    """What a group of pages has met with."""

    latencies: list = field(default_factory=list)  # From a move to the opponent's socket.
    replies: list = field(default_factory=list)  # From a move to the computer's answer.
    statuses: Counter = field(default_factory=Counter)
    accepted: dict = field(default_factory=lambda: defaultdict(list))  # (game, version) -> moves.
    largest_push: int = 0
    reconnections: int = 0


class SimulatedGame:
    """One game, then its rematches. With a `script` it plays that; without, at random."""

    def __init__(self, seeded, tally, *, think=None, script=None, ping_every=VISIBLE):
        self.tally, self.think, self.script, self.ping_every = tally, think, script, ping_every
        self.rng = random.Random(seeded["sessions"][0] if script else seeded.get("seed"))
        self.pages = [Page(self, seeded["game"], session) for session in seeded["sessions"]]
        self.sent = None  # (page, version, when) of the latest move.
        self.progressed_at = 0  # When the latest move that has been seen or answered was made.

    def play(self, think):
        """`think` is the mean pause before a move, in seconds; None stops the game."""
        self.think = think
        for page in self.pages:
            page.take_turn(spread=(0, 1))


class Page:
    def __init__(self, table, game, session):
        self.table, self.game, self.session = table, game, session
        self.socket = None
        self.data, self.moves = {}, []
        self.is_my_turn = self.is_over = False
        self._heard_at = 0
        self._turn = None
        self._answer = None

    @property
    def version(self):
        return int(self.data.get("version", -1))

    @property
    def is_settled(self):
        return self.socket is not None and (self._turn is None or self._turn.done())

    def shows(self, state):
        mine = (self.version, self.data.get("position"), self.moves)
        return state and mine == (state["version"], state["position"], state["moves"])

    async def run(self, url, arrivals):
        pings = asyncio.create_task(self._ping())
        try:
            while True:
                game = self.game
                with suppress(WebSocketException, OSError, EOFError):
                    await self._visit(url, arrivals)
                if game == self.game:
                    self.table.tally.reconnections += 1
                    await asyncio.sleep(RECONNECT_SECONDS)
        finally:
            pings.cancel()
            if self._turn:
                self._turn.cancel()

    async def _visit(self, url, arrivals):
        async with arrivals:
            socket = await open_socket(url, self.game, self.session)
        try:
            async for html in socket:
                is_welcome, self.socket = self.socket is None, socket
                self._hear(html, is_welcome)
                if rematch := self.data.get("rematch"):
                    self.game, self.data = rematch, {}
                    self.is_my_turn = self.is_over = False
                    if self._turn:  # A page that has been left sends nothing again.
                        self._turn.cancel()
                        self._turn = None
                    self.table.progressed_at = time.perf_counter()
                    return
        finally:
            self.socket = None
            self._settle(None)
            socket.transport.abort()

    def _hear(self, html, is_welcome):
        self._heard_at = time.perf_counter()
        if ack := _ACK.match(html):
            self.table.tally.statuses[int(ack[2])] += 1
            if ack[1]:
                self._settle(int(ack[2]))
        elif 'id="board"' in html:
            before, self.data = self.version, dict(_DATA.findall(html))
            self.moves[int(self.data["kept"]) :] = _PLAYED.findall(html)
            self.is_my_turn, self.is_over = "data-your-turn" in html, "data-over" in html
            if not is_welcome and self.version > before:
                self._measure(html)
            self.take_turn(spread=(0, 1) if is_welcome else (0.5, 1.5))

    def _measure(self, html):
        tally = self.table.tally
        if self.data["kept"] != "0":  # Otherwise it is the whole game, to a page that fell behind.
            tally.largest_push = max(tally.largest_push, len(html.encode()))
        mover, version, sent_at = self.table.sent or (None, None, None)
        if mover is not self and version == self.version - 1:
            tally.latencies.append(self._heard_at - sent_at)
        elif mover is self and len(self.table.pages) == 1 and version == self.version - 2:
            tally.replies.append(self._heard_at - sent_at)
        else:
            return
        self.table.progressed_at = sent_at

    def take_turn(self, spread):
        is_due = self.table.think is not None and (self.is_my_turn or self.is_over)
        if is_due and (self._turn is None or self._turn.done()):
            self._turn = asyncio.create_task(self._play(spread))

    async def _play(self, spread):
        table = self.table
        while table.think is not None and (self.is_my_turn or self.is_over):
            await asyncio.sleep(table.think * table.rng.uniform(*spread))
            spread = (0.5, 1.5)
            if table.think is None or not self.data:
                return
            if self.is_over:
                await self._deliver({"action": "rematch"})
            elif self.is_my_turn:
                game, version, move = self.game, self.version, self._choose()
                table.sent = (self, version, time.perf_counter())
                if await self._deliver({"action": "move", "move": move, "version": version}) == 200:
                    table.tally.accepted[game, version].append(move)

    def _choose(self):
        table = self.table
        if table.script:
            return table.script[self.version]
        move, _, rows = table.rng.choice(self.data["moves"].split()).partition(":")
        return f"{move}x{table.rng.choice(self.data['victims'].split())}" if rows else move

    async def _deliver(self, action):
        """Sends until there is a verdict, so a move whose answer was lost goes out twice."""
        while True:
            self._answer = asyncio.get_running_loop().create_future()
            if await self._send({**action, "id": "own"}):
                status = await self._answer
                if status is not None and status < 500:
                    return status
            await asyncio.sleep(RESEND_SECONDS)

    def _settle(self, status):
        if self._answer and not self._answer.done():
            self._answer.set_result(status)

    async def _send(self, message):
        with suppress(WebSocketException):
            if self.socket:
                await self.socket.send(json.dumps(message))
                return True
        return False

    async def _ping(self):
        every = self.table.ping_every
        await asyncio.sleep(every * self.table.rng.random())
        while True:
            if (silence := time.perf_counter() - self._heard_at) >= every:
                await self._send({"action": "ping"})
                silence = 0
            await asyncio.sleep(every - silence)


async def until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.05)


@asynccontextmanager
async def seated(tables, *urls):
    """Every page connected; a table's pages take the addresses in turn."""
    arrivals = asyncio.Semaphore(40)
    pages = [page for table in tables for page in table.pages]
    tasks = [
        asyncio.create_task(page.run(urls[index % len(urls)], arrivals))
        for index, page in enumerate(pages)
    ]
    try:
        await until(lambda: all(page.socket for page in pages), "every page to connect")
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def stop_playing(tables):
    for table in tables:
        table.play(None)
    pages = [page for table in tables for page in table.pages]
    await until(lambda: all(page.is_settled for page in pages), "the last moves' answers")
