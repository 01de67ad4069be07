"""Who gets in when there is more to do than the process can."""

import asyncio
import json
from dataclasses import replace

import pytest

from config import admission, doorstep, turnstile
from config.turnstile import PLACES_FOR_A_GAME, TERMS, Ticket, Turnstile
from games.views.manners import Rank


@pytest.fixture(autouse=True)
def gate(monkeypatch):
    fresh = Turnstile()
    for module in (admission, doorstep):
        monkeypatch.setattr(module, "turnstile", fresh)
    return fresh


def fill(gate):
    tickets = [Ticket(Rank.MOVE, lambda: None) for _ in range(TERMS[Rank.MOVE].places)]
    assert not any(map(gate.must_wait, tickets))
    return tickets


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Request:
    def __init__(self, path, method="GET", **headers):
        self.served, self.sent, self.messages = [], [], asyncio.Queue()
        self.messages.put_nowait({"type": "http.request", "body": b"a=1"})
        encoded = [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()]
        scope = {"path": path, "method": method, "headers": encoded}
        application = admission.by_turns(self._serve)
        self.task = asyncio.create_task(application(scope, self.messages.get, self._send))

    async def _serve(self, scope, receive, send):
        self.served.append(await receive())

    async def _send(self, message):
        self.sent.append(message)

    async def refusal(self):
        await self.task
        start, body = self.sent
        assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (503, b"3")
        return body["body"].decode()


class Wire:
    def __init__(self):
        self.written, self.is_closed = b"", False

    def write(self, data):
        self.written += data

    def loseConnection(self):
        self.is_closed = True


def knock(request):
    door = doorstep.Doorstep()
    door.transport = Wire()
    door.dataReceived(request)
    return door


def test_moves_go_first_then_sockets_then_pages(gate):
    async def run():
        inside, called = fill(gate), []
        for rank in sorted(Rank, reverse=True):
            assert gate.must_wait(Ticket(rank, lambda rank=rank: called.append(rank)))
        for ticket in inside:
            gate.leave(ticket)
        await settle()
        assert called == [Rank.MOVE, Rank.SOCKET, Rank.PAGE, Rank.POLL]

    asyncio.run(run())


def test_one_game_cannot_take_every_place(gate):
    async def run():
        tickets = [Ticket(Rank.MOVE, lambda: None, game) for game in ["held"] * 20 + ["other"]]
        waits = [gate.must_wait(ticket) for ticket in tickets]
        assert (waits[:20].count(False), waits[20]) == (PLACES_FOR_A_GAME, False)

    asyncio.run(run())


def test_a_request_that_waited_keeps_its_body_and_one_whose_client_left_is_dropped(gate):
    async def run():
        inside = fill(gate)
        leaving, staying = Request("/new", "POST"), Request("/new", "POST")
        await settle()
        leaving.messages.put_nowait({"type": "http.disconnect"})
        await leaving.task
        for ticket in inside:
            gate.leave(ticket)
        await staying.task
        assert (leaving.served, leaving.sent) == ([], [])
        assert staying.served == [{"type": "http.request", "body": b"a=1"}]
        fill(gate)  # Every place has been given back.

    asyncio.run(run())


@pytest.mark.parametrize("limit", [{"line": 0}, {"patience": 0}])
def test_the_rest_get_503_in_their_own_form_and_language(gate, monkeypatch, caplog, limit):
    monkeypatch.setattr(turnstile, "TERMS", {r: replace(t, **limit) for r, t in TERMS.items()})

    async def run():
        fill(gate)
        page = await Request("/", accept_language="fr").refusal()
        assert '<html lang="fr">' in page and "très sollicité" in page
        partial = await Request("/g/abc/act", "POST", cookie="django_language=ha").refusal()
        assert partial.startswith('<p data-ack="" data-status="503">Shafin')
        assert "very busy" in json.loads(await Request("/g/abc/state.json").refusal())["error"]

    asyncio.run(run())
    assert caplog.messages == ["too busy: turning requests away"]


def test_polls_are_turned_away_unparsed_while_a_socket_waits_and_only_so_long(gate):
    async def run():
        fill(gate)
        socket = knock(b"GET /ws/g/abc HTTP/1.1\r\n\r\n")
        poll = knock(b"GET /g/abc/board?revision=1 HTTP/1.1\r\nHost: a\r\n\r\n").transport
        assert poll.written.startswith(b"HTTP/1.1 503 ") and b"Retry-After: 3\r\n" in poll.written
        assert (poll.is_closed, socket.transport.written) == (False, b"")
        socket.connectionLost()
        assert not gate.turns_away(Rank.POLL)

    asyncio.run(run())
