"""A browser without the browser: cookies, forms and a real socket."""

import itertools
import json
import random
import re
import urllib.error
import urllib.request
from contextlib import ExitStack
from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.harness.waiting import wait_for


@dataclass
class Answer:
    status: int
    text: str
    url: str


class Person:
    def __init__(self, site):
        self.url = site.url
        self.jar = CookieJar()
        handlers = urllib.request.HTTPCookieProcessor(self.jar), urllib.request.ProxyHandler({})
        self.opener = urllib.request.build_opener(*handlers)
        self.get("/")

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.jar}

    def get(self, path):
        return self._open(urllib.request.Request(self.url + path))

    def post(self, path, headers=None, **fields):
        headers = {"X-CSRFToken": self.cookies["csrftoken"], **(headers or {})}
        body = urlencode(fields).encode()
        return self._open(urllib.request.Request(self.url + path, body, headers))

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.read().decode(errors="replace"), response.url)

    def new_game(self, opponent, **fields):
        answer = self.post("/new", opponent=opponent, **fields)
        assert answer.status == 200, answer.text
        return answer.url.rpartition("/")[2]

    def private_link_token(self):
        return re.search(r"/continue#(\w+)", self.post("/devices/link").text)[1]

    def state(self, game):
        return json.loads(self.get(f"/g/{game}/state.json").text)

    def act(self, game, action, **fields):
        if "version" not in fields:
            fields["version"] = self.state(game)["version"]
        return self.post(f"/g/{game}/act", action=action, **fields).status

    def await_turn(self, game):
        def state_if_due():
            state = self.state(game)
            return state if state["result"] or state["you"] in (state["turn"], "both") else None

        return wait_for(state_if_due, "my turn")

    def socket(self, game, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = f"{self.url.replace('http', 'ws')}/ws/g/{game}"
        headers = {"Cookie": cookies}
        return Socket(
            connect(address, origin=origin or self.url, additional_headers=headers, proxy=None)
        )

    def play_out(self, game, seed=1):
        """Random moves over the socket until the game ends; returns its last state."""
        rng = random.Random(seed)
        with self.socket(game) as socket:
            while not (state := self.state(game))["result"]:
                if state["you"] in (state["turn"], "both"):
                    move = rng.choice(state["legal"])
                    assert socket.act("move", move=move, version=state["version"])[0] == 200
                socket.await_version(state["version"] + 1)
        return state


class Socket:
    def __init__(self, opening):
        self._stack = ExitStack()
        self.connection = self._stack.enter_context(opening)
        self.received = []
        self.version = -1
        self._ids = itertools.count()
        self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    def receive(self):
        html = self.connection.recv(timeout=60)
        self.received.append(html)
        if version := re.search(r'data-version="(\d+)"', html):
            self.version = int(version[1])
        return html

    def await_version(self, version):
        while self.version < version:
            self.receive()

    def await_text(self, text):
        while text not in (html := self.receive()):
            pass
        return html

    def send_raw(self, message):
        """Returns the status and the words of the acknowledgement."""
        self.connection.send(message)
        ack = re.search(r'data-status="(\d+)">(.*?)<', self.await_text("data-ack"))
        return int(ack[1]), ack[2]

    def act(self, action, **fields):
        return self.send_raw(json.dumps({"action": action, "id": next(self._ids), **fields}))


def friends(site, **fields):
    """A game that both have joined: (its id, Black, White)."""
    black, white = Person(site), Person(site)
    game = black.new_game("friend", colour="black", **fields)
    assert white.post(f"/g/{game}/join").status == 200
    return game, black, white
