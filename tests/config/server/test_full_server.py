import socket
import sys
from contextlib import ExitStack, suppress

from tests.harness.client import Person
from tests.harness.processes import Site
from tests.harness.waiting import wait_for

# Imitate Windows, where select() raises on too many sockets and so ends the loop.
SMALL_SYSTEM = """
import selectors

class Small(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 30:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Small
from config import cli, startup
startup.set_up_django()
from config.server import daphne_server
daphne_server.MAX_CONNECTIONS = 20
cli.main()
"""


def test_a_full_server_turns_newcomers_away_and_its_games_go_on(tmp_path):
    with Site(tmp_path, dara=[sys.executable, "-c", SMALL_SYSTEM]) as site:
        player = Person(site)
        game = player.new_game("local")
        with player.socket(game) as page, ExitStack() as crowd:
            for _ in range(50):
                last = crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
            assert last.recv(1) == b""
            page.connection.send("nonsense")
            page.await_text('data-status="4')
            assert "turning visitors away" in site.output()

        def has_room():
            with suppress(OSError):
                return player.act(game, "move", move="c3") == 200

        wait_for(has_room, "room for a request")
