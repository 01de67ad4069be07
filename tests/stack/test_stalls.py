"""A frozen database, or a frozen process that holds one of its rows."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tests.conftest import RELAXED
from tests.harness import services
from tests.harness.client import Person, friends
from tests.harness.processes import ROOT, Process, Site, run_dara
from tests.harness.waiting import wait_for

pytestmark = pytest.mark.slow

FREEZES_WHILE_CHANGING = """
import os, signal, sys
from config import startup
startup.set_up_django()
from games.services.change import changing
from games.storage import database, outage
database.enable_timeouts()
try:
    with changing(sys.argv[1]) as change:
        change.game.black_name = "Too late"
        print("holding", flush=True)
        os.kill(os.getpid(), signal.SIGSTOP)
except outage.DATABASE_ERRORS:
    print("refused", flush=True)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls")
    with services.postgresql(folder) as postgres:
        assert run_dara(folder, "migrate", DATABASE_URL=postgres.url).returncode == 0
        with Site(folder, DATABASE_URL=postgres.url, **RELAXED) as server:
            server.postgres = postgres
            yield server.wait_for_engine()
            assert "Traceback" not in server.output(), server.output()


@contextmanager
def holding(site, query, *values):
    """As a process that nothing cuts off, such as a host's own psql."""
    with psycopg.connect(site.postgres.url) as holder:
        holder.execute(f"{query} FOR UPDATE", values)
        yield holder


def running_game(site, **fields):
    game, black, white = friends(site, **fields)
    assert black.act(game, "move", move="c3") == white.act(game, "move", move="d3") == 200
    return game, black, white


def test_a_frozen_database_is_an_outage_and_the_move_is_stored_once(site):
    game, black, _ = running_game(site, clock="5+0")
    logged = len(site.output())
    with black.socket(game) as socket, ThreadPoolExecutor() as threads:
        site.postgres.freeze()
        try:
            pages = threads.map(black.get, ["/healthz", "/", f"/g/{game}/board"])
            assert socket.act("move", move="a1", version=2) == (
                503,
                "Reconnecting. Your games are saved.",
            )
            assert [page.status for page in pages] == [503] * 3

            def pong():
                socket.connection.send(json.dumps({"action": "ping"}))
                return socket.await_text("data-pong")

            wait_for(lambda: "away" in pong(), "a pong that tells of it")
        finally:
            site.postgres.thaw()
        wait_for(lambda: socket.act("move", move="a1", version=2)[0] != 503, "the move")
    state = black.state(game)
    assert state["moves"] == ["c3", "d3", "a1"]
    assert state["clocks"]["black"] > 296_000  # The five seconds and more were given back.
    news = [line.partition("outage ")[2][:20] for line in site.output()[logged:].splitlines()]
    assert news == ["the database is away", "the database is back"]


def test_a_database_that_takes_no_writes_is_away(site):
    game, black, _ = running_game(site)
    with psycopg.connect(site.postgres.url, autocommit=True) as admin:

        def set_read_only(value, health):
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")
            wait_for(lambda: black.get("/healthz").status == health, f"/healthz to say {health}")

        try:
            set_read_only("on", 503)
            assert black.act(game, "move", move="a1", version=2) == 503
        finally:
            set_read_only("off", 200)
    assert black.act(game, "move", move="a1", version=2) == 200


def test_whoever_holds_the_heartbeat_holds_up_no_game_and_stops_no_clock(site):
    games = [running_game(site, **fields) for fields in ({}, {"clock": "5+0"})]
    timed, black, _ = games[1]
    with holding(site, "SELECT 1 FROM games_pulse"):
        start = black.state(timed)["clocks"]["black"]
        wait_for(lambda: black.state(timed)["clocks"]["black"] < start - 3000, "three seconds")
        for game, player, _ in games:
            assert player.act(game, "move", move="a1") == 200
        revision = black.state(timed)["revision"]
    with psycopg.connect(site.postgres.url, autocommit=True) as reader:
        fresh = "SELECT 1 FROM games_pulse WHERE beat_at > now() - interval '1 s'"
        wait_for(lambda: reader.execute(fresh).fetchone(), "the heartbeat to go on")
    assert black.state(timed)["revision"] == revision  # No outage was given back.


def test_a_held_game_delays_only_itself(site):
    player, other = Person(site), Person(site)
    held, free = player.new_game("local"), other.new_game("novice", colour="black")
    assert player.act(held, "move", move="c3") == player.act(held, "move", move="d3") == 200
    with ExitStack() as stack, ThreadPoolExecutor(30) as threads:
        tabs = [stack.enter_context(player.socket(held)) for _ in range(8)]
        socket = stack.enter_context(other.socket(free))
        with holding(site, "SELECT 1 FROM games_game WHERE id = %s", held) as holder:
            undos = [threads.submit(lambda tab=tab: tab.act("undo", version=2)[0]) for tab in tabs]
            undos += [threads.submit(player.act, held, "undo", version=2) for _ in range(16)]
            blocked = "SELECT 1 FROM pg_locks WHERE NOT granted"
            wait_for(lambda: holder.execute(blocked).fetchone(), "the undos to reach the row")
            assert socket.act("move", move="c3", version=0)[0] == 200
            socket.await_version(2)
            assert other.get("/").status == other.get("/healthz").status == 200
            assert not any(undo.done() for undo in undos[: len(tabs)])
        statuses = [undo.result() for undo in undos]
    assert statuses.count(200) == 1 and set(statuses) <= {200, 409, 503}
    assert player.state(held)["moves"] == ["c3"]


def test_a_frozen_process_loses_the_row_that_it_held(site):
    game, black, _ = running_game(site)
    command = [sys.executable, "-c", FREEZES_WHILE_CHANGING, game]
    log = site.folder / "frozen.log"
    with Process(command, log, "holding", cwd=ROOT, env=site.options["env"]) as frozen:
        with black.socket(game) as socket:
            assert socket.act("move", move="a1", version=2)[0] == 200
        frozen.stop(signal.SIGCONT)
        assert "refused" in frozen.output()
    assert "Too late" not in black.get(f"/g/{game}").text
