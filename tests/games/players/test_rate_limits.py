import http.client
import json
import socket
from collections import Counter
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.exceptions import TooFast
from games.models import Game
from games.players import rate_limits
from tests.games.people import Visitor
from tests.harness import client
from tests.harness.processes import Site

RATES = [each for each in vars(rate_limits).values() if type(each) is rate_limits.Rate]


class Watch:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def watch(settings, monkeypatch):
    """Turn the limits on with nothing counted, and stop their clock."""
    settings.DARA_RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "time", stopped := Watch())
    for rate in RATES:
        monkeypatch.setattr(rate, "_period_ends", 0.0)
    return stopped


@pytest.fixture(scope="module")
def guarded_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("guarded")) as server:
        yield server
        assert "Traceback" not in server.output(), server.output()


def spent(rate, rate_key, attempts):
    granted = 0
    for _ in range(attempts):
        with suppress(TooFast):
            rate.consume(rate_key)
            granted += 1
    return granted


@pytest.mark.parametrize("rate", RATES)
def test_forty_pupils_get_their_whole_share_beside_one_who_floods(watch, rate):
    pupils = [rate_limits.RateKey.of("192.0.2.1", number, None) for number in range(1, 42)]
    assert spent(rate, pupils.pop(), 60 * rate.allowed) == rate.allowed
    assert {spent(rate, pupil, rate.allowed) for pupil in pupils} == {rate.allowed}


def test_new_cookies_and_new_ipv6_addresses_gain_no_more_than_an_address_has(watch):
    rate = rate_limits.DEVICE_LINKS
    strangers = [
        rate_limits.RateKey.of(f"2001:db8::{n:x}", None, f"cookie{n}") for n in range(1500)
    ]
    assert sum(spent(rate, each, 1) for each in strangers) == 50 * rate.allowed
    assert spent(rate, rate_limits.RateKey.of("2001:db8:0:1::1", None, None), 1) == 1
    assert spent(rate, rate_limits.RateKey.of("2001:db8::1", 7, None), 1) == 1


def test_too_many_games_are_refused_in_words_until_the_minute_is_over(watch, settings):
    player = Visitor()
    player.new_game("local")  # The first game is counted before the player exists.
    for _ in range(rate_limits.GAMES.allowed):
        player.new_game("local")
    refusal = player.post("/new", {"opponent": "local"})
    assert (refusal.status_code, "too many new games" in refusal.text) == (429, True)
    assert Game.objects.count() == rate_limits.GAMES.allowed + 1
    Visitor().new_game("local")
    watch.now += 60
    player.new_game("local")


def test_hints_run_out_before_moves_do_unless_limits_are_off(watch, settings):
    player = Visitor()
    game = player.new_game("novice", colour="black")
    asked = [player.act(game, "hint", version=0) for _ in range(rate_limits.HINTS.allowed + 1)]
    assert asked == [200] * rate_limits.HINTS.allowed + [429]
    settings.DARA_RATE_LIMITS = False
    assert player.act(game, "hint") == 200
    settings.DARA_RATE_LIMITS = True
    player.play(game, "c3")


@pytest.mark.parametrize("message", ['{"action": "ping"}', '{"action": "sync"}', "nonsense"])
def test_a_flood_is_refused_then_cut_off_and_the_opponent_plays_on(guarded_site, message):
    game, black, white = client.friends(guarded_site)
    with white.socket(game) as flooding, pytest.raises(ConnectionClosed) as closed:
        for _ in range(1000):
            for _ in range(100):
                flooding.connection.send(message)
            for _ in range(100):
                flooding.receive()
    assert closed.value.rcvd.code == 4429
    assert any('data-status="429">That is too fast' in html for html in flooding.received)
    assert black.act(game, "move", move="c3") == 200


def test_a_player_may_hold_only_so_many_sockets(guarded_site):
    player = client.Person(guarded_site)
    game = player.new_game("local")
    with ExitStack() as tabs:
        firsts = [tabs.enter_context(player.socket(game)).received[0] for _ in range(101)]
    assert Counter('id="board"' in html for html in firsts) == {True: 100, False: 1}
    assert 'data-status="429"' in firsts[-1]


def test_a_socket_is_given_back_when_it_closes(watch):
    quota, rate_key = rate_limits.Quota(1, "no room"), rate_limits.RateKey.of("192.0.2.1", 1, None)
    with quota.held_by(rate_key), pytest.raises(TooFast), quota.held_by(rate_key):
        pass
    with quota.held_by(rate_key):
        pass
    assert not quota._counts


def test_a_client_that_stops_reading_is_dropped(site):
    game, black, _ = client.friends(site)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", site.port))
    address = f"ws://127.0.0.1:{site.port}/ws/g/{game}"
    with connect(address, sock=deaf, max_queue=1, close_timeout=0, compression=None) as connection:
        with black.socket(game) as player:
            player.await_text("1 person watching")
            with suppress(ConnectionClosed):
                for _ in range(2500):  # 10 MB of answers, which is more than the system holds.
                    connection.send(json.dumps({"action": "sync"}))
            player.await_text('<p id="watchers" hx-swap-oob="patch"></p>')
        received = 0
        with pytest.raises(ConnectionClosed):
            while connection.recv(60):
                received += 1
    assert received < 2500
    assert "had stopped reading" in site.output()


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused_in_words(guarded_site, chunked):
    connection = http.client.HTTPConnection("127.0.0.1", guarded_site.port, timeout=60)
    body = b"x" * (3 * 1024 * 1024)
    connection.request("POST", "/new", iter([body]) if chunked else body)
    response = connection.getresponse()
    assert (response.status, b"the limit is 2 MB" in response.read()) == (413, True)
    connection.close()


def test_an_enormous_body_is_refused_before_it_is_sent(guarded_site):
    connection = http.client.HTTPConnection("127.0.0.1", guarded_site.port, timeout=60)
    connection.request("POST", "/new", headers={"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()
