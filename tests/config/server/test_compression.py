"""Compressed sockets, as a client's library sees them."""

import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.sync.client import connect

from tests.harness.bad_network import BadNetwork
from tests.harness.client import Person, Socket
from tests.load.scripts import long_game


def watch(port, game, **offer):
    extensions = [ClientPerMessageDeflateFactory(**offer)]
    return Socket(connect(f"ws://127.0.0.1:{port}/ws/g/{game}", extensions=extensions, proxy=None))


@pytest.mark.parametrize(
    ("offer", "saving"),
    [
        ({}, 10),
        ({"client_max_window_bits": True}, 10),
        ({"server_no_context_takeover": True}, 3),
        ({"server_max_window_bits": 9}, 2),
    ],
)
def test_pushes_arrive_whole_and_small(site, offer, saving):
    player = Person(site)
    game = player.new_game("local")
    plain = Socket(connect(f"ws://127.0.0.1:{site.port}/ws/g/{game}", compression=None, proxy=None))
    with BadNetwork(site) as relay, watch(relay.port, game, **offer) as compressed, plain:
        for version, move in enumerate(long_game(0, 30), 1):
            assert player.act(game, "move", move=move) == 200
            for socket in (plain, compressed):
                socket.await_version(version)
        assert compressed.received == plain.received
        assert relay.bytes_to_browser * saving < len("".join(plain.received))


def test_what_is_compressed_holds_no_secret(site):
    player = Person(site)
    game = player.new_game("friend")
    with player.socket(game) as socket:
        assert "csrf" not in socket.received[0]
        assert not any(
            len(value) > 20 and value in socket.received[0] for value in player.cookies.values()
        )


def test_a_message_that_inflates_past_the_limit_closes_its_socket(site):
    player = Person(site)
    with player.socket(player.new_game("local")) as socket:
        assert socket.send_raw(json.dumps({"action": "a" * 100_000}))[0] == 422
        assert socket.act("move", move="c3", version=0)[0] == 200
        with pytest.raises(ConnectionClosed):
            socket.send_raw(" " * 50_000_000)
